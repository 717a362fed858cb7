//! The fixture's keys, the solver, the facts and the views.

mod fixture;
mod game;
mod generator;
mod kind;
mod matches;
mod picks;
mod views;

pub use crate::kinds::cube_pile::play::pile::Pile as Puzzle;
