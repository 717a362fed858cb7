//! The fixture's keys, the solver, the facts and the views.

mod audit;
mod bounds;
mod facts;
mod fixture;
mod kind;
mod proof;
mod records;
mod solver;
mod views;

pub use fixture::Puzzle;
