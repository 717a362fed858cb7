//! The pieces on a board, each with a key that it keeps for as long as it is there.

use crate::play::drawn::Drawn;

pub struct Placed<P> {
    /// In the order placed.
    pieces: Vec<P>,
    keys: Vec<usize>,
    next_key: usize,
}

impl<P> Default for Placed<P> {
    fn default() -> Self {
        Self { pieces: Vec::new(), keys: Vec::new(), next_key: 0 }
    }
}

impl<P: Clone + PartialEq> Placed<P> {
    pub fn pieces(&self) -> &Vec<P> {
        &self.pieces
    }

    /// A piece that stays keeps its key. One that is new takes over the key of one that has gone,
    /// if it `is_same` piece in another place.
    pub fn replace(&mut self, pieces: Vec<P>, is_same: &dyn Fn(&P, &P) -> bool) {
        let mut keys = vec![None; pieces.len()];
        self.hand_over(&pieces, &mut keys, &P::eq);
        self.hand_over(&pieces, &mut keys, is_same);
        self.keys = keys.into_iter().map(|key| key.unwrap_or_else(|| self.fresh_key())).collect();
        self.pieces = pieces;
    }

    /// Gives each of `pieces` that has no key the key of an old one that `matches` it.
    fn hand_over(
        &mut self,
        pieces: &[P],
        keys: &mut [Option<usize>],
        matches: &dyn Fn(&P, &P) -> bool,
    ) {
        for (piece, key) in pieces.iter().zip(keys).filter(|(_, key)| key.is_none()) {
            if let Some(index) = self.pieces.iter().position(|old| matches(old, piece)) {
                self.pieces.remove(index);
                *key = Some(self.keys.remove(index));
            }
        }
    }

    fn fresh_key(&mut self) -> usize {
        self.next_key += 1;
        self.next_key
    }

    pub fn drawn(&self, stressed: &[P]) -> Vec<Drawn<P>> {
        let mut drawn = Drawn::stressing(&self.pieces, stressed);
        for (each, key) in drawn.iter_mut().zip(&self.keys) {
            each.key = Some(*key);
        }
        drawn
    }
}
