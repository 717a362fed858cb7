//! Cuts HTML into tags, comments and raw text, by the rules that a browser follows.

use html5gum::emitters::callback::{Callback, CallbackEmitter, CallbackEvent};
use html5gum::{State, Tokenizer};

use crate::base::fault::Span;

/// Ordinary text has no token, and nor has a declaration such as `<!DOCTYPE html>`.
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

/// The names of elements and attributes are in lower case.
pub enum TokenKind {
    StartTag(StartTag),
    EndTag {
        name: String,
    },
    Comment,
    /// The content of an element such as `<script>`, in which nothing is markup.
    RawText,
}

pub struct StartTag {
    pub name: String,
    pub attributes: Vec<Attribute>,
    pub is_self_closing: bool,
}

pub struct Attribute {
    pub name: String,
    /// With its character references decoded.
    pub value: String,
    /// The value as it is written, without its quotes. An empty value has none.
    pub value_span: Option<Span>,
}

impl Token {
    /// The element that it ends, if it is an end tag.
    pub fn ended_name(&self) -> Option<&str> {
        match &self.kind {
            TokenKind::EndTag { name } => Some(name),
            _ => None,
        }
    }
}

impl StartTag {
    /// The value of an attribute. If it is given twice, the first counts.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        let attribute = self.attributes.iter().find(|attribute| attribute.name == name)?;
        Some(&attribute.value)
    }
}

/// The tokens are in order, and do not overlap.
pub fn tokenize(html: &str) -> Vec<Token> {
    let emitter = CallbackEmitter::new(Assembler { html, open_tag: None });
    let mut tokenizer = Tokenizer::new_with_emitter(html, emitter);
    let mut tokens: Vec<Token> = Vec::new();
    let mut foreign = ForeignElements::default();
    while let Some(Ok(token)) = tokenizer.next() {
        if let Some(Token { kind: TokenKind::RawText, span }) = tokens.last_mut() {
            span.end = token.span.start;
        }
        foreign.follow(&token.kind);
        let state = match &token.kind {
            TokenKind::StartTag(tag) if !foreign.closes_itself(tag) => raw_text_state(&tag.name),
            _ => None,
        };
        let token_end = token.span.end;
        tokens.push(token);
        if let Some(state) = state {
            tokenizer.set_state(state);
            // The next token is the element's end tag, and cuts this short.
            tokens.push(Token { kind: TokenKind::RawText, span: token_end..html.len() });
        }
    }
    tokens
}

/// How the content of an element is read, if it is not markup. html5gum's own list has
/// `<noscript>` too, but a page must be whole without scripts, and then that holds markup.
fn raw_text_state(element: &str) -> Option<State> {
    match element {
        "script" => Some(State::ScriptData),
        "textarea" | "title" => Some(State::RcData),
        "style" | "iframe" | "xmp" | "noembed" | "noframes" => Some(State::RawText),
        "plaintext" => Some(State::PlainText),
        _ => None,
    }
}

/// Counts the open `<svg>` and `<math>` elements. Only inside them is `<title/>` a whole element.
#[derive(Default)]
struct ForeignElements {
    open: usize,
}

impl ForeignElements {
    fn follow(&mut self, token: &TokenKind) {
        match token {
            TokenKind::StartTag(tag) if is_foreign(&tag.name) && !tag.is_self_closing => {
                self.open += 1
            }
            TokenKind::EndTag { name } if is_foreign(name) => {
                self.open = self.open.saturating_sub(1)
            }
            _ => {}
        }
    }

    fn closes_itself(&self, tag: &StartTag) -> bool {
        tag.is_self_closing && self.open > 0
    }
}

fn is_foreign(element: &str) -> bool {
    matches!(element, "svg" | "math")
}

/// Puts tokens together from html5gum's events, which give a start tag bit by bit.
struct Assembler<'h> {
    html: &'h str,
    open_tag: Option<OpenTag>,
}

/// A start tag whose `>` is still to come.
struct OpenTag {
    start: usize,
    name: String,
    attributes: Vec<Attribute>,
}

impl Callback<Token, usize> for Assembler<'_> {
    fn handle_event(&mut self, event: CallbackEvent, span: html5gum::Span) -> Option<Token> {
        let span = span.start..span.end;
        match event {
            CallbackEvent::OpenStartTag { name } => {
                let name = to_text(name);
                self.open_tag = Some(OpenTag { start: span.start, name, attributes: Vec::new() });
                None
            }
            // With no open tag, an attribute is on an end tag, and means nothing.
            CallbackEvent::AttributeName { name } => {
                let attribute =
                    Attribute { name: to_text(name), value: String::new(), value_span: None };
                self.open_tag.as_mut()?.attributes.push(attribute);
                None
            }
            CallbackEvent::AttributeValue { value } => {
                let attribute = self.open_tag.as_mut()?.attributes.last_mut()?;
                attribute.value = to_text(value);
                attribute.value_span = Some(span);
                None
            }
            CallbackEvent::CloseStartTag { self_closing } => {
                let OpenTag { start, name, attributes } = self.open_tag.take()?;
                let tag = StartTag { name, attributes, is_self_closing: self_closing };
                Some(Token { kind: TokenKind::StartTag(tag), span: start..span.end })
            }
            CallbackEvent::EndTag { name } => {
                Some(Token { kind: TokenKind::EndTag { name: to_text(name) }, span })
            }
            // html5gum also calls `<![CDATA[…]]>` a comment, but SVG shows what is in that.
            CallbackEvent::Comment { .. } if self.html.get(span.start..)?.starts_with("<!--") => {
                Some(Token { kind: TokenKind::Comment, span })
            }
            _ => None,
        }
    }
}

fn to_text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_cover_each_token_as_it_is_written() {
        let parts = [
            "<A\nHREF = 'x'>",
            "<!-- <b> é -->",
            "<script>",
            "if (a </b) '<!-- <i> -->'",
            "</SCRIPT >",
            "<textarea>",
            "<b>&amp;",
            "</textarea>",
            "<style>",
            "",
            "</style>",
            "</a id=x>",
            "<!-- never closed <b>",
        ];
        let html = format!("é < &amp; <![CDATA[x]]>{}", parts.concat());
        let found: Vec<_> = tokenize(&html).into_iter().map(|token| &html[token.span]).collect();
        assert_eq!(found, parts);
    }

    #[test]
    fn a_value_is_decoded_and_knows_where_it_is_written() {
        let html = "<img A=é b = 'x &amp;' c=\"&#65;\" d=&lt; e=a&b f>";
        let tokens = tokenize(html);
        let TokenKind::StartTag(tag) = &tokens[0].kind else { panic!("no start tag") };
        let mut found = Vec::new();
        for Attribute { name, value, value_span } in &tag.attributes {
            found.push((&name[..], &value[..], value_span.clone().map(|span| &html[span])));
        }
        let expected = [
            ("a", "é", Some("é")),
            ("b", "x &", Some("x &amp;")),
            ("c", "A", Some("&#65;")),
            ("d", "<", Some("&lt;")),
            ("e", "a&b", Some("a&b")),
            ("f", "", None),
        ];
        assert_eq!(found, expected);
    }
}
