//! A solution, or a game with best play, one move at a time.

use serde::{Deserialize, Serialize};

use super::figure::Drawing;
use super::line::{Line, chosen};
use super::puzzle::Puzzle;
use crate::base::words::Words;
use crate::play::stepper::{Stepper, Steps};
use crate::scene::{Frame, Message, Tone};

#[derive(Serialize, Deserialize)]
pub struct Solution {
    pub puzzle: Puzzle,
    pub choices: Vec<i64>,
    /// What is said before the first move, and after the last.
    pub opening: String,
    pub closing: String,
}

pub struct Replayed {
    solution: Solution,
    line: Line,
}

impl Solution {
    pub fn replayed(self) -> Replayed {
        let mut line = Line::new(&self.puzzle);
        line.follow(&self.choices, &self.puzzle);
        Replayed { solution: self, line }
    }
}

impl Line {
    /// The words of the move that led to a stage, which is not the opening.
    pub fn label(&self, stage: usize, puzzle: &Puzzle, words: &Words) -> String {
        let offers = self.offers_at(stage - 1, puzzle);
        let offer = chosen(&offers, self.stages[stage].choice).expect("it was made");
        puzzle.label(offer, &offers, &self.stages[stage - 1].position, words)
    }

    /// The same, with its number, or in a game with its player.
    pub fn numbered_label(&self, stage: usize, puzzle: &Puzzle, words: &Words) -> String {
        let said = self.label(stage, puzzle, words);
        match puzzle.program.is_game() {
            true => say!(words, "moves.game.player-moved", player = 2 - stage % 2, said = said),
            false => say!(words, "moves.play.moved", number = stage, said = said),
        }
    }
}

impl Steps for Replayed {
    fn last(&self) -> usize {
        self.line.moves()
    }

    fn frame(&self, stepper: Stepper, words: &Words) -> Frame {
        let Solution { puzzle, opening, closing, .. } = &self.solution;
        let stage = &self.line.stages[stepper.at];
        let mut text = match stepper.at {
            0 => opening.clone(),
            at => self.line.numbered_label(at, puzzle, words),
        };
        let mut tone = Tone::Plain;
        if stepper.is_at_end() {
            text = format!("{text} {closing}");
            tone = Tone::Good;
        }
        let message = Message::new(tone, &text).with_unseen(&puzzle.read_places(
            &stage.changed,
            &stage.position,
            words,
        ));
        let drawing = Drawing { recent: stage.changed.clone(), ..Drawing::default() };
        Frame::new(vec![puzzle.draw(stage, &drawing, words)], message, stepper.buttons(words))
    }
}
