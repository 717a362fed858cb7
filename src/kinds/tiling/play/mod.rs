//! The rules, the figure and the widgets.

pub mod board;
mod controls;
pub mod figure;
mod hand;
pub mod impossible;
mod kit;
pub mod model;
pub mod shape;
pub mod wording;

use serde::{Deserialize, Serialize};

use crate::play::builder::{Builder, Goal};
use crate::play::cover::Replay;
use crate::play::widget::{Spec, Widget};
use board::{Board, Tile};
use impossible::Proof;

#[derive(Serialize, Deserialize)]
pub enum Widgets {
    Builder {
        board: Board,
        /// If the build proved that it has no tiling, which a hint might not do in time.
        proof: Option<Proof>,
        goal: Option<Goal<Vec<Tile>>>,
    },
    Replay(Board),
}

impl Spec for Widgets {
    const MODULE: &'static str = "tiling";

    fn launch(self) -> Box<dyn Widget> {
        match self {
            Self::Builder { board, proof, goal } => {
                Box::new(Builder::new(kit::TilingKit::new(board, proof), goal))
            }
            Self::Replay(board) => Box::new(Replay::new(model::Model::new(board))),
        }
    }
}
