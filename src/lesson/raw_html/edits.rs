//! Changes raw HTML, in whichever of its pieces a change falls.

use pulldown_cmark::Event;

use super::{Piece, RawHtml, TokenKind};
use crate::base::fault::Span;

pub struct Edit {
    /// In the joined pieces, as a token's is.
    pub span: Span,
    pub text: String,
}

impl RawHtml {
    /// `edits` may be in any order, and do not overlap. `events` are those that this was read from.
    pub fn apply(&self, mut edits: Vec<Edit>, events: &mut [(Event, Span)], source: &str) {
        edits.sort_by_key(|edit| edit.span.start);
        for (event, span) in events {
            if let Some(piece) = self.piece_of(event, span, source)
                && let Event::Html(html) | Event::InlineHtml(html) = event
            {
                let first = edits.partition_point(|edit| edit.span.end <= piece.start);
                let within = edits[first..].iter().map(|edit| (&edit.span, edit.text.as_str()));
                *html = piece.edited(html, within).into();
            }
        }
    }

    /// An author may have left an answer in one.
    pub fn drop_comments(&self, events: &mut [(Event, Span)], source: &str) {
        for (event, span) in events {
            if let Some(piece) = self.piece_of(event, span, source)
                && let Event::Html(html) | Event::InlineHtml(html) = event
            {
                let first = self.tokens.partition_point(|token| token.span.end <= piece.start);
                let tokens = self.tokens[first..].iter().take_while(|it| it.span.start < piece.end);
                let comments = tokens.filter(|token| matches!(token.kind, TokenKind::Comment));
                *html = piece.edited(html, comments.map(|token| (&token.span, ""))).into();
            }
        }
    }
}

impl Piece<'_> {
    /// `html` is its text. An edit that runs over several pieces puts its text in the first.
    fn edited<'e>(self, html: &str, edits: impl Iterator<Item = (&'e Span, &'e str)>) -> String {
        let mut edited = String::new();
        let mut copied_up_to = 0;
        for (span, text) in edits.take_while(|(span, _)| span.start < self.end) {
            if let Some(start) = span.start.checked_sub(self.start) {
                edited.push_str(&html[copied_up_to..start]);
                edited.push_str(text);
            }
            copied_up_to = span.end.min(self.end) - self.start;
        }
        edited + &html[copied_up_to..]
    }
}
