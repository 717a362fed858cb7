//! Works out an expression of a lesson, and notes which fixtures it comes from.

use std::cell::Cell;
use std::sync::Arc;

use super::names::asked_path;
use super::reference::PlainLookup;
use super::{Lookup, Reference};
use crate::base::fault::Fault;
use crate::expr::build::{
    Arguments, Bindings, Evaluation, Expression, Scope, Value, call_built_in, is_name,
};
use crate::fixture::{Entry, Fixture};
use crate::lesson::prose::relocate;
use crate::source::{At, paths};

/// `counted(2, 'way')` is "2 ways". It needs the site's language, so only lessons have it.
const COUNTED: &str = "counted";
/// In a row of a table: its file's name, and its fixture as a whole.
const ROW_NAME: &str = "name";
const ROW_FIXTURE: &str = "this";

pub struct Found {
    pub value: Value,
    /// Those whose facts were read, in order.
    pub fixtures: Vec<Arc<Fixture>>,
}

impl Found {
    pub fn is_proved(&self) -> bool {
        !self.fixtures.is_empty()
    }

    /// The fault has no place.
    pub(super) fn check_printable(&self) -> Result<(), Fault> {
        let Some(part) = self.value.unprintable_part() else {
            return Ok(());
        };
        let fault = Fault::new(0..0, format!("this is {}, which cannot be printed", part.sort()));
        Err(fault.help("name one of its facts, as in {{ board.solutions }}"))
    }
}

impl Lookup<'_> {
    /// Its value, which can be printed. The spans of faults are in the reference's text.
    pub fn reference(self, reference: &Reference) -> Result<Found, Vec<Fault>> {
        if let Some(found) = reference.plain_lookup().and_then(|names| self.plain_fact(&names)) {
            return Ok(found);
        }
        let found = self.evaluate_text(&reference.content, Bindings::new(), None);
        let found = found.map_err(|faults| self.explained(faults, reference))?;
        found.check_printable().map_err(|fault| fault.at(&reference.span))?;
        Ok(found)
    }

    /// A TOML string that is an expression. Braces around it make no difference.
    pub fn evaluate(self, text: &At<String>, bound: Bindings) -> Result<Found, Vec<Fault>> {
        self.evaluate_in_row(text, bound, None)
    }

    pub(super) fn evaluate_in_row(
        self,
        text: &At<String>,
        bound: Bindings,
        row: Option<&Arc<Fixture>>,
    ) -> Result<Found, Vec<Fault>> {
        let found = self.evaluate_text(&without_braces(&text.value), bound, row);
        found.map_err(|faults| relocate(faults, |inner| text.locate(inner)))
    }

    fn plain_fact(self, names: &PlainLookup) -> Option<Found> {
        let Some(Entry::One(fixture)) = self.entry(&names.fixture.value)? else {
            return None;
        };
        if self.values.has(&names.fixture.value) {
            return None;
        }
        let value = fixture.facts.find(&names.fact.value)?.clone();
        Some(Found { value, fixtures: vec![Arc::clone(fixture)] })
    }

    /// Places the faults of a reference. One whose fixture has errors, under a name that only a
    /// plain lookup can read, has none of its own.
    fn explained(self, faults: Vec<Fault>, reference: &Reference) -> Vec<Fault> {
        let names = reference.plain_lookup();
        if names.is_some_and(|names| matches!(self.entry(&names.fixture.value), Some(None))) {
            return Vec::new();
        }
        relocate(faults, |inner| reference.locate(inner))
    }

    /// The spans of faults are within `text`.
    fn evaluate_text(
        self,
        text: &str,
        bound: Bindings,
        row: Option<&Arc<Fixture>>,
    ) -> Result<Found, Vec<Fault>> {
        let composed = paths::composed(text);
        if composed != text {
            let found = self.evaluate_text(&composed, bound, row);
            return found.map_err(|faults| relocate(faults, |_| 0..text.len()));
        }
        let expression = Expression::parse(text, &self)?;
        self.value_of(&expression, bound, row).map_err(|faults| {
            faults.into_iter().map(|fault| self.blaming_fixture(fault, text)).collect()
        })
    }

    pub(super) fn value_of(
        self,
        expression: &Expression,
        bound: Bindings,
        row: Option<&Arc<Fixture>>,
    ) -> Result<Found, Vec<Fault>> {
        let scope = LessonScope { lookup: self, row, has_read_row: Cell::new(false) };
        let mut evaluation = Evaluation::new(&scope, self.values).binding(bound);
        let value = evaluation.value(expression)?;
        let consulted = evaluation.consulted.into_iter().map(Value::Object);
        let mut fixtures: Vec<_> = consulted.filter_map(|object| object.object()).collect();
        if scope.has_read_row.get() {
            fixtures.extend(row.cloned());
        }
        Ok(Found { value, fixtures })
    }

    /// For a claim `all(test for …)` that fails: that test, and a binding for which it does.
    pub(super) fn counterexample(self, claim: &Expression) -> Option<(&Expression, Bindings)> {
        let scope = LessonScope { lookup: self, row: None, has_read_row: Cell::new(false) };
        Evaluation::new(&scope, self.values).counterexample(claim)
    }

    /// An unknown name that starts a path, as `my` does in `my-bord.solutions`, is a fixture's.
    fn blaming_fixture(self, fault: Fault, text: &str) -> Fault {
        let name = &text[fault.span.clone()];
        let is_member = text[..fault.span.start].ends_with('.');
        if !is_name(name) || is_member || self.values.has(name) {
            return fault;
        }
        match asked_path(text, fault.span.start) {
            Some(span) if self.entry(&text[span.clone()]).is_none() => {
                self.unknown_fixture(&At { value: text[span.clone()].to_owned(), span })
            }
            _ => fault,
        }
    }
}

/// With blanks in place of the braces, if it is one whole `{{ }}`.
pub(super) fn without_braces(text: &str) -> String {
    match Reference::whole(text) {
        Some(reference) => " ".repeat(reference.locate(&(0..0)).start) + &reference.content,
        None => text.to_owned(),
    }
}

/// A lesson's fixtures and, in a table, the facts of one row.
struct LessonScope<'a> {
    lookup: Lookup<'a>,
    row: Option<&'a Arc<Fixture>>,
    has_read_row: Cell<bool>,
}

impl LessonScope<'_> {
    fn of_row(&self, name: &str) -> Option<Value> {
        let row = self.row?;
        if let Some(fact) = row.named_value(name) {
            self.has_read_row.set(true);
            return Some(fact);
        }
        match name {
            ROW_NAME => Some(row.name.clone().into()),
            ROW_FIXTURE => Some(row.as_value()),
            _ => None,
        }
    }

    fn counted(&self, arguments: &Arguments) -> Result<Value, Fault> {
        let word = call_built_in("plural", arguments).map_err(|fault| Fault {
            message: fault.message.replace("`plural`", "`counted`"),
            ..fault
        })?;
        Ok(format!("{} {word}", arguments.in_order[0].in_words(self.lookup.words)).into())
    }
}

impl Scope for LessonScope<'_> {
    fn value(&self, name: &str) -> Result<Option<Value>, Vec<Fault>> {
        if let Some(value) = self.of_row(name) {
            return Ok(Some(value));
        }
        if is_name(name) && self.lookup.entry(name).is_none() {
            return Ok(None);
        }
        let entries = self.lookup.entries(&At { value: name.to_owned(), span: 0..0 })?;
        if !name.ends_with('*') {
            return Ok(Some(entries[0].as_value()));
        }
        let fixtures = entries.into_iter().flat_map(Entry::members);
        Ok(Some(Value::list(fixtures.map(Fixture::as_value).collect())?))
    }

    fn names(&self) -> Vec<String> {
        let mut names = self.row.map_or_else(Vec::new, |row| row.names());
        names.extend(self.lookup.fixture_names());
        names
    }

    fn call(&self, name: &str, arguments: &Arguments) -> Option<Result<Value, Fault>> {
        (name == COUNTED).then(|| self.counted(arguments))
    }
}
