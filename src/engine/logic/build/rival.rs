//! Gives the prover turns while the counter runs.
//!
//! The prover finds solutions one at a time, but it learns from its mistakes, so it can be far the
//! quicker where there are few. Its share of the time follows how fast each is finding them. All of
//! this goes by steps, so the same one wins on any machine.

use std::ops::ControlFlow;

use super::count::Progress;
use super::prove::{self, Lister, Settled};
use crate::engine::logic::Model;

/// About how many of the counter's steps take as long as one of the prover's.
const STEP_RATIO: u64 = 100;
/// The counter's steps before the prover's first turn.
const HEAD_START: u64 = 900_000;
/// While the counter is finding solutions, it also has these for each value and term of the model,
/// so that the time to make clauses is never felt.
const HEAD_START_EACH: u64 = 4000;
/// The prover's shortest turn, in its own steps. Each turn starts its search again.
const MIN_TURN: u64 = 10_000;
/// The bytes for its clauses, beside all that the counter holds.
const ROOM: usize = 32 << 20;
/// The most solutions that it lists, and the most values in all of them.
const MAX_SOLUTIONS: usize = 10_000;
const MAX_VALUES: usize = 1 << 20;

pub struct Rival<'a> {
    model: &'a Model,
    effort: u64,
    /// It stops the count at this many solutions.
    enough: u128,
    /// It stops its own search at this many.
    wanted: usize,
    stage: Stage<'a>,
    /// The counter's steps at the last pause.
    counter_steps: u64,
    /// The steps that the prover may have taken by now.
    allowance: u64,
}

enum Stage<'a> {
    Waiting,
    Running(Box<Lister<'a>>),
    /// It has finished, or used up its budget.
    Ended(Settled),
    /// There are more solutions than it could list.
    Outrun,
    /// Its clauses do not fit beside the counter.
    TooLarge,
}

impl<'a> Rival<'a> {
    pub fn new(model: &'a Model, effort: u64, enough: u128) -> Self {
        let most = MAX_SOLUTIONS.min(MAX_VALUES / model.sizes.len().max(1));
        let wanted = enough.min(most as u128) as usize;
        Self {
            model,
            effort,
            enough,
            wanted,
            stage: Stage::Waiting,
            counter_steps: 0,
            allowance: 0,
        }
    }

    /// Takes any turn that is due. It stops the count if it has the answer, or if the counter is
    /// getting nowhere and the prover needs all the memory.
    pub fn pause(&mut self, counter: Progress) -> ControlFlow<()> {
        if matches!(self.stage, Stage::Waiting) && self.is_worth_starting(counter) {
            self.stage = match Lister::within(self.model, ROOM) {
                Some(lister) => Stage::Running(Box::new(lister)),
                None => Stage::TooLarge,
            };
        }
        self.take_turn(counter);
        let stops = match &self.stage {
            Stage::Ended(settled) => {
                settled.is_exhaustive || settled.found.len() as u128 >= self.enough
            }
            Stage::TooLarge => counter.found < 2,
            _ => false,
        };
        if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// All that it finds with the rest of its budget, up to `wanted` solutions in all. `None` if it
    /// has not been running.
    pub fn finish(self, wanted: usize) -> Option<Settled> {
        match self.stage {
            Stage::Running(mut lister) => {
                lister.run(wanted, prove::budget(self.effort));
                Some(lister.settled)
            }
            Stage::Ended(settled) => Some(settled),
            _ => None,
        }
    }

    fn is_worth_starting(&self, counter: Progress) -> bool {
        let size = self.model.sizes.iter().sum::<usize>() + self.model.terms.len();
        let may_win =
            counter.found <= self.wanted as u128 && counter.steps >= HEAD_START_EACH * size as u64;
        counter.steps >= HEAD_START && (counter.found < 2 || may_win)
    }

    fn take_turn(&mut self, counter: Progress) {
        let Stage::Running(lister) = &mut self.stage else { return };
        if counter.found > self.wanted as u128 {
            self.stage = Stage::Outrun;
            return;
        }
        let own = Progress {
            steps: lister.steps() * STEP_RATIO,
            found: lister.settled.found.len() as u128,
        };
        let since = counter.steps - std::mem::replace(&mut self.counter_steps, counter.steps);
        self.allowance += since / STEP_RATIO * share(own, counter) / 32;
        if self.allowance < lister.steps() + MIN_TURN.max(lister.steps() / 8) {
            return;
        }
        let budget = prove::budget(self.effort);
        lister.run(self.wanted, self.allowance.min(budget));
        let Settled { found, is_exhaustive } = &lister.settled;
        if *is_exhaustive || found.len() == self.wanted || lister.steps() >= budget {
            self.stage = Stage::Ended(std::mem::take(&mut lister.settled));
        }
    }
}

/// The prover's time for each 32 of the counter's.
fn share(prover: Progress, counter: Progress) -> u64 {
    // Each is a rate of finding solutions, times the steps of both.
    let own_rate = prover.found * u128::from(counter.steps);
    let other_rate = counter.found * u128::from(prover.steps);
    if counter.found < 2 && prover.found < 2 {
        160
    } else if prover.found == 0 {
        2
    } else if own_rate >= other_rate {
        96
    } else if 2 * own_rate >= other_rate {
        16
    } else if 8 * own_rate >= other_rate {
        4
    } else {
        1
    }
}

#[cfg(test)]
mod tests {
    use super::{MIN_TURN, Rival, Stage};
    use crate::engine::build::Count;
    use crate::engine::logic::build::boards::{grid, places};
    use crate::engine::logic::build::count::{Counter, Limits};
    use crate::engine::logic::build::{Outcome, Task};
    use crate::engine::logic::{Model, Term};

    fn solve(model: &Model, threads: usize) -> Outcome {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| model.solve(&Task { effort: 1, max_listed: 24, symmetries: &[] }))
    }

    /// Each number from 1 to `pairs` comes twice in a row, with that many others between.
    fn langford(pairs: usize) -> Model {
        let mut model = places(2 * pairs, pairs);
        for value in 0..pairs {
            let holders: Vec<_> = (0..2 * pairs).map(|place| model.holds(place, value)).collect();
            let both = holders.iter().zip(&holders[value + 2..]);
            let options = both.map(|(one, other)| model.with(Term::All(vec![*one, *other])));
            let options = options.collect();
            model.require(Term::Any(options));
        }
        model
    }

    #[test]
    fn the_prover_lists_what_the_counter_is_slow_to_count_on_any_number_of_threads() {
        let model = langford(7);
        let outcome = solve(&model, 1);
        assert_eq!(outcome.count, Count::Exactly(52));
        assert!(outcome.listed.iter().all(|filling| model.allows(filling)));
        assert_eq!(solve(&model, 3).listed, outcome.listed);
    }

    /// Dominoes on a board without two opposite corners, which takes a prover exponential time.
    #[test]
    fn the_counter_goes_on_while_the_prover_is_lost() {
        let side = 10;
        let links = grid(side, side).edges;
        let mut model = places(links.len(), 2);
        for cell in 0..side * side {
            let covers = if cell == 0 || cell + 1 == side * side { 0 } else { 1 };
            let own = (0..links.len()).filter(|link| links[*link].contains(&cell));
            model.require_total(own, covers, covers);
        }
        let mut rival = Rival::new(&model, 1, u128::MAX);
        let limits = Limits { steps: 1 << 30, enough: u128::MAX, wanted: 2 };
        let counter = Counter::new(&model).unwrap();
        let counted = counter.count(limits, 2, &mut |progress| rival.pause(progress));
        assert_eq!(counted.count, Count::Exactly(0));
        let Stage::Running(lister) = rival.stage else { panic!("it was still searching") };
        assert!(lister.steps() > MIN_TURN);
    }
}
