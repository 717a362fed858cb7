//! From a fixture to its results.
//!
//! `keys` are read into a board and its `places`. `rules` has `expand` turn each expression into
//! terms, and the engine solves those. The rest shows what it found.

mod answer;
mod audit;
mod builder;
mod deduction;
mod expand;
mod facts;
mod generate;
mod keys;
mod kind;
mod look;
mod meaning;
mod places;
mod read;
mod rules;
mod symmetry;
mod views;
mod walkthrough;

pub use read::Logic as Puzzle;
