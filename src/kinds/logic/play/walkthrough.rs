//! The whole deduction, one step at a time. The build has put it in words.

use serde::{Deserialize, Serialize};

use super::figure::Drawing;
use super::puzzle::{Entry, Puzzle};
use crate::base::words::Words;
use crate::play::board::Spot;
use crate::play::stepper::{Stepper, Steps};
use crate::scene::figure::Figure;
use crate::scene::{Block, Frame, Message, Tone};

#[derive(Clone, Serialize, Deserialize)]
pub struct Walkthrough {
    pub puzzle: Puzzle,
    /// The first is the bare board, and the last a word on where the steps have led.
    pub stages: Vec<Stage>,
    pub is_solved: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Stage {
    pub message: String,
    /// It goes under the controls.
    pub footnote: String,
    pub lit: Vec<Spot>,
    pub entries: Vec<Entry>,
    /// Notes at one place. Pencil marks take the place of its earlier notes.
    pub pencilled: Vec<Entry>,
    pub struck: Vec<Entry>,
}

impl Walkthrough {
    /// The board at the end of a stage, with what that stage changed picked out.
    pub fn figure(&self, at: usize, words: &Words) -> Figure {
        let mut drawing = Drawing { keeps_crosses: at < self.last(), ..Drawing::default() };
        for stage in &self.stages[..=at] {
            let is_kept = |old: &Entry| {
                stage.pencilled.iter().all(|new| new.place != old.place)
                    && !stage.struck.contains(old)
            };
            drawing.marks.retain(is_kept);
            drawing.struck.retain(is_kept);
            drawing.marks.extend_from_slice(&stage.pencilled);
            drawing.struck.extend_from_slice(&stage.struck);
            drawing.entries.extend_from_slice(&stage.entries);
        }
        let stage = &self.stages[at];
        drawing.lit.clone_from(&stage.lit);
        let noted = stage.pencilled.first().or(stage.struck.first());
        for entry in stage.entries.iter().chain(noted) {
            drawing.selected.push(self.puzzle.places[entry.place].spot);
        }
        self.puzzle.draw(&drawing, words)
    }
}

impl Steps for Walkthrough {
    fn last(&self) -> usize {
        self.stages.len() - 1
    }

    fn frame(&self, stepper: Stepper, words: &Words) -> Frame {
        let stage = &self.stages[stepper.at];
        let tone = match stepper.at == self.last() {
            true if self.is_solved => Tone::Good,
            true => Tone::Hint,
            false => Tone::Plain,
        };
        let message = Message::new(tone, &stage.message);
        let mut frame =
            Frame::new(vec![self.figure(stepper.at, words)], message, stepper.buttons(words));
        if !stage.footnote.is_empty() {
            frame.below.push(Block::note(&stage.footnote));
        }
        frame
    }
}
