//! A small writer of HTML that escapes what it is given.

use serde::{Deserialize, Serialize};

/// An attribute with no value is left out.
pub type Attribute<'a> = (&'a str, Option<&'a str>);

pub fn attribute<'a>(name: &'a str, value: &'a str) -> Attribute<'a> {
    (name, Some(value))
}

pub fn class(name: &str) -> Attribute<'_> {
    ("class", Some(name).filter(|name| !name.is_empty()))
}

pub fn flag(name: &str, is_on: bool) -> Attribute<'_> {
    (name, is_on.then_some(""))
}

#[derive(Default)]
pub struct Markup(String);

impl Markup {
    pub fn finish(self) -> String {
        self.0
    }

    pub fn raw(&mut self, markup: &str) {
        self.0.push_str(markup);
    }

    pub fn text(&mut self, mut text: &str) {
        while let Some(at) = text.bytes().position(|b| matches!(b, b'&' | b'<' | b'>' | b'"')) {
            self.raw(&text[..at]);
            self.raw(match text.as_bytes()[at] {
                b'&' => "&amp;",
                b'<' => "&lt;",
                b'>' => "&gt;",
                _ => "&quot;",
            });
            text = &text[at + 1..];
        }
        self.raw(text);
    }

    /// Figures are mostly numbers, and this is several times faster than `write!`.
    pub fn number(&mut self, number: i32) {
        if number < 0 {
            self.0.push('-');
        }
        let size = number.unsigned_abs();
        if size >= 10 {
            self.number((size / 10) as i32);
        }
        self.0.push(char::from(b'0' + (size % 10) as u8));
    }

    /// Writes an attribute into a start tag that is not closed yet.
    pub fn attribute(&mut self, name: &str, value: impl FnOnce(&mut Self)) {
        self.raw(" ");
        self.raw(name);
        self.raw("=\"");
        value(self);
        self.raw("\"");
    }

    pub fn open(&mut self, tag: &str, attributes: &[Attribute]) {
        self.raw("<");
        self.raw(tag);
        for (name, value) in attributes {
            if let Some(value) = value {
                self.attribute(name, |out| out.text(value));
            }
        }
        self.raw(">");
    }

    pub fn close(&mut self, tag: &str) {
        self.raw("</");
        self.raw(tag);
        self.raw(">");
    }

    pub fn nest(&mut self, tag: &str, attributes: &[Attribute], inside: impl FnOnce(&mut Self)) {
        self.open(tag, attributes);
        inside(self);
        self.close(tag);
    }

    pub fn leaf(&mut self, tag: &str, attributes: &[Attribute], text: &str) {
        self.nest(tag, attributes, |out| out.text(text));
    }

    /// An element around markup that is already written.
    pub fn wrap(&mut self, tag: &str, attributes: &[Attribute], inside: &Html) {
        self.nest(tag, attributes, |out| out.raw(inside.markup()));
    }
}

/// Markup that is safe to put in a page.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Html(pub(super) String);

impl Html {
    pub fn written(write: impl FnOnce(&mut Markup)) -> Self {
        let mut out = Markup::default();
        write(&mut out);
        Self(out.finish())
    }

    pub fn text(text: &str) -> Self {
        Self::written(|out| out.prose(text))
    }

    /// Nothing at all, if there is no text.
    pub fn paragraph(text: &str) -> Self {
        if text.is_empty() { Self::default() } else { Self::classed_paragraph("", text) }
    }

    /// For screen readers only.
    pub fn unseen(text: &str) -> Self {
        Self::classed_paragraph("unseen", text)
    }

    pub(super) fn classed_paragraph(name: &str, text: &str) -> Self {
        Self::written(|out| out.nest("p", &[class(name)], |out| out.prose(text)))
    }

    pub fn markup(&self) -> &str {
        &self.0
    }

    pub fn then(mut self, more: &Self) -> Self {
        self.0.push_str(&more.0);
        self
    }
}
