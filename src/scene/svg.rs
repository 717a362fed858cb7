//! Writes a figure as inline SVG. It holds no ids, so any number can share a page.
//!
//! The checker redraws figures with this code, and the svg crate's tree would take a sixth of its
//! size limit. So that crate writes only the whole documents, around these same shapes.

use super::figure::{Figure, Form, Shape};
use crate::scene::markup::Markup;

impl Markup {
    pub fn figure(&mut self, figure: &Figure) {
        self.raw(if figure.role.is_empty() {
            "<svg class=\"figure"
        } else {
            "<svg class=\"figure "
        });
        self.raw(figure.role);
        self.raw("\" viewBox=\"");
        for (index, number) in figure.view.into_iter().enumerate() {
            self.raw(if index == 0 { "" } else { " " });
            self.number(number);
        }
        self.raw("\"");
        self.measures(&[("width", figure.width), ("height", figure.height())]);
        if figure.title.is_empty() {
            self.attributes(&[("aria-hidden", Some("true"))]);
        } else {
            let label = figure.text_alternative();
            self.attributes(&[("role", Some("img")), ("aria-label", Some(&label))]);
        }
        self.raw(">");
        figure.shapes.iter().for_each(|shape| self.shape(shape));
        self.close("svg");
    }

    pub(super) fn shape(&mut self, shape: &Shape) {
        match &shape.form {
            &Form::Rectangle { corner: (x, y), width, height } => {
                self.raw("<rect");
                self.measures(&[("x", x), ("y", y), ("width", width), ("height", height)]);
            }
            &Form::Circle { centre: (x, y), radius } => {
                self.raw("<circle");
                self.measures(&[("cx", x), ("cy", y), ("r", radius)]);
            }
            Form::Path { runs, closed } => {
                self.raw("<path d=\"");
                for run in runs {
                    for (index, (x, y)) in run.iter().enumerate() {
                        self.raw(if index == 0 { "M" } else { "L" });
                        self.number(*x);
                        self.raw(" ");
                        self.number(*y);
                    }
                    self.raw(if *closed { "Z" } else { "" });
                }
                self.raw("\"");
            }
            &Form::Text { centre: (x, y), size, .. } => {
                self.raw("<text");
                self.measures(&[("x", x), ("y", y), ("font-size", size)]);
            }
        }
        self.raw(" class=\"");
        self.raw(shape.role);
        if let Some(hue) = shape.hue {
            self.raw(" hue-");
            self.number(hue as i32);
        }
        self.raw("\"");
        self.attributes(&[("data-do", shape.action.as_deref())]);
        if let Form::Text { text, .. } = &shape.form {
            self.raw(">");
            self.text(text);
            self.close("text");
        } else {
            self.raw("/>");
        }
    }

    fn measures(&mut self, measures: &[(&str, i32)]) {
        for (name, number) in measures {
            [" ", name, "=\""].into_iter().for_each(|part| self.raw(part));
            self.number(*number);
            self.raw("\"");
        }
    }
}

impl Figure {
    pub(super) fn height(&self) -> i32 {
        let [_, _, width, height] = self.view.map(i64::from);
        (i64::from(self.width) * height / width.max(1)) as i32
    }
}
