//! The values of a question's answers and options, with their facts filled in, for comparing.

use std::fmt;

use crate::base::fault::Fault;
use crate::base::number::{self, Number};
use crate::fixture::{Fact, Fixture};
use crate::lesson::facts::{Lookup, Reference};
use crate::source::At;

/// One text, or the several of a tie.
#[derive(Clone)]
pub struct Value(Vec<String>);

impl Value {
    /// Emphasis and math signs around it make no difference.
    pub fn of(text: &str) -> Self {
        let words: Vec<_> = text.trim().trim_matches(['$', '*', '`']).split_whitespace().collect();
        Self(vec![if words.is_empty() { text.trim().to_owned() } else { words.join(" ") }])
    }

    pub fn number(&self) -> Option<Number> {
        number::read(&self.0[0], '.').map(|reading| reading.usual)
    }

    pub fn truth(&self) -> Option<bool> {
        self.0[0].to_lowercase().parse().ok()
    }

    /// The same words, or the same number however it is written.
    pub fn equals(&self, other: &Self) -> bool {
        self.0[0] == other.0[0]
            || self.number().is_some_and(|number| other.number() == Some(number))
    }

    /// Whether an author who gives this as the answer may mean `option`.
    pub fn resembles(&self, option: &Self) -> bool {
        let word = option.0[0].to_lowercase();
        let truth = self.truth().map(|truth| if truth { "yes" } else { "no" });
        self.equals(option)
            || truth == Some(&word)
            || self.0.iter().any(|text| text.to_lowercase() == word)
    }

    pub fn is_tie(&self) -> bool {
        self.0.len() > 1
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0[0])
    }
}

pub struct Resolver<'a> {
    lookup: Lookup<'a>,
    /// The fixtures that the right answer depends on.
    pub used: Vec<&'a Fixture>,
}

impl<'a> Resolver<'a> {
    pub fn new(lookup: Lookup<'a>) -> Self {
        Self { lookup, used: Vec::new() }
    }

    /// For prose, whose facts must not tie saved progress to their fixtures.
    pub fn without_noting(&self) -> Self {
        Self::new(self.lookup)
    }

    pub fn note_use(&mut self, fixture: &'a Fixture) {
        if self.used.iter().all(|known| known.meaning != fixture.meaning) {
            self.used.push(fixture);
        }
    }

    pub fn resolve(&mut self, text: &At<String>) -> Result<At<Value>, Vec<Fault>> {
        let mut facts = Vec::new();
        let filled = self.lookup.fill(&text.value, |fixture, fact| {
            facts.push((fixture, fact));
            if let Fact::Tie(names) = fact { names[0].clone() } else { fact.to_string() }
        });
        let relocate = |fault: Fault| Fault { span: text.locate(&fault.span), ..fault };
        let filled =
            filled.map_err(|faults| faults.into_iter().map(relocate).collect::<Vec<_>>())?;
        if facts.is_empty() && text.value.trim_start().starts_with("{{") {
            Reference::at(text.value.trim_start(), 0).map_err(relocate)?;
        }
        for (fixture, fact) in &facts {
            self.note_use(fixture);
            if let Some(help) = fact.unsettled() {
                return Err(text
                    .fault(format!("an answer must be known exactly, and this is {fact}"))
                    .help(help)
                    .into());
            }
        }
        Ok(text.with(match facts[..] {
            [(_, Fact::Tie(names))] if names[0] == filled.trim() => Value(names.clone()),
            _ => Value::of(&filled),
        }))
    }
}
