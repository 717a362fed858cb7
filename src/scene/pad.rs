//! Values to choose from, in a grid whose size does not depend on how many there are just now.

use super::markup::{Markup, attribute, class};
use super::{Block, Button, Html};

pub struct Pad {
    pub label: String,
    pub buttons: Vec<Button>,
    pub columns: usize,
    pub rows: usize,
}

impl Pad {
    pub fn to_block(&self) -> Block {
        let size = format!("--columns:{};--rows:{}", self.columns, self.rows);
        let attributes = [
            class(if self.rows > 1 { "buttons play-pad tall" } else { "buttons play-pad" }),
            attribute("role", "group"),
            attribute("aria-label", &self.label),
            attribute("style", &size),
        ];
        let mut out = Markup::default();
        out.open("div", &attributes);
        for button in &self.buttons {
            out.live_button(button);
        }
        out.close("div");
        Block::Written(Html(out.finish()))
    }
}
