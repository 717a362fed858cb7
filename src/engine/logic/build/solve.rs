//! Finds out all that the build states of a model.
//!
//! The counter goes first. If it soon finds solutions it keeps the whole budget. If not, the puzzle
//! is likely to be a hard one with few solutions, and the prover has a turn before it goes on.

use serde::{Deserialize, Serialize};

use super::count::{Counted, Counter, Limits, classes};
use super::prove::{self, Settled};
use crate::engine::build::Count;
use crate::engine::logic::{Filling, Model, Term};

/// A few seconds' work.
const DEFAULT_STEPS: u64 = 4_000_000_000;
/// What the counter gets before the prover's turn, without an objective and with one.
const FIRST_STEPS: u64 = 4_000_000;
const FIRST_STEPS_WITH_OBJECTIVE: u64 = 200_000_000;
/// The solutions that the prover is asked for in that turn, and when the counter has given up.
const FEW: usize = 6;
const SOME: usize = 200;
/// The most solutions that are sorted into classes, and the most values in all of them.
const MAX_CLASSIFIED: usize = 20_000;
const MAX_CLASSIFIED_VALUES: usize = 1 << 25;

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
        let solver = Solver { model: self, task, counter: Counter::new(self) };
        let mut outcome = if self.objective.is_some() { solver.optimise() } else { solver.count() };
        if outcome.count == Count::Exactly(0) {
            outcome.clash = prove::clash(self, task.effort);
        }
        outcome
    }

    /// Any filling that the model allows, whatever its objective.
    pub fn find_one(&self, effort: u64) -> Search {
        if self.objective.is_some() {
            return Self { objective: None, ..self.clone() }.find_one(effort);
        }
        let counter = Counter::new(self);
        let by_counter = |steps| {
            let (counter, limits) = (counter.as_ref()?, Limits::to_find_one(steps));
            let counted = counter.count(limits, 1);
            Search::settled(counter.fillings(&counted, 1), counted.count.is_exact())
        };
        let by_prover = || {
            let Settled { found, is_exhaustive } = prove::settle(self, effort, 1);
            Search::settled(found, is_exhaustive)
        };
        let search = by_counter(FIRST_STEPS).or_else(by_prover);
        search.or_else(|| by_counter(budget(effort))).unwrap_or(Search::OutOfBudget)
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
}

impl Outcome {
    /// Whether the best value is known, or that there is none.
    fn is_settled(&self) -> bool {
        self.count.is_exact() || self.best.is_some_and(|(_, is_best)| is_best)
    }
}

impl Search {
    fn settled(mut found: Vec<Filling>, is_exhaustive: bool) -> Option<Self> {
        found.pop().map(Self::Found).or(is_exhaustive.then_some(Self::NoneExists))
    }
}

fn budget(effort: u64) -> u64 {
    DEFAULT_STEPS.saturating_mul(effort).min(u64::MAX / 64)
}

struct Solver<'a> {
    model: &'a Model,
    task: &'a Task<'a>,
    /// `None` if the model is too large for it.
    counter: Option<Counter<'a>>,
}

impl Solver<'_> {
    fn count(&self) -> Outcome {
        let (mut outcome, lost_patience) = self.by_counter(FIRST_STEPS);
        if lost_patience {
            let few = self.by_prover(FEW);
            if few.count.is_exact() {
                return few;
            }
            let has_run_out = few.count.known() < FEW as u128;
            outcome = better(few, self.by_counter(u64::MAX).0);
            if has_run_out {
                return outcome;
            }
        }
        if !outcome.count.is_exact() && outcome.count.known() < SOME as u128 {
            outcome = better(outcome, self.by_prover(SOME));
        }
        outcome
    }

    fn optimise(&self) -> Outcome {
        let (mut outcome, lost_patience) = self.by_counter(FIRST_STEPS_WITH_OBJECTIVE);
        if outcome.is_settled() {
            return outcome;
        }
        let optimum = prove::optimise(self.model, self.task.effort);
        if optimum.is_settled {
            let Some((value, filling)) = optimum.best else {
                return self.listing(Vec::new(), true);
            };
            let model = self.model.reaching(value);
            let solver = Solver { model: &model, task: self.task, counter: Counter::new(&model) };
            let outcome = better(self.listing(vec![filling], false), solver.count());
            return Outcome { best: Some((value, true)), ..outcome };
        }
        if lost_patience {
            outcome = self.by_counter(u64::MAX).0;
            if outcome.is_settled() {
                return outcome;
            }
        }
        // More solutions with a value that is not the best would say nothing.
        let own = outcome.best.map(|best| best.0).zip(outcome.listed.pop());
        let is_maximum = self.model.objective.is_some_and(|objective| objective.is_maximum);
        let merit = |(value, _): &(i64, Filling)| if is_maximum { *value } else { -value };
        let (value, filling) = own.into_iter().chain(optimum.best).max_by_key(merit).unzip();
        Outcome {
            best: value.map(|value| (value, false)),
            ..self.listing(Vec::from_iter(filling), false)
        }
    }

    fn max_listed(&self) -> usize {
        self.task.max_listed.max(2)
    }

    /// It stops after `patience` steps if it has little to show for them, and says whether it did.
    fn by_counter(&self, patience: u64) -> (Outcome, bool) {
        let Some(counter) = &self.counter else { return (self.listing(Vec::new(), false), false) };
        let classified = match self.task.symmetries {
            [] => 0,
            _ => MAX_CLASSIFIED.min(MAX_CLASSIFIED_VALUES / self.model.sizes.len().max(1)),
        };
        let (steps, wanted) = (budget(self.task.effort), self.max_listed().max(classified));
        let limits = Limits { steps, patience, enough: u128::MAX, wanted };
        let counted = counter.count(limits, self.max_listed());
        let mut listed = counter.fillings(&counted, self.max_listed());
        listed.sort();
        let count = match counted.count {
            // It may have counted the images of a solution, and not yet listed them.
            Count::AtLeast(_) if listed.len() < 2 => Count::AtLeast(listed.len() as u128),
            count => count,
        };
        let best = counted.value.map(|value| (value, counted.is_finished));
        let distinct = self.distinct(counter, &counted);
        (Outcome { count, listed, distinct, best, clash: None }, counted.lost_patience)
    }

    fn distinct(&self, counter: &Counter, counted: &Counted) -> Option<u128> {
        let listed = counted.listed();
        if self.task.symmetries.is_empty() || counted.count != Count::Exactly(listed as u128) {
            return None;
        }
        let mut values = Vec::with_capacity(listed * self.model.sizes.len());
        for index in 0..listed {
            values.extend(counter.values(counted, index).map(|value| value as u16));
        }
        Some(classes(&values, self.model.sizes.len(), self.task.symmetries))
    }

    fn by_prover(&self, wanted: usize) -> Outcome {
        let Settled { found, is_exhaustive } = prove::settle(self.model, self.task.effort, wanted);
        self.listing(found, is_exhaustive)
    }

    fn listing(&self, mut listed: Vec<Filling>, is_whole: bool) -> Outcome {
        let (count, symmetries) =
            (Count::new(listed.len() as u128, is_whole), self.task.symmetries);
        let distinct = (is_whole && !symmetries.is_empty()).then(|| {
            let values: Vec<_> = listed.iter().flatten().map(|value| *value as u16).collect();
            classes(&values, self.model.sizes.len(), symmetries)
        });
        listed.sort();
        listed.truncate(self.max_listed());
        Outcome { count, listed, distinct, best: None, clash: None }
    }
}

/// The one that knows more.
fn better(one: Outcome, other: Outcome) -> Outcome {
    std::cmp::max_by_key(one, other, |outcome| (outcome.count.is_exact(), outcome.count.known()))
}
