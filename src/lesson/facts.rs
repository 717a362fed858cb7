//! Finds `{{ fixture.fact }}` in text, and looks it up.

use super::Fixtures;
use crate::base::fault::{Fault, Span};
use crate::fixture::{Fact, Fixture};
use crate::source::{At, paths};

/// No reference is longer, so a stray `{{` never searches a whole lesson for its end.
const REFERENCE_BYTES: usize = 400;

pub struct Reference {
    /// From `{{` to `}}`.
    pub span: Span,
    fixture: At<String>,
    fact: At<String>,
}

impl Reference {
    /// Reads the reference whose `{{` is at `start`.
    pub fn at(text: &str, start: usize) -> Result<Self, Fault> {
        let rest = &text[start + 2..text.floor_char_boundary(start + REFERENCE_BYTES)];
        let malformed = |length: usize| {
            Fault::new(start..start + length, "this is not a fact").help(
                "write {{ fixture.fact }}, or \\{{ for plain braces: a fact is a lookup, with no sums or filters",
            )
        };
        let inner = rest.split_once("}}").ok_or_else(|| malformed(2))?.0;
        // A wrapped line in a quote starts with `>`.
        let content = inner.trim_matches(|c: char| c.is_whitespace() || c == '>');
        let (fixture, fact) = split_name(content).ok_or_else(|| malformed(inner.len() + 4))?;
        let located = |part: &str| {
            let from = start + 2 + inner.rfind(part).unwrap_or(0);
            At { value: paths::composed(part), span: from..from + part.len() }
        };
        let from = start + 2 + inner.find(fixture).unwrap_or(0);
        let fixture = At { value: fixture.to_owned(), span: from..from + fixture.len() };
        Ok(Self { span: start..start + inner.len() + 4, fixture, fact: located(fact) })
    }

    /// Every well-formed reference, for text where other braces have a meaning of their own.
    pub fn all_in(text: &str) -> Vec<Self> {
        let mut found: Vec<Self> = Vec::new();
        for (start, _) in text.match_indices('{').filter(|(at, _)| text[*at..].starts_with("{{")) {
            if found.last().is_none_or(|last| last.span.end <= start) {
                found.extend(Self::at(text, start).ok());
            }
        }
        found
    }
}

fn split_name(content: &str) -> Option<(&str, &str)> {
    const QUOTES: [char; 4] = ['"', '\'', '“', '”'];
    let (fixture, fact) = match content.strip_prefix(QUOTES) {
        Some(quoted) => {
            let (fixture, fact) = quoted.rsplit_once(QUOTES)?;
            (fixture, fact.strip_prefix('.')?)
        }
        None => {
            let name = content.rfind('/').map_or(0, |at| at + 1);
            let (fixture, fact) = content.split_at(name + content[name..].find('.')?);
            (Some(fixture).filter(|name| !name.contains(['{', '}', '\\', '\n']))?, &fact[1..])
        }
    };
    let is_name =
        fact.starts_with(char::is_alphabetic) && !fact.contains(['|', '+', '*', '(', '{', '\n']);
    (is_name && !fixture.is_empty()).then_some((fixture, fact))
}

/// Looks things up from one lesson. An error with no faults means that the fixture has its own.
#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    pub fixtures: &'a Fixtures,
    /// The lesson's path from the site's root.
    pub lesson: &'a str,
}

impl<'a> Lookup<'a> {
    fn path(self, name: &At<String>) -> Result<String, Fault> {
        let given = name.value.trim();
        let given = paths::without_extension(given, "toml").unwrap_or(given);
        let folder = if given.starts_with('/') { "content" } else { paths::split(self.lesson).0 };
        paths::join(folder, given).filter(|path| path.starts_with("content/")).ok_or_else(|| {
            name.fault(format!("`{given}` is outside `content/`, where fixtures are"))
        })
    }

    pub fn fixture(self, name: &At<String>) -> Result<&'a Fixture, Vec<Fault>> {
        if let Some(found) = self.fixtures.get(&self.path(name)?) {
            return found.as_deref().ok_or_else(Vec::new);
        }
        let mut names: Vec<_> =
            self.fixtures.keys().map(|path| paths::relative(self.lesson, path)).collect();
        names.sort_by_key(|name| name.matches('/').count());
        let fault = Fault::unknown(name.span.clone(), "fixture", &name.value, &names);
        let is_near = crate::source::nearest(&name.value, &names).is_some();
        Err(
            match names.iter().find(|path| paths::split(path).1 == name.value).filter(|_| !is_near)
            {
                Some(path) => {
                    fault.help(format!("it is in another folder: did you mean \"{path}\"?")).into()
                }
                None => fault.into(),
            },
        )
    }

    /// One fixture, or with `folder/*` all of a folder's, in natural order.
    pub fn several(self, name: &At<String>) -> Result<Vec<&'a Fixture>, Vec<Fault>> {
        let path = self.path(name)?;
        let Some(prefix) = path.strip_suffix('*') else { return Ok(vec![self.fixture(name)?]) };
        let matches = |(path, _): &(&String, _)| {
            path.strip_prefix(prefix).is_some_and(|rest| !rest.contains('/'))
        };
        let mut found: Vec<_> = self.fixtures.iter().filter(matches).collect();
        if found.is_empty() {
            return Err(name.fault(format!("no fixture matches `{}`", name.value)).into());
        }
        found.sort_by(|a, b| paths::natural_order(a.0, b.0));
        found.into_iter().map(|(_, fixture)| fixture.as_deref().ok_or_else(Vec::new)).collect()
    }

    pub fn fact(self, reference: &Reference) -> Result<(&'a Fixture, &'a Fact), Vec<Fault>> {
        let fixture = self.fixture(&reference.fixture)?;
        Ok((fixture, fixture.facts.get(&reference.fact)?))
    }

    /// `text` with each well-formed reference replaced by `write` of its fact.
    pub fn fill(
        self,
        text: &str,
        mut write: impl FnMut(&'a Fixture, &'a Fact) -> String,
    ) -> Result<String, Vec<Fault>> {
        let (mut filled, mut done) = (String::new(), 0);
        for reference in Reference::all_in(text) {
            let (fixture, fact) = self.fact(&reference)?;
            filled.extend([&text[done..reference.span.start], &write(fixture, fact)]);
            done = reference.span.end;
        }
        Ok(filled + &text[done..])
    }
}
