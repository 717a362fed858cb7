//! Logic: give each place a value, so that every one of the author's own rules holds.

#[cfg(feature = "site")]
pub mod build;
pub mod play;
