//! What only the build asks of the reasoning: candidates, a whole deduction, and a grade.
//!
//! The generator also has it `sample` a random solution, find the `standing` of a draft, and `thin`
//! out clues. Each of those may `explore` the fillings.

mod candidates;
mod deduce;
mod explore;
mod grade;
#[cfg(test)]
mod hint_tests;
mod sample;
mod standing;
#[cfg(test)]
mod tests;
mod thin;

pub use sample::{Location, Sampler, nearest};
pub use standing::Standing;
pub use thin::Clue;
