//! The values of a question's answers and options, with their facts filled in, for comparing.

use std::fmt;

use crate::base::fault::Fault;
use crate::base::number::{self, Number};
use crate::fixture::{Fact, Fixture};
use crate::lesson::facts::{Found, Lookup, Reference};
use crate::lesson::prose::relocate;
use crate::source::At;

#[derive(Clone)]
pub struct Value {
    text: String,
    /// The other names of a tie, which are just as right.
    tied_with: Vec<String>,
}

impl Value {
    /// Emphasis and math signs around it make no difference.
    pub fn of(text: &str) -> Self {
        let text = text.trim();
        let words: Vec<_> = text.trim_matches(['$', '*', '`']).split_whitespace().collect();
        let text = if words.is_empty() { text.to_owned() } else { words.join(" ") };
        Self { text, tied_with: Vec::new() }
    }

    pub fn number(&self) -> Option<Number> {
        number::read(&self.text, '.').map(|reading| reading.usual)
    }

    pub fn truth(&self) -> Option<bool> {
        self.text.to_lowercase().parse().ok()
    }

    /// The same words, or the same number however it is written.
    pub fn equals(&self, other: &Self) -> bool {
        self.text == other.text
            || self.number().is_some_and(|number| other.number() == Some(number))
    }

    /// Whether an author who gives this as the answer may mean `option`.
    pub fn resembles(&self, option: &Self) -> bool {
        let word = option.text.to_lowercase();
        let yes_or_no = self.truth().map(|truth| if truth { "yes" } else { "no" });
        self.equals(option)
            || yes_or_no == Some(&word)
            || self.text.to_lowercase() == word
            || self.tied_with.iter().any(|name| name.to_lowercase() == word)
    }

    pub fn is_tie(&self) -> bool {
        !self.tied_with.is_empty()
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

/// Turns the texts of one question into values, and notes the fixtures that they come from.
pub struct Resolver<'a> {
    lookup: Lookup<'a>,
    /// The fixtures that the right answer depends on.
    pub used: Vec<&'a Fixture>,
}

impl<'a> Resolver<'a> {
    pub fn new(lookup: Lookup<'a>) -> Self {
        Self { lookup, used: Vec::new() }
    }

    pub fn note_use(&mut self, fixture: &'a Fixture) {
        if self.used.iter().all(|known| known.meaning != fixture.meaning) {
            self.used.push(fixture);
        }
    }

    /// The value of an answer or an option. Its facts must be known exactly.
    pub fn resolve(&mut self, text: &At<String>) -> Result<At<Value>, Vec<Fault>> {
        let Filled { text: filled, facts } = self
            .fill(&text.value)
            .map_err(|faults| relocate(faults, |inner| text.locate(inner)))?;
        for &Found { fixture, fact } in &facts {
            self.note_use(fixture);
            if let Some(help) = fact.unsettled() {
                let message = format!("an answer must be known exactly, and this is {fact}");
                return Err(text.fault(message).help(help).into());
            }
        }
        if let [Found { fact: Fact::Tie(names), .. }] = facts[..]
            && let [first, others @ ..] = &names[..]
            && first == filled.trim()
        {
            return Ok(text.with(Value { text: first.clone(), tied_with: others.to_vec() }));
        }
        Ok(text.with(Value::of(&filled)))
    }

    /// The same for a wrong answer, whose facts must not tie saved progress to their fixtures.
    pub fn resolve_wrong_answer(&self, text: &At<String>) -> Result<At<Value>, Vec<Fault>> {
        Self::new(self.lookup).resolve(text)
    }

    /// The spans of faults are within `text`.
    fn fill(&self, text: &str) -> Result<Filled<'a>, Vec<Fault>> {
        let mut facts = Vec::new();
        let filled = self.lookup.fill(text, |found| {
            facts.push(found);
            comparable_text(found.fact)
        })?;
        // `fill` passes over a malformed reference, but a text that opens with one is a slip.
        let trimmed = text.trim_start();
        if facts.is_empty() && trimmed.starts_with(Reference::OPEN) {
            Reference::at(trimmed, 0)?;
        }
        Ok(Filled { text: filled, facts })
    }
}

/// A text with its facts filled in, and those facts.
struct Filled<'a> {
    text: String,
    facts: Vec<Found<'a>>,
}

/// A fact in no particular language. The first name of a tie stands for it.
fn comparable_text(fact: &Fact) -> String {
    if let Fact::Tie(names) = fact
        && let Some(first) = names.first()
    {
        return first.clone();
    }
    fact.to_string()
}
