//! A number, typed as people type them, or as a calculation if the author allows it.

use serde::{Deserialize, Serialize};

use super::format::Outcome;
use super::notation::{self, Notation};
use super::typed::Typed;
use crate::base::number::{self, Reading};
use crate::base::words::Words;
use crate::expr::Number;
use crate::scene::markup::Markup;
use crate::scene::{Html, Keyboard};

#[derive(Serialize, Deserialize)]
pub struct NumberKey {
    /// Any one will do.
    pub right: Vec<Number>,
    /// How far from it an entry may be.
    pub tolerance: Number,
    /// What to say to particular wrong numbers.
    pub feedback: Vec<(Number, Html)>,
    /// The learner's decimal separator.
    pub point: char,
    pub keyboard: Keyboard,
    /// With this, `2^64 - 1` may be typed too.
    pub arithmetic: Option<Notation>,
}

impl NumberKey {
    pub fn accepts(&self, number: &Number) -> bool {
        self.right
            .iter()
            .any(|right| distance(right, number).is_some_and(|it| it <= self.tolerance))
    }

    /// Whether it is a right fraction that was rounded or cut short to this many decimal places.
    fn is_nearly(&self, number: &Number, places: usize) -> bool {
        if places == 0 || self.tolerance != Number::ZERO {
            return false;
        }
        // One place that is only cut short, as 0.5 is for 4/7, is more likely another answer.
        let slack = if places == 1 { "05".to_owned() } else { "0".repeat(places - 1) + "1" };
        let Ok(slack) = Number::from_digits("", &slack) else { return false };
        let mut fractions = self.right.iter().filter(|right| !right.is_whole());
        fractions.any(|right| distance(right, number).is_some_and(|it| it < slack))
    }

    /// `places` are the digits that were typed after a decimal point.
    fn judge_number(&self, number: &Number, places: usize) -> Outcome {
        if self.accepts(number) {
            return Outcome::right();
        }
        let known = self.feedback.iter().find(|(wrong, _)| wrong == number);
        if known.is_none() && self.is_nearly(number, places) {
            return Outcome::ask_again("question.exact");
        }
        Outcome::wrong(known.map(|(_, html)| html))
    }

    fn judge_calculation(&self, text: &str, notation: &Notation) -> Outcome {
        let formula = match notation.read(text) {
            Ok(formula) => formula,
            Err(refusal) => return refusal,
        };
        match formula.value(&[]) {
            Ok(number) => self.judge_number(&number, 0),
            Err(why) => Outcome::ask_again("question.formula.no-result")
                .with_words("why", move |words| notation::why_undefined(why, words)),
        }
    }
}

fn distance(first: &Number, second: &Number) -> Option<Number> {
    Some(first.minus(second).ok()?.abs())
}

impl Typed for NumberKey {
    fn prompt(&self, words: &Words) -> String {
        let key = match self.arithmetic {
            Some(_) => "question.type-calculation",
            None => "question.type-number",
        };
        say!(words, key)
    }

    fn keyboard(&self) -> Keyboard {
        self.keyboard
    }

    fn judge_text(&self, text: &str) -> Outcome {
        let Some(Reading { usual, other, places }) = number::read(text, self.point) else {
            return match &self.arithmetic {
                Some(notation) => self.judge_calculation(text, notation),
                None => Outcome::ask_again("question.unreadable"),
            };
        };
        if !self.accepts(&usual) && other.is_some_and(|other| self.accepts(&other)) {
            return Outcome::ask_again("question.ambiguous");
        }
        self.judge_number(&usual, places)
    }

    fn write_aids(&self, out: &mut Markup, text: &str, words: &Words) {
        let Some(notation) = &self.arithmetic else { return };
        let is_one_number = number::read::<Number>(text, self.point).is_some();
        notation.write_aids(out, if is_one_number { "" } else { text }, words);
    }

    fn has_aids(&self) -> bool {
        self.arithmetic.is_some()
    }
}
