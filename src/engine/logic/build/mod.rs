//! What only the build does with a model: count its solutions, and settle what a count cannot.

mod count;
pub mod prove;
mod prune;
mod range;
#[cfg(test)]
pub mod samples;
mod solve;

pub use super::model::Objective;
pub use range::Range;
pub use solve::{Clash, Outcome, Search, Task};
