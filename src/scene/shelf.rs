//! Numbered small pictures of what a learner has found, and gaps for what is still to find.

use super::figure::Figure;
use super::markup::{Markup, attribute, class};
use super::{Block, Html};

/// A picture is at least as many pixels wide as its board has units, over this.
const UNITS_PER_PIXEL: i32 = 3;

pub struct Shelf {
    pub heading: String,
    /// What counts as a repeat.
    pub note: Option<String>,
    pub pictures: Vec<Figure>,
    /// The index of the one that stands out.
    pub current: Option<usize>,
    /// What a gap shows.
    pub blank: Figure,
    pub gaps: usize,
}

impl Shelf {
    pub fn to_block(&self) -> Block {
        let width = format!("--picture:{}px", self.blank.bounds.width / UNITS_PER_PIXEL);
        let mut out = Markup::default();
        out.open("div", &[class("play-shelf"), attribute("style", &width)]);
        out.leaf("p", &[], &self.heading);
        out.open("ol", &[]);
        for (index, picture) in self.pictures.iter().enumerate() {
            let is_current = self.current == Some(index);
            out.open("li", &[("aria-current", is_current.then_some("true"))]);
            out.live_figure(picture);
            out.close("li");
        }
        for _ in 0..self.gaps {
            out.open("li", &[attribute("aria-hidden", "true")]);
            out.live_figure(&self.blank);
            out.close("li");
        }
        out.close("ol");
        if let Some(note) = &self.note {
            out.leaf("p", &[], note);
        }
        out.close("div");
        Block::Written(Html(out.finish()))
    }
}
