//! What can be said of the side with no search.

use crate::kinds::packing::play::decimal::{Decimal, MAX_UNITS, ONE};
use crate::kinds::packing::play::layout::{Layout, Piece, Pieces, Placement};

/// A free bound is worked out in hundredths, and so its square in ten-thousandths.
const HUNDREDTHS: i64 = 100;
const SQUARE_SCALE: i128 = (HUNDREDTHS * HUNDREDTHS) as i128;

impl Piece {
    /// The area of the least square that holds it. It needs its long side, or at 45° the sum of its
    /// sides over √2, whichever is less.
    fn scaled_room(self) -> i128 {
        let upright = i128::from(self.long).pow(2) * SQUARE_SCALE;
        let slanted = i128::from(self.short + self.long).pow(2) * SQUARE_SCALE / 2;
        upright.min(slanted)
    }
}

/// A row that pieces lie along.
struct Shelf {
    next_x: i32,
    y: i32,
}

impl Pieces {
    pub fn area(&self) -> i64 {
        self.list.iter().map(|piece| piece.area()).sum()
    }

    /// The least whole side whose square has room for the pieces' area.
    pub fn area_bound(&self) -> i32 {
        (self.area() - 1).isqrt() as i32 + 1
    }

    pub fn longest(&self) -> i32 {
        self.list.iter().map(|piece| piece.long).max().unwrap_or(0)
    }

    /// For axis-aligned packings, whose best side is a whole number: pushing every piece left and
    /// down leaves all corners on whole coordinates.
    pub fn lower_bound(&self) -> i32 {
        self.area_bound().max(self.longest())
    }

    /// For any angles, rounded down to hundredths.
    pub fn free_bound(&self) -> Decimal {
        let rooms = self.list.iter().map(|piece| piece.scaled_room());
        let room = rooms.fold(i128::from(self.area()) * SQUARE_SCALE, i128::max);
        Decimal(room.isqrt() as i64 * (ONE / HUNDREDTHS))
    }

    /// The baseline: pieces lie flat, thickest first, each on the first shelf with room for it.
    pub fn shelf_packing(&self) -> Layout {
        let mut too_small = self.lower_bound() - 1;
        let mut enough: i32 = self.list.iter().map(|piece| piece.long).sum();
        while enough - too_small > 1 {
            let middle = too_small + (enough - too_small) / 2;
            if self.shelve(middle).is_some() {
                enough = middle;
            } else {
                too_small = middle;
            }
        }
        self.shelve(enough).expect("one shelf holds them all, and a smaller side was tried")
    }

    /// A start with room to spare, for when the shelves are already the best: the pieces stand in
    /// a row, or lie on longer shelves if that row would be far too long.
    pub fn loose_layout(&self) -> Layout {
        let roomy = ((self.shelf_packing().side.0 / ONE * 3 + 1) / 2).min(MAX_UNITS) as i32;
        let mut x = 0;
        let mut row = Vec::new();
        for piece in &self.list {
            row.push(Placement { x: Decimal::whole(x), rotated: true, ..Placement::default() });
            x += piece.short + 1;
        }
        if x - 1 <= roomy {
            return Layout { side: Decimal::whole(roomy), placements: row };
        }
        self.shelve(roomy).unwrap_or_else(|| self.shelf_packing())
    }

    fn shelve(&self, side: i32) -> Option<Layout> {
        let mut order: Vec<_> = (0..self.list.len()).collect();
        order.sort_by_key(|index| std::cmp::Reverse(self.list[*index]));
        let mut shelves: Vec<Shelf> = Vec::new();
        let mut top = 0;
        let mut placements = vec![Placement::default(); order.len()];
        for index in order {
            let Piece { short, long } = self.list[index];
            let with_room = shelves.iter().position(|shelf| shelf.next_x + long <= side);
            let chosen = with_room.unwrap_or(shelves.len());
            if with_room.is_none() {
                shelves.push(Shelf { next_x: 0, y: top });
                top += short;
            }
            let shelf = &mut shelves[chosen];
            placements[index].x = Decimal::whole(shelf.next_x);
            placements[index].y = Decimal::whole(shelf.y);
            shelf.next_x += long;
        }
        (top <= side).then_some(Layout { side: Decimal::whole(side), placements })
    }
}
