//! What counts as right for a question, and the judging of a learner's entry.

use serde::{Deserialize, Serialize};

use crate::base::number::{self, Number};
use crate::play::widget::index_below;
use crate::scene::Html;

/// A longer entry is no number, and is not worth saving.
const MAX_ENTRY_CHARS: usize = 80;

#[derive(Serialize, Deserialize)]
pub enum Key {
    Choices {
        several: bool,
        options: Vec<Choice>,
    },
    Number {
        right: Number,
        /// What to say to particular wrong numbers.
        feedback: Vec<(Number, Html)>,
        /// The learner's decimal separator.
        point: char,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Choice {
    pub text: Html,
    pub right: bool,
    /// Shown when it is wrongly chosen.
    pub feedback: Option<Html>,
}

pub(super) enum Entry {
    Chosen(Vec<usize>),
    Typed(String),
}

pub(super) enum Outcome<'a> {
    Right,
    Wrong(Option<&'a Html>),
    /// Every option chosen is right, but there are more.
    Partial,
    /// Not judged. The key of the message says why.
    AskAgain(&'static str),
}

impl Entry {
    /// Option indexes or characters, as a position holds them.
    pub fn numbers(&self) -> Vec<i64> {
        match self {
            Self::Chosen(chosen) => chosen.iter().map(|index| *index as i64).collect(),
            Self::Typed(text) => text.chars().map(|character| character as i64).collect(),
        }
    }
}

impl Key {
    /// Whether the right answer can be typed with digits and a decimal point alone.
    pub(super) fn is_plain_decimal(&self) -> bool {
        const MILLIONTHS: i128 = 1_000_000;
        matches!(self, Self::Number { right, .. }
            if right.numerator >= 0 && MILLIONTHS % right.denominator == 0)
    }

    /// From the values of the question's form.
    pub(super) fn submitted_entry(&self, values: &[&str]) -> Option<Entry> {
        let numbers: Vec<i64> = match self {
            Self::Choices { .. } => values.iter().filter_map(|value| value.parse().ok()).collect(),
            Self::Number { .. } => Entry::Typed(values.concat()).numbers(),
        };
        self.saved_entry(&numbers)
    }

    /// The inverse of [`Entry::numbers`].
    pub(super) fn saved_entry(&self, numbers: &[i64]) -> Option<Entry> {
        match self {
            Self::Choices { several, options } => {
                let max = if *several { options.len() } else { 1 };
                if numbers.len() > max {
                    return None;
                }
                let chosen = numbers.iter().map(|number| index_below(*number, options.len()));
                chosen.collect::<Option<_>>().map(Entry::Chosen)
            }
            Self::Number { .. } => {
                let codes = numbers.iter().take(MAX_ENTRY_CHARS);
                let text = codes.map(|code| char::from_u32((*code).try_into().ok()?));
                text.collect::<Option<_>>().map(Entry::Typed)
            }
        }
    }

    /// `None` for an entry of another type of question.
    pub(super) fn judge(&self, entry: &Entry) -> Option<Outcome<'_>> {
        match (self, entry) {
            (Self::Choices { several, options }, Entry::Chosen(chosen)) => {
                Some(judge_choices(options, chosen, *several))
            }
            (Self::Number { right, feedback, point }, Entry::Typed(text)) => {
                Some(judge_number(text, *point, *right, feedback))
            }
            _ => None,
        }
    }
}

/// A single choice can have several right options, such as two marks that tie. Any one will do.
fn judge_choices<'a>(options: &'a [Choice], chosen: &[usize], needs_all: bool) -> Outcome<'a> {
    if chosen.is_empty() {
        return Outcome::AskAgain("question.nothing-chosen");
    }
    let picked = chosen.iter().map(|index| &options[*index]);
    let mut wrong = picked.filter(|option| !option.right).peekable();
    if wrong.peek().is_some() {
        return Outcome::Wrong(wrong.find_map(|option| option.feedback.as_ref()));
    }
    let mut all = options.iter().enumerate();
    if needs_all && all.any(|(index, option)| option.right && !chosen.contains(&index)) {
        return Outcome::Partial;
    }
    Outcome::Right
}

fn judge_number<'a>(
    text: &str,
    point: char,
    right: Number,
    feedback: &'a [(Number, Html)],
) -> Outcome<'a> {
    match number::read(text, point) {
        None => Outcome::AskAgain("question.unreadable"),
        Some(reading) if reading.usual == right => Outcome::Right,
        Some(reading) if reading.other == Some(right) => Outcome::AskAgain("question.ambiguous"),
        Some(reading) => {
            let known = feedback.iter().find(|(wrong, _)| *wrong == reading.usual);
            Outcome::Wrong(known.map(|(_, html)| html))
        }
    }
}
