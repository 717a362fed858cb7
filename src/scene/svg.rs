//! The one description of a figure as SVG elements and attributes.
//!
//! The build turns it into the svg crate's nodes. The checker writes it straight out as text, since
//! that crate does not fit in its size limit. It holds no ids, so any number can share a page.

use super::figure::{Bounds, Figure, Geometry, Shape, Xy};
use super::markup::Markup;

/// Takes the attributes of one element.
pub(super) trait Attributes {
    fn set(&mut self, name: &'static str, value: &str);
    fn set_number(&mut self, name: &'static str, value: i32);
}

impl Figure {
    /// What its `svg` element has, both in a page and as a file.
    pub(super) fn describe_frame(&self, to: &mut impl Attributes) {
        if self.role.is_empty() {
            to.set("class", "figure");
        } else {
            to.set("class", &["figure ", self.role].concat());
        }
        let Bounds { left, top, width, height } = self.bounds;
        to.set("viewBox", &format!("{left} {top} {width} {height}"));
        to.set_number("width", self.width);
        to.set_number("height", self.height());
    }

    /// What a screen reader is told of it in a page.
    pub(super) fn describe_for_page(&self, to: &mut impl Attributes) {
        if self.is_described() {
            to.set("role", "img");
            to.set("aria-label", &self.text_alternative());
        } else {
            to.set("aria-hidden", "true");
        }
    }
}

impl Shape {
    pub(super) fn tag(&self) -> &'static str {
        match self.geometry {
            Geometry::Rectangle { .. } => "rect",
            Geometry::Circle { .. } => "circle",
            Geometry::Path { .. } => "path",
            Geometry::Text { .. } => "text",
            Geometry::Image { .. } => "image",
        }
    }

    pub(super) fn content(&self) -> Option<&str> {
        match &self.geometry {
            Geometry::Text { text, .. } => Some(text),
            _ => None,
        }
    }

    pub(super) fn describe(&self, to: &mut impl Attributes) {
        self.geometry.describe(to);
        match self.hue {
            Some(hue) => to.set("class", &format!("{} hue-{hue}", self.role)),
            None => to.set("class", self.role),
        }
        if let Some(key) = self.key {
            to.set_number("data-id", key as i32);
        }
        if let Some(action) = &self.action {
            to.set("data-do", action);
        }
        if self.is_aimed {
            to.set("data-aimed", "");
        }
        if let Some(action) = &self.drag {
            to.set("data-drag", action);
        }
    }
}

impl Geometry {
    fn describe(&self, to: &mut impl Attributes) {
        match *self {
            Self::Rectangle { corner: (x, y), width, height } => {
                to.set_number("x", x);
                to.set_number("y", y);
                to.set_number("width", width);
                to.set_number("height", height);
            }
            Self::Circle { centre: (x, y), radius } => {
                to.set_number("cx", x);
                to.set_number("cy", y);
                to.set_number("r", radius);
            }
            Self::Path { ref runs, is_closed } => to.set("d", &path_data(runs, is_closed)),
            Self::Text { centre: (x, y), size, .. } => {
                to.set_number("x", x);
                to.set_number("y", y);
                to.set_number("font-size", size);
            }
            Self::Image { corner, side, ref address } => {
                Self::Rectangle { corner, width: side, height: side }.describe(to);
                to.set("href", address);
            }
        }
    }
}

fn path_data(runs: &[Vec<Xy>], is_closed: bool) -> String {
    let mut data = Markup::default();
    for run in runs {
        for (index, (x, y)) in run.iter().enumerate() {
            data.raw(if index == 0 { "M" } else { "L" });
            data.number(*x);
            data.raw(" ");
            data.number(*y);
        }
        if is_closed {
            data.raw("Z");
        }
    }
    data.finish()
}

impl Attributes for Markup {
    fn set(&mut self, name: &'static str, value: &str) {
        self.attribute(name, |out| out.text(value));
    }

    fn set_number(&mut self, name: &'static str, value: i32) {
        self.attribute(name, |out| out.number(value));
    }
}

impl Markup {
    pub(super) fn live_figure(&mut self, figure: &Figure) {
        self.raw("<svg");
        figure.describe_frame(self);
        if figure.opening.is_empty() {
            figure.describe_for_page(self);
            self.raw(">");
        }
        self.raw(&figure.opening);
        for shape in &figure.shapes {
            self.live_shape(shape);
        }
        self.raw(if figure.opening.is_empty() { "</svg>" } else { "</g></svg>" });
    }

    pub(super) fn live_shape(&mut self, shape: &Shape) {
        self.raw("<");
        self.raw(shape.tag());
        shape.describe(self);
        match shape.content() {
            Some(text) => {
                self.raw(">");
                self.text(text);
                self.close(shape.tag());
            }
            None => self.raw("/>"),
        }
    }
}
