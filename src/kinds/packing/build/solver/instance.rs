//! One question for a search: do these pieces fit in a square of this side?

use crate::kinds::packing::play::layout::Piece;

pub const MAX_PIECES: usize = 128;

/// Where a piece lies.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    pub x: i32,
    pub y: i32,
    pub is_upright: bool,
}

impl Piece {
    pub fn ways_up(self) -> &'static [bool] {
        if self.short == self.long { &[false] } else { &[false, true] }
    }
}

pub struct Instance {
    /// Smallest first. Class `c` is the first `c` of them.
    pub pieces: Vec<Piece>,
    pub side: i32,
    /// The square's area less the pieces'.
    pub slack: i64,
    /// For each class, one over the short side of the first piece that is too large for it.
    pub inverse_sizes: Vec<f32>,
    /// For each length, the class that holds every piece whose short side fits in it, and the same
    /// for long sides.
    classes: Vec<[u8; 2]>,
}

impl Instance {
    /// `pieces` are sorted, and each fits in the square.
    pub fn new(pieces: &[Piece], side: i32) -> Self {
        let mut classes = vec![[0; 2]; side as usize + 1];
        for (index, piece) in pieces.iter().enumerate() {
            classes[piece.short as usize][0] = index as u8 + 1;
            classes[piece.long as usize][1] = index as u8 + 1;
        }
        for length in 1..classes.len() {
            classes[length] =
                [0, 1].map(|which| classes[length][which].max(classes[length - 1][which]));
        }
        Self {
            pieces: pieces.to_vec(),
            side,
            slack: i64::from(side).pow(2) - pieces.iter().map(|piece| piece.area()).sum::<i64>(),
            inverse_sizes: pieces.iter().map(|piece| 1.0 / piece.short as f32).collect(),
            classes,
        }
    }

    /// The class that holds every piece that fits in a box, either way up.
    pub fn class(&self, width: i32, height: i32) -> usize {
        self.classes[width.min(height) as usize][0]
            .min(self.classes[width.max(height) as usize][1])
            .into()
    }
}
