//! The one frame that every board is played in.
//!
//! The board, its message and its main controls each have a place of a fixed size, so that they fit
//! a phone together, and nothing moves under a finger when a message or a label changes.

use super::figure::Figure;
use super::markup::{Markup, attribute, class};
use super::{Block, Button, Html, Layout, Tone};
use crate::base::words::Words;

pub struct Frame {
    pub figures: Vec<Figure>,
    pub message: Message,
    /// Beside the message, while the board shows someone else's position.
    pub way_back: Option<Button>,
    /// What there is to choose from, such as pieces. Its height must not change.
    pub tray: Vec<Block>,
    /// The main controls, in one row. Their number must not change.
    pub bar: Vec<Button>,
    /// The rest, folded away under one button. Whatever changes its height goes last.
    pub more: Vec<Block>,
    /// Things to read, under the controls.
    pub below: Vec<Block>,
}

/// What just happened. Screen readers announce its changes.
pub struct Message {
    pub tone: Tone,
    pub html: Html,
}

impl Message {
    pub fn new(tone: Tone, text: &str) -> Self {
        Self { tone, html: Html::paragraph(text) }
    }

    /// Adds a sentence for those who cannot see the board.
    pub fn with_unseen(self, text: &str) -> Self {
        Self { html: self.html.then(&Html::unseen(text)), ..self }
    }
}

impl Frame {
    pub fn new(figures: Vec<Figure>, message: Message, bar: Vec<Button>) -> Self {
        let none = Vec::new;
        Self { figures, message, way_back: None, tray: none(), bar, more: none(), below: none() }
    }

    pub fn into_html(self, words: &Words) -> String {
        let mut out = Markup::default();
        out.open("div", &[class("scene beside play-frame")]);
        out.stage(&self.figures, Markup::live_figure);
        out.open("div", &[class("panel")]);
        out.message(&self.message, self.way_back.as_ref());
        out.live_blocks(&self.tray);
        out.open("div", &[class("play-controls"), attribute("data-id", "controls")]);
        let label = say!(words, "tools.label");
        out.live_blocks(&[Block::Buttons { label, layout: Layout::Bar, buttons: self.bar }]);
        if !self.more.is_empty() {
            out.open("details", &[class("play-more")]);
            out.leaf("summary", &[], words.get("tools.more"));
            out.nest("div", &[class("panel")], |out| out.live_blocks(&self.more));
            out.close("details");
        }
        out.close("div");
        out.live_blocks(&self.below);
        out.raw("</div></div>");
        out.finish()
    }
}

impl Markup {
    fn message(&mut self, message: &Message, way_back: Option<&Button>) {
        // It can take the focus, since a long translation has to scroll inside it.
        let status = [
            class("status"),
            message.tone.attribute(),
            attribute("role", "status"),
            attribute("tabindex", "0"),
        ];
        self.open("div", &[class("play-message")]);
        self.nest("div", &status, |out| out.raw(message.html.markup()));
        if let Some(button) = way_back {
            self.live_button(button);
        }
        self.close("div");
    }

    fn live_blocks(&mut self, blocks: &[Block]) {
        for block in blocks {
            self.block(block, Markup::live_figure);
        }
    }
}
