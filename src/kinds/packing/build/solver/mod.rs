//! Looks for the smallest axis-aligned packing.
//!
//! 1. The pieces are sorted, and divided by the greatest length that divides all their sides.
//! 2. Rounds of `beam` searches, each wider than the last, look for a packing in a smaller square.
//! 3. The exhaustive search of `proof` tries to rule the next side out. It gets a short turn now
//!    and then, which settles a small case at once, and its whole budget at the end.
//! 4. The greedy packer of `shuffle` gives the beams their start among many pieces. Among few, it has
//!    the last word.
//!
//! The beam and the proof answer for one `instance`, see the free space as a `profile`, and prune by `waste`.

mod beam;
mod instance;
mod piece_set;
mod profile;
mod proof;
mod shuffle;
mod waste;

pub use piece_set::MAX_PIECES;

use super::kind::Solution;
use crate::engine::Budget;
use crate::fixture::Effort;
use crate::kinds::packing::play::decimal::{Decimal, ONE};
use crate::kinds::packing::play::layout::{Layout, Piece, Pieces, Placement};
use instance::{Instance, Spot, has_many};
use proof::Outcome;
use shuffle::Shuffler;

// The default budgets, in pieces tried. Together they take a few seconds on one core.
const BEAM_STEPS: u64 = 30_000_000;
const PROOF_STEPS: u64 = 5_000_000;
const SHUFFLE_STEPS: u64 = 20_000_000;
/// Among many pieces, most that are tried are turned down at once.
const BEAM_STEPS_AMONG_MANY: u64 = 150_000_000;

const FIRST_WIDTH: usize = 50;
/// Each round's beams are this many hundredths as wide as the last round's.
const WIDTH_GROWTH_PERCENT: usize = 160;
/// A beam this wide holds about 100 MB. More effort brings more restarts, and not more width.
const MAX_WIDTH: usize = 100_000;
const MAX_WIDTH_AMONG_MANY: usize = 40_000;
/// How much wider a beam may be than the rest of the budget can pay for.
const WIDTH_ON_CREDIT: usize = 1000;
/// Setting a beam up costs one step for this much of the square's side.
const SIDE_PER_SETUP_STEP: usize = 16;
/// After the first round, a round bisects only the top one of this many parts of the open sides.
const PARTS_OF_OPEN_SIDES: i32 = 8;

/// A short turn of the exhaustive search has this many steps to begin with.
const MIN_SHORT_PROOF_STEPS: u64 = 10_000;
/// It has one more for this many steps that the beams have taken.
const BEAM_STEPS_PER_PROOF_STEP: u64 = 50;
/// The next short turn comes when the beams' steps have grown by this factor.
const SHORT_PROOF_SPACING: u64 = 4;
/// The exhaustive search tries every x, which is hopeless in a larger square.
const MAX_PROOF_SIDE: i32 = 256;

/// The best packing that `effort` finds, which is `start` if it finds none smaller.
pub fn improve(pieces: &Pieces, start: Layout, effort: &Effort) -> Solution {
    let mut search = Search::new(pieces, start, effort);
    if has_many(&pieces.list) {
        search.shuffle();
        search.run();
    } else {
        search.run();
        search.shuffle();
    }
    let is_searched_out = search.best.side == Decimal::whole(search.least_side * search.unit);
    Solution { is_searched_out, best: search.best }
}

/// Lengths are in units, apart from those in `best`.
struct Search<'a> {
    /// Smallest first.
    pieces: Vec<Piece>,
    /// Each one's index in the fixture.
    fixture_indexes: Vec<usize>,
    /// The greatest length that divides every side. The best side is a multiple of it.
    unit: i32,
    best: Layout,
    /// No smaller side is possible.
    least_side: i32,
    /// The steps that all beams together may take.
    beam_budget: u64,
    /// The steps that they have taken.
    beam_steps: u64,
    effort: &'a Effort<'a>,
}

impl<'a> Search<'a> {
    fn new(pieces: &Pieces, start: Layout, effort: &'a Effort<'a>) -> Self {
        let mut fixture_indexes: Vec<_> = (0..pieces.list.len()).collect();
        fixture_indexes.sort_by_key(|&index| pieces.list[index]);
        let sides = pieces.list.iter().flat_map(|piece| [piece.short, piece.long]);
        let unit = sides.fold(0, greatest_common_divisor);
        let scaled = fixture_indexes.iter().map(|&index| {
            let Piece { short, long } = pieces.list[index];
            Piece { short: short / unit, long: long / unit }
        });
        let steps = if has_many(&pieces.list) { BEAM_STEPS_AMONG_MANY } else { BEAM_STEPS };
        Self {
            pieces: scaled.collect(),
            fixture_indexes,
            unit,
            best: start,
            least_side: (pieces.lower_bound() + unit - 1) / unit,
            beam_budget: steps * effort.factor,
            beam_steps: 0,
            effort,
        }
    }

    /// The largest side that would be an improvement.
    fn next_side(&self) -> i32 {
        ((self.best.side.0 - 1) / (ONE * i64::from(self.unit))) as i32
    }

    /// Searches until the best side is proved, or the budgets are spent.
    fn run(&mut self) {
        let mut width = FIRST_WIDTH;
        let mut next_short_proof = 0;
        for round in 0.. {
            let steps_before = self.beam_steps;
            self.bisect(round, width);
            if self.beam_steps >= self.beam_budget {
                self.prove(PROOF_STEPS * self.effort.factor);
                return;
            }
            if self.beam_steps >= next_short_proof {
                self.prove(MIN_SHORT_PROOF_STEPS + self.beam_steps / BEAM_STEPS_PER_PROOF_STEP);
                next_short_proof = self.beam_steps * SHORT_PROOF_SPACING;
            }
            if self.next_side() < self.least_side {
                return;
            }
            width = self.next_width(width, self.beam_steps - steps_before);
        }
    }

    /// Packs greedily into ever smaller squares, until one is too hard.
    fn shuffle(&mut self) {
        let pieces = self.pieces.clone();
        let mut shuffler = Shuffler::new(&pieces);
        let mut budget = Budget::new(SHUFFLE_STEPS * self.effort.factor);
        while self.next_side() >= self.least_side
            && let Some(spots) = shuffler.fit(self.first_side(1), &mut budget)
        {
            self.keep(spots);
        }
    }

    /// One round: looks for the smallest side in which a beam of this width finds a packing.
    fn bisect(&mut self, round: u64, width: usize) {
        let mut side = self.first_side(round);
        let mut too_small = side - 1;
        while too_small < self.next_side() && self.beam_steps < self.beam_budget {
            match self.run_beam(side, width, round) {
                Some(spots) => self.keep(&spots),
                None => too_small = side,
            }
            side = (too_small + self.next_side() + 1) / 2;
        }
    }

    /// The smallest side that a round tries. Bisecting pays only while beams are cheap, or the
    /// range of sides is long.
    fn first_side(&self, round: u64) -> i32 {
        if round == 0 {
            return self.least_side;
        }
        let open_sides = self.next_side() - self.least_side;
        self.next_side() - open_sides / PARTS_OF_OPEN_SIDES
    }

    /// Runs one beam, and charges it to the budget.
    fn run_beam(&mut self, side: i32, width: usize, seed: u64) -> Option<Vec<Spot>> {
        let doing = format!("looking for side {}", side * self.unit);
        (self.effort.progress)(&doing, self.beam_steps as f64 / self.beam_budget as f64);
        let attempt = beam::search(&Instance::new(&self.pieces, side), width, seed);
        // A beam that dies at once must still use up the budget.
        let min_steps = width + side as usize / SIDE_PER_SETUP_STEP;
        self.beam_steps += attempt.steps.max(min_steps as u64);
        attempt.spots
    }

    /// The width after a round of `width` that took `round_steps`. The last beams are only about
    /// as wide as what is left of the budget can pay for.
    fn next_width(&self, width: usize, round_steps: u64) -> usize {
        let steps_left = self.beam_budget - self.beam_steps;
        let affordable = steps_left * width as u64 / round_steps.max(1);
        let wider = width * WIDTH_GROWTH_PERCENT / 100;
        let widest = if has_many(&self.pieces) { MAX_WIDTH_AMONG_MANY } else { MAX_WIDTH };
        wider.min(widest).min(affordable as usize + WIDTH_ON_CREDIT)
    }

    /// Searches each next side exhaustively, until one is ruled out or `budget` is spent.
    fn prove(&mut self, mut budget: u64) {
        while (self.least_side..=MAX_PROOF_SIDE).contains(&self.next_side()) {
            let side = self.next_side();
            let instance = Instance::new(&self.pieces, side);
            let doing = format!("ruling out side {}", side * self.unit);
            match proof::search(&instance, budget, &|share| (self.effort.progress)(&doing, share)) {
                Outcome::Fits { spots, steps } => {
                    self.keep(&spots);
                    budget -= steps;
                }
                Outcome::Refuted => {
                    self.least_side = side + 1;
                    return;
                }
                Outcome::OutOfBudget => return,
            }
        }
    }

    /// Takes a packing as the best, in the smallest square that holds it.
    fn keep(&mut self, spots: &[Spot]) {
        let mut side = 0;
        for (index, spot) in spots.iter().enumerate() {
            let (width, height) = self.pieces[index].size(spot.is_upright);
            side = side.max(spot.x + width).max(spot.y + height);
            self.best.placements[self.fixture_indexes[index]] = Placement {
                x: Decimal::whole(spot.x * self.unit),
                y: Decimal::whole(spot.y * self.unit),
                rotated: spot.is_upright,
                turn: Decimal(0),
            };
        }
        self.best.side = Decimal::whole(side * self.unit);
    }
}

fn greatest_common_divisor(a: i32, b: i32) -> i32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
