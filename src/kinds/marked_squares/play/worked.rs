//! A worked example: the author's arrangement, revealed one square at a time beside its ledger.

use super::board::Board;
use super::figure::Drawing;
use super::square::Square;
use super::tally::Tally;
use crate::base::words::Words;
use crate::play::stepper::{Stepper, Steps};
use crate::scene::{Block, Counter, Frame, Message, Row, Table, Tone};

pub struct Worked {
    pub board: Board,
    /// A complete arrangement.
    pub squares: Vec<Square>,
}

/// The counters and the ledger of just these squares of an arrangement.
pub fn account(board: &Board, squares: &[Square], words: &Words) -> Vec<Block> {
    let tally = Tally::of(board, squares);
    let mut blocks = vec![Block::Counters(vec![
        Counter::new(say!(words, "marked-squares.count.squares"), squares.len()),
        tally.anchors_counter(board, words),
        Counter::new(say!(words, "marked-squares.count.shared"), tally.shared),
        Counter::new(say!(words, "marked-squares.count.largest"), tally.largest),
        Counter::new(say!(words, "marked-squares.count.side-sum"), tally.side_sum),
    ])];
    if !squares.is_empty() {
        blocks.push(ledger(board, squares, words));
    }
    blocks
}

fn anchor(board: &Board, square: Square) -> usize {
    board.anchor(square).expect("each square of an arrangement has an anchor")
}

fn ledger(board: &Board, squares: &[Square], words: &Words) -> Block {
    let mut rows = Vec::new();
    for (index, &square) in squares.iter().enumerate() {
        rows.push(Row::plain([
            (index + 1).to_string(),
            board.marks[anchor(board, square)].id.clone(),
            square.top_left().to_string(),
            square.side.to_string(),
        ]));
    }
    let head = vec![
        say!(words, "marked-squares.column.step"),
        say!(words, "marked-squares.column.anchor"),
        say!(words, "marked-squares.column.top-left"),
        say!(words, "marked-squares.column.side"),
    ];
    Block::Table(Table { caption: say!(words, "marked-squares.worked.ledger"), head, rows })
}

impl Worked {
    fn message(&self, stepper: Stepper, words: &Words) -> Message {
        let Some(&square) = self.squares[..stepper.at].last() else {
            return Message::new(Tone::Plain, words.get("marked-squares.worked.start"));
        };
        let mark = anchor(&self.board, square);
        let (tone, key) = if stepper.is_at_end() {
            (Tone::Good, "marked-squares.worked.last")
        } else {
            (Tone::Plain, "marked-squares.worked.step")
        };
        let text = say!(
            words,
            key,
            step = stepper.at,
            steps = self.squares.len(),
            mark = self.board.marks[mark].id,
            square = self.board.describe(mark, square, words),
        );
        Message::new(tone, &text)
    }
}

impl Steps for Worked {
    /// A step shows one more square.
    fn last(&self) -> usize {
        self.squares.len()
    }

    fn frame(&self, stepper: Stepper, words: &Words) -> Frame {
        let shown = &self.squares[..stepper.at];
        let focus = shown.last().map(|square| anchor(&self.board, *square));
        let mut drawing = Drawing { focus, ..Drawing::of(&self.board, shown) };
        for (step, square) in drawing.squares.iter_mut().enumerate() {
            square.key = Some(step);
        }
        let figures = vec![drawing.figure(words)];
        let frame = Frame::new(figures, self.message(stepper, words), stepper.buttons(words));
        Frame { below: account(&self.board, shown, words), ..frame }
    }
}
