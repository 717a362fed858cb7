//! Puzzles whose rules are data: each place gets a value, so that every constraint holds.
//!
//! A [`Model`] is those constraints, as terms. `evaluate` works them out for a whole filling, and
//! shares nothing with any search.

#[cfg(feature = "site")]
pub mod build;
mod evaluate;
mod model;
pub mod reason;

pub use evaluate::gcd;
pub use model::{Filling, Lines, Model, Network, Term, TermId};
