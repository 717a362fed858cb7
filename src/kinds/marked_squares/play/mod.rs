//! The rules, the figure and the widgets.

pub mod board;
pub mod builder;
pub mod explorer;
pub mod figure;
pub mod model;
pub mod tally;
pub mod wording;
pub mod worked;

use serde::{Deserialize, Serialize};

use crate::play::replay::Replay;
use crate::play::rules::Rules;
use crate::play::stepper::Tour;
use crate::play::widget::{Spec, Widget};
use board::{Board, Square};
use model::Model;

#[derive(Serialize, Deserialize)]
pub enum Widgets {
    Builder(Board),
    Explorer(Board),
    Replay(Board),
    Worked(Board, Vec<Square>),
}

impl Spec for Widgets {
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
