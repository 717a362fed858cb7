//! The fixture's keys, the solver, the facts and the views.

mod audit;
mod fixture;
mod generator;
mod kind;
mod obstacle;
mod sketch;
mod views;

pub use crate::kinds::tiling::play::board::Board as Puzzle;
