//! Move puzzles and games, whose rules an author writes.

#[cfg(feature = "site")]
pub mod build;
pub mod play;
