//! Packs many pieces, where a beam has too many levels to keep its good states.
//!
//! A greedy packer fills the lowest part of a skyline with the piece that fits it best, and takes
//! the earliest in a given order where several fit as well. Swapping pieces in that order, and keeping
//! each swap that leaves no more area out, soon finds an order that packs them all.

use super::instance::{Spot, ways_up};
use crate::engine::Budget;
use crate::engine::build::Dice;
use crate::kinds::packing::play::layout::Piece;

/// Most swaps are between pieces this near each other in the order.
const NEAR: usize = 8;

#[derive(Clone, Copy)]
struct Ledge {
    x: i32,
    width: i32,
    y: i32,
}

pub struct Shuffler<'a> {
    pieces: &'a [Piece],
    order: Vec<usize>,
    dice: Dice,
    spots: Vec<Spot>,
}

impl<'a> Shuffler<'a> {
    /// `pieces` are sorted, smallest first.
    pub fn new(pieces: &'a [Piece]) -> Self {
        let order = (0..pieces.len()).rev().collect();
        Self { pieces, order, dice: Dice::new(0), spots: vec![Spot::default(); pieces.len()] }
    }

    /// It goes on from the order that the last call ended with. A step is one piece tried.
    pub fn fit(&mut self, side: i32, budget: &mut Budget) -> Option<&[Spot]> {
        let count = self.order.len();
        let mut left_out = self.pack(side, budget);
        while left_out > 0 {
            if !budget.spend(count) {
                return None;
            }
            let one = self.dice.below(count);
            let reach = if self.dice.below(4) == 0 { count } else { NEAR };
            let other = (one + 1 + self.dice.below(reach)) % count;
            self.order.swap(one, other);
            match self.pack(side, budget) {
                area if area <= left_out => left_out = area,
                _ => self.order.swap(one, other),
            }
        }
        Some(&self.spots)
    }

    /// Returns the area of the pieces that found no place.
    fn pack(&mut self, side: i32, budget: &mut Budget) -> i64 {
        let mut waiting: Vec<_> =
            self.order.iter().map(|index| (*index, self.pieces[*index])).collect();
        let mut skyline = vec![Ledge { x: 0, width: side, y: 0 }];
        while !waiting.is_empty() {
            let lowest = (0..skyline.len()).min_by_key(|index| skyline[*index].y).unwrap_or(0);
            let ledge = skyline[lowest];
            let wall = |index: usize| skyline.get(index).map_or(side, |it| it.y) - ledge.y;
            let (left, right) = (wall(lowest.wrapping_sub(1)), wall(lowest + 1));
            if ledge.y == side {
                break;
            }
            budget.spend(waiting.len());
            let gap = Gap {
                width: ledge.width,
                room: side - ledge.y,
                taller: left.max(right),
                lower: left.min(right),
            };
            let Some((place, is_upright)) = gap.best_fit(&waiting) else {
                raise(&mut skyline, lowest, ledge.width, gap.lower, true);
                continue;
            };
            let (index, piece) = waiting.remove(place);
            let (width, height) = piece.size(is_upright);
            let x = if left >= right { ledge.x } else { ledge.x + ledge.width - width };
            self.spots[index] = Spot { x, y: ledge.y, is_upright };
            raise(&mut skyline, lowest, width, height, left >= right);
        }
        waiting.iter().map(|(_, piece)| piece.area()).sum()
    }
}

/// The space over the lowest ledge, between two walls.
struct Gap {
    width: i32,
    room: i32,
    taller: i32,
    lower: i32,
}

impl Gap {
    /// A place in `waiting`, and which way up. A piece scores for each edge that it lines up with.
    #[inline]
    fn best_fit(&self, waiting: &[(usize, Piece)]) -> Option<(usize, bool)> {
        let mut best = None;
        let mut best_score = -1;
        for (place, (_, piece)) in waiting.iter().enumerate() {
            if piece.short > self.width {
                continue;
            }
            for &is_upright in ways_up(*piece) {
                let (width, height) = piece.size(is_upright);
                let fills = width == self.width;
                let is_level =
                    height == self.taller || height == self.room || (fills && height == self.lower);
                let score = 2 * i32::from(fills) + i32::from(is_level);
                if score > best_score && width <= self.width && height <= self.room {
                    (best, best_score) = (Some((place, is_upright)), score);
                }
            }
        }
        best
    }
}

/// Raises one end of a ledge, and joins what is then level.
fn raise(skyline: &mut Vec<Ledge>, index: usize, width: i32, height: i32, is_at_left: bool) {
    let ledge = skyline[index];
    let rest = ledge.width - width;
    let (raised_x, rest_x) =
        if is_at_left { (ledge.x, ledge.x + width) } else { (ledge.x + rest, ledge.x) };
    skyline[index] = Ledge { x: raised_x, width, y: ledge.y + height };
    if rest > 0 {
        skyline
            .insert(index + usize::from(is_at_left), Ledge { x: rest_x, width: rest, y: ledge.y });
    }
    skyline.dedup_by(|next, earlier| {
        let is_level = next.y == earlier.y;
        earlier.width += if is_level { next.width } else { 0 };
        is_level
    });
}
