//! A square on the grid lines, and the stretches that two of them share.

use serde::{Deserialize, Serialize};

use crate::base::grid::{Point, Symmetry};

/// Known by its top-left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Square {
    pub x: i32,
    pub y: i32,
    pub side: i32,
}

/// A stretch of one grid line, from its upper or left end.
#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    pub from: Point,
    pub to: Point,
}

impl Square {
    pub fn top_left(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// In reading order.
    pub fn corners(self) -> [Point; 4] {
        let first = self.top_left();
        let side = self.side;
        [first, first.plus(side, 0), first.plus(0, side), first.plus(side, side)]
    }

    pub fn image(self, symmetry: Symmetry) -> Self {
        let one = symmetry.apply(self.top_left());
        let opposite = symmetry.apply(self.top_left().plus(self.side, self.side));
        Self { x: one.x.min(opposite.x), y: one.y.min(opposite.y), side: self.side }
    }

    pub fn has_corner(self, point: Point) -> bool {
        (point.x == self.x || point.x == self.x + self.side)
            && (point.y == self.y || point.y == self.y + self.side)
    }

    fn sides(self) -> [Stretch; 4] {
        let [a, b, c, d] = self.corners();
        [(a, b), (c, d), (a, c), (b, d)].map(|(from, to)| Stretch { from, to })
    }

    /// The stretches of grid line that both squares use.
    pub fn shared_with(self, other: Self) -> impl Iterator<Item = Stretch> {
        let others = other.sides();
        self.sides()
            .into_iter()
            .flat_map(move |own| others.into_iter().filter_map(move |other| own.overlap(other)))
    }
}

impl Stretch {
    /// Meeting at a point is no overlap.
    fn overlap(self, other: Self) -> Option<Self> {
        let from = Point::new(self.from.x.max(other.from.x), self.from.y.max(other.from.y));
        let to = Point::new(self.to.x.min(other.to.x), self.to.y.min(other.to.y));
        (from.x <= to.x && from.y <= to.y && from != to).then_some(Self { from, to })
    }
}

/// Every stretch that two of the squares share.
pub fn shared_stretches(squares: &[Square]) -> impl Iterator<Item = Stretch> {
    squares.iter().enumerate().flat_map(|(index, second)| {
        squares[..index].iter().flat_map(|first| first.shared_with(*second))
    })
}
