//! Two proofs that a board has no tiling, which need no search: area, and a chessboard colouring.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::expr::build::Word;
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
    pub fn word(self) -> Word {
        match self {
            Self::Area => Word { name: "area", key: "fact.area" },
            Self::Colouring => Word { name: "colouring", key: "fact.colouring" },
        }
    }
}

impl Shape {
    pub fn light_cells(&self) -> usize {
        self.size() - self.dark_cells()
    }

    /// Its cells of the colour that it has more of, and of the other. Moving it changes neither.
    pub fn more_and_fewer(&self) -> (usize, usize) {
        let more = self.dark_cells().max(self.light_cells());
        (more, self.size() - more)
    }
}

/// By area, the numbers of dark cells that some choice of pieces can cover.
struct Reach(Vec<BTreeSet<usize>>);

impl Reach {
    fn of_nothing(max_area: usize) -> Self {
        let mut darks = vec![BTreeSet::new(); max_area + 1];
        darks[0].insert(0);
        Self(darks)
    }

    /// What one more copy of the shape makes of the choices that bring the total to this area.
    fn with_one_more(&self, shape: &Shape, area: usize) -> BTreeSet<usize> {
        let Some(before) = area.checked_sub(shape.size()) else { return BTreeSet::new() };
        let (more, fewer) = shape.more_and_fewer();
        self.0[before].iter().flat_map(|dark| [dark + more, dark + fewer]).collect()
    }

    fn add_one(&mut self, shape: &Shape) {
        self.0 = (0..self.0.len()).map(|area| self.with_one_more(shape, area)).collect();
    }

    fn add_any_number(&mut self, shape: &Shape) {
        for area in 0..self.0.len() {
            let more = self.with_one_more(shape, area);
            self.0[area].extend(more);
        }
    }
}

impl Board {
    pub fn obstacle(&self) -> Option<Obstacle> {
        let open = self.open_cells(&[]);
        let mut reach = Reach::of_nothing(open.size());
        for piece in self.stock() {
            let shape = &self.pieces[piece].shape;
            match self.left_of(piece, &[]) {
                Some(copies) => (0..copies).for_each(|_| reach.add_one(shape)),
                None => reach.add_any_number(shape),
            }
        }
        let darks = &reach.0[open.size()];
        if darks.is_empty() {
            Some(Obstacle::Area)
        } else if !darks.contains(&open.dark_cells()) {
            Some(Obstacle::Colouring)
        } else {
            None
        }
    }
}
