//! A hint, as plain data. Any engine can give one, and the builder shows them all alike.

use crate::scene::grid::Place;

/// `P` is what a learner puts on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint<P> {
    /// Where to look.
    pub place: Option<Place>,
    pub why: String,
    /// `None` if there is no move to offer, as on a board that has no solution.
    pub next: Option<Move<P>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move<P> {
    Put(P),
    TakeBack(Vec<P>),
}

impl<P: Clone + PartialEq> Move<P> {
    pub fn apply(&self, pieces: &mut Vec<P>) {
        match self {
            Self::Put(piece) => pieces.push(piece.clone()),
            Self::TakeBack(wrong) => pieces.retain(|piece| !wrong.contains(piece)),
        }
    }
}
