//! The whole deduction, one step at a time.

use serde::{Deserialize, Serialize};

use super::figure::Drawing;
use super::puzzle::{Entry, Puzzle};
use crate::base::words::Words;
use crate::engine::logic::reason::{Reason, Step};
use crate::play::stepper::{Stepper, Steps};
use crate::scene::figure::Figure;
use crate::scene::{Block, Frame, Message, Tone};

/// Less than a hint has, as here the reason and the move share one message.
const ROOM_FOR_RULES: usize = 65;

#[derive(Clone, Serialize, Deserialize)]
pub struct Walkthrough {
    pub puzzle: Puzzle,
    pub steps: Vec<Step>,
    pub ending: Ending,
}

/// Why there are no more steps.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Solved,
    /// There is more than one solution.
    Open,
    /// There is none.
    Impossible,
    /// The number of solutions is not known, or the steps ran out.
    Stuck,
}

impl Walkthrough {
    /// The board after so many steps, with the spots of one of them lit.
    pub fn figure(&self, taken: usize, lit: Option<&Step>, words: &Words) -> Figure {
        let mut drawing = Drawing { keeps_crosses: lit.is_some(), ..Drawing::default() };
        for step in &self.steps[..taken] {
            drawing.entries.extend(step.entries().map(|(place, value)| Entry { place, value }));
        }
        let Some(step) = lit else { return self.puzzle.draw(&drawing, words) };
        drawing.lit = self.puzzle.spots_of(step.constraints_shown(), &step.shown);
        let mut figure = self.puzzle.draw(&drawing, words);
        for (place, _) in step.entries() {
            for area in self.puzzle.look.plan.areas(self.puzzle.places[place].spot) {
                figure.add(area.surround("cursor"));
            }
        }
        figure
    }

    /// A step's reason and what it fills in.
    pub fn tell(&self, step: &Step, words: &Words) -> String {
        let puzzle = &self.puzzle;
        let claim = puzzle.claim(step.place, step.value, words);
        let why = match &step.reason {
            Reason::Trying => return say!(words, "logic.walk.trying", claim = claim),
            Reason::OnlyValue => self.rules_of(step, words),
            Reason::Supposing { refuted, .. } if refuted.len() == 1 => {
                let supposed = puzzle.claim(refuted[0].0, refuted[0].1, words);
                say!(
                    words,
                    "logic.walk.if",
                    claim = supposed,
                    rule = puzzle.quote(&step.constraints, 0).text
                )
            }
            _ => puzzle.why(step, ROOM_FOR_RULES, words),
        };
        let key = if step.also.is_empty() { "logic.hint.so" } else { "logic.walk.so-many" };
        let so = say!(words, key, claim = claim, count = step.also.len());
        (why + " " + &so).trim_start().to_owned()
    }

    fn rules_of(&self, step: &Step, words: &Words) -> String {
        let quoted = self.puzzle.quote(&step.constraints, ROOM_FOR_RULES);
        match quoted.untold {
            0 => quoted.text,
            more => say!(words, "logic.walk.with-more", rules = quoted.text, more = more),
        }
    }

    pub fn last_word(&self, words: &Words) -> String {
        let key = match self.ending {
            Ending::Solved => "logic.walk.solved",
            Ending::Open => "logic.walk.open",
            Ending::Impossible => "logic.walk.impossible",
            Ending::Stuck => "logic.walk.stuck",
        };
        say!(words, key)
    }
}

impl Steps for Walkthrough {
    /// It starts with the bare board, and ends with a word on where the steps have led.
    fn last(&self) -> usize {
        self.steps.len() + 1
    }

    fn frame(&self, stepper: Stepper, words: &Words) -> Frame {
        let count = self.steps.len();
        let step = self.steps.get(stepper.at.wrapping_sub(1));
        let (tone, text) = match step {
            Some(step) => (Tone::Plain, self.tell(step, words)),
            None if stepper.at == 0 => (Tone::Plain, say!(words, "logic.walk.start")),
            None if self.ending == Ending::Solved => (Tone::Good, self.last_word(words)),
            None => (Tone::Hint, self.last_word(words)),
        };
        let figure = self.figure(stepper.at.min(count), step, words);
        let mut frame = Frame::new(vec![figure], Message::new(tone, &text), stepper.buttons(words));
        if let Some(step) = step {
            let rules = self.puzzle.quote(&step.constraints, usize::MAX);
            // The message may have had no room for them all.
            let key = if !text.contains(&rules.text) {
                "logic.walk.step-rules"
            } else {
                "logic.walk.step"
            };
            frame.below.push(Block::note(&say!(
                words,
                key,
                step = stepper.at,
                steps = count,
                rules = rules.text
            )));
        }
        frame
    }
}
