//! The candidate table of a board, and the trial table of one mark.

use crate::base::words::Words;
use crate::kinds::marked_squares::play::board::Board;
use crate::kinds::marked_squares::play::candidates::{Outcome, Trial};
use crate::scene::{Block, Html, Row, Table, Tone};

pub fn candidates(board: &Board, words: &Words) -> Block {
    Block::Table(Table {
        caption: say!(words, "marked-squares.table.candidates"),
        head: vec![
            say!(words, "marked-squares.column.mark"),
            say!(words, "marked-squares.column.count"),
            say!(words, "marked-squares.column.squares"),
        ],
        rows: (0..board.marks.len()).map(|mark| candidates_row(board, mark, words)).collect(),
    })
}

fn candidates_row(board: &Board, mark: usize, words: &Words) -> Row {
    let mut items = Vec::new();
    for square in board.candidates(mark) {
        let at = square.top_left();
        items.push(say!(words, "marked-squares.square", at = at, side = square.side));
    }
    let mut row = Row::plain([board.marks[mark].id.clone(), items.len().to_string()]);
    row.cells.push(Html::list(&items));
    row
}

pub fn trials(board: &Board, mark: usize, words: &Words) -> Block {
    Block::Table(Table {
        caption: say!(words, "marked-squares.table.trials", mark = board.marks[mark].id),
        head: vec![
            say!(words, "marked-squares.column.direction"),
            say!(words, "marked-squares.column.side"),
            say!(words, "marked-squares.column.result"),
        ],
        rows: board.trials(mark).into_iter().map(|trial| trial_row(board, trial, words)).collect(),
    })
}

fn trial_row(board: &Board, Trial { direction, square, outcome }: Trial, words: &Words) -> Row {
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
}
