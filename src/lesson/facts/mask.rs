//! Hides the signs in `{{ }}` from the Markdown parser, which would take `a*b*c` for emphasis.

use std::borrow::Cow;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::Reference;
use crate::base::fault::Span;

/// Each sign, and a control character of the same length that stands in for it.
const MASKS: [(char, char); 9] = [
    ('*', '\u{2}'),
    ('_', '\u{3}'),
    ('<', '\u{4}'),
    ('[', '\u{5}'),
    (']', '\u{6}'),
    ('~', '\u{7}'),
    ('`', '\u{e}'),
    ('$', '\u{f}'),
    ('\n', '\u{10}'),
];

/// `source`, with those signs masked in each reference that is in its prose.
pub fn protect(source: &str, options: Options) -> Cow<'_, str> {
    let mut at_risk: Vec<_> =
        Reference::starts(source).filter_map(|at| risky(source, at)).collect();
    if at_risk.is_empty() {
        return Cow::Borrowed(source);
    }
    let prose = plain_text_spans(source, options);
    at_risk.retain(|reference| {
        let index = prose.partition_point(|text| text.end <= reference.start);
        prose.get(index).is_some_and(|text| text.contains(&reference.start))
    });
    let mut masked = source.to_owned();
    for span in at_risk {
        masked.replace_range(span.clone(), &source[span].chars().map(hide).collect::<String>());
    }
    Cow::Owned(masked)
}

pub fn restore(text: &str) -> String {
    let show =
        |found| MASKS.iter().find(|(_, mask)| *mask == found).map_or(found, |(sign, _)| *sign);
    text.chars().map(show).collect()
}

fn hide(found: char) -> char {
    MASKS.iter().find(|(sign, _)| *sign == found).map_or(found, |(_, mask)| *mask)
}

/// The reference at `start`, if it has a sign that Markdown may read.
fn risky(source: &str, start: usize) -> Option<Span> {
    if !Reference::opens_in_prose(source, start) {
        return None;
    }
    let Reference { span, content } = Reference::at(source, start).ok()?;
    // An underscore inside a word, as many facts have, is no emphasis.
    let mut words = content.split(|c: char| !c.is_alphanumeric() && c != '_');
    let has_loose_underscore = words.any(|word| word.starts_with('_') || word.ends_with('_'));
    let has_sign = content.contains(|c| c != '_' && hide(c) != c) || has_loose_underscore;
    (has_sign && !content.contains("\n\n")).then_some(span)
}

/// In order. Code, math and raw HTML are left out.
fn plain_text_spans(source: &str, options: Options) -> Vec<Span> {
    let mut spans = Vec::new();
    let mut is_in_code = false;
    for (event, span) in Parser::new_ext(source, options).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(_)) => is_in_code = true,
            Event::End(TagEnd::CodeBlock) => is_in_code = false,
            Event::Text(_) if !is_in_code => spans.push(span),
            _ => {}
        }
    }
    spans
}
