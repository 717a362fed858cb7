//! The board and its rules.

use serde::{Deserialize, Serialize};

use super::square::{Square, Stretch};
use crate::base::grid::Point;
use crate::base::words::Words;
use crate::play::rules::{Rules, Verdict, Violation};
use crate::scene::grid::Place;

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

impl Mark {
    pub fn place(&self) -> Place {
        Place::Crossing(self.at)
    }
}

impl Board {
    pub fn holds(&self, square: Square) -> bool {
        let Square { x, y, side } = square;
        x >= 0 && y >= 0 && x + side <= self.width && y + side <= self.height
    }

    pub fn marks_on_corners(&self, square: Square) -> impl Iterator<Item = usize> {
        (0..self.marks.len()).filter(move |&mark| square.has_corner(self.marks[mark].at))
    }

    /// The square's anchor, if it has exactly one marked corner.
    pub fn anchor(&self, square: Square) -> Option<usize> {
        let mut marks = self.marks_on_corners(square);
        match (marks.next(), marks.next()) {
            (only, None) => only,
            _ => None,
        }
    }

    pub fn mark_at(&self, place: Place) -> Option<usize> {
        self.marks.iter().position(|mark| mark.place() == place)
    }

    /// The rule that one square breaks by itself, if any.
    fn check_alone(&self, square: Square, words: &Words) -> Option<Violation> {
        let at = square.top_left();
        let side = square.side;
        if side < 1 {
            let message = say!(words, "marked-squares.rule.no-size", at = at, side = side);
            return Some(Violation::new("no-size", message));
        }
        if !self.holds(square) {
            let message = say!(words, "marked-squares.rule.off-board", at = at, side = side);
            return Some(Violation::new("off-board", message));
        }
        let mut marks = self.marks_on_corners(square).map(|mark| &self.marks[mark]);
        let Some(mark) = marks.next() else {
            let message = say!(words, "marked-squares.rule.no-anchor", at = at, side = side);
            let corners = square.corners().map(Place::Crossing);
            return Some(Violation::new("no-anchor", message).at(&corners));
        };
        if let Some(other) = marks.next() {
            let key = "marked-squares.rule.two-marks";
            let message = say!(words, key, at = at, side = side, mark = mark.id, other = other.id);
            return Some(Violation::new("two-marks", message).at(&[mark.place(), other.place()]));
        }
        if side < mark.least_side {
            let key = "marked-squares.rule.too-small";
            let least = mark.least_side;
            let message = say!(words, key, at = at, side = side, mark = mark.id, least = least);
            return Some(Violation::new("too-small", message).at(&[mark.place()]));
        }
        None
    }
}

fn anchor_reused(mark: &Mark, [first, second]: [Square; 2], words: &Words) -> Violation {
    let message = say!(
        words,
        "marked-squares.rule.anchor-reused",
        mark = mark.id,
        at = first.top_left(),
        side = first.side,
        at2 = second.top_left(),
        side2 = second.side,
    );
    Violation::new("anchor-reused", message).at(&[mark.place()])
}

fn shared_segment(shared: Stretch, [first, second]: [Square; 2], words: &Words) -> Violation {
    let message = say!(
        words,
        "marked-squares.rule.shared-segment",
        at = first.top_left(),
        side = first.side,
        at2 = second.top_left(),
        side2 = second.side,
        from = shared.from,
        to = shared.to,
    );
    Violation::new("shared-segment", message)
}

impl Rules for Board {
    type Answer = Vec<Square>;

    fn check(&self, squares: &Vec<Square>, words: &Words) -> Verdict {
        let anchors: Vec<_> = squares.iter().map(|square| self.anchor(*square)).collect();
        let mut violations = Vec::new();
        for (index, &square) in squares.iter().enumerate() {
            if let Some(violation) = self.check_alone(square, words) {
                violations.push(violation.blaming(&[index]));
            }
            for (earlier, &other) in squares[..index].iter().enumerate() {
                let both = [other, square];
                if let Some(mark) = anchors[index]
                    && anchors[earlier] == Some(mark)
                {
                    let violation = anchor_reused(&self.marks[mark], both, words);
                    violations.push(violation.blaming(&[earlier, index]));
                }
                if let Some(shared) = other.shared_with(square).next() {
                    violations.push(shared_segment(shared, both, words).blaming(&[earlier, index]));
                }
            }
        }
        let bare = (0..self.marks.len()).filter(|mark| !anchors.contains(&Some(*mark)));
        let missing = bare.map(|mark| self.marks[mark].id.clone()).collect();
        Verdict::so_far(violations, missing, "marked-squares.incomplete", words)
    }
}
