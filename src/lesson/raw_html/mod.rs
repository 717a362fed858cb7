//! The author's own HTML, read as a browser will read it.
//!
//! pulldown-cmark gives raw HTML in pieces: a line of a block, or one inline tag. A tag, a comment
//! or a script can span many of them. So the pieces are joined in the order of the page, `tokens`
//! cuts up the whole, and each [`Piece`] can then say what is in it.

mod edits;
mod tokens;

use std::collections::BTreeMap;

use pulldown_cmark::{Event, Tag, TagEnd};

pub use edits::Edit;
pub use tokens::{StartTag, Token, TokenKind, tokenize};

use super::facts::FactTag;
use crate::base::fault::Span;

/// The raw HTML of one Markdown text. The default is that of a text with none.
#[derive(Default)]
pub struct RawHtml {
    joined: String,
    /// Their spans are in the joined pieces.
    tokens: Vec<Token>,
    /// Where each piece is among the joined ones, by the start of its event in the Markdown.
    pieces: BTreeMap<usize, Span>,
}

impl RawHtml {
    /// Stands for the Markdown between two pieces. Like the HTML that is made of that, it ends a tag
    /// that was left open, whatever its quotes, but ends no comment or script.
    pub const GAP: &str = " x\"'>";

    /// `events` are those of `source`.
    pub fn read(events: &[(Event, Span)], source: &str) -> Self {
        let mut joiner = Joiner::default();
        for (event, span) in in_page_order(events) {
            joiner.add(event, span, source);
        }
        joiner.add_gap();
        Self { tokens: tokens::tokenize(&joiner.html), pieces: joiner.pieces, joined: joiner.html }
    }

    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    pub fn written(&self, token: &Token) -> &str {
        &self.joined[token.span.clone()]
    }

    /// The piece of any event that has one.
    pub fn piece_of(&self, event: &Event, span: &Span, source: &str) -> Option<Piece<'_>> {
        let is_html = matches!(event, Event::Html(_) | Event::InlineHtml(_));
        self.piece(span).filter(|_| is_html && FactTag::of(event, span, source).is_none())
    }

    /// The piece of the HTML event at `span`. There is none for the tags around a fact, nor for
    /// HTML in an image's description, which is shown as text.
    pub fn piece(&self, span: &Span) -> Option<Piece<'_>> {
        let span = self.pieces.get(&span.start)?;
        Some(Piece { all_tokens: &self.tokens, start: span.start, end: span.end })
    }
}

/// The HTML of one event.
#[derive(Clone, Copy)]
pub struct Piece<'r> {
    all_tokens: &'r [Token],
    start: usize,
    end: usize,
}

/// What some place in raw HTML is a part of.
pub enum Place<'r> {
    Text,
    Comment,
    RawText,
    AttributeValue,
    /// Anywhere else in this tag.
    StartTag(&'r StartTag),
    EndTag,
}

impl<'r> Piece<'r> {
    /// The tokens that start in this piece. The last may end in a later one.
    pub fn tokens(self) -> &'r [Token] {
        let first = self.all_tokens.partition_point(|token| token.span.start < self.start);
        let end = self.all_tokens.partition_point(|token| token.span.start < self.end);
        &self.all_tokens[first..end]
    }

    /// Where one of its tokens is in the Markdown. `event` is the span of its event.
    pub fn locate(self, token: &Token, event: &Span) -> Span {
        let start = (event.start + token.span.start - self.start).min(event.end);
        start..(start + token.span.len()).min(event.end)
    }

    /// `offset` counts from the start of the event's text.
    pub fn place_at(self, offset: usize) -> Place<'r> {
        let at = self.start + offset;
        let index = self.all_tokens.partition_point(|token| token.span.end <= at);
        let Some(token) = self.all_tokens.get(index).filter(|token| token.span.start <= at) else {
            return Place::Text;
        };
        match &token.kind {
            TokenKind::StartTag(tag) if is_in_value(tag, at) => Place::AttributeValue,
            TokenKind::StartTag(tag) => Place::StartTag(tag),
            TokenKind::EndTag { .. } => Place::EndTag,
            TokenKind::Comment => Place::Comment,
            TokenKind::RawText => Place::RawText,
        }
    }

    /// Whether Markdown that follows this piece lands in a comment, a script or the like.
    pub fn swallows_what_follows(self) -> bool {
        matches!(self.place_at(self.end - self.start), Place::Comment | Place::RawText)
    }
}

fn is_in_value(tag: &StartTag, at: usize) -> bool {
    let mut spans = tag.attributes.iter().filter_map(|attribute| attribute.value_span.as_ref());
    spans.any(|span| span.contains(&at))
}

/// The events with those of footnotes last, since notes go to the foot of the page.
fn in_page_order<'e, 's>(events: &'e [(Event<'s>, Span)]) -> Vec<&'e (Event<'s>, Span)> {
    let mut body = Vec::with_capacity(events.len());
    let mut notes = Vec::new();
    let mut open_notes = 0;
    for entry @ (event, _) in events {
        match event {
            Event::Start(Tag::FootnoteDefinition(_)) => open_notes += 1,
            Event::End(TagEnd::FootnoteDefinition) => open_notes -= 1,
            _ if open_notes > 0 => notes.push(entry),
            _ => body.push(entry),
        }
    }
    body.append(&mut notes);
    body
}

/// Joins the pieces into one text.
#[derive(Default)]
struct Joiner {
    html: String,
    pieces: BTreeMap<usize, Span>,
    /// Whether `html` ends with a piece, and not with a gap.
    is_after_piece: bool,
    is_in_block: bool,
    open_images: usize,
}

impl Joiner {
    fn add(&mut self, event: &Event, span: &Span, source: &str) {
        match event {
            Event::Html(html) | Event::InlineHtml(html)
                if self.open_images == 0 && FactTag::of(event, span, source).is_none() =>
            {
                self.add_piece(html, span);
            }
            Event::Start(Tag::HtmlBlock) => self.is_in_block = true,
            Event::End(TagEnd::HtmlBlock) => self.is_in_block = false,
            // The parser gives the indentation of a block's line as text.
            Event::Text(indentation) if self.is_in_block => self.html.push_str(indentation),
            Event::Start(Tag::Image { .. }) => {
                self.open_images += 1;
                self.add_gap();
            }
            Event::End(TagEnd::Image) => self.open_images -= 1,
            _ => self.add_gap(),
        }
    }

    fn add_piece(&mut self, html: &str, span: &Span) {
        let start = self.html.len();
        self.html.push_str(html);
        self.pieces.insert(span.start, start..self.html.len());
        self.is_after_piece = true;
    }

    fn add_gap(&mut self) {
        if self.is_after_piece {
            self.html.push_str(RawHtml::GAP);
            self.is_after_piece = false;
        }
    }
}
