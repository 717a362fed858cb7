//! The candidate table of a board, and the trial table of one mark.

use crate::base::words::Words;
use crate::kinds::marked_squares::play::board::{Board, Square};
use crate::kinds::marked_squares::play::model::{Outcome, Trial};
use crate::scene::{Block, Cell, Row, Table, Tone};

pub fn candidates(board: &Board, words: &Words) -> Block {
    let item = |square: &Square| {
        say!(words, "marked-squares.square", at = square.top_left(), side = square.side)
    };
    let row = |index: usize| {
        let squares = board.candidates(index);
        let mut row = Row::plain([board.marks[index].id.clone(), squares.len().to_string()]);
        row.cells.push(Cell::List(squares.iter().map(item).collect()));
        row
    };
    Block::Table(Table {
        caption: say!(words, "marked-squares.table.candidates"),
        head: vec![
            say!(words, "marked-squares.column.mark"),
            say!(words, "marked-squares.column.count"),
            say!(words, "marked-squares.column.squares"),
        ],
        rows: (0..board.marks.len()).map(row).collect(),
    })
}

pub fn trials(board: &Board, mark: usize, words: &Words) -> Block {
    let row = |Trial { direction, square, outcome }| {
        let result = match outcome {
            Outcome::Kept => say!(words, "marked-squares.trial.kept", at = square.top_left()),
            Outcome::TooSmall => say!(words, "marked-squares.trial.too-small"),
            Outcome::OffBoard => say!(words, "marked-squares.trial.off-board"),
            Outcome::Corner(other) => {
                say!(words, "marked-squares.trial.corner", mark = board.marks[other].id)
            }
        };
        let side = match outcome {
            Outcome::OffBoard => say!(words, "marked-squares.trial.or-more", side = square.side),
            _ => square.side.to_string(),
        };
        let tone = if outcome == Outcome::Kept { Tone::Good } else { Tone::Plain };
        Row { tone, ..Row::plain([direction.in_words(words), side, result]) }
    };
    Block::Table(Table {
        caption: say!(words, "marked-squares.table.trials", mark = board.marks[mark].id),
        head: vec![
            say!(words, "marked-squares.column.direction"),
            say!(words, "marked-squares.column.side"),
            say!(words, "marked-squares.column.result"),
        ],
        rows: board.trials(mark).into_iter().map(row).collect(),
    })
}
