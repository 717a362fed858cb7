//! From a fixture to its results.
//!
//! `keys` are `read` into `parts`, and `compile` turns the moves and rules into a program. The engine
//! explores that, and `solve` keeps what it found. A `sample` of positions decides the `look`.

mod answer;
mod audit;
mod compile;
mod facts;
mod faults;
mod keys;
mod kind;
mod look;
mod meaning;
mod parts;
mod read;
mod sample;
mod solve;
mod statements;
mod views;

pub use read::Moves as Puzzle;

type IsOfSort = fn(crate::play::board::Spot) -> bool;
