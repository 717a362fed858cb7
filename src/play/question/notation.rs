//! Typing a formula: reading it, showing it back, and the keys that a number pad lacks.

use serde::{Deserialize, Serialize};

use super::format::Outcome;
use super::mathml;
use crate::base::words::Words;
use crate::expr::Undefined;
use crate::expr::formula::{Formula, Unreadable};
use crate::scene::markup::{Markup, attribute, class};

/// What each key types, and the string that names it.
const SIGNS: [(&str, &str); 7] = [
    ("+", "question.key.plus"),
    ("−", "question.key.minus"),
    ("×", "question.key.times"),
    ("/", "question.key.over"),
    ("^", "question.key.power"),
    ("(", "question.key.open"),
    (")", "question.key.close"),
];
const FACTORIAL: (&str, &str) = ("!", "question.key.factorial");
/// Stands for what is still to be typed.
const GAP: &str = "□";

#[derive(Serialize, Deserialize)]
pub struct Notation {
    pub letters: Vec<String>,
    /// How many of those, at their end, are only other names for earlier ones.
    pub synonyms: usize,
    /// The learner's decimal separator.
    pub point: char,
    /// Whether there is a key for `!`, which would only puzzle most learners.
    pub offers_factorial: bool,
}

impl Notation {
    /// The letters that the learner is told of.
    pub fn offered(&self) -> &[String] {
        &self.letters[..self.letters.len() - self.synonyms]
    }

    /// An error asks again, and says why.
    pub fn read(&self, text: &str) -> Result<Formula, Outcome> {
        let key = match Formula::read(text, &self.letters, self.point) {
            Ok(formula) => return Ok(formula),
            Err(Unreadable::UnknownLetter(_)) if self.letters.is_empty() => {
                "question.formula.no-letters"
            }
            Err(Unreadable::UnknownLetter(letter)) => {
                let outcome = Outcome::ask_again("question.formula.unknown-letter");
                let letters = self.offered().to_vec();
                let outcome = outcome.with_words("letters", move |words| words.list(&letters));
                return Err(outcome.with("letter", &letter));
            }
            Err(Unreadable::Empty) => "question.nothing-typed",
            Err(Unreadable::Unfinished) => "question.formula.unfinished",
            Err(Unreadable::OpenBracket | Unreadable::StrayBracket) => "question.formula.bracket",
            Err(Unreadable::MissingSign) => "question.formula.missing-sign",
            Err(Unreadable::Equation) => "question.formula.equation",
            Err(Unreadable::Thousands) => "question.formula.thousands",
            Err(Unreadable::Other) => "question.formula.unreadable",
        };
        Err(Outcome::ask_again(key))
    }

    pub fn write_aids(&self, out: &mut Markup, text: &str, words: &Words) {
        self.write_preview(out, text, words);
        let group = [
            class("formula-keys"),
            attribute("role", "group"),
            attribute("aria-label", words.get("question.key.label")),
        ];
        out.open("div", &group);
        for letter in self.offered() {
            write_key(out, letter, None);
        }
        for (sign, name) in SIGNS.iter().chain(self.offers_factorial.then_some(&FACTORIAL)) {
            write_key(out, sign, Some(words.get(name)));
        }
        out.close("div");
    }

    /// A formula that is under way gets gaps and closing brackets, so that it does not flicker.
    fn write_preview(&self, out: &mut Markup, text: &str, words: &Words) {
        let mut letters = self.letters.clone();
        letters.push(GAP.to_owned());
        let mut completed = text.to_owned();
        let mut reading = Formula::read(&completed, &letters, self.point);
        // It takes one gap at most, and a bracket for each that was typed.
        for _ in 0..text.len() + 1 {
            match reading {
                Err(Unreadable::Unfinished) if !completed.ends_with(GAP) => completed += GAP,
                Err(Unreadable::OpenBracket) => completed += ")",
                _ => break,
            }
            reading = Formula::read(&completed, &letters, self.point);
        }
        let is_whole = completed.len() == text.len();
        out.open("p", &[class(if is_whole { "formula-shown" } else { "formula-shown partial" })]);
        if let Ok(formula) = reading {
            out.leaf("span", &[class("unseen")], words.get("question.formula.reads"));
            mathml::write(out, &formula, &letters, self.point);
        }
        out.close("p");
    }
}

/// The Tab key passes it by, since whoever has that key has this one too.
fn write_key(out: &mut Markup, typed: &str, name: Option<&str>) {
    let button = [
        attribute("type", "button"),
        attribute("tabindex", "-1"),
        attribute("data-types", typed),
        ("aria-label", name),
    ];
    out.leaf("button", &button, typed);
}

/// It ends a sentence about a formula with no value.
pub fn why_undefined(why: Undefined, words: &Words) -> String {
    let key = match why {
        Undefined::DivisionByZero => "question.formula.divides-by-zero",
        Undefined::TooLarge => "question.formula.too-large",
        Undefined::ExponentNotWhole => "question.formula.bad-power",
        Undefined::NotNatural => "question.formula.bad-factorial",
    };
    say!(words, key)
}
