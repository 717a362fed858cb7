//! Tilings: cover a board exactly with the pieces that its author drew.

mod board;
mod builder;
mod figure;
mod model;
mod panel;
mod shape;

#[cfg(feature = "site")]
mod audit;
#[cfg(feature = "site")]
mod fixture;
#[cfg(feature = "site")]
mod generator;
#[cfg(feature = "site")]
mod kind;
#[cfg(feature = "site")]
mod obstacle;
#[cfg(feature = "site")]
mod sketch;
#[cfg(feature = "site")]
mod views;

#[cfg(feature = "site")]
pub use board::Board as Puzzle;

use serde::{Deserialize, Serialize};

use crate::checker::replay::Replay;
use crate::checker::widget::{Spec, Widget};
use crate::rules::Rules;
use board::Board;

#[derive(Serialize, Deserialize)]
pub enum Play {
    /// With whether the build proved that it has no tiling, which a hint could not do in time.
    Builder(Board, bool),
    Replay(Board),
}

impl Spec for Play {
    const MODULE: &'static str = Board::KIND;

    fn launch(self) -> Box<dyn Widget> {
        match self {
            Self::Builder(board, is_impossible) => {
                Box::new(builder::Builder::new(board, is_impossible))
            }
            Self::Replay(board) => Box::new(Replay::new(model::Model::new(board))),
        }
    }
}
