//! The figure, the player, and the solution step by step.
//!
//! A `line` is the moves that have been made. A `gesture` is the taps that make one. The `guide`
//! finds a puzzle's hints, and the `opponent` a game's moves.

pub mod figure;
pub mod gesture;
pub mod guide;
pub mod line;
pub mod look;
pub mod map;
pub mod opponent;
pub mod player;
pub mod puzzle;
pub mod tour;

use serde::{Deserialize, Serialize};

use crate::play::stepper::Tour;
use crate::play::widget::{Spec, Widget};
use player::{Player, Task};
use tour::Solution;

#[derive(Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "a page has a few, and each is read once")]
pub enum Widgets {
    Player(Task),
    Solution(Solution),
}

impl Spec for Widgets {
    const MODULE: &'static str = "moves";

    fn launch(self) -> Box<dyn Widget> {
        match self {
            Self::Player(task) => Box::new(Player::new(task)),
            Self::Solution(solution) => Box::new(Tour::new(solution.replayed())),
        }
    }
}
