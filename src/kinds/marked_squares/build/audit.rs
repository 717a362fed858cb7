//! The audit of a board: its marks, its arrangements, and every trial.
//!
//! Each line stands alone and names its mark, so that a diff needs no context, and moving one
//! mark leaves the others' lines as they were.

use super::fixture::Puzzle;
use super::kind::Arrangements;
use crate::fixture::Audit;
use crate::kinds::marked_squares::play::board::Board;
use crate::kinds::marked_squares::play::candidates::{Direction, Outcome, Trial};
use crate::kinds::marked_squares::play::square::Square;
use crate::play::rules::{Rules, Verdict};
use crate::source::paths;

pub fn write(puzzle: &Puzzle, arrangements: &Arrangements, audit: &mut Audit) {
    let board = &puzzle.board;
    let mut by_id: Vec<usize> = (0..board.marks.len()).collect();
    by_id.sort_by(|a, b| paths::natural_order(&board.marks[*a].id, &board.marks[*b].id));
    audit.section("Marks");
    for &mark in &by_id {
        write_mark(board, mark, audit);
    }
    if !puzzle.positions.is_empty() {
        audit.section("Positions");
    }
    for (name, squares) in &puzzle.positions {
        audit.line(format_args!("{name}: {}", summary(&board.check_silently(squares))));
    }
    arrangements.audit("Arrangements", audit, |squares, audit| {
        write_arrangement(board, &by_id, squares, audit);
    });
    audit.section("Trials");
    for &mark in &by_id {
        for trial in board.trials(mark) {
            write_trial(board, mark, trial, audit);
        }
    }
}

fn write_mark(board: &Board, index: usize, audit: &mut Audit) {
    let mark = &board.marks[index];
    let color = if mark.is_black { "black" } else { "white" };
    let count = board.candidates(index).len();
    audit.line(format_args!(
        "{} at {}, {color}, least side {}, candidates {count}",
        mark.id, mark.at, mark.least_side
    ));
}

fn summary(verdict: &Verdict) -> String {
    match verdict {
        Verdict::Solved => "a complete arrangement".to_owned(),
        Verdict::Incomplete { missing, .. } => {
            format!("allowed, with no square for {}", missing.join(", "))
        }
        Verdict::Broken { violations } => {
            let rules: Vec<_> = violations.iter().map(|violation| &violation.rule[..]).collect();
            format!("breaks {}", rules.join(", "))
        }
    }
}

fn write_arrangement(board: &Board, by_id: &[usize], squares: &[Square], audit: &mut Audit) {
    let numbers = squares.iter().map(|square| [square.x as u8, square.y as u8, square.side as u8]);
    audit.solution("Arrangement", numbers);
    for &mark in by_id {
        let id = &board.marks[mark].id;
        let square = squares[mark];
        audit.line(format_args!("  {id} top left {}, side {}", square.top_left(), square.side));
    }
    for row in picture(board, squares) {
        audit.line(format_args!("  {}", String::from_iter(row)));
    }
}

fn write_trial(board: &Board, mark: usize, trial: Trial, audit: &mut Audit) {
    let direction = match trial.direction {
        Direction::UpLeft => "up-left",
        Direction::UpRight => "up-right",
        Direction::DownLeft => "down-left",
        Direction::DownRight => "down-right",
    };
    let id = &board.marks[mark].id;
    audit.write(format_args!("  {id} {direction} side {}: ", trial.square.side));
    match trial.outcome {
        Outcome::Kept => {
            audit.write(format_args!("candidate, top left {}\n", trial.square.top_left()));
        }
        Outcome::TooSmall => audit.write("too small\n"),
        Outcome::OffBoard => audit.write("off the board\n"),
        Outcome::Corner(other) => {
            audit.write(format_args!("{} is on a corner\n", board.marks[other].id));
        }
    }
}

/// One row for each grid line, and two characters for each cell.
fn picture(board: &Board, squares: &[Square]) -> Vec<Vec<char>> {
    let dots = (0..=2 * board.width).map(|column| if column % 2 == 0 { '.' } else { ' ' });
    let mut rows = vec![dots.collect::<Vec<_>>(); board.height as usize + 1];
    for &Square { x, y, side } in squares {
        for offset in [0, side] {
            for column in 2 * x..=2 * (x + side) {
                draw(&mut rows[(y + offset) as usize][column as usize], '-');
            }
            for row in y..=y + side {
                draw(&mut rows[row as usize][2 * (x + offset) as usize], '|');
            }
        }
    }
    for mark in &board.marks {
        rows[mark.at.y as usize][2 * mark.at.x as usize] = if mark.is_black { 'B' } else { 'W' };
    }
    rows
}

/// Lines that meet make a cross.
fn draw(character: &mut char, line: char) {
    let is_free = matches!(*character, '.' | ' ') || *character == line;
    *character = if is_free { line } else { '+' };
}
