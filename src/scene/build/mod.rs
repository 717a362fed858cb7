//! What only the build draws: still figures, SVG files, paper sizes, and blocks that never change.

mod blocks;
mod nodes;
mod paper;

pub use blocks::{Card, Link};

use super::markup::Markup;
use super::{Html, Scene};

impl Scene {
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
