//! Counting, listing and grading the solutions of an exact cover.
//!
//! Both counters first take a glance with the walk. If that does not settle it, `count` goes on by
//! `layers`, and `symmetry`, which is for boards, by `sweep`. `grade` says how hard a problem is.

mod count;
mod grade;
mod layers;
mod sweep;
mod symmetry;
#[cfg(test)]
mod tests;

pub use symmetry::{Orbits, Symmetric};

/// The budget at an effort of 1. It takes about two seconds.
const DEFAULT_STEPS: u64 = 3_000_000_000;
