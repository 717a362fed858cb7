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
        let (scale, turn) = (i128::from(ONE), i128::from(placement.turn.0));
        let (cos, sin, denominator) = match turn {
            0 => (1, 0, 1),
            _ => (scale * scale - turn * turn, 2 * turn * scale, scale * scale + turn * turn),
        };
        let (width, height) = piece.size(placement.rotated);
        let (width, height) = (i128::from(width) * scale, i128::from(height) * scale);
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
        let is_apart = |axis: usize| {
            let (own, others) = (self.bounds[axis], other.bounds[axis]);
            own[1] <= others[0] || others[1] <= own[0]
        };
        let separates = |axis: &Vector| {
            let (own, others) = (self.shadow(axis, other), other.shadow(axis, self));
            own.1 <= others.0 || others.1 <= own.0
        };
        // Two unturned pieces are their own bounds.
        let are_unturned = self.denominator == 1 && other.denominator == 1;
        !is_apart(0)
            && !is_apart(1)
            && (are_unturned || !self.axes.iter().chain(&other.axes).any(separates))
    }

    /// Its extent along `axis`, over the denominator that it has in common with `other`.
    fn shadow(&self, axis: &Vector, other: &Self) -> (I256, I256) {
        let product = |a: i128, b: i128| I256::new(a).wrapping_mul(I256::new(b));
        let (least, most) =
            range(self.corners.map(|[x, y]| product(x, axis[0]) + product(y, axis[1])));
        let scale = I256::new(other.denominator);
        (least.wrapping_mul(scale), most.wrapping_mul(scale))
    }
}

fn range<T: Copy + Ord>(values: [T; 4]) -> (T, T) {
    values
        .into_iter()
        .fold((values[0], values[0]), |(least, most), value| (least.min(value), most.max(value)))
}
