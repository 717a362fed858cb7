//! One question for a search: do these pieces fit in a square of this side?
//!
//! The pieces are sorted, smallest first, and *class* `c` is the first `c` of them.

use crate::kinds::packing::play::layout::Piece;

/// Where a piece lies.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    pub x: i32,
    pub y: i32,
    pub is_upright: bool,
}

/// The values of `is_upright` that are worth trying. A square is the same either way.
pub fn ways_up(piece: Piece) -> &'static [bool] {
    if piece.short == piece.long { &[false] } else { &[false, true] }
}

/// With so many, beams need other weights and more ragged skylines.
pub fn has_many(pieces: &[Piece]) -> bool {
    const MOST_OF_FEW: usize = 60;
    pieces.len() > MOST_OF_FEW
}

pub struct Instance {
    /// Smallest first.
    pub pieces: Vec<Piece>,
    pub side: i32,
    /// The square's area less the pieces'.
    pub slack: i64,
    /// For each class, one over the short side of the first piece that is too large for it.
    pub inverse_sizes: Vec<f32>,
    /// For each length up to the side.
    classes: Vec<Classes>,
}

/// The smallest classes that hold all that fits in some length.
#[derive(Clone, Copy, Default)]
struct Classes {
    /// Holds every piece whose short side fits.
    by_short_side: u8,
    /// Holds every piece whose long side fits.
    by_long_side: u8,
}

impl Instance {
    /// `pieces` are sorted, and each fits in the square.
    pub fn new(pieces: &[Piece], side: i32) -> Self {
        let area: i64 = pieces.iter().map(|piece| piece.area()).sum();
        Self {
            pieces: pieces.to_vec(),
            side,
            slack: i64::from(side).pow(2) - area,
            inverse_sizes: pieces.iter().map(|piece| 1.0 / piece.short as f32).collect(),
            classes: classes_by_length(pieces, side),
        }
    }

    /// The class that holds every piece that fits in a box, either way up.
    #[inline]
    pub fn class(&self, width: i32, height: i32) -> usize {
        let by_short_side = self.classes[width.min(height) as usize].by_short_side;
        let by_long_side = self.classes[width.max(height) as usize].by_long_side;
        by_short_side.min(by_long_side).into()
    }
}

/// The classes for each length from 0 to `side`.
fn classes_by_length(pieces: &[Piece], side: i32) -> Vec<Classes> {
    let mut classes = vec![Classes::default(); side as usize + 1];
    for (index, piece) in pieces.iter().enumerate() {
        let class = index as u8 + 1;
        classes[piece.short as usize].by_short_side = class;
        classes[piece.long as usize].by_long_side = class;
    }
    // What fits in one length also fits in every greater one.
    let mut so_far = Classes::default();
    for own in &mut classes {
        so_far.by_short_side = so_far.by_short_side.max(own.by_short_side);
        so_far.by_long_side = so_far.by_long_side.max(own.by_long_side);
        *own = so_far;
    }
    classes
}
