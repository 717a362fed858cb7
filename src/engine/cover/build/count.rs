//! Counts a problem's solutions, and lists the first few.
//!
//! 1. A short walk settles most puzzles.
//! 2. Otherwise the layers count them, and a longer walk lists as many as are still wanted.
//! 3. If the layers give no exact count, a walk that visits every solution has a last try.
//! 4. If no walk has met a solution, repair looks for some. Failing that, the layers give one that they counted.

use super::DEFAULT_STEPS;
use super::layers::Layers;
use crate::engine::Budget;
use crate::engine::build::Count;
use crate::engine::cover::{Cover, Ending, Position, Step};

/// Most puzzles have few solutions, and a walk this short settles them.
const GLANCE_STEPS: u64 = DEFAULT_STEPS / 1000;
/// The steps for listing solutions that have been counted, for each unit of effort.
const LISTING_STEPS: u64 = DEFAULT_STEPS / 2;
/// The steps for visiting every solution after counting has failed, for each unit of effort.
const LAST_TRY_STEPS: u64 = DEFAULT_STEPS / 4;

const REPAIR_STEPS: u64 = DEFAULT_STEPS / 3;

/// How many solutions a search counted, and the first few of them.
pub struct Tally {
    pub count: Count,
    pub listed: Vec<Vec<usize>>,
}

impl Cover {
    /// The number of solutions and the first `max_listed`, in `effort` times the default budget.
    pub fn count_and_list(&self, max_listed: usize, effort: u64) -> (Count, Vec<Vec<usize>>) {
        let glance = self.glance(max_listed);
        if glance.count.is_exact() {
            return (glance.count, glance.listed);
        }

        let Some(layers) = Layers::of(self) else {
            let tally = self.last_try(Count::AtLeast(0), max_listed, effort);
            return (tally.count, tally.listed);
        };
        let (mut count, opening) = layers.count(&mut Budget::new(DEFAULT_STEPS * effort));
        let wanted = count.known().min(max_listed as u128) as usize;
        let mut listed = glance.listed;
        if !count.is_exact() {
            Tally { count, listed } = self.last_try(count, max_listed, effort);
        } else if listed.len() < wanted {
            let mut budget = Budget::new(LISTING_STEPS * effort);
            (listed, _) = self.solutions(&self.start(), wanted, &mut budget);
        }
        if listed.is_empty() && count != Count::Exactly(0) {
            listed = self.find_by_repair(max_listed, &mut Budget::new(REPAIR_STEPS * effort));
            if listed.is_empty() {
                listed.extend(opening.and_then(|opening| self.completed(opening)));
            }
            count = Count::new(count.known().max(listed.len() as u128), count.is_exact());
        }
        (count, listed)
    }

    /// `opening` lacks only its last few options.
    fn completed(&self, opening: Vec<usize>) -> Option<Vec<usize>> {
        let (mut endings, _) =
            self.solutions(&self.after(&opening)?, 1, &mut Budget::new(u64::MAX));
        Some([opening, endings.pop()?].concat())
    }

    /// The first `max_listed` ways to complete `from`.
    pub fn solutions(
        &self,
        from: &Position,
        max_listed: usize,
        budget: &mut Budget,
    ) -> (Vec<Vec<usize>>, Ending) {
        let mut listed = Vec::new();
        let ending = self.walk(from, budget, &mut |step, taken| {
            if step == Step::Solution {
                listed.push(taken.to_vec());
            }
            listed.len() < max_listed
        });
        (listed, ending)
    }

    /// The first `max_listed` solutions, or those that the default budget reaches.
    pub fn list(&self, max_listed: usize) -> Vec<Vec<usize>> {
        self.solutions(&self.start(), max_listed, &mut Budget::new(LISTING_STEPS)).0
    }

    /// What a short walk finds, up to `max_listed` solutions.
    pub(super) fn glance(&self, max_listed: usize) -> Tally {
        let mut budget = Budget::new(GLANCE_STEPS);
        let (listed, ending) = self.solutions(&self.start(), max_listed, &mut budget);
        Tally { count: Count::new(listed.len() as u128, ending == Ending::Finished), listed }
    }

    /// Tries to better the lower bound `so_far`, by visiting every solution.
    ///
    /// The counters go in a fixed order, which may reach a narrow place late. The walk goes to it
    /// first, so on a tight board it can succeed where they did not.
    pub(super) fn last_try(&self, so_far: Count, max_listed: usize, effort: u64) -> Tally {
        let mut budget = Budget::new(LAST_TRY_STEPS * effort);
        let mut seen = 0;
        let mut listed = Vec::new();
        let ending = self.walk(&self.start(), &mut budget, &mut |step, taken| {
            if step == Step::Solution {
                seen += 1;
                if listed.len() < max_listed {
                    listed.push(taken.to_vec());
                }
            }
            true
        });
        let count = match ending {
            Ending::Finished => Count::Exactly(seen),
            Ending::Stopped | Ending::OutOfBudget => Count::AtLeast(seen.max(so_far.known())),
        };
        Tally { count, listed }
    }
}
