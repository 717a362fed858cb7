//! A formula, which is right if it has the right value in each of some cases.

use serde::{Deserialize, Serialize};

use super::format::{Grade, Outcome};
use super::notation::{self, Notation};
use super::typed::Typed;
use crate::base::words::Words;
use crate::expr::Number;
use crate::expr::formula::Formula;
use crate::scene::markup::Markup;
use crate::scene::{Html, Keyboard};

/// A longer result would only fill the screen.
const MAX_SHOWN_BITS: u64 = 80;

#[derive(Serialize, Deserialize)]
pub struct FormulaKey {
    pub notation: Notation,
    /// Each has a value for each letter.
    pub cases: Vec<Vec<Number>>,
    /// A value for each case.
    pub right: Vec<Number>,
    /// What to say to wrong formulas with these values.
    pub feedback: Vec<(Vec<Number>, Html)>,
}

impl FormulaKey {
    /// The first case in which the formula lacks its `wanted` value.
    fn first_difference(&self, formula: &Formula, wanted: &[Number]) -> Option<&[Number]> {
        let mut cases = self.cases.iter().zip(wanted);
        let (case, _) = cases.find(|(case, wanted)| formula.value(case).as_ref() != Ok(wanted))?;
        Some(case)
    }

    /// Says what the formula gives in a case where it is wrong, and keeps the right value back.
    fn counter_example(&self, formula: &Formula, case: &[Number]) -> Outcome {
        let wrong = |key| Outcome::new(Grade::Wrong, key);
        let outcome = match formula.value(case) {
            Ok(value) if value.bits() > MAX_SHOWN_BITS => wrong("question.formula.differs"),
            Ok(value) => wrong("question.formula.gives")
                .with_words("value", move |words| value.in_words(words)),
            Err(why) => wrong("question.formula.fails")
                .with_words("why", move |words| notation::why_undefined(why, words)),
        };
        let letters = self.notation.offered().to_vec();
        let case = case.to_vec();
        outcome.with_words("case", move |words| case_in_words(&letters, &case, words))
    }
}

/// "a = 2 and b = 3".
fn case_in_words(letters: &[String], case: &[Number], words: &Words) -> String {
    let mut equations = Vec::new();
    for (letter, value) in letters.iter().zip(case) {
        equations.push(format!("{letter}\u{a0}=\u{a0}{}", value.in_words(words)));
    }
    words.list(&equations)
}

impl Typed for FormulaKey {
    fn prompt(&self, words: &Words) -> String {
        say!(words, "question.type-formula", letters = words.list(self.notation.offered()))
    }

    /// Its own keys have all the rest.
    fn keyboard(&self) -> Keyboard {
        Keyboard::Digits
    }

    fn judge_text(&self, text: &str) -> Outcome {
        let formula = match self.notation.read(text) {
            Ok(formula) => formula,
            Err(refusal) => return refusal,
        };
        let Some(case) = self.first_difference(&formula, &self.right) else {
            return Outcome::right();
        };
        let mut lines = self.feedback.iter();
        let known = lines.find(|(wrong, _)| self.first_difference(&formula, wrong).is_none());
        self.counter_example(&formula, case).then(known.map(|(_, html)| html))
    }

    fn write_aids(&self, out: &mut Markup, text: &str, words: &Words) {
        self.notation.write_aids(out, text, words);
    }

    fn has_aids(&self) -> bool {
        true
    }
}
