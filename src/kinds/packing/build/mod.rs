//! The fixture's keys, the solver, the facts and the views.

mod audit;
mod bounds;
mod chart;
mod fixture;
mod kind;
mod paper;
mod records;
mod solver;
mod views;

pub use fixture::Puzzle;
