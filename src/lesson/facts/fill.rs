//! Fills in the `{{ }}` of text that is not Markdown, where braces may have a meaning of their own.
//!
//! The first release filled in plain lookups there, and published all else as it was typed. So a
//! fault in anything else is a warning, and that text stays.

use super::reference::QUOTES;
use super::{Found, Lookup, Reference};
use crate::base::fault::Fault;

/// What sort of text it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    /// Every `{{ }}` is an expression, as in a title.
    Plain,
    /// Math and raw HTML. Only what looks up a fact, or names one of the lesson's values, is one.
    Markup,
}

/// The spans are within the text as it was written.
#[derive(Default)]
pub struct Filled {
    pub text: String,
    pub found: Vec<(Reference, Found)>,
    /// `None` if all was found. It is empty if a fixture has errors of its own.
    pub errors: Option<Vec<Fault>>,
    pub warnings: Vec<Fault>,
}

impl Lookup<'_> {
    /// `text` with each expression replaced by `write` of it.
    pub fn fill(
        self,
        text: &str,
        setting: Setting,
        write: impl FnMut(&Reference, &Found) -> String,
    ) -> Filled {
        self.fill_only(Reference::starts(text), text, setting, write)
    }

    /// The same for only those of its `{{` that are at `starts`, which are in order.
    pub fn fill_only(
        self,
        starts: impl Iterator<Item = usize>,
        text: &str,
        setting: Setting,
        mut write: impl FnMut(&Reference, &Found) -> String,
    ) -> Filled {
        let mut filled = Filled::default();
        let mut copied_up_to = 0;
        for start in starts {
            if start < copied_up_to {
                continue;
            }
            let Some(reference) = self.expression_at(text, start, setting, &mut filled.warnings)
            else {
                continue;
            };
            match self.reference(&reference) {
                Ok(found) => {
                    filled.text.push_str(&text[copied_up_to..start]);
                    filled.text.push_str(&write(&reference, &found));
                    copied_up_to = reference.span.end;
                    filled.found.push((reference, found));
                }
                Err(faults)
                    if reference.plain_lookup().is_some() || self.names_own_value(&reference) =>
                {
                    filled.errors.get_or_insert_default().extend(faults);
                }
                Err(faults) => filled.warnings.extend(faults.into_iter().map(published_as_typed)),
            }
        }
        filled.text.push_str(&text[copied_up_to..]);
        filled
    }

    /// The reference at `start`, if it is to be worked out. One that was only meant to be gets a
    /// warning.
    fn expression_at(
        self,
        text: &str,
        start: usize,
        setting: Setting,
        warnings: &mut Vec<Fault>,
    ) -> Option<Reference> {
        let fault = match Reference::at(text, start) {
            Ok(reference) if self.is_to_be_filled(&reference, setting) => return Some(reference),
            Ok(reference) if setting == Setting::Markup && self.is_calculation(&reference) => {
                let fault = Fault::new(reference.span, "this calculation looks up no fact");
                let help = "in math and raw HTML, give it a name under `[let]`, and use that name";
                warnings.push(published_as_typed(fault.help(help)));
                return None;
            }
            Ok(reference) => {
                Fault::new(reference.span, "this looks up no fact").help("write {{ fixture.fact }}")
            }
            Err(unclosed) => unclosed.help("end it with `}}`"),
        };
        if setting == Setting::Plain
            || self.opens_with_fixture(&text[start + Reference::OPEN.len()..])
        {
            warnings.push(published_as_typed(fault));
        }
        None
    }

    fn is_to_be_filled(self, reference: &Reference, setting: Setting) -> bool {
        let content = &reference.content;
        if reference.plain_lookup().is_some() {
            return true;
        }
        match setting {
            _ if content.contains(['{', '}']) => false,
            // `{{1}}` may well be a set.
            Setting::Plain => !content.trim().chars().all(|c| c.is_ascii_digit()),
            Setting::Markup if content.contains('\\') => {
                words(content).any(|word| self.is_asked(word))
            }
            Setting::Markup => looks_up_fact(content) || self.names_own_value(reference),
        }
    }

    /// Such as `{{ 2^64 - 1 }}`. LaTeX's own double braces seldom have spaces inside them.
    fn is_calculation(self, reference: &Reference) -> bool {
        let content = &reference.content;
        let is_spaced = content.starts_with(' ') && content.ends_with(' ');
        is_spaced
            && self
                .reference(reference)
                .is_ok_and(|found| found.value.to_string() != content.trim())
    }

    fn names_own_value(self, reference: &Reference) -> bool {
        let mut names = reference.content.split(|c: char| !c.is_alphanumeric() && c != '_');
        names.any(|name| self.values.has(name))
    }

    /// Whether `word` is a fixture that there is, with a fact.
    fn is_asked(self, word: &str) -> bool {
        word.split_once('.').is_some_and(|(name, _)| self.entry(name).is_some())
    }

    /// In `x^{{n}}` nothing is spaced, so a fixture that is called `n` is no sign of a slip.
    fn opens_with_fixture(self, inside: &str) -> bool {
        let Some(word) = words(inside).next() else {
            return false;
        };
        let name = word.split_once('(').map_or(word, |(name, _)| name);
        self.is_asked(word) || (inside.starts_with(' ') && self.entry(name).is_some())
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == '}').filter(|word| !word.is_empty())
}

/// Whether it has `name.fact`, or `name(4).fact`.
fn looks_up_fact(content: &str) -> bool {
    let ends_name = |c: char| c.is_alphanumeric() || c == ')' || c == '_' || QUOTES.contains(&c);
    content.match_indices('.').any(|(at, _)| {
        content[..at].ends_with(ends_name) && content[at + 1..].starts_with(char::is_alphabetic)
    })
}

fn published_as_typed(fault: Fault) -> Fault {
    Fault { message: format!("{}, so it is published as it is typed", fault.message), ..fault }
}
