//! Settles a model with a clause-learning solver, where counting is out of reach.
//!
//! `encoder` and `require` turn terms into a `circuit` of clauses, and `theory` checks connections
//! and long sums during the search. Every answer is the same on any machine, since the solver uses
//! no chance and its budget is in steps.

mod binary;
mod cages;
mod circuit;
mod clash;
mod columns;
mod connect;
mod encoder;
mod limit;
mod listed;
mod networks;
mod number;
mod optimise;
mod partners;
mod require;
mod runs;
mod sat;
mod session;
mod sum;
#[cfg(test)]
mod tests;
mod theory;

pub use clash::clash;
pub use optimise::optimise;

use self::sat::Meter;
use self::session::Session;
use super::Search;
use crate::engine::logic::{Filling, Model};

/// A few seconds' work.
const DEFAULT_STEPS: u64 = 20_000_000;

pub struct Settled {
    /// Different solutions, in the order that they were found.
    pub found: Vec<Filling>,
    /// Whether there is no other.
    pub is_exhaustive: bool,
}

pub struct Optimum {
    /// The best value that was found, and a filling that reaches it.
    pub best: Option<(i64, Filling)>,
    /// Whether none is better or, with no `best`, whether there is no solution.
    pub is_settled: bool,
}

fn budget(effort: u64) -> u64 {
    DEFAULT_STEPS.saturating_mul(effort).min(u64::MAX / 4)
}

/// Up to `wanted` solutions, whatever the objective. Once it has that many it looks no further.
pub fn settle(model: &Model, effort: u64, wanted: usize) -> Settled {
    let mut session = Session::new(model, &Meter::default());
    let mut found = Vec::new();
    while found.len() < wanted {
        match session.search(&[], budget(effort)) {
            Search::Found(filling) => {
                session.rule_out(&filling);
                found.push(filling);
            }
            Search::NoneExists => return Settled { found, is_exhaustive: true },
            Search::OutOfBudget => break,
        }
    }
    Settled { found, is_exhaustive: false }
}
