//! The `<data>` element around a fact in prose, which gives programs its plain value.

use pulldown_cmark::Event;

use super::Reference;
use crate::base::fault::Span;
use crate::fixture::Fact;
use crate::scene::build::escape;

const END_TAG: &str = "</data>";

/// One of the two tags. Both are events with the span of the fact's reference.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FactTag {
    Start,
    End,
}

impl FactTag {
    pub fn start_event(fact: &Fact) -> Event<'static> {
        Event::InlineHtml(format!("<data value=\"{}\">", escape(&fact.to_string())).into())
    }

    pub fn end_event() -> Event<'static> {
        Event::InlineHtml(END_TAG.into())
    }

    /// Which of them the event at `span` is, if either. An author's own `<data>` is neither.
    pub fn of(event: &Event, span: &Span, source: &str) -> Option<Self> {
        let Event::InlineHtml(html) = event else {
            return None;
        };
        if !source[span.clone()].starts_with(Reference::OPEN) {
            return None;
        }
        Some(if &**html == END_TAG { Self::End } else { Self::Start })
    }
}
