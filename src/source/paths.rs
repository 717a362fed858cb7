//! Paths inside a site, which always use `/`, and the URLs between them.

use std::borrow::Cow;
use std::cmp::Ordering;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use unicode_normalization::UnicodeNormalization;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.').remove(b'~');

/// One spelling for accented letters, which macOS and keyboards may encode differently.
pub fn composed(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}

/// The folder part of a path, with its final `/`, and the name.
pub fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |at| at + 1))
}

/// "Odd squares" for `unit/odd-squares`.
pub fn as_title(path: &str) -> String {
    let (_folder, name) = split(path);
    let words = name.replace(['-', '_'], " ");
    let mut letters = words.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}

/// `a` and `a/b` for `a/b/c`.
pub fn folders_above(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[..at])
}

/// Whether the path ends in `extension`, in any letter case.
pub fn has_extension(path: &str, extension: &str) -> bool {
    without_extension(path, extension).is_some()
}

/// The path without its extension, if that is `extension` in any letter case.
pub fn without_extension<'a>(path: &'a str, extension: &str) -> Option<&'a str> {
    let (stem, found) = path.rsplit_once('.')?;
    found.eq_ignore_ascii_case(extension).then_some(stem)
}

/// Follows `relative` from `folder`. `None` if that climbs above the top.
pub fn join(folder: &str, relative: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." if parts.is_empty() => return None,
            ".." => parts.truncate(parts.len() - 1),
            _ => parts.push(part),
        }
    }
    Some(composed(&parts.join("/")))
}

/// How the file `from` would name the file `to`.
pub fn relative(from: &str, to: &str) -> String {
    let shared_bytes = from.bytes().zip(to.bytes()).take_while(|(a, b)| a == b).count();
    let (shared_folder, _) = split(&to[..to.floor_char_boundary(shared_bytes)]);
    let levels_up = from[shared_folder.len()..].matches('/').count();
    "../".repeat(levels_up) + &to[shared_folder.len()..]
}

pub fn url_encoded(path: &str) -> Cow<'_, str> {
    utf8_percent_encode(path, ESCAPED).into()
}

/// The URL of the output file `to` on the page `from`. It works hosted anywhere, and from disk.
pub fn url(from: &str, to: &str) -> String {
    url_encoded(&relative(from, to)).into_owned()
}

/// Orders `lesson-2` before `lesson-10`.
pub fn natural_order(first: &str, second: &str) -> Ordering {
    sort_keys(first).cmp(sort_keys(second)).then_with(|| first.cmp(second))
}

/// A piece of a name. Numbers come before all else, and a shorter one is smaller.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum SortKey<'a> {
    Number { length: usize, digits: &'a [u8] },
    Other(u8),
}

fn sort_keys(name: &str) -> impl Iterator<Item = SortKey<'_>> {
    name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(sort_key)
}

/// `piece` is a run of digits, or one other byte.
fn sort_key(piece: &[u8]) -> SortKey<'_> {
    if !piece[0].is_ascii_digit() {
        return SortKey::Other(piece[0]);
    }
    let leading_zeros = piece.iter().take_while(|digit| **digit == b'0').count();
    let digits = &piece[leading_zeros..];
    SortKey::Number { length: digits.len(), digits }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn urls_climb_only_as_far_as_needed() {
        assert_eq!(url("a/b/index.html", "a/bc/index.html"), "../bc/index.html");
        assert_eq!(url("a/b/index.html", "a/b/index.html"), "index.html");
        assert_eq!(url("é/index.html", "è/x y#.png"), "../%C3%A8/x%20y%23.png");
        assert_eq!(join("content/a/", "../../.."), None);
    }

    #[test]
    fn numbers_in_names_sort_by_value() {
        let mut names = ["n10", "n9", "n09b", "m", "n"];
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(names, ["m", "n", "n9", "n09b", "n10"]);
    }
}
