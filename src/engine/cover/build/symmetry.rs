//! Counts a board's solutions, and how many of them differ by more than a symmetry.
//!
//! By Burnside's lemma, that is the mean over the symmetries of the solutions that each leaves as
//! they are. Dividing the count by their number would be wrong once a solution is symmetric itself.

use std::collections::BTreeSet;

use super::count::{DEFAULT_STEPS, GLANCE_STEPS};
use super::sweep::{Problem, Weighted};
use crate::engine::Budget;
use crate::engine::build::Count;
use crate::engine::cover::Cover;
use crate::engine::cover::Ending;

/// Where a symmetry takes each option.
pub type Symmetry = Vec<usize>;

pub struct Orbits {
    pub count: Count,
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
    pub fn count_and_list(&self, most: usize, effort: u64) -> Orbits {
        let (cover, steps) = (self.cover, DEFAULT_STEPS * effort);
        let (few, ending) = cover.solutions(&cover.start(), most, &mut Budget::new(GLANCE_STEPS));
        let (mut count, mut found) = match ending {
            Ending::Finished => (Count::Exactly(few.len() as u128), few),
            _ => self.sweep(most, steps),
        };
        if !count.is_exact() {
            // A narrow place may be far from where the sweep starts, and the walk goes to it first.
            let (other, listed) = cover.enumerate(most, &mut Budget::new(steps / 4));
            let is_better = other.is_exact() || other.known() > count.known();
            count = if is_better { other } else { count };
            found.extend(listed);
        }
        let mut seen = BTreeSet::new();
        let all = found.iter().flat_map(|solution| self.images(solution));
        let listed: Vec<_> = all.filter(|image| seen.insert(image.clone())).take(most).collect();
        if !count.is_exact() {
            count = Count::AtLeast(count.known().max(listed.len() as u128));
        }
        Orbits { distinct: self.distinct(count, &listed, steps), count, listed }
    }

    fn images(&self, solution: &[usize]) -> impl Iterator<Item = Vec<usize>> {
        self.symmetries.iter().map(|symmetry| {
            let mut image: Vec<_> = solution.iter().map(|option| symmetry[*option]).collect();
            image.sort_unstable();
            image
        })
    }

    /// An item that is needed once is tried in one place of each orbit, which stands for the rest.
    fn sweep(&self, most: usize, steps: u64) -> (Count, Vec<Vec<usize>>) {
        let (cover, start) = (self.cover, self.cover.start());
        let singles = (self.cells..cover.needs.len()).filter(|item| cover.needs[*item] == 1);
        let pivot = singles.min_by_key(|item| cover.choices(&start, *item).len());
        let first_cell = |option: &usize| (cover.items_of[*option].iter().min(), *option);
        let weigh = |(option, items): (usize, &Vec<usize>)| {
            let is_pivot = pivot.is_some_and(|pivot| items.contains(&pivot));
            let symmetries = &self.symmetries[..if is_pivot { self.symmetries.len() } else { 1 }];
            let orbit: BTreeSet<_> = symmetries.iter().map(|symmetry| symmetry[option]).collect();
            let weight = orbit.len() as u32;
            (orbit.into_iter().min_by_key(first_cell) == Some(option))
                .then(|| (option, Weighted { items: items.clone(), weight }))
        };
        let (kept, options): (Vec<_>, _) =
            cover.items_of.iter().enumerate().filter_map(weigh).unzip();
        let (count, mut found) = self.problem(options).sweep(most, steps);
        found.iter_mut().flatten().for_each(|option| *option = kept[*option]);
        (count, found)
    }

    fn problem(&self, options: Vec<Weighted>) -> Problem<'_> {
        Problem { cells: self.cells, needs: &self.cover.needs, options }
    }

    fn distinct(&self, count: Count, listed: &[Vec<usize>], steps: u64) -> Count {
        if count == Count::Exactly(listed.len() as u128) {
            let orbits: BTreeSet<_> = listed.iter().map(|each| self.images(each).min()).collect();
            return Count::Exactly(orbits.len() as u128);
        }
        let others = self.symmetries[1..].iter().filter(|_| count.is_exact());
        let sum = others.fold(count, |sum, symmetry| sum.plus(self.fixed_by(symmetry, steps / 4)));
        Count::new(sum.known().div_ceil(self.symmetries.len() as u128), sum.is_exact())
    }

    /// A solution that a symmetry leaves as it is, is made of whole orbits of options.
    fn fixed_by(&self, symmetry: &Symmetry, steps: u64) -> Count {
        let orbit = |first: usize| {
            let next = |option: &usize| Some(symmetry[*option]).filter(|next| *next != first);
            let options: Vec<_> = std::iter::successors(Some(first), next).collect();
            let mut items: Vec<_> =
                options.iter().flat_map(|option| &self.cover.items_of[*option]).copied().collect();
            items.sort_unstable();
            let fits = |run: &[usize]| run.len() <= self.cover.needs[run[0]] as usize;
            let is_sound = items.chunk_by(usize::eq).all(fits);
            (is_sound && options.iter().all(|option| *option >= first))
                .then_some(Weighted { items, weight: 1 })
        };
        self.problem((0..symmetry.len()).filter_map(orbit).collect()).sweep(0, steps).0
    }
}
