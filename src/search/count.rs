//! What a build wants to know of a problem: how many solutions, the first few, and its grade.

use super::layers::Layers;
use super::{Budget, Count, Cover, Ending, Grade, Step};

/// About two seconds.
pub(super) const DEFAULT_STEPS: u64 = 3_000_000_000;
/// Most puzzles have few solutions, and a walk this short settles them.
pub(super) const GLANCE_STEPS: u64 = DEFAULT_STEPS / 1000;

impl Cover {
    /// The number of solutions and the first `most` of them, in `effort` times the default budget.
    pub fn census(&self, most: usize, effort: u64) -> (Count, Vec<Vec<usize>>) {
        let (start, steps) = (self.start(), DEFAULT_STEPS * effort);
        let (few, ending) = self.solutions(&start, most, &mut Budget::new(GLANCE_STEPS));
        let counted = match ending {
            Ending::Finished => Count::Exactly(few.len() as u128),
            _ => Layers::of(self)
                .map_or(Count::AtLeast(0), |layers| layers.count(&mut Budget::new(steps))),
        };
        let wanted = counted.known().min(most as u128) as usize;
        match counted {
            Count::Exactly(_) if few.len() >= wanted => (counted, few),
            Count::Exactly(_) => {
                (counted, self.solutions(&start, wanted, &mut Budget::new(steps / 2)).0)
            }
            // On a tight board, going to the tightest item can succeed where counting did not.
            Count::AtLeast(known) => match self.enumerate(most, &mut Budget::new(steps / 4)) {
                (Count::AtLeast(seen), found) => (Count::AtLeast(known.max(seen)), found),
                exact => exact,
            },
        }
    }

    /// Counts by visiting every solution, and keeps the first `most`.
    pub(super) fn enumerate(&self, most: usize, budget: &mut Budget) -> (Count, Vec<Vec<usize>>) {
        let (mut count, mut found) = (0, Vec::new());
        let ending = self.walk(&self.start(), budget, &mut |step, taken| {
            if step == Step::Solution {
                count += 1;
                found.extend((found.len() < most).then(|| taken.to_vec()));
            }
            true
        });
        (Count::new(count, ending == Ending::Finished), found)
    }

    /// The grade of a problem with `count` solutions, if that is one.
    pub fn grade_if_unique(&self, count: Count, effort: u64) -> Option<Grade> {
        count.is_one().filter(|is_one| *is_one)?;
        self.grade(&mut Budget::new(DEFAULT_STEPS * effort))
    }

    /// The grade, if the budget is enough to find it and to prove that there is just one solution.
    pub fn grade_if_sole(&self, budget: &mut Budget) -> Option<Grade> {
        let (found, ending) = self.solutions(&self.start(), 2, budget);
        (found.len() == 1 && ending == Ending::Finished).then(|| self.grade(budget))?
    }
}
