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
#[cfg(test)]
mod lazy_tests;
mod limit;
mod listed;
mod lister;
mod networks;
mod number;
mod optimise;
mod partners;
mod prover;
mod require;
mod runs;
mod sat;
mod session;
mod sum;
#[cfg(test)]
mod tests;
mod theory;

pub use clash::clash;
pub use lister::{Lister, settle};
pub use optimise::optimise;
pub use prover::{Prover, Switch};

use crate::engine::logic::Filling;

/// A few seconds' work.
const DEFAULT_STEPS: u64 = 20_000_000;

#[derive(Default)]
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

pub fn budget(effort: u64) -> u64 {
    DEFAULT_STEPS.saturating_mul(effort).min(u64::MAX / 4)
}
