//! The values of a question's answers and options, with their facts filled in, for comparing.

use std::fmt;
use std::sync::Arc;

use crate::base::fault::Fault;
use crate::base::number;
use crate::base::words::Words;
use crate::expr::Number;
use crate::expr::build::{self as language, Bindings};
use crate::fixture::Fixture;
use crate::lesson::facts::{Found, Lookup, Reference, Setting};
use crate::lesson::prose::relocate;
use crate::source::At;

/// In the languages that the default theme has. The site's own words count too.
const YES: [&str; 2] = ["yes", "sí"];
const NO: [&str; 1] = ["no"];

#[derive(Clone)]
pub struct Value {
    text: String,
    /// A result's own, or else what the text reads as.
    exact: Option<Number>,
    /// In lower case: the other names of a tie, or a fact in the site's language.
    also_called: Vec<String>,
    is_tie: bool,
    /// Whether it comes from facts.
    is_proved: bool,
}

impl Value {
    /// Emphasis and math signs around it make no difference.
    pub fn of(text: &str) -> Self {
        let text = text.trim();
        let words: Vec<_> = text.trim_matches(['$', '*', '`']).split_whitespace().collect();
        let text = if words.is_empty() { text.to_owned() } else { words.join(" ") };
        Self {
            exact: read_number(&text),
            text,
            also_called: Vec::new(),
            is_tie: false,
            is_proved: false,
        }
    }

    /// The result of an expression.
    pub fn of_result(result: &language::Value, words: &Words) -> Self {
        let mut value = Self::of(&comparable_text(result));
        match result {
            language::Value::Number(number) | language::Value::Decimal(number) => {
                value.exact = Some(number.clone());
            }
            language::Value::Tie(names) => {
                value.text.clone_from(&names[0]);
                value.also_called = names[1..].iter().map(|name| name.to_lowercase()).collect();
                value.is_tie = names.len() > 1;
            }
            _ => value.also_called.push(result.in_words(words).to_lowercase()),
        }
        value
    }

    /// The same thing, in another spelling.
    pub fn respelt(&self, text: &str) -> Self {
        Self { is_proved: self.is_proved, ..Self::of(text) }
    }

    pub fn is_proved(&self) -> bool {
        self.is_proved
    }

    pub fn exact(&self) -> Option<Number> {
        self.exact.clone()
    }

    pub fn truth(&self) -> Option<bool> {
        self.text.to_lowercase().parse().ok()
    }

    /// The same words, or the same number however it is written.
    pub fn equals(&self, other: &Self) -> bool {
        self.text == other.text || (self.exact.is_some() && self.exact == other.exact)
    }

    /// Whether an author who gives this as the answer may mean `option`.
    pub fn resembles(&self, option: &Self) -> bool {
        let word = option.text.to_lowercase();
        let yes_or_no: &[&str] = match self.truth() {
            Some(true) => &YES,
            Some(false) => &NO,
            None => &[],
        };
        let own_word = self.text.to_lowercase();
        let says_truth = |words: &[&str], truth| {
            words.contains(&own_word.as_str()) && option.truth() == Some(truth)
        };
        self.equals(option)
            || says_truth(&YES, true)
            || says_truth(&NO, false)
            || yes_or_no.contains(&word.as_str())
            || self.text.to_lowercase() == word
            || self.also_called.contains(&word)
    }

    /// The other words for it: those of a tie, or a fact in the site's language.
    pub fn other_names(&self) -> &[String] {
        &self.also_called
    }

    pub fn is_tie(&self) -> bool {
        self.is_tie
    }
}

/// As an author types it.
fn read_number(text: &str) -> Option<Number> {
    number::read(text, '.').map(|reading| reading.usual)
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
    pub used: Vec<Arc<Fixture>>,
    /// Whether anything that was resolved came from facts.
    has_read_facts: bool,
    pub warnings: Vec<Fault>,
}

impl<'a> Resolver<'a> {
    pub fn new(lookup: Lookup<'a>) -> Self {
        Self { lookup, used: Vec::new(), has_read_facts: false, warnings: Vec::new() }
    }

    pub fn note_use(&mut self, fixture: Arc<Fixture>) {
        if self.used.iter().all(|known| known.meaning != fixture.meaning) {
            self.used.push(fixture);
        }
    }

    /// Whether anything that it has resolved so far came from facts.
    pub fn is_proved(&self) -> bool {
        self.has_read_facts
    }

    /// The value of an answer or an option. Its facts must be known exactly.
    pub fn resolve(&mut self, text: &At<String>) -> Result<At<Value>, Vec<Fault>> {
        if let Some((result, is_proved)) = self.whole_result(text)? {
            let value = Value::of_result(&result, self.lookup.words);
            return Ok(text.with(Value { is_proved, ..value }));
        }
        let setting =
            if text.value.contains(['$', '<']) { Setting::Markup } else { Setting::Plain };
        let filled =
            self.lookup.fill(&text.value, setting, |_, found| comparable_text(&found.value));
        let mut errors = filled.errors;
        // Elsewhere such braces stay as they are typed, but a text that opens with them is a slip.
        if filled.found.is_empty() && text.value.trim_start().starts_with(Reference::OPEN) {
            let start = text.value.find(Reference::OPEN).expect("it starts with them");
            let found = Reference::at(&text.value, start)
                .map_err(Vec::from)
                .and_then(|first| self.lookup.reference(&first));
            errors = errors.or(found.err());
        }
        if let Some(faults) = errors {
            return Err(relocate(faults, |inner| text.locate(inner)));
        }
        let is_proved = filled.found.iter().any(|(_, found)| found.is_proved());
        for (_, found) in filled.found {
            self.accept(found, text)?;
        }
        Ok(text.with(Value { is_proved, ..Value::of(&filled.text) }))
    }

    /// The same, but a `{{ }}` that gives a list stands for each of its items.
    pub fn resolve_each(&mut self, text: &At<String>) -> Result<Vec<At<Value>>, Vec<Fault>> {
        let Some((language::Value::List(items), is_proved)) = self.whole_result(text)? else {
            return Ok(vec![self.resolve(text)?]);
        };
        let values = items.iter().map(|item| Value::of_result(item, self.lookup.words));
        Ok(values.map(|value| text.with(Value { is_proved, ..value })).collect())
    }

    /// The same for a wrong answer, whose facts must not tie saved progress to their fixtures.
    pub fn resolve_wrong_answer(&self, text: &At<String>) -> Result<At<Value>, Vec<Fault>> {
        Self::new(self.lookup).resolve(text)
    }

    /// An expression that needs no braces, in which the `bound` names hide all others.
    pub fn evaluate(
        &mut self,
        text: &At<String>,
        bound: Bindings,
    ) -> Result<language::Value, Vec<Fault>> {
        Ok(self.accept(self.lookup.evaluate(text, bound)?, text)?)
    }

    /// Notes the fixtures of a result of `text`, which must be known exactly.
    pub fn accept(&mut self, found: Found, text: &At<String>) -> Result<language::Value, Fault> {
        if let Some(help) = found.value.unsettled() {
            let message = format!("an answer must be known exactly, and this is {}", found.value);
            return Err(text.fault(message).help(help));
        }
        self.has_read_facts |= found.is_proved();
        for fixture in found.fixtures {
            let unproved = fixture.facts.headlines().find(|(name, fact)| {
                matches!(fact, language::Value::NotProved) && text.value.contains(name)
            });
            if let Some((name, _)) = unproved {
                let fault = text.fault(format!(
                    "`{name}` is not proved, which is marked as false, and it may be true"
                ));
                self.warnings
                    .push(fault.help("ask whether it is proved, or prove it with a search"));
            }
            self.note_use(fixture);
        }
        Ok(found.value)
    }

    /// The result of a text that is one whole `{{ }}`, and whether it comes from facts.
    fn whole_result(
        &mut self,
        text: &At<String>,
    ) -> Result<Option<(language::Value, bool)>, Vec<Fault>> {
        let Some(reference) = Reference::whole(&text.value) else {
            return Ok(None);
        };
        let found = self.lookup.reference(&reference);
        let found = found.map_err(|faults| relocate(faults, |inner| text.locate(inner)))?;
        let is_proved = found.is_proved();
        Ok(Some((self.accept(found, text)?, is_proved)))
    }
}

/// A result in no particular language. The first name of a tie stands for it.
fn comparable_text(result: &language::Value) -> String {
    result.text().map_or_else(|| result.to_string(), str::to_owned)
}
