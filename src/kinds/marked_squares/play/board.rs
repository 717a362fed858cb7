//! The board and its rules.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::figure::Drawing;
use crate::base::fault::Fault;
use crate::base::json::{Fields, Json};
use crate::base::words::Words;
use crate::play::rules::{Rules, Verdict, Violation};
use crate::scene::figure::Figure;

pub const MAX_MARKS: usize = 128;
/// An answer may have too many squares, and be told which. One with far too many is not read.
pub const MAX_SQUARES: usize = 2 * MAX_MARKS;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Board {
    pub width: i32,
    pub height: i32,
    /// In reading order.
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mark {
    pub id: String,
    pub at: Point,
    pub is_black: bool,
    pub least_side: i32,
}

/// A grid point, counted from the top left with y downward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point(pub i32, pub i32);

/// Known by its top-left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Square {
    pub x: i32,
    pub y: i32,
    pub side: i32,
}

/// A stretch of one grid line, from its upper or left end.
#[derive(Clone, Copy, Debug)]
pub struct Stretch(pub Point, pub Point);

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "({}, {})", self.0, self.1)
    }
}

impl Square {
    pub fn top_left(self) -> Point {
        Point(self.x, self.y)
    }

    pub fn corners(self) -> [Point; 4] {
        let (right, bottom) = (self.x + self.side, self.y + self.side);
        [self.top_left(), Point(right, self.y), Point(self.x, bottom), Point(right, bottom)]
    }

    fn sides(self) -> [Stretch; 4] {
        let [a, b, c, d] = self.corners();
        [Stretch(a, b), Stretch(c, d), Stretch(a, c), Stretch(b, d)]
    }

    /// Whether [`Self::shared_with`] finds anything. This is much quicker.
    #[cfg(feature = "site")]
    pub fn shares_with(self, other: Self) -> bool {
        let (own, far) = (self.side, other.side);
        let overlaps = |gap: i32| (gap < own) & (-gap < far);
        let lines_up = |gap: i32| (gap == 0) | (gap == own) | (gap == -far) | (gap == own - far);
        let (across, down) = (other.x - self.x, other.y - self.y);
        (overlaps(across) & lines_up(down)) | (overlaps(down) & lines_up(across))
    }

    /// The stretches of grid line that both squares use. Meeting at a point is not sharing.
    pub fn shared_with(self, other: Self) -> impl Iterator<Item = Stretch> {
        self.sides().into_iter().flat_map(move |Stretch(a, b)| {
            other.sides().into_iter().filter_map(move |Stretch(c, d)| {
                let from = Point(a.0.max(c.0), a.1.max(c.1));
                let to = Point(b.0.min(d.0), b.1.min(d.1));
                (from.0 <= to.0 && from.1 <= to.1 && from != to).then_some(Stretch(from, to))
            })
        })
    }
}

/// Every stretch that two of the squares share, with the two squares' indexes.
pub fn shared_stretches(squares: &[Square]) -> impl Iterator<Item = (usize, usize, Stretch)> {
    (0..squares.len()).flat_map(move |second| {
        (0..second).flat_map(move |first| {
            squares[first].shared_with(squares[second]).map(move |shared| (first, second, shared))
        })
    })
}

impl Board {
    pub fn holds(&self, square: Square) -> bool {
        let Square { x, y, side } = square;
        x >= 0 && y >= 0 && x + side <= self.width && y + side <= self.height
    }

    pub fn marks_on_corners(&self, square: Square) -> impl Iterator<Item = usize> {
        let corners = square.corners();
        (0..self.marks.len()).filter(move |&mark| corners.contains(&self.marks[mark].at))
    }

    /// The square's anchor, if it has exactly one marked corner.
    pub fn anchor(&self, square: Square) -> Option<usize> {
        let mut marks = self.marks_on_corners(square);
        marks.next().filter(|_| marks.next().is_none())
    }

    /// The rule that one square breaks by itself, if any.
    fn check_alone(&self, index: usize, square: Square) -> Option<Violation> {
        let broken = |rule| {
            Violation::new(rule, &[index]).with("at", square.top_left()).with("side", square.side)
        };
        let mut marks = self.marks_on_corners(square).map(|mark| &self.marks[mark]);
        Some(match (marks.next(), marks.next()) {
            _ if square.side < 1 => broken("no-size"),
            _ if !self.holds(square) => broken("off-board"),
            (None, _) => broken("no-anchor"),
            (Some(one), Some(two)) => {
                broken("two-marks").with("mark", &one.id).with("other", &two.id)
            }
            (Some(mark), None) if square.side < mark.least_side => {
                broken("too-small").with("mark", &mark.id).with("least", mark.least_side)
            }
            _ => return None,
        })
    }
}

impl Rules for Board {
    const KIND: &'static str = "marked-squares";
    type Answer = Vec<Square>;

    fn read_answer(&self, json: &Json, words: &Words) -> Result<Vec<Square>, Fault> {
        let answer = Fields::of(json, say!(words, "answer.whole"), &["squares"], words)?;
        let read = |(index, json)| {
            let place = say!(words, "answer.entry", number = index + 1);
            let entry = Fields::of(json, place, &["x", "y", "side"], words)?;
            Ok(Square {
                x: entry.integer("x")?,
                y: entry.integer("y")?,
                side: entry.integer("side")?,
            })
        };
        answer.list("squares", MAX_SQUARES)?.iter().enumerate().map(read).collect()
    }

    fn check(&self, squares: &Vec<Square>) -> Verdict {
        let anchors: Vec<_> = squares.iter().map(|square| self.anchor(*square)).collect();
        let mut violations = Vec::new();
        for (index, &square) in squares.iter().enumerate() {
            violations.extend(self.check_alone(index, square));
            for (earlier, &other) in squares[..index].iter().enumerate() {
                let broken = |rule| {
                    Violation::new(rule, &[earlier, index])
                        .with("at", other.top_left())
                        .with("side", other.side)
                        .with("at2", square.top_left())
                        .with("side2", square.side)
                };
                if let Some(mark) = anchors[index].filter(|_| anchors[index] == anchors[earlier]) {
                    violations.push(broken("anchor-reused").with("mark", &self.marks[mark].id));
                }
                if let Some(Stretch(from, to)) = other.shared_with(square).next() {
                    violations.push(broken("shared-segment").with("from", from).with("to", to));
                }
            }
        }
        let bare =
            self.marks.iter().enumerate().filter(|(mark, _)| !anchors.contains(&Some(*mark)));
        Verdict::new(violations, bare.map(|(_, mark)| mark.id.clone()).collect())
    }

    fn figure(&self, answer: Option<&Vec<Square>>, words: &Words) -> Figure {
        Drawing::of(self, answer.map_or(&[], Vec::as_slice)).figure(words)
    }
}
