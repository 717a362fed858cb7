//! Counting, listing and grading the solutions of an exact cover.

mod count;
mod layers;
mod sweep;
mod symmetry;
#[cfg(test)]
mod tests;

pub use symmetry::{Orbits, Symmetric};
