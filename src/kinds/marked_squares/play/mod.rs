//! The rules, the figure and the widgets.

pub mod board;
pub mod candidates;
mod explorer;
pub mod figure;
mod kit;
pub mod model;
pub mod square;
pub mod tally;
mod wording;
pub mod worked;

use serde::{Deserialize, Serialize};

use crate::play::builder::{Builder, Goal};
use crate::play::cover::Replay;
use crate::play::stepper::Tour;
use crate::play::widget::{Spec, Widget};
use board::Board;
use model::Model;
use square::Square;

#[derive(Serialize, Deserialize)]
pub enum Widgets {
    Builder(Board, Option<Goal<Vec<Square>>>),
    Explorer(Board),
    Replay(Board),
    Worked(Board, Vec<Square>),
}

impl Spec for Widgets {
    const MODULE: &'static str = "marked-squares";

    fn launch(self) -> Box<dyn Widget> {
        match self {
            Self::Builder(board, goal) => Box::new(Builder::new(kit::SquaresKit::new(board), goal)),
            Self::Explorer(board) => Box::new(explorer::Explorer::new(board)),
            Self::Replay(board) => Box::new(Replay::new(Model::new(board))),
            Self::Worked(board, squares) => Box::new(Tour::new(worked::Worked { board, squares })),
        }
    }
}
