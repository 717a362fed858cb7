//! Parts of a figure that take the focus. A screen reader meets them as a grid.

use super::figure::{Figure, Shape};
use super::markup::{Markup, attribute};
use super::svg::Attributes;

pub struct Stop {
    pub shape: Shape,
    pub role: StopRole,
    pub label: String,
    /// Whether it is the one that Tab goes to.
    pub is_current: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StopRole {
    Open,
    Fixed,
    RowHeading,
    ColumnHeading,
}

impl Stop {
    /// It is read out with its row or column, and takes no focus itself.
    pub fn heading(role: StopRole, label: String) -> Self {
        Self { shape: Shape::circle("", (0, 0), 1), role, label, is_current: false }
    }

    fn write(&self, out: &mut Markup) {
        out.raw("<");
        out.raw(self.shape.tag());
        self.shape.describe(out);
        out.set("aria-label", &self.label);
        match self.role {
            StopRole::RowHeading => out.set("role", "rowheader"),
            StopRole::ColumnHeading => out.set("role", "columnheader"),
            StopRole::Open | StopRole::Fixed => {
                out.set("role", "gridcell");
                out.set_number("tabindex", i32::from(self.is_current) - 1);
            }
        }
        if self.role == StopRole::Fixed {
            out.set("aria-readonly", "true");
        }
        out.raw("/>");
    }
}

impl Figure {
    /// They lie under its shapes and over `backdrop`, which takes the drags that start between them.
    pub fn set_stops(&mut self, backdrop: Option<Shape>, rows: &[Vec<Stop>]) {
        let mut out = Markup::default();
        out.set("role", "grid");
        out.set("aria-label", &self.title);
        out.raw(">");
        if let Some(backdrop) = backdrop {
            out.live_shape(&backdrop);
        }
        for row in rows {
            out.open("g", &[attribute("role", "row")]);
            for stop in row {
                stop.write(&mut out);
            }
            out.close("g");
        }
        out.open("g", &[attribute("aria-hidden", "true")]);
        self.opening = out.finish();
    }

    /// A shape that covers all of it.
    pub fn whole(&self, role: &'static str) -> Shape {
        let bounds = self.bounds;
        Shape::rectangle(role, (bounds.left, bounds.top), bounds.width, bounds.height)
    }
}
