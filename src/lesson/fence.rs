//! A fenced block's text, and the way from offsets in it back to the lesson. Inside a list or a
//! quote, each of its lines has lost a prefix.

use pulldown_cmark::Event;

use crate::base::fault::{Fault, Span};

pub struct Fence {
    pub text: String,
    /// The offset of each piece in `text`, and in the lesson.
    pieces: Vec<(usize, usize)>,
    span: Span,
}

impl Fence {
    /// `inside` are the events between the block's start and end.
    pub fn new(inside: &[(Event, Span)], span: &Span) -> Self {
        let mut fence = Self { text: String::new(), pieces: Vec::new(), span: span.clone() };
        for (event, span) in inside {
            if let Event::Text(text) = event {
                fence.pieces.push((fence.text.len(), span.start));
                fence.text.push_str(text);
            }
        }
        fence
    }

    pub fn locate(&self, inner: &Span) -> Span {
        let piece = self.pieces.iter().rev().find(|(offset, _)| *offset <= inner.start);
        let Some((offset, start)) = piece else { return self.span.clone() };
        let start = start + inner.start - offset;
        start..start + inner.len()
    }

    /// CommonMark lets a block run to the end of the lesson, which no author means.
    pub fn check_closed(&self, source: &str) -> Result<(), Fault> {
        let block = source[self.span.clone()].trim_start();
        let mark = if block.starts_with('~') { '~' } else { '`' };
        let fence = &block[..block.len() - block.trim_start_matches(mark).len()];
        let text_end = self.pieces.last().map(|(offset, start)| start + self.text.len() - offset);
        let after_text = match text_end {
            Some(end) => source.get(end..self.span.end).unwrap_or_default(),
            None => block.split_once('\n').map_or("", |(_, rest)| rest),
        };
        // A forgotten fence makes the next block's closing one serve for both.
        let runs_on = self.text.lines().any(|line| {
            line.trim()
                .strip_prefix(fence)
                .is_some_and(|info| info.starts_with(char::is_alphabetic))
        });
        if after_text.contains(fence) && !runs_on {
            return Ok(());
        }
        Err(Fault::new(self.span.clone(), "this fenced block is never closed")
            .help(format!("end it with a line of {fence}")))
    }
}
