//! Counts a board's solutions, and how many of them differ by more than a symmetry.
//!
//! 1. A short walk settles most boards.
//! 2. Otherwise a sweep counts them, trying one piece in only one place of each orbit.
//! 3. The solutions that were found are listed together with their images.
//! 4. By Burnside's lemma, the number of distinct solutions is the mean, over the symmetries, of
//!    the solutions that each leaves as they are. Dividing the count by the number of symmetries
//!    would be wrong once a solution is symmetric itself.

use std::collections::BTreeSet;

use super::DEFAULT_STEPS;
use super::count::Tally;
use super::sweep::{Sweep, WeightedOption};
use crate::engine::build::Count;
use crate::engine::cover::Cover;

/// The steps for counting the solutions that one symmetry fixes, for each unit of effort.
const STEPS_PER_SYMMETRY: u64 = DEFAULT_STEPS / 4;

/// Where a symmetry takes each option.
pub type Symmetry = Vec<usize>;

/// What is known of a board's solutions.
pub struct Orbits {
    pub count: Count,
    /// How many differ by more than a symmetry.
    pub distinct: Count,
    /// The first few, each with its options in rising order.
    pub listed: Vec<Vec<usize>>,
}

/// A cover with no optional items, whose first `cells` items are cells in the order to sweep them.
pub struct Symmetric<'a> {
    pub cover: &'a Cover,
    pub cells: usize,
    /// The whole group, the identity first. Each leaves the items after the cells as they are.
    pub symmetries: &'a [Symmetry],
}

impl Symmetric<'_> {
    /// The counts and the first `max_listed` solutions, in `effort` times the default budget.
    pub fn count_and_list(&self, max_listed: usize, effort: u64) -> Orbits {
        let tally = self.tally(max_listed, effort);
        let listed = self.with_images(&tally.listed, max_listed);
        let count = match tally.count {
            Count::Exactly(count) => Count::Exactly(count),
            Count::AtLeast(known) => Count::AtLeast(known.max(listed.len() as u128)),
        };
        let distinct = self.count_distinct(count, &listed, effort);
        Orbits { count, distinct, listed }
    }

    /// Tries each way of counting in turn, until one is exact. A solution may be listed twice.
    fn tally(&self, max_listed: usize, effort: u64) -> Tally {
        let glance = self.cover.glance(max_listed);
        if glance.count.is_exact() {
            return glance;
        }
        let mut tally = self.sweep(max_listed, DEFAULT_STEPS * effort);
        if !tally.count.is_exact() {
            let walked = self.cover.last_try(tally.count, max_listed, effort);
            tally.count = walked.count;
            tally.listed.extend(walked.listed);
        }
        tally
    }

    /// The first `max_listed` different images of `solutions`, among which they are themselves.
    fn with_images(&self, solutions: &[Vec<usize>], max_listed: usize) -> Vec<Vec<usize>> {
        let mut seen = BTreeSet::new();
        let images = solutions.iter().flat_map(|solution| self.images(solution));
        images.filter(|image| seen.insert(image.clone())).take(max_listed).collect()
    }

    /// What each symmetry makes of a solution, with its options in rising order.
    fn images(&self, solution: &[usize]) -> impl Iterator<Item = Vec<usize>> {
        self.symmetries.iter().map(|symmetry| {
            let mut image: Vec<_> = solution.iter().map(|&option| symmetry[option]).collect();
            image.sort_unstable();
            image
        })
    }

    /// Sweeps the board with the pivot in one place of each orbit, which stands for the rest.
    fn sweep(&self, max_listed: usize, steps: u64) -> Tally {
        let pivot = self.pivot();
        let mut options = Vec::new();
        // For each of `options`, its number in the cover.
        let mut originals = Vec::new();
        for (option, items) in self.cover.items_of.iter().enumerate() {
            let covers_pivot = pivot.is_some_and(|pivot| items.contains(&pivot));
            let weight = if covers_pivot { self.weight_in_orbit(option) } else { 1 };
            if weight > 0 {
                options.push(WeightedOption { items: items.clone(), weight });
                originals.push(option);
            }
        }
        let mut tally = self.sweep_over(options).run(max_listed, steps);
        for option in tally.listed.iter_mut().flatten() {
            *option = originals[*option];
        }
        tally
    }

    /// Of the items after the cells that are needed once, the one with the fewest choices.
    fn pivot(&self) -> Option<usize> {
        let cover = self.cover;
        let start = cover.start();
        (self.cells..cover.needs.len())
            .filter(|&item| cover.needs[item] == 1)
            .min_by_key(|&item| cover.choices(&start, item).len())
    }

    /// The size of an option's orbit if the sweep meets it before the rest of them, and else 0.
    fn weight_in_orbit(&self, option: usize) -> u32 {
        let orbit: BTreeSet<_> = self.symmetries.iter().map(|symmetry| symmetry[option]).collect();
        let earliest = orbit.iter().min_by_key(|&&image| self.cover.items_of[image].iter().min());
        if earliest == Some(&option) { orbit.len() as u32 } else { 0 }
    }

    /// A sweep of this board, with `options` in place of its own.
    fn sweep_over(&self, options: Vec<WeightedOption>) -> Sweep<'_> {
        Sweep { cells: self.cells, needs: &self.cover.needs, options }
    }

    /// How many of the `count` solutions differ by more than a symmetry.
    fn count_distinct(&self, count: Count, listed: &[Vec<usize>], effort: u64) -> Count {
        let are_all_listed = count == Count::Exactly(listed.len() as u128);
        if are_all_listed {
            let least_images: BTreeSet<_> =
                listed.iter().map(|solution| self.images(solution).min()).collect();
            return Count::Exactly(least_images.len() as u128);
        }
        // The identity fixes every solution. Without that count, the others cannot make it exact.
        let mut fixed = count;
        if count.is_exact() {
            for symmetry in &self.symmetries[1..] {
                fixed = fixed.plus(self.count_fixed_by(symmetry, STEPS_PER_SYMMETRY * effort));
            }
        }
        let mean = fixed.known().div_ceil(self.symmetries.len() as u128);
        Count::new(mean, fixed.is_exact())
    }

    /// Counts the solutions that a symmetry leaves as they are. Those are made of whole cycles of
    /// options, so each cycle that does not clash with itself becomes one option.
    fn count_fixed_by(&self, symmetry: &Symmetry, steps: u64) -> Count {
        let mut options = Vec::new();
        for first in 0..symmetry.len() {
            let cycle = cycle_from(first, symmetry);
            let is_new = cycle.iter().all(|&option| option >= first);
            if is_new && let Some(items) = self.items_together(&cycle) {
                options.push(WeightedOption { items, weight: 1 });
            }
        }
        self.sweep_over(options).run(0, steps).count
    }

    /// The items of all of `options`, unless one is covered more often than it is needed.
    fn items_together(&self, options: &[usize]) -> Option<Vec<usize>> {
        let mut items = Vec::new();
        for &option in options {
            items.extend_from_slice(&self.cover.items_of[option]);
        }
        items.sort_unstable();
        for repeats in items.chunk_by(usize::eq) {
            if repeats.len() > self.cover.needs[repeats[0]] as usize {
                return None;
            }
        }
        Some(items)
    }
}

/// The options that applying a symmetry again and again takes `first` through.
fn cycle_from(first: usize, symmetry: &Symmetry) -> Vec<usize> {
    let mut cycle = vec![first];
    let mut option = symmetry[first];
    while option != first {
        cycle.push(option);
        option = symmetry[option];
    }
    cycle
}
