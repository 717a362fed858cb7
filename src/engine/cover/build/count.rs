//! What a build wants to know of a problem: how many solutions, the first few, and its grade.

use super::layers::Layers;
use crate::engine::Budget;
use crate::engine::build::Count;
use crate::engine::build::Grade;
use crate::engine::cover::Cover;
use crate::engine::cover::Ending;
use crate::engine::cover::Step;

/// About two seconds.
pub(in crate::engine) const DEFAULT_STEPS: u64 = 3_000_000_000;
/// Most puzzles have few solutions, and a walk this short settles them.
pub(in crate::engine) const GLANCE_STEPS: u64 = DEFAULT_STEPS / 1000;

impl Cover {
    /// The number of solutions and the first `most` of them, in `effort` times the default budget.
    pub fn count_and_list(&self, most: usize, effort: u64) -> (Count, Vec<Vec<usize>>) {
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
    pub(in crate::engine) fn enumerate(
        &self,
        most: usize,
        budget: &mut Budget,
    ) -> (Count, Vec<Vec<usize>>) {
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

    /// Easy with forced choices alone, medium with one step of look-ahead too, and else hard.
    /// It is meant for a problem with exactly one solution. `None` if the budget runs out.
    pub(in crate::engine) fn grade(&self, budget: &mut Budget) -> Option<Grade> {
        let (mut position, mut grade) = (self.start(), Grade::Easy);
        while let Some((item, ways)) = self.tightest(&position) {
            let option = if ways == 1 {
                self.choices(&position, item)[0]
            } else if let Some(step) = self.look_ahead(&position, budget) {
                grade = Grade::Medium;
                step.option
            } else {
                return budget.spend(0).then_some(Grade::Hard);
            };
            self.take(&mut position, option);
        }
        Some(grade)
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
