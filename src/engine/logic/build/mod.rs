//! What only the build does with a model: count its solutions, and settle what a count cannot.

#[cfg(test)]
mod boards;
mod count;
mod fingerprint;
pub mod prove;
mod prune;
mod range;
mod rival;
#[cfg(test)]
pub mod samples;
mod solve;

pub use super::model::Objective;
pub use range::Range;
pub use solve::{Clash, Outcome, Search, Task};
