//! What can be said of the side with no search.

use crate::kinds::packing::play::decimal::{Decimal, LIMIT, ONE};
use crate::kinds::packing::play::layout::{Layout, Piece, Pieces, Placement};

impl Pieces {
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

    /// For any angles, rounded down to hundredths. A piece alone needs its long side, or at 45°
    /// the sum of its sides over √2, whichever is less.
    pub fn free_bound(&self) -> Decimal {
        let squared = |piece: &Piece| {
            (i128::from(piece.long).pow(2) * 10_000)
                .min(i128::from(piece.short + piece.long).pow(2) * 5_000)
        };
        let most = self.list.iter().map(squared).fold(i128::from(self.area()) * 10_000, i128::max);
        Decimal(most.isqrt() as i64 * (ONE / 100))
    }

    /// The baseline: pieces lie flat, thickest first, each on the first shelf with room for it.
    pub fn shelf_packing(&self) -> Layout {
        let (mut too_small, mut enough) =
            (self.lower_bound() - 1, self.list.iter().map(|piece| piece.long).sum::<i32>());
        while enough - too_small > 1 {
            let middle = too_small + (enough - too_small) / 2;
            *(if self.shelve(middle).is_some() { &mut enough } else { &mut too_small }) = middle;
        }
        Layout { side: Decimal::whole(enough), placements: self.shelve(enough).unwrap_or_default() }
    }

    /// A start with room to spare, for when the shelves are already the best: the pieces stand in
    /// a row, or lie on longer shelves if that row would be far too long.
    pub fn loose_layout(&self) -> Layout {
        let roomy = ((self.shelf_packing().side.0 / ONE * 3 + 1) / 2).min(LIMIT) as i32;
        let (mut x, mut row) = (0, Vec::new());
        for piece in &self.list {
            row.push(Placement { x: Decimal::whole(x), rotated: true, ..Placement::default() });
            x += piece.short + 1;
        }
        let placements = if x - 1 <= roomy { Some(row) } else { self.shelve(roomy) };
        placements.map_or_else(
            || self.shelf_packing(),
            |placements| Layout { side: Decimal::whole(roomy), placements },
        )
    }

    fn shelve(&self, side: i32) -> Option<Vec<Placement>> {
        let mut order: Vec<_> = (0..self.list.len()).collect();
        order.sort_by_key(|index| std::cmp::Reverse(self.list[*index]));
        // Each shelf's next free x, and its y.
        let (mut shelves, mut top) = (Vec::<(i32, i32)>::new(), 0);
        let mut placements = vec![Placement::default(); order.len()];
        for index in order {
            let Piece { short, long } = self.list[index];
            let shelf = shelves.iter().position(|(x, _)| x + long <= side).unwrap_or_else(|| {
                shelves.push((0, top));
                top += short;
                shelves.len() - 1
            });
            let (x, y) = &mut shelves[shelf];
            placements[index] =
                Placement { x: Decimal::whole(*x), y: Decimal::whole(*y), ..Placement::default() };
            *x += long;
        }
        (top <= side).then_some(placements)
    }
}
