//! Finds the fixtures and facts that a lesson names.

use std::sync::Arc;

use super::Reference;
use crate::base::fault::Fault;
use crate::fixture::{Fact, Fixture};
use crate::lesson::Fixtures;
use crate::source::{At, nearest, paths};

/// Looks things up from one lesson. An error with no faults means that the fixture has its own.
#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    pub fixtures: &'a Fixtures,
    /// The lesson's path from the site's root.
    pub lesson: &'a str,
}

/// A fact, and the fixture that it is about.
#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub fixture: &'a Fixture,
    pub fact: &'a Fact,
}

impl<'a> Lookup<'a> {
    pub fn fixture(self, name: &At<String>) -> Result<&'a Fixture, Vec<Fault>> {
        match self.fixtures.get(&self.path(name)?) {
            Some(entry) => without_errors(entry),
            None => Err(self.unknown_fixture(name).into()),
        }
    }

    /// One fixture, or with `folder/*` all of a folder's, in natural order.
    pub fn several(self, name: &At<String>) -> Result<Vec<&'a Fixture>, Vec<Fault>> {
        let path = self.path(name)?;
        let Some(prefix) = path.strip_suffix('*') else {
            return Ok(vec![self.fixture(name)?]);
        };
        let mut found: Vec<_> =
            self.fixtures.iter().filter(|(path, _)| matches_wildcard(path, prefix)).collect();
        if found.is_empty() {
            return Err(name.fault(format!("no fixture matches `{}`", name.value)).into());
        }
        found.sort_by(|(one, _), (other, _)| paths::natural_order(one, other));
        found.into_iter().map(|(_, entry)| without_errors(entry)).collect()
    }

    pub fn fact(self, reference: &Reference) -> Result<Found<'a>, Vec<Fault>> {
        let fixture = self.fixture(&reference.fixture)?;
        let fact = fixture.facts.get(&reference.fact)?;
        Ok(Found { fixture, fact })
    }

    /// `text` with each well-formed reference replaced by `write` of its fact.
    pub fn fill(
        self,
        text: &str,
        write: impl FnMut(Found<'a>) -> String,
    ) -> Result<String, Vec<Fault>> {
        self.fill_only(&Reference::all_in(text), text, write)
    }

    /// The same for some of the references of `text`, which are in order.
    pub fn fill_only(
        self,
        references: &[Reference],
        text: &str,
        mut write: impl FnMut(Found<'a>) -> String,
    ) -> Result<String, Vec<Fault>> {
        let mut filled = String::new();
        let mut copied_up_to = 0;
        for reference in references {
            filled.push_str(&text[copied_up_to..reference.span.start]);
            filled.push_str(&write(self.fact(reference)?));
            copied_up_to = reference.span.end;
        }
        filled.push_str(&text[copied_up_to..]);
        Ok(filled)
    }

    /// The key in [`Fixtures`] that `name` stands for.
    fn path(self, name: &At<String>) -> Result<String, Fault> {
        let given = name.value.trim();
        let given = paths::without_extension(given, "toml").unwrap_or(given);
        let (lesson_folder, _) = paths::split(self.lesson);
        let folder = if given.starts_with('/') { "content" } else { lesson_folder };
        match paths::join(folder, given) {
            Some(path) if path.starts_with("content/") => Ok(path),
            _ => Err(name.fault(format!("`{given}` is outside `content/`, where fixtures are"))),
        }
    }

    /// Suggests a fixture with a similar name, or else one of that name in another folder.
    fn unknown_fixture(self, name: &At<String>) -> Fault {
        let mut known: Vec<_> =
            self.fixtures.keys().map(|path| paths::relative(self.lesson, path)).collect();
        known.sort_by_key(|path| path.matches('/').count());
        let fault = Fault::unknown(name.span.clone(), "fixture", &name.value, &known);
        if nearest(&name.value, &known).is_some() {
            return fault;
        }
        match known.iter().find(|path| paths::split(path).1 == name.value) {
            Some(path) => fault.help(format!("it is in another folder: did you mean \"{path}\"?")),
            None => fault,
        }
    }
}

/// Fails with no faults for a fixture that has errors, since those are reported in its own file.
fn without_errors(entry: &Option<Arc<Fixture>>) -> Result<&Fixture, Vec<Fault>> {
    entry.as_deref().ok_or_else(Vec::new)
}

/// Whether `path` is `prefix` and then anything that stays in the same folder.
fn matches_wildcard(path: &str, prefix: &str) -> bool {
    path.strip_prefix(prefix).is_some_and(|rest| !rest.contains('/'))
}
