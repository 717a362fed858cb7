//! Builds a figure as the svg crate's nodes, for a page or for a file of its own.

use std::cell::RefCell;
use std::collections::HashMap;

use svg::node::element::{Description, Element, Style, Title};
use svg::node::{Blob, Node, Text};

use crate::scene::figure::{Figure, Shape};
use crate::scene::markup::Markup;
use crate::scene::svg::Attributes;

const NAMESPACE: &str = "http://www.w3.org/2000/svg";

const MAX_SHAPES_KEPT: usize = 4096;

thread_local! {
    /// The markup of recent shapes. Figures share most of theirs, such as grids, axes and marks, and
    /// writing a node out costs many times more than finding it here.
    static WRITTEN: RefCell<HashMap<Shape, String>> = RefCell::default();
}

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

    fn add_markup(&self, markup: &mut String, written: &mut HashMap<Self, String>) {
        if let Some(known) = written.get(self) {
            markup.push_str(known);
            return;
        }
        if written.len() >= MAX_SHAPES_KEPT {
            written.clear();
        }
        let fresh = self.to_node().to_string();
        markup.push_str(&fresh);
        written.insert(self.clone(), fresh);
    }
}

impl Figure {
    fn frame_node(&self) -> Element {
        let mut node = Element::new("svg");
        self.describe_frame(&mut node);
        node
    }

    fn append_shapes(&self, node: &mut Element) {
        let mut markup = String::new();
        WRITTEN.with_borrow_mut(|written| {
            for shape in &self.shapes {
                shape.add_markup(&mut markup, written);
            }
        });
        node.append(Blob::new(markup));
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
