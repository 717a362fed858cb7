//! The fixture's keys, the solver, the facts and the views.

mod audit;
mod examples;
mod facts;
mod fixture;
mod generator;
mod kind;
mod symmetry;
mod tables;
mod views;

pub use fixture::Puzzle;
