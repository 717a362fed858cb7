//! The `<data>` element around a fact in prose, which gives programs its plain value.

use pulldown_cmark::Event;

use super::Reference;
use crate::base::fault::Span;
use crate::expr::build::Value;
use crate::scene::build::escape;

/// One of the two tags. The first has the span of the reference's `{{`, and the second all of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FactTag {
    Start,
    End,
}

impl FactTag {
    pub fn start_event(value: &Value, reference: &Span) -> (Event<'static>, Span) {
        let html = format!("<data value=\"{}\">", escape(&value.to_string()));
        (Event::InlineHtml(html.into()), reference.start..reference.start + Reference::OPEN.len())
    }

    pub fn end_event(reference: &Span) -> (Event<'static>, Span) {
        (Event::InlineHtml("</data>".into()), reference.clone())
    }

    /// Which of them the event at `span` is, if either. An author's own `<data>` is neither.
    pub fn of(event: &Event, span: &Span, source: &str) -> Option<Self> {
        let written = &source[span.clone()];
        if !matches!(event, Event::InlineHtml(_)) || !written.starts_with(Reference::OPEN) {
            return None;
        }
        Some(if written == Reference::OPEN { Self::Start } else { Self::End })
    }
}
