//! Finds out all that the build states of a model.
//!
//! The counter goes first, and the prover soon takes turns with it, as its `rival`. A model that is
//! too large for both to be in memory goes to each of them in turn.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::count::{Counted, Counter, Limits, Pause, Progress, classes};
use super::prove::{self, Settled};
use super::rival::Rival;
use crate::engine::build::Count;
use crate::engine::logic::{Filling, Model, Term};

/// A few seconds' work.
const DEFAULT_STEPS: u64 = 4_000_000_000;
/// With an objective, the counter gives way to the prover after these if it has found nothing.
const PATIENCE_WITH_OBJECTIVE: u64 = 200_000_000;
/// The solutions that the prover is asked for before the counter goes on, and after it has given up.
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
        let solver = Solver { model: self, task, enough: u128::MAX };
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
        let task = Task { effort, max_listed: 1, symmetries: &[] };
        let mut outcome = Solver { model: self, task: &task, enough: 1 }.count();
        match outcome.listed.pop() {
            Some(filling) => Search::Found(filling),
            None if outcome.count.is_exact() => Search::NoneExists,
            None => Search::OutOfBudget,
        }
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

fn budget(effort: u64) -> u64 {
    DEFAULT_STEPS.saturating_mul(effort).min(u64::MAX / 64)
}

struct Solver<'a> {
    model: &'a Model,
    task: &'a Task<'a>,
    /// It may stop at this many solutions.
    enough: u128,
}

impl Solver<'_> {
    fn count(&self) -> Outcome {
        let mut rival = Rival::new(self.model, self.task.effort, self.enough);
        let (mut outcome, was_stopped) = self.by_counter(&mut |progress| rival.pause(progress));
        if self.is_answer(&outcome) {
            return outcome;
        }
        let has_few = outcome.count.known() < SOME as u128;
        let wanted = if has_few { self.at_most(SOME) } else { 0 };
        if let Some(settled) = rival.finish(wanted) {
            return better(outcome, self.listing(settled));
        }
        if was_stopped {
            let few = self.by_prover(FEW);
            if self.is_answer(&few) {
                return few;
            }
            let has_run_out = few.count.known() < FEW as u128;
            outcome = better(few, self.by_counter(&mut never_stop).0);
            if has_run_out {
                return outcome;
            }
        }
        if !self.is_answer(&outcome) && outcome.count.known() < SOME as u128 {
            outcome = better(outcome, self.by_prover(SOME));
        }
        outcome
    }

    fn optimise(&self) -> Outcome {
        let mut stop_if_hopeless = |progress: Progress| {
            if progress.found == 0 && progress.steps >= PATIENCE_WITH_OBJECTIVE {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        };
        let (mut outcome, was_stopped) = self.by_counter(&mut stop_if_hopeless);
        if outcome.is_settled() {
            return outcome;
        }
        let optimum = prove::optimise(self.model, self.task.effort);
        if optimum.is_settled {
            return self.count_at_best(optimum.best);
        }
        if was_stopped {
            outcome = self.by_counter(&mut never_stop).0;
            if outcome.is_settled() {
                return outcome;
            }
        }
        let by_counter = outcome.best.map(|(value, _)| value).zip(outcome.listed.pop());
        self.best_of(by_counter.into_iter().chain(optimum.best))
    }

    /// `best` is the best value and a filling that reaches it, or `None` if there is no solution.
    fn count_at_best(&self, best: Option<(i64, Filling)>) -> Outcome {
        let Some((value, filling)) = best else {
            return self.listing(Settled { found: Vec::new(), is_exhaustive: true });
        };
        let one = self.listing(Settled { found: vec![filling], is_exhaustive: false });
        let all = Solver { model: &self.model.reaching(value), ..*self }.count();
        Outcome { best: Some((value, true)), ..better(one, all) }
    }

    /// It keeps one filling, since more with a value that may not be the best would say nothing.
    fn best_of(&self, tries: impl Iterator<Item = (i64, Filling)>) -> Outcome {
        let is_maximum = self.model.objective.is_some_and(|objective| objective.is_maximum);
        let merit = |(value, _): &(i64, Filling)| if is_maximum { *value } else { -value };
        let Some((value, filling)) = tries.max_by_key(merit) else {
            return self.listing(Settled::default());
        };
        let one = self.listing(Settled { found: vec![filling], is_exhaustive: false });
        Outcome { best: Some((value, false)), ..one }
    }

    fn is_answer(&self, outcome: &Outcome) -> bool {
        outcome.count.is_exact() || outcome.count.known() >= self.enough
    }

    /// That many solutions, or fewer if fewer are enough.
    fn at_most(&self, solutions: usize) -> usize {
        self.enough.min(solutions as u128) as usize
    }

    fn max_listed(&self) -> usize {
        self.task.max_listed.max(2)
    }

    /// It also says whether a pause stopped it. The counter is not kept, to leave room for the prover.
    fn by_counter(&self, pause: Pause) -> (Outcome, bool) {
        let Some(counter) = &Counter::new(self.model) else {
            return (self.listing(Settled::default()), false);
        };
        let classified = match self.task.symmetries {
            [] => 0,
            _ => MAX_CLASSIFIED.min(MAX_CLASSIFIED_VALUES / self.model.sizes.len().max(1)),
        };
        let limits = Limits {
            steps: budget(self.task.effort),
            enough: self.enough,
            wanted: self.max_listed().max(classified),
        };
        let counted = counter.count(limits, self.max_listed(), pause);
        let mut listed = counter.fillings(&counted, self.max_listed());
        listed.sort();
        let count = match counted.count {
            // It may have counted the images of a solution, and not yet listed them.
            Count::AtLeast(_) if listed.len() < 2 => Count::AtLeast(listed.len() as u128),
            count => count,
        };
        let best = counted.value.map(|value| (value, counted.is_finished));
        let distinct = self.distinct(counter, &counted);
        (Outcome { count, listed, distinct, best, clash: None }, counted.was_stopped)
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
        self.listing(prove::settle(self.model, self.task.effort, self.at_most(wanted)))
    }

    fn listing(&self, Settled { found: mut listed, is_exhaustive }: Settled) -> Outcome {
        let count = Count::new(listed.len() as u128, is_exhaustive);
        let symmetries = self.task.symmetries;
        let distinct = (is_exhaustive && !symmetries.is_empty()).then(|| {
            let values: Vec<_> = listed.iter().flatten().map(|value| *value as u16).collect();
            classes(&values, self.model.sizes.len(), symmetries)
        });
        listed.sort();
        listed.truncate(self.max_listed());
        Outcome { count, listed, distinct, best: None, clash: None }
    }
}

fn never_stop(_: Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// The one that knows more.
fn better(one: Outcome, other: Outcome) -> Outcome {
    std::cmp::max_by_key(one, other, |outcome| (outcome.count.is_exact(), outcome.count.known()))
}
