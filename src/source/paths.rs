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
    let name = split(path).1.replace(['-', '_'], " ");
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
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
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(composed(&parts.join("/")))
}

/// How the file `from` would name the file `to`.
pub fn relative(from: &str, to: &str) -> String {
    let shared = from.bytes().zip(to.bytes()).take_while(|(a, b)| a == b).count();
    let shared = to.as_bytes()[..shared].iter().rposition(|b| *b == b'/').map_or(0, |at| at + 1);
    "../".repeat(from[shared..].matches('/').count()) + &to[shared..]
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
    fn runs(text: &str) -> impl Iterator<Item = (usize, &[u8])> {
        text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|run| {
            let digits = &run[run.iter().take_while(|byte| **byte == b'0').count()..];
            if run[0].is_ascii_digit() { (digits.len(), digits) } else { (usize::MAX, run) }
        })
    }
    runs(first).cmp(runs(second)).then_with(|| first.cmp(second))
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
