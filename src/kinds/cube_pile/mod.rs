//! Cube piles: count the cubes, including those that cannot be seen.

#[cfg(feature = "site")]
pub mod build;
pub mod play;
