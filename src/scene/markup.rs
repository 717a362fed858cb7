//! A small writer of HTML and SVG that escapes what it is given. The checker uses it too.

/// Makes text safe both between tags and in a double-quoted attribute.
pub fn escape(text: &str) -> String {
    let mut out = Markup::default();
    out.text(text);
    out.finish()
}

/// An attribute with no value is left out.
pub type Attribute<'a> = (&'a str, Option<&'a str>);

pub fn class(name: &str) -> Attribute<'_> {
    ("class", Some(name).filter(|name| !name.is_empty()))
}

pub fn flag(name: &str, on: bool) -> Attribute<'_> {
    (name, on.then_some(""))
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

    /// Writes attributes into a start tag that is not closed yet.
    pub fn attributes(&mut self, attributes: &[Attribute]) {
        for (name, value) in attributes {
            if let Some(value) = value {
                self.0.extend([" ", name, "=\""]);
                self.text(value);
                self.raw("\"");
            }
        }
    }

    pub fn open(&mut self, tag: &str, attributes: &[Attribute]) {
        self.0.extend(["<", tag]);
        self.attributes(attributes);
        self.raw(">");
    }

    pub fn close(&mut self, tag: &str) {
        self.0.extend(["</", tag, ">"]);
    }

    pub fn nest(&mut self, tag: &str, attributes: &[Attribute], inside: impl FnOnce(&mut Self)) {
        self.open(tag, attributes);
        inside(self);
        self.close(tag);
    }

    pub fn leaf(&mut self, tag: &str, attributes: &[Attribute], text: &str) {
        self.nest(tag, attributes, |out| out.text(text));
    }
}
