//! The fixture's keys, the solver, the facts and the views.

mod audit;
mod colouring;
mod dominoes;
mod facts;
mod finder;
mod fixture;
mod generator;
mod givens;
mod kind;
mod obstacle;
mod reason;
mod sketch;
mod solver;
mod stock;
mod symmetry;
mod views;

pub use crate::kinds::tiling::play::board::Board as Puzzle;
