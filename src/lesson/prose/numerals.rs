//! Notes the numbers that a lesson prints, for its audit.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::{Events, Masked, Prose};
use crate::base::fault::Span;
use crate::lesson::audit::{Note, Origin, Topic};
use crate::lesson::facts::{Found, Reference};
use crate::lesson::math::find::FILLER;
use crate::lesson::prices;
use crate::lesson::raw_html::{Place, RawHtml};

/// On each side of a typed number, to say which one it is.
const CONTEXT_WORDS: usize = 2;

impl Prose<'_> {
    /// Adds a line to the lesson's audit, if it has one.
    pub fn audit(&mut self, span: &Span, topic: Topic, text: impl FnOnce() -> String) {
        if let Some(notes) = &mut self.notes {
            notes.push(Note { span: span.clone(), topic, text: text() });
        }
    }

    pub(super) fn audit_found(&mut self, reference: &Reference, found: &Found) {
        let topic = Topic::Number(Origin::of(found.is_proved()));
        let text = || format!("{{{{ {} }}}} = {}", reference.content.trim(), found.value);
        self.audit(&reference.span, topic, text);
    }

    /// The numerals of some Markdown, outside its blocks of code. Its raw HTML is still as typed.
    pub(super) fn audit_numerals(&mut self, events: &Events, masked: &Masked) {
        if self.notes.is_none() {
            return;
        }
        let source = &*masked.text;
        let raw_html = RawHtml::read(events, source);
        let mut is_in_code = false;
        for (event, span) in events {
            let is_covered = source[span.clone()].starts_with(FILLER);
            let written = &(if is_covered { masked.typed } else { source })[span.clone()];
            match event {
                Event::Start(Tag::CodeBlock(_)) => is_in_code = true,
                Event::End(TagEnd::CodeBlock) => is_in_code = false,
                Event::Text(_) | Event::Code(_) | Event::InlineMath(_) | Event::DisplayMath(_)
                    if !is_in_code =>
                {
                    self.audit_typed(&prices::unmask(written), span.start, |_| true);
                }
                Event::Html(html) | Event::InlineHtml(html) => {
                    if let Some(piece) = raw_html.piece(span) {
                        let is_shown = |at| matches!(piece.place_at(at), Place::Text);
                        self.audit_typed(html, span.start, is_shown);
                    }
                }
                _ => {}
            }
        }
    }

    /// The numerals of `text`, which is at `start`, outside the expressions that it holds.
    pub(super) fn audit_typed(
        &mut self,
        text: &str,
        start: usize,
        is_shown: impl Fn(usize) -> bool,
    ) {
        if self.notes.is_none() {
            return;
        }
        let references = Reference::starts(text).filter_map(|at| Reference::at(text, at).ok());
        let filled: Vec<_> =
            references.filter(|found| self.lookup.reference(found).is_ok()).collect();
        for numeral in numerals(text) {
            let is_filled = filled.iter().any(|found| found.span.contains(&numeral.start));
            if !is_filled && is_shown(numeral.start) {
                let place = start + numeral.start..start + numeral.end;
                self.audit(&place, Topic::Number(Origin::Typed), || in_context(text, &numeral));
            }
        }
    }
}

/// The digits of a name such as `B2`, or of a character reference, are no number.
fn numerals(text: &str) -> Vec<Span> {
    let mut found: Vec<Span> = Vec::new();
    for (at, digit) in text.match_indices(char::is_numeric) {
        let end = at + digit.len();
        match found.last_mut() {
            Some(last) if matches!(&text[last.end..at], "" | "." | ",") => last.end = end,
            _ => found.push(at..end),
        }
    }
    found.retain(|numeral| !continues_name(&text[..numeral.start]));
    found
}

/// The letters of a LaTeX command, as in `\times2`, are no name.
fn continues_name(before: &str) -> bool {
    let before_letters = before.trim_end_matches(|c: char| c.is_ascii_uppercase());
    let is_capital_alone =
        before_letters.len() < before.len() && !before_letters.ends_with(char::is_alphabetic);
    is_capital_alone || before.ends_with("&#") || before.ends_with("&#x")
}

/// Such as `3, in "is 3 more than"`.
fn in_context(text: &str, numeral: &Span) -> String {
    let mut spaces_before = text[..numeral.start].rmatch_indices(char::is_whitespace);
    let start = spaces_before.nth(CONTEXT_WORDS).map_or(0, |(at, _)| at);
    let after = &text[numeral.end..];
    let mut spaces_after = after.match_indices(char::is_whitespace);
    let end = numeral.end + spaces_after.nth(CONTEXT_WORDS).map_or(after.len(), |(at, _)| at);
    let digits = &text[numeral.clone()];
    match text[start..end].trim() {
        context if context == digits => digits.to_owned(),
        context => format!("{digits}, in \"{context}\""),
    }
}
