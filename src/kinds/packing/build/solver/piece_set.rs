//! A set of an instance's pieces, as the bits of one number.

/// A set has one bit for each piece.
pub const MAX_PIECES: usize = u128::BITS as usize;

/// Pieces by their index in the instance, so that a later one is no smaller.
#[derive(Clone, Copy)]
pub struct PieceSet(u128);

impl PieceSet {
    /// All of `count` pieces. There is at least one.
    pub fn all(count: usize) -> Self {
        Self(u128::MAX >> (MAX_PIECES - count))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, piece: usize) -> bool {
        (self.0 >> piece) & 1 == 1
    }

    pub fn without(self, piece: usize) -> Self {
        Self(self.0 & !(1 << piece))
    }

    /// One more than the last piece in the set, or 0 if it is empty.
    pub fn end(self) -> usize {
        MAX_PIECES - self.0.leading_zeros() as usize
    }

    pub fn bits(self) -> u128 {
        self.0
    }
}
