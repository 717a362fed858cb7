//! The `[!NAME]` that opens a marked quote.

use pulldown_cmark::{Event, Tag};

use crate::base::fault::Span;
use crate::source::At;

pub const OPENING: &str = "[!";

/// `[!NAME argument]`, and the rest of its line.
pub struct Marker {
    /// In capitals.
    pub name: String,
    pub argument: At<String>,
    pub span: Span,
    /// Without the spaces around it.
    pub rest: Span,
    /// After the line's end.
    pub line_end: usize,
}

impl Marker {
    /// `first` is the first event inside a quote.
    pub fn find(first: Option<&(Event, Span)>, source: &str) -> Option<Self> {
        match first? {
            (Event::Start(Tag::Paragraph | Tag::Heading { .. } | Tag::Table(_)), span) => {
                Self::at(span.start, source)
            }
            _ => None,
        }
    }

    pub fn at(start: usize, source: &str) -> Option<Self> {
        let line = source[start..].split_inclusive('\n').next()?;
        let (inside, after) = line.strip_prefix(OPENING)?.split_once(']')?;
        let (name, argument) = inside.split_once(' ').unwrap_or((inside, ""));
        if name.is_empty() || !name.chars().all(|c| c.is_alphabetic() || c == '-') {
            return None;
        }
        let line_end = start + line.len();
        let end = line_end - after.len();
        let argument_start = end - "]".len() - argument.trim_start().len();
        let argument = argument.trim();
        let rest_start = line_end - after.trim_start().len();
        Some(Self {
            name: name.to_uppercase(),
            argument: At {
                value: argument.to_owned(),
                span: argument_start..argument_start + argument.len(),
            },
            span: start..end,
            rest: rest_start..rest_start + after.trim().len(),
            line_end,
        })
    }

    /// Whether an event shows nothing but the marker.
    pub fn covers(&self, span: &Span) -> bool {
        span.end <= if self.rest.is_empty() { self.line_end } else { self.span.end }
    }
}
