//! Counts a board's solutions cell by cell, keeping only the fronts that are still open.
//!
//! A *front* says which cells are covered from the first open one on, and how often each counted
//! item has been used. Each is met once, and its layer is then dropped. So nothing is ever counted
//! twice, and the memory is that of a few layers.

use std::collections::BTreeSet;
use std::mem;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::sweep::Sweep;
use crate::engine::Budget;

/// For each unit of effort.
const MAX_BYTES: usize = 128 << 20;
const FRONTS_PER_WEIGHING: usize = 1 << 14;

const STEPS_PER_FRONT: usize = 128;

pub enum Failure {
    OutOfBudget,
    /// Its fronts are too wide, or too many for the memory.
    TooLarge,
}

/// The two halves of its cells, and its uses. A `u128` would pad it by a third.
type Front = [u64; 3];

#[derive(Clone, Copy)]
struct Move {
    option: usize,
    /// From its first one on.
    cells: u128,
    uses: u64,
    weight: u32,
}

pub struct Fronts {
    /// By cell: the moves that start there.
    starting: Vec<Vec<Move>>,
    /// By cell: the moves that cover it, those that start latest first.
    covering: Vec<Vec<(usize, u128)>>,
    /// Each counted item has a field, which one use too many carries into its guard.
    no_uses: u64,
    all_uses: u64,
    guards: u64,
}

/// What is kept of the ways to reach a front. The default is that there is none.
trait Ways: Default {
    const HEAP_BYTES: usize;
    fn of_start() -> Self;
    /// Adds the `earlier` ways, each followed by a move. `None` if that overflows.
    fn add(&mut self, earlier: &Self, last: &Move) -> Option<()>;
}

impl Ways for u64 {
    const HEAP_BYTES: usize = 0;

    fn of_start() -> Self {
        1
    }

    fn add(&mut self, earlier: &Self, last: &Move) -> Option<()> {
        *self = self.checked_add(earlier.checked_mul(last.weight.into())?)?;
        Some(())
    }
}

impl Ways for BigUint {
    const HEAP_BYTES: usize = 32;

    fn of_start() -> Self {
        1u8.into()
    }

    fn add(&mut self, earlier: &Self, last: &Move) -> Option<()> {
        (0..last.weight).for_each(|_| *self += earlier);
        Some(())
    }
}

/// The options of the least way, so that it does not depend on the order of a hash table.
impl Ways for Option<Vec<u16>> {
    const HEAP_BYTES: usize = 128;

    fn of_start() -> Self {
        Some(Vec::new())
    }

    fn add(&mut self, earlier: &Self, last: &Move) -> Option<()> {
        let way = [earlier.as_deref()?, &[last.option as u16]].concat();
        *self = self.take().into_iter().chain([way]).min();
        Some(())
    }
}

impl Fronts {
    /// `None` if a front does not fit its words.
    pub fn of(sweep: &Sweep) -> Option<Self> {
        let numbers = numbers_without_twins(sweep);
        let cells = numbers.iter().flatten().count();
        let mut fronts = Self {
            starting: vec![Vec::new(); cells],
            covering: vec![Vec::new(); cells],
            no_uses: 0,
            all_uses: 0,
            guards: 0,
        };
        let mut one_use = Vec::new();
        let mut shift = 0;
        for &need in &sweep.needs[sweep.cells..] {
            let width = u32::BITS - need.leading_zeros();
            let guard = 1u64.checked_shl(shift + width)?;
            let full = guard - (1 << shift);
            one_use.push(1 << shift);
            fronts.no_uses |= full - (u64::from(need) << shift);
            fronts.all_uses |= full;
            fronts.guards |= guard;
            shift += width + 1;
        }
        for (index, option) in sweep.options.iter().enumerate() {
            let own: Vec<_> = option.items.iter().filter_map(|item| *numbers.get(*item)?).collect();
            let first = *own.iter().min()?;
            let bits: Option<Vec<_>> =
                own.iter().map(|cell| 1u128.checked_shl((cell - first) as u32)).collect();
            let counted = option.items.iter().filter_map(|item| item.checked_sub(sweep.cells));
            let (cells, uses) = (bits?.iter().sum(), counted.map(|item| one_use[item]).sum());
            fronts.starting[first].push(Move { option: index, cells, uses, weight: option.weight });
            for cell in own {
                fronts.covering[cell].push((first, cells));
            }
        }
        for moves in &mut fronts.covering {
            moves.sort_by(|one, other| other.cmp(one));
            moves.dedup();
        }
        Some(fronts)
    }

    pub fn count(&self, steps: u64, effort: u64) -> Result<BigUint, Failure> {
        if let Some(short) = self.sweep::<u64>(steps, effort)? {
            return Ok(short.into());
        }
        self.sweep(steps, effort)?.ok_or(Failure::TooLarge)
    }

    /// The options of one solution, for a board that has been counted.
    pub fn one_solution(&self, steps: u64, effort: u64) -> Option<Vec<usize>> {
        let way = self.sweep::<Option<Vec<u16>>>(steps, effort).ok()???;
        Some(way.into_iter().map(usize::from).collect())
    }

    /// The ways to cover the board. `None` if an `N` overflows. `steps` are for each unit of effort.
    fn sweep<N: Ways>(&self, steps: u64, effort: u64) -> Result<Option<N>, Failure> {
        let max_bytes = MAX_BYTES.saturating_mul(effort as usize);
        let mut budget = Budget::new(steps * effort);
        let cells = self.starting.len();
        let mut layers: Vec<FxHashMap<Front, N>> =
            (0..=cells).map(|_| FxHashMap::default()).collect();
        layers[0].insert([0, 0, self.no_uses], N::of_start());
        for cell in 0..cells {
            let layer = mem::take(&mut layers[cell]);
            if !budget.spend(STEPS_PER_FRONT * layer.len()) {
                return Err(Failure::OutOfBudget);
            }
            let is_too_large =
                |later: &[_]| bytes(&layer) + later.iter().map(bytes).sum::<usize>() > max_bytes;
            for (index, (&[low, high, uses], ways)) in layer.iter().enumerate() {
                if index % FRONTS_PER_WEIGHING == 0 && is_too_large(&layers) {
                    return Err(Failure::TooLarge);
                }
                let covered = u128::from(high) << u64::BITS | u128::from(low);
                for next in self.starting[cell].iter().filter(|it| it.cells & covered == 0) {
                    let (covered, uses) = (covered | next.cells, uses + next.uses);
                    let passed = covered.trailing_ones();
                    let (at, rest) = (cell + passed as usize, covered.unbounded_shr(passed));
                    if uses & self.guards != 0 || self.has_dead_cell(at, rest) {
                        continue;
                    }
                    let sum = layers[at]
                        .entry([rest as u64, (rest >> u64::BITS) as u64, uses])
                        .or_default();
                    if sum.add(ways, next).is_none() {
                        return Ok(None);
                    }
                }
            }
            // Layers only grow, so with this the outcome is the same in whatever order they are filled.
            if is_too_large(&layers) {
                return Err(Failure::TooLarge);
            }
        }
        Ok(Some(layers[cells].remove(&[0, 0, self.all_uses]).unwrap_or_default()))
    }

    /// Whether nothing can cover some open cell that lies just before or after a covered one.
    #[inline]
    fn has_dead_cell(&self, at: usize, covered: u128) -> bool {
        let mut hemmed = !covered & (covered >> 1) & (covered << 1 | 1);
        while hemmed != 0 {
            let cell = at + hemmed.trailing_zeros() as usize;
            hemmed &= hemmed - 1;
            let mut moves = self.covering[cell].iter().take_while(|(first, _)| *first >= at);
            if !moves.any(|(first, cells)| cells & covered >> (first - at) == 0) {
                return true;
            }
        }
        false
    }
}

fn bytes<N: Ways>(layer: &FxHashMap<Front, N>) -> usize {
    layer.capacity() * (size_of::<(Front, N)>() + 1) * 8 / 7 + layer.len() * N::HEAP_BYTES
}

/// Each cell's new number. A cell that is always covered along with an earlier one gets none. In the
/// solutions that a symmetry fixes, that folds the board.
fn numbers_without_twins(sweep: &Sweep) -> Vec<Option<usize>> {
    let mut options_of = vec![Vec::new(); sweep.cells];
    for (index, option) in sweep.options.iter().enumerate() {
        for &cell in option.items.iter().filter(|item| **item < sweep.cells) {
            options_of[cell].push(index);
        }
    }
    let mut seen = BTreeSet::new();
    options_of.into_iter().map(|options| seen.insert(options).then(|| seen.len() - 1)).collect()
}
