//! A worked example: the author's arrangement, revealed one square at a time beside its ledger.

use super::board::{Board, Square};
use super::figure::Drawing;
use super::tally::Tally;
use crate::checker::scene::{Block, Row, Scene, Table, Tone};
use crate::checker::stepper::Stepper;
use crate::checker::widget::{Action, Tools, Widget};
use crate::words::Words;

pub struct Worked {
    board: Board,
    squares: Vec<Square>,
    /// The number of squares shown.
    stepper: Stepper,
}

impl Worked {
    pub fn new(board: Board, squares: Vec<Square>) -> Self {
        Self { stepper: Stepper::up_to(squares.len()), board, squares }
    }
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

impl Widget for Worked {
    fn position(&self) -> Vec<i64> {
        self.stepper.position()
    }

    fn restore(&mut self, position: &[i64]) -> Option<()> {
        self.stepper.restore(position)
    }

    fn act(&mut self, action: &Action, _: &Words) {
        self.stepper.act(action);
    }

    fn scene(&self, words: &Words) -> Scene {
        let shown = &self.squares[..self.stepper.at];
        let newest = shown.last().and_then(|square| Some((self.board.anchor(*square)?, *square)));
        let status = match newest {
            None => say!(words, "marked-squares.worked.start"),
            Some((mark, square)) => say!(
                words,
                if self.is_done() {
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
        let tone = if self.is_done() { Tone::Good } else { Tone::Plain };
        let mut blocks = vec![self.stepper.buttons(None, words), Block::status(tone, &status)];
        blocks.extend(account(&self.board, shown, words));
        let focus = newest.map(|(mark, _)| mark);
        Scene::new(Drawing { focus, ..Drawing::of(&self.board, shown) }.figure(words), blocks)
    }

    fn is_done(&self) -> bool {
        self.stepper.is_at_end()
    }

    fn tools(&self) -> Tools {
        Tools::Tour
    }
}
