//! Builds a figure as the svg crate's nodes, for a page or for a file of its own.

use svg::node::element::{Description, Element, Style, Title};
use svg::node::{Node, Text};

use crate::scene::figure::{Figure, Shape};
use crate::scene::markup::Markup;
use crate::scene::svg::Attributes;

const NAMESPACE: &str = "http://www.w3.org/2000/svg";

impl Attributes for Element {
    fn set(&mut self, name: &'static str, value: &str) {
        self.assign(name, value);
    }

    fn set_number(&mut self, name: &'static str, value: i32) {
        self.assign(name, value);
    }
}

impl Shape {
    fn to_node(&self) -> Element {
        let mut node = Element::new(self.tag());
        self.describe(&mut node);
        if let Some(text) = self.content() {
            node.append(Text::new(text));
        }
        node
    }
}

impl Figure {
    fn frame_node(&self) -> Element {
        let mut node = Element::new("svg");
        self.describe_frame(&mut node);
        node
    }

    fn append_shapes(&self, node: &mut Element) {
        for shape in &self.shapes {
            node.append(shape.to_node());
        }
    }

    /// A file for slides and hand-outs. `styles` is the theme's CSS for figures, which a file
    /// cannot get from a page around it.
    pub fn to_document(&self, styles: &str) -> String {
        let mut node = self.frame_node();
        node.assign("xmlns", NAMESPACE);
        node.assign("role", "img");
        node.append(Title::new(self.title.as_str()));
        node.append(Description::new().add(Text::new(self.text_alternative())));
        node.append(Style::new(styles));
        self.append_shapes(&mut node);
        format!("{node}\n")
    }
}

impl Markup {
    /// Writes a still figure into a page.
    pub fn figure(&mut self, figure: &Figure) {
        let mut node = figure.frame_node();
        figure.describe_for_page(&mut node);
        figure.append_shapes(&mut node);
        self.raw(&node.to_string());
    }
}
