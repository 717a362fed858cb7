//! What all figures of a square grid share: their scale, their axes, and their places.

use super::figure::{Figure, Shape, Xy};
use crate::base::grid::Point;

/// The side of a cell, in a figure's units.
pub const CELL: i32 = 40;
const RING_RADIUS: i32 = 21;

/// Something that a violation or a hint can point at, whether or not anything is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Cell(Point),
    /// Where two grid lines meet.
    Crossing(Point),
    /// Something that is not on the grid, such as a piece in a tray, by its kind's own index.
    Item(usize),
}

impl Place {
    /// A shape around it, if it is on the grid.
    pub fn outline(self, role: &'static str) -> Option<Shape> {
        match self {
            Self::Cell(cell) => Some(Shape::rectangle(role, crossing(cell), CELL, CELL)),
            Self::Crossing(point) => Some(Shape::circle(role, crossing(point), RING_RADIUS)),
            Self::Item(_) => None,
        }
    }
}

/// Where grid lines meet, which is also the top left of the cell with the same numbers.
pub fn crossing(point: Point) -> Xy {
    (point.x * CELL, point.y * CELL)
}

pub fn middle(cell: Point) -> Xy {
    (cell.x * CELL + CELL / 2, cell.y * CELL + CELL / 2)
}

/// The numbers above a grid and to its left.
pub struct Axes {
    pub columns: i32,
    pub rows: i32,
    /// How far along its cell each number is.
    pub offset: i32,
    /// How far they are from the grid.
    pub distance: i32,
    pub text_size: i32,
}

impl Axes {
    pub fn add_to(&self, figure: &mut Figure) {
        for x in 0..self.columns {
            let centre = (x * CELL + self.offset, -self.distance);
            figure.add(Shape::text("axis", centre, self.text_size, x));
        }
        for y in 0..self.rows {
            let centre = (-self.distance, y * CELL + self.offset);
            figure.add(Shape::text("axis", centre, self.text_size, y));
        }
    }
}
