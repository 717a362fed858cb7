//! Tells where a fixture's path ends in an expression. In `open-16.solutions-1`, the first `-` is
//! a part of a name and the second is a minus, because there is a fixture called `open-16`.

use super::Lookup;
use crate::base::fault::Span;
use crate::expr::build::{KnownName, Names};
use crate::fixture::Entry;

impl Names for Lookup<'_> {
    fn known(&self, text: &str) -> Option<KnownName> {
        let path = &text[..path_length(text)];
        let after = &text[path.len()..];
        if let Some(entry) = self.entry(path)
            && starts_with_member(after)
        {
            let member_length = Some(fact_length(&after[1..], entry.as_ref()));
            return Some(KnownName { length: path.len(), member_length });
        }
        // A family's name may have any signs, since its bracket shows where it ends.
        let before_bracket = text.split_once('(').map(|(name, _)| name.trim_end());
        let family = before_bracket.into_iter().chain([path]).find(|name| self.may_be_family(name));
        let name = family.or_else(|| self.can_only_be_path(path, after).then_some(path))?;
        Some(KnownName { length: name.len(), member_length: None })
    }
}

impl Lookup<'_> {
    /// A file that has errors may have been one.
    fn may_be_family(&self, name: &str) -> bool {
        name.contains(char::is_alphabetic)
            && matches!(self.entry(name), Some(Some(Entry::Family(_)) | None))
    }

    /// Such as `../a` or `open-17`, before a fact. Arithmetic would make no sense of them.
    fn can_only_be_path(&self, path: &str, after: &str) -> bool {
        if path.starts_with(['.', '/']) {
            return path.contains(char::is_alphanumeric);
        }
        let ends_in_fixture =
            path.match_indices(['-', '/']).any(|(at, _)| self.entry(&path[at + 1..]).is_some());
        let last_part = path.rsplit(['-', '/']).next().unwrap_or(path);
        starts_with_member(after) && last_part.starts_with(char::is_numeric) && !ends_in_fixture
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Of the longest path that `text` could start with: any `../`, and then words joined by `-` or `/`.
fn path_length(text: &str) -> usize {
    let after_dots = text.trim_start_matches("./").trim_start_matches("../");
    let rest = after_dots.trim_start_matches(|c| is_in_word(c) || c == '-' || c == '/');
    text[..text.len() - rest.len()].trim_end_matches(['-', '/']).len()
}

fn starts_with_member(text: &str) -> bool {
    text.strip_prefix('.').is_some_and(|name| name.starts_with(char::is_alphabetic))
}

/// Of the longest fact that `text` starts with, or else of its dotted words.
fn fact_length(text: &str, entry: Option<&Entry>) -> usize {
    let dotted = text.len() - text.trim_start_matches(|c| is_in_word(c) || c == '.').len();
    let dotted = text[..dotted].split("..").next().unwrap_or("").trim_end_matches('.').len();
    let facts = entry.into_iter().flat_map(|entry| entry.members()[0].facts.names());
    let whole_facts = facts
        .filter(|fact| text.strip_prefix(fact).is_some_and(|rest| !rest.starts_with(is_in_word)));
    whole_facts.map(str::len).max().unwrap_or(0).max(dotted)
}

/// The path that starts at `start`, if a fact or a member is asked of it, as in `my-bord.solutions`.
pub fn asked_path(text: &str, start: usize) -> Option<Span> {
    let end = start + path_length(&text[start..]);
    let is_called = text[end..].starts_with('(') && text[start..end].contains(['-', '/']);
    (end > start && (starts_with_member(&text[end..]) || is_called)).then_some(start..end)
}
