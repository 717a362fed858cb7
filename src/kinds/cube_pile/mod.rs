//! Cube piles: count the cubes, including those that cannot be seen.

mod explorer;
mod figure;
mod picture;
mod pile;
mod plan;
mod round;

#[cfg(feature = "site")]
mod fixture;
#[cfg(feature = "site")]
mod game;
#[cfg(feature = "site")]
mod generator;
#[cfg(feature = "site")]
mod kind;
#[cfg(feature = "site")]
mod matches;
#[cfg(feature = "site")]
mod views;

#[cfg(feature = "site")]
pub use pile::Pile as Puzzle;

use serde::{Deserialize, Serialize};

use crate::checker::rounds::{Game, Settings};
use crate::checker::stepper::Tour;
use crate::checker::widget::{Spec, Widget};
use crate::rules::Rules;
use pile::Pile;
use round::Count;

#[derive(Serialize, Deserialize)]
pub enum Play {
    Explorer(Pile),
    Game(Vec<Count>, Settings),
}

impl Spec for Play {
    const MODULE: &'static str = Pile::KIND;

    fn launch(self) -> Box<dyn Widget> {
        match self {
            Self::Explorer(pile) => Box::new(Tour::new(explorer::Explorer { pile })),
            Self::Game(rounds, settings) => Box::new(Game::new(rounds, settings)),
        }
    }
}
