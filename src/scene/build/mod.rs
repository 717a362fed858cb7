//! What only the build draws: still figures, SVG files, paper sizes, and blocks that never change.

mod areas;
mod blocks;
mod nodes;
mod paper;

pub use blocks::{Card, Link};

use super::figure::Figure;
use super::markup::Markup;
use super::{Block, Html, Scene};

/// Makes text safe both between tags and in a double-quoted attribute.
pub fn escape(text: &str) -> String {
    let mut out = Markup::default();
    out.text(text);
    out.finish()
}

impl Scene {
    pub fn new(figure: Figure, blocks: Vec<Block>) -> Self {
        Self { figures: vec![figure], blocks }
    }

    /// As a page shows it when nothing in it can be played.
    pub fn to_html(&self) -> String {
        self.written_with(Markup::figure)
    }
}

impl Html {
    /// Markup that the build rendered from the author's Markdown.
    pub fn trusted(markup: String) -> Self {
        Self(markup)
    }
}
