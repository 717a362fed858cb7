//! Grades a problem that has one solution, by solving it as a person would.
//!
//! It is easy if forced choices are enough, medium if it also takes one step of look-ahead, and
//! hard otherwise.

use super::DEFAULT_STEPS;
use crate::engine::Budget;
use crate::engine::build::{Count, Grade};
use crate::engine::cover::{Cover, Ending};

impl Cover {
    /// The grade of a problem with `count` solutions, if that is one.
    pub fn grade_if_unique(&self, count: Count, effort: u64) -> Option<Grade> {
        if count != Count::Exactly(1) {
            return None;
        }
        self.grade(&mut Budget::new(DEFAULT_STEPS * effort))
    }

    /// The grade, if the budget is enough to find it and to prove that there is just one solution.
    pub fn grade_if_sole(&self, budget: &mut Budget) -> Option<Grade> {
        let (first_two, ending) = self.solutions(&self.start(), 2, budget);
        if first_two.len() != 1 || ending != Ending::Finished {
            return None;
        }
        self.grade(budget)
    }

    /// `None` if the budget runs out.
    fn grade(&self, budget: &mut Budget) -> Option<Grade> {
        let mut position = self.start();
        let mut grade = Grade::Easy;
        while let Some((item, ways)) = self.tightest(&position) {
            if ways == 1 {
                let forced = self.choices(&position, item)[0];
                self.take(&mut position, forced);
            } else if let Some(step) = self.look_ahead(&position, budget) {
                grade = Grade::Medium;
                self.take(&mut position, step.option);
            } else if budget.is_spent() {
                return None;
            } else {
                return Some(Grade::Hard);
            }
        }
        Some(grade)
    }
}
