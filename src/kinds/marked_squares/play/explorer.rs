//! The candidate explorer: pick a mark, and step through its candidates on the board.

use super::board::Board;
use super::figure::Drawing;
use super::square::Square;
use crate::base::words::Words;
use crate::play::stepper::Stepper;
use crate::play::widget::{Action, Face, Tools, Widget, index_below};
use crate::scene::{Block, Counter, Frame, Message, Tone};

pub struct Explorer {
    board: Board,
    mark: usize,
    candidates: Vec<Square>,
    stepper: Stepper,
}

impl Explorer {
    pub fn new(board: Board) -> Self {
        Self::at(board, 0)
    }

    fn at(board: Board, mark: usize) -> Self {
        let candidates = board.candidates(mark);
        let stepper = Stepper::up_to(candidates.len().saturating_sub(1));
        Self { board, mark, candidates, stepper }
    }
}

impl Widget for Explorer {
    /// The mark and the candidate, both by index.
    fn position(&self) -> Vec<i64> {
        vec![self.mark as i64, self.stepper.at as i64]
    }

    fn restore(&mut self, position: &[i64]) -> Option<()> {
        let (mark, step) = position.split_first()?;
        let mark = index_below(*mark, self.board.marks.len())?;
        let mut restored = Self::at(self.board.clone(), mark);
        restored.stepper.restore(step)?;
        *self = restored;
        Some(())
    }

    fn act(&mut self, action: &Action, _: &Words) {
        match (action.name, action.index(self.board.marks.len())) {
            ("mark", Some(mark)) => *self = Self::at(self.board.clone(), mark),
            _ => self.stepper.act(action),
        }
    }

    fn face(&self, words: &Words) -> Face {
        let mark = &self.board.marks[self.mark];
        let count = self.candidates.len();
        let shown = self.candidates.get(self.stepper.at).copied();
        let text = match shown {
            None => say!(words, "marked-squares.explorer.none", mark = mark.id),
            Some(square) => say!(
                words,
                "marked-squares.explorer.showing",
                mark = mark.id,
                number = self.stepper.at + 1,
                count = count,
                square = self.board.describe(self.mark, square, words),
                at = square.top_left(),
            ),
        };
        let mut drawing = Drawing::of(&self.board, shown.as_slice());
        drawing.focus = Some(self.mark);
        drawing.on_tap = Some("mark");
        for square in &mut drawing.squares {
            square.key = Some(self.mark);
        }
        let message = Message::new(Tone::Plain, &text);
        let mut frame =
            Frame::new(vec![drawing.figure(words)], message, self.stepper.buttons(words));
        frame.more.push(self.board.mark_buttons(self.mark, &[], words));
        frame.below.push(Block::Counters(vec![
            Counter::new(say!(words, "marked-squares.count.color"), mark.color_name(words)),
            Counter::new(say!(words, "marked-squares.count.least"), mark.least_side),
            Counter::new(say!(words, "marked-squares.count.candidates"), count),
        ]));
        Face::Framed(Box::new(frame))
    }

    fn is_done(&self) -> bool {
        false
    }

    fn tools(&self) -> Tools {
        Tools::Tour
    }
}
