//! Marked squares: one square for each mark, no two using the same piece of a grid line.

mod board;
mod builder;
mod explorer;
mod figure;
mod model;
mod tally;
mod wording;
mod worked;

#[cfg(feature = "site")]
mod audit;
#[cfg(feature = "site")]
mod examples;
#[cfg(feature = "site")]
mod fixture;
#[cfg(feature = "site")]
mod generator;
#[cfg(feature = "site")]
mod kind;
#[cfg(feature = "site")]
mod tables;
#[cfg(feature = "site")]
mod views;

#[cfg(feature = "site")]
pub use fixture::Puzzle;

use serde::{Deserialize, Serialize};

use crate::checker::replay::Replay;
use crate::checker::stepper::Tour;
use crate::checker::widget::{Spec, Widget};
use crate::rules::Rules;
use board::{Board, Square};
use model::Model;

#[derive(Serialize, Deserialize)]
pub enum Play {
    Builder(Board),
    Explorer(Board),
    Replay(Board),
    Worked(Board, Vec<Square>),
}

impl Spec for Play {
    const MODULE: &'static str = Board::KIND;

    fn launch(self) -> Box<dyn Widget> {
        match self {
            Self::Builder(board) => Box::new(builder::Builder::new(Model::new(board))),
            Self::Explorer(board) => Box::new(explorer::Explorer::new(board)),
            Self::Replay(board) => Box::new(Replay::new(Model::new(board))),
            Self::Worked(board, squares) => Box::new(Tour::new(worked::Worked { board, squares })),
        }
    }
}
