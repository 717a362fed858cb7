//! Finds the fixtures that a lesson names.

use std::sync::Arc;

use crate::base::fault::Fault;
use crate::base::words::Words;
use crate::expr::build::{Bindings, Definitions, Value};
use crate::fixture::{Entry, Fixture, values_of};
use crate::lesson::Fixtures;
use crate::source::{At, nearest, paths};

/// Looks things up from one lesson. An error with no faults means that the fixture has its own.
#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    pub fixtures: &'a Fixtures,
    /// The lesson's path from the site's root.
    pub lesson: &'a str,
    /// The lesson's `[let]`.
    pub values: &'a Definitions,
    pub words: &'a Words,
}

impl<'a> Lookup<'a> {
    /// A fixture, or one member of a family.
    pub fn fixture(self, name: &At<String>) -> Result<Arc<Fixture>, Vec<Fault>> {
        match &self.several(name)?[..] {
            [fixture] => Ok(Arc::clone(fixture)),
            [first, ..] if !first.parameters.is_empty() => {
                let member = format!("{}({})", first.name, values_of(&first.parameters, ", "));
                let fault = name.fault("this needs one fixture, and names a whole family");
                Err(fault.help(format!("name one member, as in `{member}`")).into())
            }
            _ => Err(name.fault("this needs exactly one fixture").into()),
        }
    }

    /// One fixture, a family's members, or with `folder/*` all of a folder's, in natural order.
    /// Anything else is an expression that gives some, such as `strip(4)`.
    pub fn several(self, name: &At<String>) -> Result<Vec<Arc<Fixture>>, Vec<Fault>> {
        if self.is_expression(&name.value) {
            let found = self.evaluate(name, Bindings::new())?;
            return fixtures_in(&found.value).map_err(|fault| fault.at(&name.span).into());
        }
        Ok(self.entries(name)?.into_iter().flat_map(Entry::members).cloned().collect())
    }

    /// Whether `name` stands for a family, however few its members.
    pub fn is_family(self, name: &str) -> bool {
        matches!(self.entry(name), Some(Some(Entry::Family(_))))
    }

    fn is_expression(self, name: &str) -> bool {
        let name = name.trim();
        self.entry(name).is_none() && (name.ends_with([')', ']']) || self.values.has(name))
    }

    /// What the file that `name` stands for gave, if there is such a file.
    pub(super) fn entry(self, name: &str) -> Option<&'a Option<Entry>> {
        self.fixtures.get(&self.path(name)?)
    }

    /// Those of one file, or of a wildcard.
    pub(super) fn entries(self, name: &At<String>) -> Result<Vec<&'a Entry>, Vec<Fault>> {
        let Some(path) = self.path(&name.value) else {
            let given = name.value.trim();
            let message = format!("`{given}` is outside `content/`, where fixtures are");
            return Err(name.fault(message).into());
        };
        let Some(prefix) = path.strip_suffix('*') else {
            let entry = self.fixtures.get(&path).ok_or_else(|| self.unknown_fixture(name))?;
            return Ok(vec![without_errors(entry)?]);
        };
        let mut found: Vec<_> =
            self.fixtures.iter().filter(|(path, _)| matches_wildcard(path, prefix)).collect();
        if found.is_empty() {
            return Err(name.fault(format!("no fixture matches `{}`", name.value)).into());
        }
        found.sort_by(|(one, _), (other, _)| paths::natural_order(one, other));
        found.into_iter().map(|(_, entry)| without_errors(entry)).collect()
    }

    /// The key in [`Fixtures`] that `name` stands for, unless that is outside `content/`.
    fn path(self, name: &str) -> Option<String> {
        let given = name.trim();
        let given = paths::without_extension(given, "toml").unwrap_or(given);
        let (lesson_folder, _) = paths::split(self.lesson);
        let folder = if given.starts_with('/') { "content" } else { lesson_folder };
        paths::join(folder, given).filter(|path| path.starts_with("content/"))
    }

    /// As the lesson would write them, the nearest first.
    pub(super) fn fixture_names(self) -> Vec<String> {
        let mut known: Vec<_> =
            self.fixtures.keys().map(|path| paths::relative(self.lesson, path)).collect();
        known.sort_by_key(|path| path.matches('/').count());
        known
    }

    /// Suggests a fixture with a similar name, or else one of that name in another folder.
    pub(super) fn unknown_fixture(self, name: &At<String>) -> Fault {
        let known = self.fixture_names();
        let fault = Fault::unknown(name.span.clone(), "fixture", &name.value, &known);
        let (folder, file) = paths::split(&name.value);
        let folder = folder.trim_end_matches('/');
        if !folder.is_empty() && self.is_family(folder) {
            return fault.help(format!("`{folder}` is a family: did you mean `{folder}({file})`?"));
        }
        if nearest(&name.value, &known).is_some() {
            return fault;
        }
        match known.iter().find(|path| paths::split(path).1 == name.value) {
            Some(path) => fault.help(format!("it is in another folder: did you mean \"{path}\"?")),
            None => fault,
        }
    }
}

/// The fault has no place.
fn fixtures_in(value: &Value) -> Result<Vec<Arc<Fixture>>, Fault> {
    let one = |value: &Value| value.object().ok_or_else(|| value.mismatch("a fixture"));
    match value.items() {
        Some(items) => items.iter().map(one).collect(),
        None => Ok(vec![one(value)?]),
    }
}

/// Fails with no faults for a fixture that has errors, since those are reported in its own file.
fn without_errors(entry: &Option<Entry>) -> Result<&Entry, Vec<Fault>> {
    entry.as_ref().ok_or_else(Vec::new)
}

/// Whether `path` is `prefix` and then anything that stays in the same folder.
fn matches_wildcard(path: &str, prefix: &str) -> bool {
    path.strip_prefix(prefix).is_some_and(|rest| !rest.contains('/'))
}
