//! Shapes that stand for a part of a figure, to be tapped or marked.

use crate::scene::figure::{Bounds, Figure, Shape};

/// Keeps a line around a whole figure inside it, in the figure's units.
const INSET: i32 = 2;

impl Figure {
    /// A shape that covers all of it.
    pub fn whole_area(&self) -> Shape {
        let Bounds { left, top, width, height } = self.bounds;
        Shape::rectangle("", (left + INSET, top + INSET), width - 2 * INSET, height - 2 * INSET)
    }
}

impl Shape {
    pub fn with_role(&self, role: &'static str) -> Self {
        let mut shape = self.clone();
        shape.role = role;
        shape
    }
}
