//! Counts the solutions of a problem whose first items are cells in a good order, as on a board.
//!
//! It always covers the first open cell. The covered ones then form a narrow front, so a position
//! fits in a few words, and many ways of starting lead to the same one.
//!
//! 1. `field` gives each item its bits in a position.
//! 2. `tables` files each option under its first cell, as a number to add to a position.
//! 3. `counter` goes through the positions, and remembers their counts. Where it pays, each option
//!    at the first cell is counted as a task of its own.

mod counter;
mod field;
mod tables;

use super::count::Tally;
use crate::engine::Budget;
use crate::engine::build::{Count, run_in_order};
use counter::Counter;
use field::Field;
use tables::Tables;

/// An item that is needed more often than this is used again and again.
const MAX_SCARCE_NEED: u32 = 2;

/// A problem to sweep.
pub struct Sweep<'a> {
    /// The first `cells` items are needed once, and each option covers at least one of them.
    pub cells: usize,
    pub needs: &'a [u32],
    pub options: Vec<WeightedOption>,
}

#[derive(Clone, Copy)]
pub struct Wanted {
    pub max_listed: usize,
    /// If not, it stops once its list is full.
    pub needs_count: bool,
}

pub struct WeightedOption {
    /// An item that is needed several times may be here up to [`field::MAX_USES_PER_OPTION`] times.
    pub items: Vec<usize>,
    /// How many solutions each one that uses this option stands for.
    pub weight: u32,
}

impl Sweep<'_> {
    /// The weighted count, and the first few solutions.
    pub fn run(&self, wanted: Wanted, steps: u64) -> Tally {
        let fields = Field::lay_out(self.needs);
        // The counter is compiled for a few lengths of position, and the shortest that fits runs.
        match Field::words_taken(&fields) {
            0..=1 => self.run_in_words::<1>(&fields, wanted, steps),
            2 => self.run_in_words::<2>(&fields, wanted, steps),
            3..=4 => self.run_in_words::<4>(&fields, wanted, steps),
            5..=8 => self.run_in_words::<8>(&fields, wanted, steps),
            9..=20 => self.run_in_words::<20>(&fields, wanted, steps),
            _ => Tally { count: Count::AtLeast(0), listed: Vec::new() },
        }
    }

    /// Runs with positions of `W` words.
    fn run_in_words<const W: usize>(&self, fields: &[Field], wanted: Wanted, steps: u64) -> Tally {
        let tables = Tables::<W>::new(self, fields);
        if self.cells > 0 && self.splits_well() {
            count_in_tasks(&tables, wanted, steps)
        } else {
            count_at_once(&tables, wanted, steps)
        }
    }

    /// Whether tasks lose little by having a memo each. If every option uses up a scarce item, few
    /// positions recur from one task to another.
    pub fn splits_well(&self) -> bool {
        self.options.iter().all(|option| option.items.iter().any(|&item| self.is_scarce(item)))
    }

    /// Whether an item comes after the cells, and is not used again and again.
    fn is_scarce(&self, item: usize) -> bool {
        item >= self.cells && self.needs[item] <= MAX_SCARCE_NEED
    }
}

/// Counts on one thread, with one memo.
fn count_at_once<const W: usize>(tables: &Tables<W>, wanted: Wanted, steps: u64) -> Tally {
    let mut budget = Budget::new(steps);
    let mut counter = Counter::new(tables, wanted, |steps| budget.spend(steps));
    let total = counter.count(tables.start);
    counter.finish(total)
}

/// Counts on all threads, with one task for each way to cover the first cell.
fn count_in_tasks<const W: usize>(tables: &Tables<W>, wanted: Wanted, steps: u64) -> Tally {
    let openings: Vec<_> = tables.groups[0].iter().flat_map(|group| &group.moves).collect();
    let completed = run_in_order(
        openings.len(),
        steps,
        &|_| {},
        |_| false,
        |task, meter| {
            let mut counter = Counter::new(tables, wanted, |steps| meter.spend(steps));
            let total = counter.count_after(tables.start, openings[task]);
            counter.finish(total)
        },
    );

    let is_whole = completed.results.len() == openings.len();
    let mut sum = Tally { count: Count::new(0, is_whole), listed: Vec::new() };
    for part in completed.results {
        sum.count = sum.count.plus(part.count);
        sum.listed.extend(part.listed);
    }
    sum.listed.truncate(wanted.max_listed);
    sum
}
