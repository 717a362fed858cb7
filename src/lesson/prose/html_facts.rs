//! Fills in the facts of raw HTML. Those in its comments are left alone, and so are other braces.

use pulldown_cmark::Event;

use super::parse::content_start;
use super::{Events, Prose, shift};
use crate::base::words::Words;
use crate::expr::build::Value;
use crate::lesson::facts::{FactTag, Reference, Setting};
use crate::lesson::raw_html::{Piece, Place, RawHtml, TokenKind};
use crate::scene::build::escape;

/// Inside these, a `<data>` element would hide its words, or be shown as it is.
const TEXT_ONLY_ELEMENTS: [&str; 6] = ["svg", "math", "textarea", "title", "script", "style"];
/// A fraction in an attribute is rounded to this many.
const ATTRIBUTE_PLACES: usize = 6;

impl Prose<'_> {
    /// `events` are those of `source`.
    pub(super) fn fill_raw_html(&mut self, events: &mut Events, source: &str) {
        let raw_html = RawHtml::read(events, source);
        let mut open_text_only = 0;
        for (event, span) in events {
            let is_fact_tag = FactTag::of(event, span, source).is_some();
            let (Event::Html(html) | Event::InlineHtml(html)) = event else {
                continue;
            };
            if is_fact_tag {
                if open_text_only > 0 {
                    *html = "".into();
                }
                continue;
            }
            let piece = raw_html.piece(span);
            if let Some(piece) = piece {
                open_text_only = follow_text_only(open_text_only, piece);
            }
            if html.contains(Reference::OPEN) {
                let start = content_start(html, span, source);
                *html = self.fill_piece(html, piece, start).into();
            }
        }
    }

    /// `html` with its facts. `start` is its place in the source.
    fn fill_piece(&mut self, html: &str, piece: Option<Piece>, start: usize) -> String {
        let place_at = |offset| piece.map_or(Place::Text, |piece| piece.place_at(offset));
        let starts = Reference::starts(html).filter(|&at| !matches!(place_at(at), Place::Comment));
        let words = self.words;
        let mut filled =
            self.lookup.fill_only(starts, html, Setting::Markup, |reference, found| {
                escape(&written_at(&place_at(reference.span.start), &found.value, words))
            });
        if was_skipped_by_first_release(html) {
            filled.warnings.extend(filled.errors.take().into_iter().flatten());
        }
        self.within(|inner| shift(inner, start), |prose| prose.accept(filled))
    }
}

/// How many are open after the piece.
fn follow_text_only(mut open: usize, piece: Piece) -> usize {
    for token in piece.tokens() {
        match &token.kind {
            TokenKind::StartTag(tag)
                if TEXT_ONLY_ELEMENTS.contains(&&*tag.name) && !tag.is_self_closing =>
            {
                open += 1;
            }
            TokenKind::EndTag { name } if TEXT_ONLY_ELEMENTS.contains(&&**name) => {
                open = open.saturating_sub(1);
            }
            _ => {}
        }
    }
    open
}

/// An attribute or a script needs a number that a browser can read, such as `-0.5`.
fn written_at(place: &Place, value: &Value, words: &Words) -> String {
    let (Value::Number(number) | Value::Decimal(number)) = value else {
        return value.in_words(words);
    };
    if matches!(place, Place::Text) || (number.is_whole() && !number.is_negative()) {
        return value.in_words(words);
    }
    let digits =
        number.to_decimal().or_else(|| number.rounded(ATTRIBUTE_PLACES).ok()?.to_decimal());
    digits.unwrap_or_else(|| value.to_string())
}

/// The first release looked for no facts in a piece that opens with a comment, even after that
/// comment's end. A site with a bad one there was built, and so it must still be.
pub fn was_skipped_by_first_release(html: &str) -> bool {
    html.starts_with("<!--")
}
