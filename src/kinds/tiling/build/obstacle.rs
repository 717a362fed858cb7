//! Two proofs that a board has no tiling, which need no search: area, and a chessboard colouring.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::kinds::tiling::play::board::Board;
use crate::kinds::tiling::play::shape::Shape;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Obstacle {
    /// No choice of the pieces has the open cells' area.
    Area,
    /// None with that area has their numbers of dark and light cells.
    Colouring,
}

impl Obstacle {
    pub fn name(self) -> &'static str {
        match self {
            Self::Area => "area",
            Self::Colouring => "colouring",
        }
    }
}

impl Shape {
    /// Its dark and light cells. Moving it can only swap the two.
    pub fn colours(&self) -> (usize, usize) {
        (self.dark_cells(), self.size() - self.dark_cells())
    }
}

impl Board {
    /// The area of the stock, if each has a count.
    pub fn stock_area(&self) -> Option<usize> {
        self.stock()
            .map(|(piece, left)| Some(left? as usize * self.pieces[piece].shape.size()))
            .sum()
    }

    pub fn obstacle(&self) -> Option<Obstacle> {
        let open = self.open_cells(&[]);
        let size = open.size();
        // By area, the numbers of dark cells that some choice of pieces can cover.
        let mut darks = vec![BTreeSet::new(); size + 1];
        darks[0].insert(0);
        for (piece, left) in self.stock() {
            let shape = &self.pieces[piece].shape;
            let (dark, light) = shape.colours();
            let one_more = |sums: &BTreeSet<usize>| -> BTreeSet<usize> {
                sums.iter().flat_map(|sum| [sum + dark, sum + light]).collect()
            };
            for _ in 0..left.unwrap_or(0) {
                let shifted = std::iter::repeat_n(BTreeSet::new(), shape.size())
                    .chain(darks.iter().map(one_more));
                darks = shifted.take(size + 1).collect();
            }
            for area in (shape.size()..=size).filter(|_| left.is_none()) {
                let more = one_more(&darks[area - shape.size()]);
                darks[area].extend(more);
            }
        }
        match &darks[size] {
            none if none.is_empty() => Some(Obstacle::Area),
            some => (!some.contains(&open.dark_cells())).then_some(Obstacle::Colouring),
        }
    }
}
