//! What everything else is made of: faults, limits, words and values.

#[macro_use]
pub mod words;

#[cfg(feature = "site")]
pub mod build;
pub mod fault;
pub mod grid;
pub mod json;
pub mod limits;
pub mod number;
