//! Blocks and table cells that no widget shows, so that the wasm need not know them.

use crate::scene::figure::Figure;
use crate::scene::markup::{Markup, attribute, class, flag};
use crate::scene::{Block, Html, Tone};

#[derive(Clone)]
pub struct Link {
    pub text: String,
    /// What a screen reader says, when the text alone would be too little.
    pub name: Option<String>,
    pub url: String,
    pub is_download: bool,
}

pub struct Card {
    pub figures: Vec<Figure>,
    pub tone: Tone,
    pub heading: String,
    pub text: String,
}

impl Html {
    /// In a table's cell, the items may wrap between each other.
    pub fn list(items: &[String]) -> Self {
        Self::written(|out| {
            out.open("ul", &[]);
            for item in items {
                out.nest("li", &[], |out| out.prose(item));
            }
            out.close("ul");
        })
    }

    pub fn link(link: &Link) -> Self {
        let attributes = [
            attribute("href", &link.url),
            ("aria-label", link.name.as_deref()),
            flag("download", link.is_download),
        ];
        Self::written(|out| out.leaf("a", &attributes, &link.text))
    }
}

impl Block {
    /// A sample of a file.
    pub fn code(text: &str) -> Self {
        Self::Written(Html::written(|out| out.nest("pre", &[], |out| out.leaf("code", &[], text))))
    }

    pub fn list(items: &[String]) -> Self {
        Self::Written(Html::list(items))
    }

    pub fn link(link: &Link) -> Self {
        Self::Written(Html::link(link))
    }

    pub fn cards(cards: &[Card]) -> Self {
        Self::Written(Html::written(|out| {
            out.open("ul", &[class("cards")]);
            for card in cards {
                card.write(out);
            }
            out.close("ul");
        }))
    }
}

impl Card {
    /// One figure over a heading.
    pub fn plain(figure: Figure, heading: String) -> Self {
        Self { figures: vec![figure], tone: Tone::Plain, heading, text: String::new() }
    }

    /// Cards that each have one figure over some lines, of which the first is the heading.
    pub fn captioned(cards: &[(Figure, Vec<Html>)]) -> Block {
        Block::Written(Html::written(|out| {
            out.open("ul", &[class("cards overview")]);
            for (figure, lines) in cards {
                out.open("li", &[]);
                out.figure(figure);
                out.open("div", &[]);
                for (index, line) in lines.iter().enumerate() {
                    let tag = if index == 0 { "strong" } else { "p" };
                    out.nest(tag, &[], |out| out.raw(line.markup()));
                }
                out.close("div");
                out.close("li");
            }
            out.close("ul");
        }))
    }

    fn write(&self, out: &mut Markup) {
        out.open("li", &[self.tone.attribute()]);
        for figure in &self.figures {
            out.figure(figure);
        }
        out.open("div", &[]);
        out.leaf("strong", &[], &self.heading);
        if !self.text.is_empty() {
            out.raw(Html::paragraph(&self.text).markup());
        }
        out.close("div");
        out.close("li");
    }
}
