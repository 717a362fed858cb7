//! The rules, the figure and the widgets.

pub mod board;
pub mod builder;
pub mod figure;
pub mod model;
pub mod panel;
pub mod shape;

use serde::{Deserialize, Serialize};

use crate::play::replay::Replay;
use crate::play::rules::Rules;
use crate::play::widget::{Spec, Widget};
use board::Board;

#[derive(Serialize, Deserialize)]
pub enum Widgets {
    /// With whether the build proved that it has no tiling, which a hint could not do in time.
    Builder(Board, bool),
    Replay(Board),
}

impl Spec for Widgets {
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
