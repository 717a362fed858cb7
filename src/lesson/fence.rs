//! A fenced block's text, and the way from offsets in it back to the lesson. Inside a list or a
//! quote, each of its lines has lost a prefix.

use pulldown_cmark::Event;

use crate::base::fault::{Fault, Span};

pub struct Fence {
    pub text: String,
    /// The whole block in the lesson, with its fences.
    pub span: Span,
    pieces: Vec<Piece>,
}

/// The start of a stretch of the text that is unbroken in the lesson too.
struct Piece {
    in_text: usize,
    in_lesson: usize,
}

impl Piece {
    /// Where an offset in this piece of the text is in the lesson.
    fn locate(&self, offset: usize) -> usize {
        self.in_lesson + offset - self.in_text
    }
}

impl Fence {
    /// `inside` are the events between the block's start and end.
    pub fn new(inside: &[(Event, Span)], span: &Span) -> Self {
        let mut text = String::new();
        let mut pieces = Vec::new();
        for (event, event_span) in inside {
            if let Event::Text(piece) = event {
                pieces.push(Piece { in_text: text.len(), in_lesson: event_span.start });
                text.push_str(piece);
            }
        }
        Self { text, span: span.clone(), pieces }
    }

    /// Where a part of the text is in the lesson.
    pub fn locate(&self, inner: &Span) -> Span {
        let before = self.pieces.partition_point(|piece| piece.in_text <= inner.start);
        let Some(piece) = self.pieces[..before].last() else {
            return self.span.clone();
        };
        let start = piece.locate(inner.start);
        start..start + inner.len()
    }

    /// CommonMark lets a block run to the end of the lesson, which no author means.
    pub fn check_closed(&self, source: &str) -> Result<(), Fault> {
        let marks = opening_marks(&source[self.span.clone()]);
        let has_closing = self.after_text(source).is_some_and(|rest| rest.contains(marks));
        if has_closing && !self.runs_into_next_block(marks) {
            return Ok(());
        }
        let mut help = format!("end it with a line of {marks}");
        if has_closing {
            let longer = format!("{marks}{}", &marks[..1]);
            help += &format!(
                ". If it holds a block of code, open and close it with a longer fence: {longer}"
            );
        }
        Err(Fault::new(self.span.clone(), "this fenced block is never closed").help(help))
    }

    /// What the block has after its text, which is where the closing fence belongs.
    fn after_text<'s>(&self, source: &'s str) -> Option<&'s str> {
        if let Some(last) = self.pieces.last() {
            return source.get(last.locate(self.text.len())..self.span.end);
        }
        let (_opening_line, rest) = source[self.span.clone()].trim_start().split_once('\n')?;
        Some(rest)
    }

    /// A forgotten fence makes the next block's closing one serve for both.
    fn runs_into_next_block(&self, marks: &str) -> bool {
        let mut after_marks = self.text.lines().filter_map(|line| line.trim().strip_prefix(marks));
        after_marks.any(|info| info.starts_with(char::is_alphabetic))
    }
}

/// The run of backticks or tildes that opens `block`.
fn opening_marks(block: &str) -> &str {
    let block = block.trim_start();
    let mark = if block.starts_with('~') { '~' } else { '`' };
    let after_marks = block.trim_start_matches(mark);
    &block[..block.len() - after_marks.len()]
}
