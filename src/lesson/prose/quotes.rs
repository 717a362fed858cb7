//! Quotes that are meant only for a teacher, the screen or paper.
//!
//! One that is not wanted goes before anything in it is read, so it leaves no link, fact or word behind.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::alerts::Alert;
use super::marker::Marker;
use super::{Events, Prose, slips, take_until};
use crate::base::fault::Span;
use crate::scene::build::escape;

/// The parser is never asked for definition lists, so their tags are free to hold these. Neither is
/// written. A group's headings start no section, and what is printed is on every sheet.
pub const GROUP: Tag = Tag::DefinitionList;
pub const PRINTED: Tag = Tag::DefinitionListDefinition;

/// The body sees to a quote with this marker.
const AFTER: &str = "AFTER";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Audience {
    Teacher,
    Screen,
    Paper,
    ScreenAndPaper,
}

impl Audience {
    fn of(marker: &Marker) -> Option<Self> {
        Some(match marker.name.as_str() {
            "TEACHER" | "TEACHERS" => Self::Teacher,
            "SCREEN" => Self::Screen,
            "PAPER" => Self::Paper,
            "PRINT" => Self::ScreenAndPaper,
            _ => return None,
        })
    }
}

impl Prose<'_> {
    pub(super) fn resolve_quotes<'s>(&mut self, events: Events<'s>, source: &'s str) -> Events<'s> {
        let mut resolved = Events::with_capacity(events.len());
        let mut events = events.into_iter();
        while let Some((event, span)) = events.next() {
            let is_quote = event == Event::Start(Tag::BlockQuote(None));
            let marker =
                is_quote.then(|| Marker::find(events.as_slice().first(), source)).flatten();
            let Some(marker) = marker.filter(|marker| marker.name != AFTER) else {
                resolved.push((event, span));
                continue;
            };
            if let Some(audience) = Audience::of(&marker) {
                let mut inside = take_until(&mut events, TagEnd::BlockQuote(None));
                self.has_notes |= audience == Audience::Teacher;
                if self.is_for(audience) {
                    inside.retain(|(_, span)| !marker.covers(span));
                    let inside = self.resolve_quotes(inside, source);
                    resolved.extend(self.marked(audience, inside, &marker, &span));
                } else {
                    // A note inside it still has files of its own.
                    self.resolve_quotes(inside, source);
                }
            } else if let Some(alert) = Alert::named(&marker.name, self.words)
                && matches!(events.as_slice().first(), Some((Event::Start(Tag::Paragraph), _)))
            {
                let inside = take_until(&mut events, TagEnd::BlockQuote(None));
                let inside = self.resolve_quotes(inside, source);
                resolved.extend(within(GROUP, alert.frame(inside, &marker, &span, source), &span));
            } else {
                self.warnings.extend(slips::unknown_marker(&marker, source));
                resolved.push((event, span));
            }
        }
        resolved
    }

    fn is_for(&self, audience: Audience) -> bool {
        let is_edition = self.sheet.is_some_and(|sheet| sheet.is_teachers_edition());
        match audience {
            Audience::Teacher => is_edition,
            Audience::Screen => is_edition || self.sheet.is_none(),
            Audience::Paper => self.sheet.is_some(),
            Audience::ScreenAndPaper => true,
        }
    }

    fn marked<'s>(
        &self,
        audience: Audience,
        inside: Events<'s>,
        marker: &Marker,
        quote: &Span,
    ) -> Events<'s> {
        match audience {
            Audience::Teacher => {
                let title = escape(self.words.get("alert.teacher"));
                let opening = format!(
                    "<div class=\"alert teacher\" role=\"note\"><p class=\"alert-title\">{title}</p>"
                );
                let mut framed = vec![markup(opening, marker.span.start)];
                framed.extend(inside);
                framed.push(markup("</div>\n".to_owned(), quote.start));
                within(GROUP, framed, quote)
            }
            Audience::Paper | Audience::ScreenAndPaper if self.sheet.is_some() => {
                within(PRINTED, inside, quote)
            }
            _ => inside,
        }
    }
}

/// It counts as raw HTML, whose pieces are told apart by where they start.
pub(super) fn markup<'s>(html: String, start: usize) -> (Event<'s>, Span) {
    (Event::Html(html.into()), start..start + 1)
}

fn within<'s>(tag: Tag<'s>, inside: Events<'s>, span: &Span) -> Events<'s> {
    let end = (Event::End(tag.to_end()), span.clone());
    [(Event::Start(tag), span.clone())].into_iter().chain(inside).chain([end]).collect()
}
