//! How near a draft is to a puzzle of the grade that is wanted, and where it falls short.

use std::cmp::Reverse;

use super::grade::Using;
use crate::engine::Budget;
use crate::engine::build::Grade;
use crate::engine::logic::build::Search;
use crate::engine::logic::build::prove::Prover;
use crate::engine::logic::reason::{Reasoner, Strength};
use crate::engine::logic::{Filling, Model};

const DEAD_ENDS: usize = 60;
pub(super) const PROVER_STEPS: u64 = 1_000_000;

pub struct Standing {
    /// If it has one solution, and is no harder than is wanted.
    pub grade: Option<Grade>,
    /// If not, how many values the reasoning could not rule out.
    pub doubt: usize,
    /// Within one grade, it grows as a puzzle needs more reasoning.
    resistance: usize,
    /// Where two solutions differ, or else the places that the reasoning left open.
    pub doubtful: Vec<usize>,
    pub solution: Filling,
}

impl Standing {
    /// The less, the better.
    pub fn shortfall(&self) -> (usize, Reverse<(Option<Grade>, usize)>) {
        (self.doubt, Reverse((self.grade, self.resistance)))
    }

    fn solved(grade: Grade, resistance: usize, solution: Filling) -> Self {
        Self { grade: Some(grade), doubt: 0, resistance, doubtful: Vec::new(), solution }
    }
}

impl Model {
    /// How many of the reasoner's rules each place is in.
    pub fn constraints_of_places(&self) -> Vec<usize> {
        Reasoner::new(self, &self.opening(), i64::MAX).watchers.iter().map(Vec::len).collect()
    }

    /// There is none if the model has no solution, or leaves more doubt than `max_doubt`. `known` is
    /// a solution, if one is at hand.
    pub fn standing(
        &self,
        wanted: Grade,
        known: Option<&[usize]>,
        max_doubt: usize,
        budget: &mut Budget,
    ) -> Option<Standing> {
        self.reason(&self.opening(), budget, |reasoner, budget| {
            let standing = reasoner.standing(wanted, known, max_doubt, budget)?;
            (reasoner.has_steps() && standing.doubt <= max_doubt).then_some(standing)
        })
    }
}

impl Reasoner<'_> {
    fn standing(
        &mut self,
        wanted: Grade,
        known: Option<&[usize]>,
        max_doubt: usize,
        budget: &mut Budget,
    ) -> Option<Standing> {
        let steps = self.steps_left();
        self.settle(Strength::Study).ok()?;
        if self.is_full() {
            // A long chain of steps is nearer to being stuck than a short one.
            let resistance = (steps - self.steps_left()) as usize;
            return Some(Standing::solved(Grade::Easy, resistance, self.filling()));
        }
        if wanted == Grade::Easy && self.doubt() > max_doubt {
            return None;
        }
        let solution = match known {
            Some(known) => known.to_vec(),
            None => self.any_solution(budget)?,
        };
        let mut rival = self.rival(&solution, DEAD_ENDS);
        if wanted == Grade::Easy {
            return Some(self.stuck(solution, rival));
        }
        if let Search::Found(other) = &rival {
            if differences(&solution, other).len() > max_doubt {
                return None;
            }
            // It is no puzzle yet, so a quick measure of its doubt will do.
            self.suppose_until_stuck(&[&solution, other], Using::NarrowRules).ok()?;
            return Some(self.stuck(solution, rival));
        }
        let resistance = self.suppose_until_stuck(&[&solution], Using::AllRules).ok()?;
        if self.is_full() {
            return Some(Standing::solved(Grade::Medium, resistance, solution));
        }
        if wanted == Grade::Hard && matches!(rival, Search::OutOfBudget) {
            let mut prover = Prover::new(self.model());
            prover.rule_out(&solution);
            rival = prover.search(&[], PROVER_STEPS, budget);
        }
        if wanted == Grade::Hard && matches!(rival, Search::NoneExists) {
            return Some(Standing::solved(Grade::Hard, resistance + self.doubt(), solution));
        }
        Some(self.stuck(solution, rival))
    }

    fn any_solution(&mut self, budget: &mut Budget) -> Option<Filling> {
        let places: Vec<_> = self.unsettled().collect();
        match self.explore(&places, &mut |_, _| {}, None, DEAD_ENDS) {
            Search::OutOfBudget => Prover::new(self.model()).search(&[], PROVER_STEPS, budget),
            settled => settled,
        }
        .found()
    }

    fn stuck(&self, solution: Filling, rival: Search) -> Standing {
        let doubtful = match rival.found() {
            Some(other) => differences(&solution, &other),
            None => self.unsettled().collect(),
        };
        Standing { grade: None, doubt: self.doubt(), resistance: 0, doubtful, solution }
    }
}

fn differences(one: &[usize], other: &[usize]) -> Vec<usize> {
    (0..one.len()).filter(|place| one[*place] != other[*place]).collect()
}
