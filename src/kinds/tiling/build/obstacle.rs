//! Two proofs that a board has no tiling, which need no search: area, and a chessboard colouring.

use num_bigint::BigUint;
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

/// As bits: how many marked cells some choice of the pieces covers, if it has this `area`. `covers`
/// says, by piece, how many one copy may cover.
pub fn can_cover(board: &Board, covers: &[Vec<usize>], area: usize) -> BigUint {
    let mut by_area = vec![BigUint::ZERO; area + 1];
    by_area[0].set_bit(0, true);
    for piece in board.stock() {
        let size = board.pieces[piece].shape.size();
        let with_one_more = |by_area: &[BigUint], area: usize| {
            let before = area.checked_sub(size).map(|it| &by_area[it]).filter(|it| it.bits() > 0);
            let sums =
                before.into_iter().flat_map(|it| covers[piece].iter().map(move |more| it << more));
            sums.fold(BigUint::ZERO, |all, sum| all | sum)
        };
        match board.left_of(piece, &[]) {
            Some(copies) => {
                for _ in 0..copies {
                    by_area = (0..=area).map(|area| with_one_more(&by_area, area)).collect();
                }
            }
            None => {
                for area in 0..=area {
                    let more = with_one_more(&by_area, area);
                    by_area[area] |= more;
                }
            }
        }
    }
    by_area.swap_remove(area)
}

impl Board {
    pub fn obstacle(&self) -> Option<Obstacle> {
        let open = self.open_cells(&[]);
        let covers = self.pieces.iter().map(|piece| piece.shape.more_and_fewer());
        let covers: Vec<_> = covers.map(|(more, fewer)| vec![more, fewer]).collect();
        let darks = can_cover(self, &covers, open.size());
        if darks == BigUint::ZERO {
            Some(Obstacle::Area)
        } else if !darks.bit(open.dark_cells() as u64) {
            Some(Obstacle::Colouring)
        } else {
            None
        }
    }
}
