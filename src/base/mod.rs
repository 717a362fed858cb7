//! What everything else is made of: faults, limits, words and values.

#[macro_use]
pub mod words;

pub mod fault;
pub mod json;
pub mod limits;
pub mod number;
