//! Looks for the smallest axis-aligned packing: a beam search to find layouts, and an exhaustive
//! search to rule the next side out.

mod beam;
mod instance;
mod proof;
mod waste;

pub use instance::MAX_PIECES;

use super::kind::Solution;
use crate::fixture::Effort;
use crate::kinds::packing::play::decimal::{Decimal, ONE};
use crate::kinds::packing::play::layout::{Layout, Piece, Pieces, Placement};
use instance::{Instance, Spot};
use proof::Outcome;

/// The default budgets, in pieces tried. Together they take a few seconds on one core.
const BEAM_STEPS: u64 = 30_000_000;
const PROOF_STEPS: u64 = 5_000_000;
const FIRST_WIDTH: usize = 50;
/// A beam this wide holds about 100 MB. More effort brings more restarts, and not more width.
const MAX_WIDTH: usize = 100_000;
/// The exhaustive search tries every x, which is hopeless in a larger square.
const MAX_PROOF_SIDE: i32 = 256;

struct Search<'a> {
    /// Sorted, and divided by `unit`.
    pieces: Vec<Piece>,
    /// Each one's index in the fixture.
    order: Vec<usize>,
    /// The greatest length that divides every side. The best side is a multiple of it.
    unit: i32,
    best: Layout,
    /// No smaller side is possible, in units.
    least: i32,
    effort: &'a Effort<'a>,
}

pub fn improve(pieces: &Pieces, start: Layout, effort: &Effort) -> Solution {
    let mut order: Vec<_> = (0..pieces.list.len()).collect();
    order.sort_by_key(|index| pieces.list[*index]);
    let unit =
        pieces.list.iter().flat_map(|piece| [piece.short, piece.long]).fold(0, common_divisor);
    let scaled = order
        .iter()
        .map(|index| pieces.list[*index])
        .map(|piece| Piece { short: piece.short / unit, long: piece.long / unit });
    let least = (pieces.lower_bound() + unit - 1) / unit;
    let mut search = Search { pieces: scaled.collect(), order, unit, best: start, least, effort };
    search.run();
    Solution {
        is_searched_out: search.best.side == Decimal::whole(search.least * unit),
        best: search.best,
    }
}

fn common_divisor(a: i32, b: i32) -> i32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

impl Search<'_> {
    /// The largest side that would be an improvement, in units.
    fn next_side(&self) -> i32 {
        ((self.best.side.0 - 1) / (ONE * i64::from(self.unit))) as i32
    }

    /// Ever wider beams. The exhaustive search gets a short turn now and then, which settles a
    /// small case at once, and its whole budget at the end.
    fn run(&mut self) {
        let budget = BEAM_STEPS * self.effort.factor;
        let (mut spent, mut next_proof, mut width) = (0, 0, FIRST_WIDTH);
        for seed in 0.. {
            let (before, mut too_small, mut side) = (spent, self.least - 1, self.least);
            // Bisecting pays only while beams are cheap, or the range of sides is long.
            if seed > 0 {
                side = self.next_side() - (self.next_side() - self.least) / 8;
                too_small = side - 1;
            }
            while too_small < self.next_side() && spent < budget {
                (self.effort.progress)(
                    &format!("looking for side {}", side * self.unit),
                    spent as f64 / budget as f64,
                );
                let (found, steps) = beam::search(&Instance::new(&self.pieces, side), width, seed);
                // A beam that dies at once must still use up the budget.
                spent += steps.max((width + side as usize / 16) as u64);
                match found {
                    Some(spots) => self.keep(&spots),
                    None => too_small = side,
                }
                side = (too_small + self.next_side() + 1) / 2;
            }
            if spent >= budget {
                return self.prove(PROOF_STEPS * self.effort.factor);
            } else if spent >= next_proof {
                self.prove(spent / 50 + 10_000);
                next_proof = spent * 4;
            }
            if self.next_side() < self.least {
                return;
            }
            // The last beam is only as wide as what is left of the budget can pay for.
            let affordable = (budget - spent) * width as u64 / (spent - before).max(1);
            width = (width * 8 / 5).min(MAX_WIDTH).min(affordable as usize + 1000);
        }
    }

    fn prove(&mut self, mut budget: u64) {
        while (self.least..=MAX_PROOF_SIDE).contains(&self.next_side()) {
            let (side, doing) =
                (self.next_side(), format!("ruling out side {}", self.next_side() * self.unit));
            let (outcome, steps) =
                proof::search(&Instance::new(&self.pieces, side), budget, &|share| {
                    (self.effort.progress)(&doing, share)
                });
            match outcome {
                Outcome::Fits(spots) => self.keep(&spots),
                Outcome::Refuted => self.least = side + 1,
                Outcome::OutOfBudget => return,
            }
            budget -= steps;
        }
    }

    /// Takes a packing as the best, in the smallest square that holds it.
    fn keep(&mut self, spots: &[Spot]) {
        let mut side = 0;
        for ((spot, piece), index) in spots.iter().zip(&self.pieces).zip(&self.order) {
            let (width, height) = piece.size(spot.is_upright);
            side = side.max(spot.x + width).max(spot.y + height);
            let (x, y) = (Decimal::whole(spot.x * self.unit), Decimal::whole(spot.y * self.unit));
            self.best.placements[*index] =
                Placement { x, y, rotated: spot.is_upright, turn: Decimal(0) };
        }
        self.best.side = Decimal::whole(side * self.unit);
    }
}
