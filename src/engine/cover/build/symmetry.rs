//! Counts a board's solutions, and how many of them differ by more than a symmetry.
//!
//! 1. A short walk settles most boards.
//! 2. Otherwise a shortcut, a sweep or the fronts count them, trying one piece in only one place of
//!    each orbit.
//! 3. The solutions that were found are listed together with their images.
//! 4. By Burnside's lemma, the number of distinct solutions is the mean, over the symmetries, of
//!    the solutions that each leaves as they are. Dividing the count by the number of symmetries
//!    would be wrong once a solution is symmetric itself.

use std::collections::BTreeSet;

use num_bigint::BigUint;
use rayon::prelude::*;

use super::DEFAULT_STEPS;
use super::count::Tally;
use super::fronts::{Failure, Fronts};
use super::sweep::{Sweep, Wanted, WeightedOption};
use crate::engine::build::{Count, Total};
use crate::engine::cover::Cover;

/// A sweep this short settles most boards that a glance does not.
const SHORT_SWEEP_STEPS: u64 = DEFAULT_STEPS / 30;
/// The steps for counting the solutions that one symmetry fixes, for each unit of effort.
const STEPS_PER_SYMMETRY: u64 = DEFAULT_STEPS / 4;

/// Where a symmetry takes each option.
pub type Symmetry = Vec<usize>;

/// What is known of a board's solutions.
pub struct Orbits {
    pub count: Total,
    /// How many differ by more than a symmetry.
    pub distinct: Total,
    /// The first few, each with its options in rising order.
    pub listed: Vec<Vec<usize>>,
}

/// What a kind knows of its boards that the engine does not. Each is asked only if it is needed.
pub trait Shortcuts {
    fn count(&self) -> Option<BigUint>;
    fn is_ruled_out(&self) -> bool;
    /// The options of any one solution.
    fn find_one(&self) -> Option<Vec<usize>>;
}

/// A sweep, and the number that each of its options has in the cover.
struct Reduced<'a> {
    sweep: Sweep<'a>,
    originals: Vec<usize>,
}

impl Reduced<'_> {
    fn run(&self, wanted: Wanted, steps: u64) -> Tally {
        let mut tally = self.sweep.run(wanted, steps);
        tally.listed.iter_mut().flatten().for_each(|option| *option = self.originals[*option]);
        tally
    }

    fn one_by_fronts(&self, effort: u64) -> Option<Vec<usize>> {
        let options = Fronts::of(&self.sweep)?.one_solution(DEFAULT_STEPS, effort)?;
        Some(options.into_iter().map(|option| self.originals[option]).collect())
    }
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
    pub fn count_and_list(
        &self,
        shortcuts: &dyn Shortcuts,
        max_listed: usize,
        effort: u64,
    ) -> Orbits {
        let (mut count, mut found) = self.tally(shortcuts, max_listed, effort);
        if found.is_empty() && count != Count::Exactly(0).into() {
            let by_fronts = || count.is_exact.then(|| self.reduced().one_by_fronts(effort))?;
            found.extend(shortcuts.find_one().or_else(by_fronts));
        }
        let listed = self.with_images(&found, max_listed);
        count.number = count.number.max(listed.len().into());
        let distinct = self.count_distinct(&count, &listed, effort);
        Orbits { count, distinct, listed }
    }

    /// Tries each way of counting in turn, until one is exact. A solution may be listed twice.
    fn tally(
        &self,
        shortcuts: &dyn Shortcuts,
        max_listed: usize,
        effort: u64,
    ) -> (Total, Vec<Vec<usize>>) {
        let glance = self.cover.glance(max_listed);
        if glance.count.is_exact() {
            return (glance.count.into(), glance.listed);
        }
        let reduced = self.reduced();
        let all = Wanted { max_listed, needs_count: true };
        // Where there are few solutions, a sweep that only lists still has to see them all.
        let with_list = |count: BigUint, steps: u64| {
            let steps = if count == BigUint::ZERO { 0 } else { steps };
            let listed = reduced.run(Wanted { needs_count: false, ..all }, steps).listed;
            (Total::exactly(count), [listed, glance.listed.clone()].concat())
        };
        if let Some(count) = shortcuts.count() {
            return with_list(count, SHORT_SWEEP_STEPS);
        }
        let short = if reduced.sweep.splits_well() {
            None
        } else {
            Some(reduced.run(all, SHORT_SWEEP_STEPS))
        };
        if let Some(Tally { count, listed }) = short {
            if count.is_exact() {
                return (count.into(), listed);
            }
            if listed.is_empty() && glance.listed.is_empty() && shortcuts.is_ruled_out() {
                return (Count::Exactly(0).into(), listed);
            }
            if let Some(Ok(count)) =
                Fronts::of(&reduced.sweep).map(|it| it.count(DEFAULT_STEPS, effort))
            {
                return with_list(count, DEFAULT_STEPS * effort);
            }
        }
        let Tally { count, mut listed } = reduced.run(all, DEFAULT_STEPS * effort);
        if count.is_exact() {
            return (count.into(), listed);
        }
        if listed.is_empty() && glance.listed.is_empty() && shortcuts.is_ruled_out() {
            return (Count::Exactly(0).into(), listed);
        }
        let walked = self.cover.last_try(count, max_listed, effort);
        listed.extend(walked.listed);
        (walked.count.into(), listed)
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

    /// The board with the pivot in one place of each orbit, which stands for the rest.
    fn reduced(&self) -> Reduced<'_> {
        let pivot = self.pivot();
        let mut options = Vec::new();
        let mut originals = Vec::new();
        for (option, items) in self.cover.items_of.iter().enumerate() {
            let covers_pivot = pivot.is_some_and(|pivot| items.contains(&pivot));
            let weight = if covers_pivot { self.weight_in_orbit(option) } else { 1 };
            if weight > 0 {
                options.push(WeightedOption { items: items.clone(), weight });
                originals.push(option);
            }
        }
        Reduced { sweep: self.sweep_over(options), originals }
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
    fn count_distinct(&self, count: &Total, listed: &[Vec<usize>], effort: u64) -> Total {
        if *count == Total::exactly(listed.len().into()) {
            let least_images: BTreeSet<_> =
                listed.iter().map(|solution| self.images(solution).min()).collect();
            return Total::exactly(least_images.len().into());
        }
        // The identity fixes every solution. Without that count, the others cannot make it exact.
        let mut fixed = count.clone();
        let others = if count.is_exact { &self.symmetries[1..] } else { &[] };
        let parts: Vec<_> = others.par_iter().map(|it| self.count_fixed_by(it, effort)).collect();
        for part in parts {
            fixed.number += part.number;
            fixed.is_exact &= part.is_exact;
        }
        let order = self.symmetries.len();
        Total { number: (fixed.number + (order - 1)) / order, ..fixed }
    }

    /// Counts the solutions that a symmetry leaves as they are. Those are made of whole cycles of
    /// options, so each cycle that does not clash with itself becomes one option.
    fn count_fixed_by(&self, symmetry: &Symmetry, effort: u64) -> Total {
        let mut options = Vec::new();
        for first in 0..symmetry.len() {
            let cycle = cycle_from(first, symmetry);
            let is_new = cycle.iter().all(|&option| option >= first);
            if is_new && let Some(items) = self.items_together(&cycle) {
                options.push(WeightedOption { items, weight: 1 });
            }
        }
        let sweep = self.sweep_over(options);
        let fronts = if sweep.splits_well() { None } else { Fronts::of(&sweep) };
        match fronts.map(|it| it.count(STEPS_PER_SYMMETRY, effort)) {
            Some(Ok(count)) => Total::exactly(count),
            // A sweep would meet all of those fronts, and more.
            Some(Err(Failure::OutOfBudget)) => Count::AtLeast(0).into(),
            Some(Err(Failure::TooLarge)) | None => {
                let wanted = Wanted { max_listed: 0, needs_count: true };
                sweep.run(wanted, STEPS_PER_SYMMETRY * effort).count.into()
            }
        }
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
