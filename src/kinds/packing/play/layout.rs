//! The pieces, a layout of them, and the rules that it must keep.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::decimal::Decimal;
use super::geometry::Outline;
use crate::base::words::Words;
use crate::play::rules::{Rules, Verdict, Violation};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Piece {
    pub short: i32,
    pub long: i32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pieces {
    pub list: Vec<Piece>,
    /// Their answer files call the entries `dominoes`.
    pub are_dominoes: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    pub side: Decimal,
    pub placements: Vec<Placement>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    pub x: Decimal,
    pub y: Decimal,
    /// Whether the long side lies along y, before the turn.
    pub rotated: bool,
    /// The tangent of half the angle, counter-clockwise about (x, y).
    pub turn: Decimal,
}

impl Piece {
    pub fn area(self) -> i64 {
        i64::from(self.short) * i64::from(self.long)
    }

    /// Width and height.
    pub fn size(self, rotated: bool) -> (i32, i32) {
        if rotated { (self.short, self.long) } else { (self.long, self.short) }
    }
}

impl Pieces {
    pub fn outlines(&self, layout: &Layout) -> Vec<Outline> {
        self.list
            .iter()
            .zip(&layout.placements)
            .map(|(piece, at)| Outline::of(*piece, at))
            .collect()
    }

    /// What is wrong with an answer that has `count` entries, if that is not one for each piece.
    fn check_count(&self, count: usize, words: &Words) -> Option<Violation> {
        let wanted = self.list.len();
        let (rule, key) = match count.cmp(&wanted) {
            Ordering::Less => ("too-few", "packing.rule.too-few"),
            Ordering::Greater => ("too-many", "packing.rule.too-many"),
            Ordering::Equal => return None,
        };
        let first = count.min(wanted);
        let message = say!(words, key, entry = first + 1, count = count, wanted = wanted);
        Some(Violation::new(rule, message).blaming(&[first]))
    }
}

impl Rules for Pieces {
    type Answer = Layout;

    fn check(&self, layout: &Layout, words: &Words) -> Verdict {
        let mut violations = Vec::from_iter(self.check_count(layout.placements.len(), words));
        let outlines = self.outlines(layout);
        for (index, outline) in outlines.iter().enumerate() {
            if !outline.lies_within(layout.side) {
                let message = say!(words, "packing.rule.outside", piece = index + 1);
                violations.push(Violation::new("outside", message).blaming(&[index]));
            }
            for earlier in (0..index).filter(|earlier| outlines[*earlier].overlaps(outline)) {
                let key = "packing.rule.overlap";
                let message = say!(words, key, piece = earlier + 1, other = index + 1);
                violations.push(Violation::new("overlap", message).blaming(&[earlier, index]));
            }
        }
        Verdict::of(violations)
    }
}
