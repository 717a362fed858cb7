//! A worked example: the author's arrangement, revealed one square at a time beside its ledger.

use super::board::{Board, Square};
use super::figure::Drawing;
use super::tally::Tally;
use crate::base::words::Words;
use crate::play::stepper::{Stepper, Steps};
use crate::scene::{Block, Row, Scene, Table, Tone};

pub struct Worked {
    pub board: Board,
    pub squares: Vec<Square>,
}

/// The counters and the ledger of just these squares.
pub fn account(board: &Board, squares: &[Square], words: &Words) -> Vec<Block> {
    let tally = Tally::of(board, squares);
    let mut blocks = vec![Block::Counters(vec![
        (say!(words, "marked-squares.count.squares"), squares.len().to_string()),
        tally.anchors_counter(board, words),
        (say!(words, "marked-squares.count.shared"), tally.shared.to_string()),
        (say!(words, "marked-squares.count.largest"), tally.largest.to_string()),
        (say!(words, "marked-squares.count.side-sum"), tally.side_sum.to_string()),
    ])];
    let row = |(index, square): (usize, &Square)| {
        let anchor = board.anchor(*square).map(|mark| board.marks[mark].id.clone());
        let (step, at) = ((index + 1).to_string(), square.top_left().to_string());
        Row::plain([step, anchor.unwrap_or_default(), at, square.side.to_string()])
    };
    if !squares.is_empty() {
        blocks.push(Block::Table(Table {
            caption: say!(words, "marked-squares.worked.ledger"),
            head: vec![
                say!(words, "marked-squares.column.step"),
                say!(words, "marked-squares.column.anchor"),
                say!(words, "marked-squares.column.top-left"),
                say!(words, "marked-squares.column.side"),
            ],
            rows: squares.iter().enumerate().map(row).collect(),
        }));
    }
    blocks
}

impl Steps for Worked {
    /// A step shows one more square.
    fn last(&self) -> usize {
        self.squares.len()
    }

    fn scene(&self, stepper: Stepper, words: &Words) -> Scene {
        let shown = &self.squares[..stepper.at];
        let newest = shown.last().and_then(|square| Some((self.board.anchor(*square)?, *square)));
        let status = match newest {
            None => say!(words, "marked-squares.worked.start"),
            Some((mark, square)) => say!(
                words,
                if stepper.is_at_end() {
                    "marked-squares.worked.last"
                } else {
                    "marked-squares.worked.step"
                },
                step = shown.len(),
                steps = self.squares.len(),
                mark = self.board.marks[mark].id,
                square = self.board.describe(mark, square, words),
            ),
        };
        let tone = if stepper.is_at_end() { Tone::Good } else { Tone::Plain };
        let mut blocks = vec![stepper.buttons(None, words), Block::status(tone, &status)];
        blocks.extend(account(&self.board, shown, words));
        let focus = newest.map(|(mark, _)| mark);
        Scene::new(Drawing { focus, ..Drawing::of(&self.board, shown) }.figure(words), blocks)
    }
}
