//! The facts of a board, of each of its marks, and of each of its named positions.

use num_bigint::BigUint;

use super::fixture::Puzzle;
use super::kind::Arrangements;
use crate::expr::build::Value;
use crate::fixture::Facts;
use crate::fixture::SolutionFact::{Exhaustive, Grade, Solutions, Unique};
use crate::kinds::marked_squares::play::board::Board;
use crate::kinds::marked_squares::play::candidates::Outcome;
use crate::kinds::marked_squares::play::square::Square;
use crate::kinds::marked_squares::play::tally::Tally;
use crate::play::rules::Rules;

pub fn of(puzzle: &Puzzle, arrangements: &Arrangements) -> Facts {
    let board = &puzzle.board;
    let counts: Vec<_> = (0..board.marks.len()).map(|mark| board.candidates(mark).len()).collect();
    let ids = board.marks.iter().map(|mark| &mark.id);
    let mut facts = Facts::default();
    facts.count("width", board.width);
    facts.count("height", board.height);
    facts.count("marks", board.marks.len());
    facts.count("candidates", counts.iter().sum::<usize>());
    facts.add("combinations", counts.iter().product::<BigUint>());
    arrangements.state(&[Solutions, Exhaustive, Unique], &mut facts);
    facts.add("rarest", Value::rarest(ids.zip(counts.iter().copied())));
    facts.count("fewest", *counts.iter().min().expect("a board has a mark"));
    arrangements.state(&[Grade], &mut facts);
    facts.count("min_side.white", puzzle.least_sides.white);
    facts.count("min_side.black", puzzle.least_sides.black);
    for (index, candidates) in counts.into_iter().enumerate() {
        add_mark(board, index, candidates, &mut facts);
    }
    for (name, squares) in &puzzle.positions {
        add_position(board, name, squares, &mut facts);
    }
    facts
}

fn add_mark(board: &Board, index: usize, candidates: usize, facts: &mut Facts) {
    let mark = &board.marks[index];
    let id = &mark.id;
    let trials = board.trials(index);
    facts.count(format!("mark.{id}.candidates"), candidates);
    facts.count(format!("mark.{id}.trials"), trials.len());
    facts.count(format!("mark.{id}.min_side"), mark.least_side);
    facts.add(format!("mark.{id}.at"), mark.at.to_string());
    let mut blockers = Vec::new();
    for (other, blocker) in board.marks.iter().enumerate() {
        if trials.iter().any(|trial| trial.outcome == Outcome::Corner(other)) {
            blockers.push(blocker.id.clone());
        }
    }
    if !blockers.is_empty() {
        facts.add(format!("mark.{id}.blocked_by"), Value::Tie(blockers.into()));
    }
}

fn add_position(board: &Board, name: &str, squares: &Vec<Square>, facts: &mut Facts) {
    let verdict = board.check_silently(squares);
    let tally = Tally::of(board, squares);
    facts.add(format!("position.{name}.allowed"), verdict.violations().is_empty());
    facts.add(format!("position.{name}.solved"), verdict.is_solved());
    facts.count(format!("position.{name}.squares"), squares.len());
    facts.count(format!("position.{name}.segments"), tally.segments);
    facts.count(format!("position.{name}.shared"), tally.shared);
    facts.count(format!("position.{name}.largest"), tally.largest);
    facts.count(format!("position.{name}.side_sum"), tally.side_sum);
}
