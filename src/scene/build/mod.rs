//! Writes a figure as an SVG file of its own, for slides and hand-outs.

use svg::Document;
use svg::node::Blob;
use svg::node::element::{Description, Style, Title};

use super::figure::Figure;
use crate::scene::markup::Markup;

impl Figure {
    /// `styles` is the theme's CSS for figures, which a file cannot get from a page around it.
    pub fn to_document(&self, styles: &str) -> String {
        let [left, top, width, height] = self.view;
        let mut shapes = Markup::default();
        self.shapes.iter().for_each(|shape| shapes.shape(shape));
        let document = Document::new()
            .set("class", "figure")
            .set("role", "img")
            .set("viewBox", (left, top, width, height))
            .set("width", self.width)
            .set("height", self.height())
            .add(Title::new(self.title.as_str()))
            .add(Description::new().add(svg::node::Text::new(self.text_alternative())))
            .add(Style::new(styles))
            .add(Blob::new(shapes.finish()));
        format!("{document}\n")
    }
}
