//! Points of a square grid, and the eight ways to turn and flip them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A cell or a crossing of grid lines, from the top left with y downward. They sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Point {
    pub y: i32,
    pub x: i32,
}

impl Point {
    pub const ORIGIN: Self = Self::new(0, 0);

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn plus(self, x: i32, y: i32) -> Self {
        Self::new(self.x + x, self.y + y)
    }

    /// Clockwise from the one above.
    pub fn neighbours(self) -> [Self; 4] {
        [self.plus(0, -1), self.plus(1, 0), self.plus(0, 1), self.plus(-1, 0)]
    }

    /// The corners of this cell, clockwise from its top left.
    pub fn corners(self) -> [Self; 4] {
        [self, self.plus(1, 0), self.plus(1, 1), self.plus(0, 1)]
    }

    /// Every cell of a box at the origin, in reading order.
    pub fn all_within(width: i32, height: i32) -> impl Iterator<Item = Self> {
        (0..height).flat_map(move |y| (0..width).map(move |x| Self::new(x, y)))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "({}, {})", self.x, self.y)
    }
}

/// Poses 0 to 3 are clockwise quarter turns, and 4 to 7 the same after a left-right flip. Saved
/// positions hold these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pose(pub(super) usize);

impl Pose {
    pub const COUNT: usize = 8;
    pub const QUARTER_TURN: Self = Self(1);
    pub const FLIP: Self = Self(4);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    pub fn numbered(number: usize) -> Option<Self> {
        (number < Self::COUNT).then_some(Self(number))
    }

    pub fn number(self) -> usize {
        self.0
    }

    pub fn quarter_turns(self) -> usize {
        self.0 % Self::FLIP.0
    }

    pub fn is_flipped(self) -> bool {
        self.0 >= Self::FLIP.0
    }

    /// Flips and turns a point about the origin.
    pub fn apply(self, mut point: Point) -> Point {
        if self.is_flipped() {
            point.x = -point.x;
        }
        for _ in 0..self.quarter_turns() {
            point = Point::new(-point.y, point.x);
        }
        point
    }
}

/// One pose of a board, which keeps the top left of the box around it at the origin.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symmetry {
    pub pose: Pose,
    /// The top left of the posed board, before it is moved back.
    pub(super) corner: Point,
}

impl Symmetry {
    /// Where a point of the board goes.
    pub fn apply(self, point: Point) -> Point {
        self.pose.apply(point).plus(-self.corner.x, -self.corner.y)
    }
}
