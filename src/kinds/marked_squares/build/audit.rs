//! The audit of a board: its marks, its arrangements, and every trial.
//!
//! Each line stands alone and names its mark, so that a diff needs no context, and moving one
//! mark leaves the others' lines as they were.

use std::fmt::Write;

use super::fixture::Puzzle;
use super::kind::Solution;
use crate::fixture::listing_heading;
use crate::kinds::marked_squares::play::board::{Board, Square};
use crate::kinds::marked_squares::play::model::{Outcome, Trial};
use crate::play::rules::{Rules, Verdict};
use crate::source::{self, paths};

pub fn write(puzzle: &Puzzle, solution: &Solution) -> String {
    let board = &puzzle.board;
    let mut by_id: Vec<usize> = (0..board.marks.len()).collect();
    by_id.sort_by(|a, b| paths::natural_order(&board.marks[*a].id, &board.marks[*b].id));
    let mut out = String::from("\nMarks\n");
    for &index in &by_id {
        let (mark, count) = (&board.marks[index], board.candidates(index).len());
        let color = if mark.is_black { "black" } else { "white" };
        let _ = writeln!(
            out,
            "  {} at {}, {color}, least side {}, candidates {count}",
            mark.id, mark.at, mark.least_side
        );
    }
    if !puzzle.positions.is_empty() {
        out.push_str("\nPositions\n");
    }
    for (name, squares) in &puzzle.positions {
        let _ = writeln!(out, "  {name}: {}", summary(&board.check(squares)));
    }
    out.push_str(&listing_heading("Arrangements", solution.listed.len(), solution.count));
    for squares in &solution.listed {
        // An id from the squares themselves stays the same when other arrangements come and go.
        let numbers = squares.iter().map(|Square { x, y, side }| [*x, *y, *side].map(|n| n as u8));
        let _ = writeln!(out, "\n  Arrangement {}", &source::short_digest(numbers)[..6]);
        for &index in &by_id {
            let square = squares[index];
            let _ = writeln!(
                out,
                "    {} top left {}, side {}",
                board.marks[index].id,
                square.top_left(),
                square.side
            );
        }
        out.push_str(&picture(board, squares));
    }
    out.push_str("\nTrials\n");
    for &index in &by_id {
        for Trial { direction, square, outcome } in board.trials(index) {
            let _ = write!(
                out,
                "  {} {} side {}: ",
                board.marks[index].id,
                direction.name(),
                square.side
            );
            let _ = match outcome {
                Outcome::Kept => writeln!(out, "candidate, top left {}", square.top_left()),
                Outcome::TooSmall => writeln!(out, "too small"),
                Outcome::OffBoard => writeln!(out, "off the board"),
                Outcome::Corner(other) => writeln!(out, "{} is on a corner", board.marks[other].id),
            };
        }
    }
    out
}

fn summary(verdict: &Verdict) -> String {
    match verdict {
        Verdict::Solved => "a complete arrangement".to_owned(),
        Verdict::Incomplete { missing } => {
            format!("allowed, with no square for {}", missing.join(", "))
        }
        Verdict::Broken { violations } => {
            let rules: Vec<_> = violations.iter().map(|violation| violation.rule).collect();
            format!("breaks {}", rules.join(", "))
        }
    }
}

/// One line for each grid line, and two characters for each cell.
fn picture(board: &Board, squares: &[Square]) -> String {
    let across = 2 * board.width as usize + 6;
    let mut text = vec![b' '; across * (board.height as usize + 1)];
    let index = |x: i32, y: i32| y as usize * across + 4 + 2 * x as usize;
    for y in 0..=board.height {
        (0..=board.width).for_each(|x| text[index(x, y)] = b'.');
        text[index(board.width, y) + 1] = b'\n';
    }
    let mut draw = |at: usize, line: u8| {
        text[at] = if matches!(text[at], b'.' | b' ') || text[at] == line { line } else { b'+' };
    };
    for &Square { x, y, side } in squares {
        for offset in [0, side] {
            (index(x, y + offset)..=index(x + side, y + offset)).for_each(|at| draw(at, b'-'));
            (y..=y + side).for_each(|y| draw(index(x + offset, y), b'|'));
        }
    }
    for mark in &board.marks {
        text[index(mark.at.0, mark.at.1)] = if mark.is_black { b'B' } else { b'W' };
    }
    String::from_utf8(text).unwrap_or_default()
}
