//! The rules, the figure and the widgets.

mod explorer;
pub mod figure;
pub mod picture;
pub mod pile;
pub mod plan;
pub mod round;

use serde::{Deserialize, Serialize};

use crate::play::rounds::{Game, Settings};
use crate::play::stepper::Tour;
use crate::play::widget::{Spec, Widget};
use pile::Pile;
use round::PileRound;

#[derive(Serialize, Deserialize)]
pub enum Widgets {
    Explorer(Pile),
    Game(Vec<PileRound>, Settings),
}

impl Spec for Widgets {
    const MODULE: &'static str = "cube-pile";

    fn launch(self) -> Box<dyn Widget> {
        match self {
            Self::Explorer(pile) => Box::new(Tour::new(explorer::Explorer { pile })),
            Self::Game(rounds, settings) => Box::new(Game::new(rounds, settings)),
        }
    }
}

/// Whether a figure points out the cubes that are hidden behind three neighbours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hidden {
    Marked,
    Unmarked,
}
