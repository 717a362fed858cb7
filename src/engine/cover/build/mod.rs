//! Counting, listing and grading the solutions of an exact cover.
//!
//! Both counters first take a glance with the walk. If that does not settle it, `count` goes on by
//! `layers` and finds a solution by `repair`, and `symmetry`, which is for boards, goes on by `sweep`
//! and by `fronts`. `grade` says how hard a problem is.

mod count;
mod fronts;
mod grade;
mod layers;
mod repair;
mod sweep;
mod symmetry;
#[cfg(test)]
mod tests;

pub use symmetry::{Orbits, Shortcuts, Symmetric};

/// The budget at an effort of 1. It takes about two seconds.
const DEFAULT_STEPS: u64 = 3_000_000_000;
