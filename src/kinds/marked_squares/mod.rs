//! Marked squares: one square for each mark, no two using the same piece of a grid line.

#[cfg(feature = "site")]
pub mod build;
pub mod play;
