//! The rules, the figure and the widgets.

pub mod explorer;
pub mod figure;
pub mod picture;
pub mod pile;
pub mod plan;
pub mod round;

use serde::{Deserialize, Serialize};

use crate::play::rounds::{Game, Settings};
use crate::play::rules::Rules;
use crate::play::stepper::Tour;
use crate::play::widget::{Spec, Widget};
use pile::Pile;
use round::Count;

#[derive(Serialize, Deserialize)]
pub enum Widgets {
    Explorer(Pile),
    Game(Vec<Count>, Settings),
}

impl Spec for Widgets {
    const MODULE: &'static str = Pile::KIND;

    fn launch(self) -> Box<dyn Widget> {
        match self {
            Self::Explorer(pile) => Box::new(Tour::new(explorer::Explorer { pile })),
            Self::Game(rounds, settings) => Box::new(Game::new(rounds, settings)),
        }
    }
}
