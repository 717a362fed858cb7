//! Finds a task on a plain worksheet that has lost the table or picture just above it.

use pulldown_cmark::{Event, Tag};

use crate::base::fault::{Fault, Span};

/// A picture's own paragraph is not counted.
const MAX_PARAGRAPHS_BETWEEN: usize = 1;

#[derive(Default)]
pub struct LeftOff {
    /// What it is, and its place.
    latest: Option<(&'static str, Span)>,
    paragraphs_since: usize,
}

impl LeftOff {
    /// Follows the prose that the sheet leaves out.
    pub fn follow(&mut self, event: &Event, span: &Span) {
        match event {
            Event::Start(Tag::Table(_)) => self.note("table", span),
            Event::Start(Tag::Image { .. }) => self.note("picture", span),
            Event::Html(html) | Event::InlineHtml(html) => {
                let html = html.to_ascii_lowercase();
                if html.contains("<table") {
                    self.note("table", span);
                } else if html.contains("<img") || html.contains("<svg") {
                    self.note("picture", span);
                }
            }
            Event::Start(Tag::Paragraph) => self.paragraphs_since += 1,
            _ => {}
        }
    }

    pub fn note(&mut self, what: &'static str, span: &Span) {
        *self = Self { latest: Some((what, span.clone())), paragraphs_since: 0 };
    }

    /// For a task that comes now.
    pub fn take_warning(&mut self) -> Option<Fault> {
        let (what, span) = self.latest.take()?;
        let message = format!("the worksheet leaves out this {what}, and has the task below it");
        let help = "put it in a quote that opens with `[!PRINT]`, or with `[!SCREEN]` if the task \
                    does not need it";
        (self.paragraphs_since <= MAX_PARAGRAPHS_BETWEEN)
            .then(|| Fault::new(span, message).help(help))
    }
}
