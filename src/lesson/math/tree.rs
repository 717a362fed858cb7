//! A converter's MathML as a tree, to be mended, measured or read out.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use crate::lesson::raw_html::{TokenKind, tokenize};
use crate::scene::build::escape;

const MAX_DEPTH: usize = 500;

#[derive(Clone, Default)]
pub struct Node {
    /// Empty for a piece of text.
    pub name: String,
    /// Sorted, so that a formula always gives the same bytes.
    pub attributes: BTreeMap<String, String>,
    pub children: Vec<Node>,
    /// Of a piece of text, as HTML.
    html: String,
}

impl Node {
    /// The outermost element of `markup`.
    pub fn parse(markup: &str) -> Self {
        let mut open = vec![Self::default()];
        let mut read_up_to = 0;
        for token in tokenize(markup) {
            let text = &markup[read_up_to..token.span.start];
            read_up_to = token.span.end;
            if let Some(parent) = open.last_mut().filter(|_| !text.is_empty()) {
                parent.children.push(Self::of_html(text));
            }
            let mut is_closed = true;
            if let TokenKind::StartTag(tag) = token.kind {
                // An author's HTML may leave any element open, so its depth is limited here.
                is_closed = tag.is_self_closing || tag.name == "wbr" || open.len() > MAX_DEPTH;
                let attributes = tag.attributes.into_iter().map(|it| (it.name, it.value)).collect();
                open.push(Self { name: tag.name, attributes, ..Self::default() });
            }
            if is_closed {
                close_innermost(&mut open);
            }
        }
        while open.len() > 1 {
            close_innermost(&mut open);
        }
        open.swap_remove(0).children.into_iter().next().unwrap_or_default()
    }

    pub fn of_html(html: &str) -> Self {
        Self { html: html.to_owned(), ..Self::default() }
    }

    pub fn element(name: &str, children: Vec<Self>) -> Self {
        Self { name: name.to_owned(), children, ..Self::default() }
    }

    pub fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.get(attribute).map(String::as_str)
    }

    pub fn set(&mut self, attribute: &str, value: &str) {
        self.attributes.insert(attribute.to_owned(), value.to_owned());
    }

    pub fn add_style(&mut self, declarations: &str) {
        self.attributes.entry("style".to_owned()).or_default().insert_str(0, declarations);
    }

    /// All the text in it.
    pub fn text(&self) -> String {
        let own = decode(&self.html);
        self.children.iter().fold(own, |text, child| text + &child.text())
    }
}

fn close_innermost(open: &mut Vec<Node>) {
    if let [.., parent, closed] = &mut open[..] {
        parent.children.push(std::mem::take(closed));
        open.pop();
    }
}

/// The character references that converters write, and that an author needs in raw HTML.
pub fn decode(html: &str) -> String {
    const REFERENCES: [(&str, &str); 7] = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&#x27;", "'"),
        ("&#39;", "'"),
        ("&nbsp;", "\u{a0}"),
        ("&amp;", "&"),
    ];
    if !html.contains('&') {
        return html.to_owned();
    }
    REFERENCES.iter().fold(html.to_owned(), |text, (reference, sign)| text.replace(reference, sign))
}

impl Display for Node {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.name.is_empty() {
            return out.write_str(&self.html);
        }
        write!(out, "<{}", self.name)?;
        for (name, value) in &self.attributes {
            write!(out, " {name}=\"{}\"", escape(value))?;
        }
        out.write_str(">")?;
        for child in &self.children {
            child.fmt(out)?;
        }
        write!(out, "</{}>", self.name)
    }
}
