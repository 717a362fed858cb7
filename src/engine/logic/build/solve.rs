//! Finds out all that the build states of a model.

use serde::{Deserialize, Serialize};

use crate::engine::build::Count;
use crate::engine::logic::{Filling, Model, Term};

pub struct Task<'a> {
    /// Multiplies the default budget.
    pub effort: u64,
    pub max_listed: usize,
    /// The turns and flips of the board, the identity included. Each says where every place goes.
    /// The rules need not share them. Empty if distinct solutions are not to be counted.
    pub symmetries: &'a [Vec<usize>],
}

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    /// With an objective, of the fillings that reach the best value. If that is not settled, it is
    /// at least 1 or at least 0.
    pub count: Count,
    /// Sorted. There are at least two if the count is known to be above one.
    pub listed: Vec<Filling>,
    /// With those that a symmetry maps to each other as one. `None` if it is not known.
    pub distinct: Option<u128>,
    /// The objective's best value that was found, and whether none is better.
    pub best: Option<(i64, bool)>,
    /// Only for a model that has no solution.
    pub clash: Option<Clash>,
}

/// The smallest set that was found of constraints and givens that cannot all hold.
#[derive(Clone, Serialize, Deserialize)]
pub struct Clash {
    /// Indexes in [`Model::constraints`].
    pub constraints: Vec<usize>,
    /// The places of the givens.
    pub givens: Vec<usize>,
}

/// How a search for one filling ended.
pub enum Search {
    Found(Filling),
    NoneExists,
    OutOfBudget,
}

impl Model {
    pub fn solve(&self, task: &Task) -> Outcome {
        let _ = (task.effort, task.symmetries);
        let mut listed = self.every_filling();
        let mut best = None;
        if let Some(objective) = self.objective {
            let value = |filling: &Filling| self.evaluate(filling)[objective.term];
            let values = listed.iter().map(value);
            best = if objective.is_maximum { values.max() } else { values.min() };
            listed.retain(|filling| Some(value(filling)) == best);
        }
        let count = Count::Exactly(listed.len() as u128);
        listed.truncate(task.max_listed);
        Outcome { count, listed, distinct: None, best: best.map(|best| (best, true)), clash: None }
    }

    /// Any filling that the model allows, whatever its objective.
    pub fn find_one(&self, _effort: u64) -> Search {
        self.every_filling().pop().map_or(Search::NoneExists, Search::Found)
    }

    /// The model whose fillings are those in which its objective has this value.
    pub fn reaching(&self, value: i64) -> Self {
        let mut model = self.clone();
        if let Some(objective) = model.objective.take() {
            model.require(Term::Within { term: objective.term, least: value, most: value });
        }
        model
    }

    /// Adds a test as a constraint.
    pub fn require(&mut self, test: Term) {
        self.constraints.push(self.terms.len());
        self.terms.push(test);
    }

    // A first search, which tests each constraint once its last place is filled.
    fn every_filling(&self) -> Vec<Filling> {
        let mut last_places: Vec<usize> = Vec::new();
        for term in &self.terms {
            let own = if let Term::Of { place, .. } = term { *place } else { 0 };
            last_places.push(
                self.parts_of(term).iter().map(|part| last_places[*part]).fold(own, usize::max),
            );
        }
        let mut found = Vec::new();
        self.extend(0, &mut vec![0; self.sizes.len()], &last_places, &mut found);
        found
    }

    fn extend(
        &self,
        place: usize,
        filling: &mut Filling,
        last: &[usize],
        found: &mut Vec<Filling>,
    ) {
        if place == filling.len() {
            return found.push(filling.clone());
        }
        let given = self.givens.iter().find(|given| given.0 == place);
        for value in given.map_or(0..self.sizes[place], |given| given.1..given.1 + 1) {
            filling[place] = value;
            let values = self.evaluate(filling);
            if self.constraints.iter().all(|&test| last[test] != place || values[test] != 0) {
                self.extend(place + 1, filling, last, found);
            }
        }
    }
}
