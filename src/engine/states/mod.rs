//! Positions, and the moves between them.
//!
//! A [`Program`] is an author's moves and rules as terms. The `machine` works terms out on one
//! position, and `offers` uses it to list that position's moves. A [`Space`] packs positions into a
//! `store`, and finds each one's successors. [`Paths`] walks a puzzle's space from the cheapest
//! position on, and a [`Tree`] solves a game's backwards. Both can stop and go on.

mod arithmetic;
#[cfg(feature = "site")]
pub mod build;
mod datum;
pub mod failure;
mod functions;
mod index;
mod lists;
mod machine;
mod offers;
mod paths;
pub mod program;
mod shapes;
mod space;
mod store;
mod symbols;
mod tree;

pub use datum::Datum;
pub use failure::{Outcome, Problem, Sort};
pub use machine::Machine;
pub use offers::{Filled, Offer, Refusal};
pub use paths::Paths;
pub use program::{
    Caption, Clause, Comparison, Ending, Function, Move, Operation, Pattern, Position, Program,
    Rule, TURN, Term, TermId,
};
pub use space::{Limits, Space};
pub use tree::{Standing, Tree};
