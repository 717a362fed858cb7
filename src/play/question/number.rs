//! A number, typed as people type them.

use serde::{Deserialize, Serialize};

use super::format::Outcome;
use super::typed::Typed;
use crate::base::number::{self, Number};
use crate::base::words::Words;
use crate::scene::{Html, Keyboard};

#[derive(Serialize, Deserialize)]
pub struct NumberKey {
    /// Any one will do.
    pub right: Vec<Number>,
    /// What to say to particular wrong numbers.
    pub feedback: Vec<(Number, Html)>,
    /// The learner's decimal separator.
    pub point: char,
}

impl Typed for NumberKey {
    fn prompt(&self, words: &Words) -> String {
        say!(words, "question.type-number")
    }

    fn keyboard(&self) -> Keyboard {
        const MILLIONTHS: i128 = 1_000_000;
        let is_plain = |right: &Number| right.numerator >= 0 && MILLIONTHS % right.denominator == 0;
        if self.right.iter().all(is_plain) { Keyboard::Digits } else { Keyboard::Signs }
    }

    fn judge_text(&self, text: &str) -> Outcome {
        let Some(reading) = number::read(text, self.point) else {
            return Outcome::ask_again("question.unreadable");
        };
        if self.right.contains(&reading.usual) {
            return Outcome::right();
        }
        if reading.other.is_some_and(|other| self.right.contains(&other)) {
            return Outcome::ask_again("question.ambiguous");
        }
        let known = self.feedback.iter().find(|(wrong, _)| *wrong == reading.usual);
        Outcome::wrong(known.map(|(_, html)| html))
    }
}
