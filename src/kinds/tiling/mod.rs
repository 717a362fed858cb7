//! Tilings: cover a board exactly with the pieces that its author drew.

#[cfg(feature = "site")]
pub mod build;
pub mod play;
