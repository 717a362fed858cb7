//! Fills in the facts of raw HTML. Those in its comments are left alone, and so are other braces.

use pulldown_cmark::Event;

use super::parse::content_start;
use super::{Events, Prose, relocate, shift};
use crate::base::fault::Span;
use crate::lesson::facts::{FactTag, Reference};
use crate::lesson::raw_html::{Piece, Place, RawHtml};
use crate::scene::build::escape;

impl Prose<'_> {
    /// `events` are those of `source`.
    pub(super) fn fill_raw_html(&mut self, events: &mut Events, source: &str) {
        if !events.iter().any(|(event, span)| may_have_facts(event, span, source)) {
            return;
        }
        let raw_html = RawHtml::read(events, source);
        for (event, span) in events {
            if may_have_facts(event, span, source)
                && let Event::Html(html) | Event::InlineHtml(html) = event
            {
                let start = content_start(html, span, source);
                if let Some(filled) = self.fill_piece(html, raw_html.piece(span), start) {
                    *html = filled.into();
                }
            }
        }
    }

    /// `html` with its facts, or `None` if one is not found. `start` is its place in the source.
    fn fill_piece(&mut self, html: &str, piece: Option<Piece>, start: usize) -> Option<String> {
        let mut references = Reference::all_in(html);
        if let Some(piece) = piece {
            references.retain(|found| !matches!(piece.place_at(found.span.start), Place::Comment));
        }
        let words = self.words;
        let faults = match self
            .lookup
            .fill_only(&references, html, |found| escape(&found.fact.in_words(words)))
        {
            Ok(filled) => return Some(filled),
            Err(faults) => relocate(faults, |inner| shift(inner, start)),
        };
        if was_skipped_by_first_release(html) {
            self.warnings.extend(faults);
        } else {
            self.faults.extend(faults);
        }
        None
    }
}

/// The first release looked for no facts in a piece that opens with a comment, even after that
/// comment's end. A site with a bad one there was built, and so it must still be.
pub fn was_skipped_by_first_release(html: &str) -> bool {
    html.starts_with("<!--")
}

/// Whether the event is the author's HTML, with a `{{` in it.
fn may_have_facts(event: &Event, span: &Span, source: &str) -> bool {
    let (Event::Html(html) | Event::InlineHtml(html)) = event else {
        return false;
    };
    html.contains(Reference::OPEN) && FactTag::of(event, span, source).is_none()
}
