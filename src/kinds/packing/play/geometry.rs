//! Exact geometry of turned rectangles, in integers.
//!
//! With tan(θ/2) = t / S and S = 10^9, the cosine is (S² − t²) / D and the sine is 2tS / D, where
//! D = S² + t² < 2^61. Lengths are below 2^52 billionths, so a corner times D fits in 114 bits, its
//! projection in 176, and that times the other piece's D in 237.

use ethnum::I256;

use super::decimal::{Decimal, ONE};
use super::layout::{Piece, Placement};

type Vector = [i128; 2];

pub struct Outline {
    /// Counter-clockwise from the piece's own lower left, in billionths times `denominator`.
    corners: [Vector; 4],
    denominator: i128,
    /// The directions of its edges, which are also their normals.
    axes: [Vector; 2],
    /// The least and greatest x and y in billionths, rounded outward.
    pub bounds: [[i64; 2]; 2],
}

impl Outline {
    pub fn of(piece: Piece, placement: &Placement) -> Self {
        let scale = i128::from(ONE);
        let turn = i128::from(placement.turn.0);
        let (cos, sin, denominator) = match turn {
            0 => (1, 0, 1),
            _ => (scale * scale - turn * turn, 2 * turn * scale, scale * scale + turn * turn),
        };
        let (width, height) = piece.size(placement.rotated);
        let width = i128::from(width) * scale;
        let height = i128::from(height) * scale;
        let [x, y] = [placement.x, placement.y].map(|value| i128::from(value.0) * denominator);
        let corners = [(0, 0), (width, 0), (width, height), (0, height)]
            .map(|(along, up)| [x + along * cos - up * sin, y + along * sin + up * cos]);
        let bounds = [0, 1].map(|axis| {
            let (least, most) = range(corners.map(|corner| corner[axis]));
            [least.div_euclid(denominator) as i64, -(-most).div_euclid(denominator) as i64]
        });
        Self { corners, denominator, axes: [[cos, sin], [-sin, cos]], bounds }
    }

    /// Rounded to billionths, for drawing.
    pub fn corners(&self) -> [[i64; 2]; 4] {
        self.corners.map(|corner| corner.map(|value| (value / self.denominator) as i64))
    }

    /// The square's sides are whole billionths, so the rounded bounds decide this exactly.
    pub fn lies_within(&self, side: Decimal) -> bool {
        self.bounds.iter().all(|[least, most]| *least >= 0 && *most <= side.0)
    }

    /// Whether the interiors meet. They do unless some edge's normal separates them.
    pub fn overlaps(&self, other: &Self) -> bool {
        if self.is_apart_along(0, other) || self.is_apart_along(1, other) {
            return false;
        }
        // Two unturned pieces are their own bounds.
        if self.denominator == 1 && other.denominator == 1 {
            return true;
        }
        !self.axes.iter().chain(&other.axes).any(|axis| self.is_separated_by(axis, other))
    }

    /// Whether their bounds alone keep them apart, in x (0) or in y (1).
    fn is_apart_along(&self, axis: usize, other: &Self) -> bool {
        let [own_least, own_most] = self.bounds[axis];
        let [other_least, other_most] = other.bounds[axis];
        own_most <= other_least || other_most <= own_least
    }

    fn is_separated_by(&self, axis: &Vector, other: &Self) -> bool {
        let (own_least, own_most) = self.shadow(axis, other);
        let (other_least, other_most) = other.shadow(axis, self);
        own_most <= other_least || other_most <= own_least
    }

    /// Its extent along `axis`, over the denominator that it has in common with `other`.
    fn shadow(&self, axis: &Vector, other: &Self) -> (I256, I256) {
        let (least, most) =
            range(self.corners.map(|[x, y]| product(x, axis[0]) + product(y, axis[1])));
        let scale = I256::new(other.denominator);
        (least.wrapping_mul(scale), most.wrapping_mul(scale))
    }
}

fn product(first: i128, second: i128) -> I256 {
    I256::new(first).wrapping_mul(I256::new(second))
}

/// The least and the greatest.
fn range<T: Copy + Ord>([a, b, c, d]: [T; 4]) -> (T, T) {
    (a.min(b).min(c).min(d), a.max(b).max(c).max(d))
}
