//! Packing: rectangles in the smallest square, judged exactly at any angle.

mod decimal;
mod editor;
mod figure;
mod geometry;
mod layout;
mod panel;

#[cfg(feature = "site")]
mod audit;
#[cfg(feature = "site")]
mod bounds;
#[cfg(feature = "site")]
mod chart;
#[cfg(feature = "site")]
mod fixture;
#[cfg(feature = "site")]
mod kind;
#[cfg(feature = "site")]
mod paper;
#[cfg(feature = "site")]
mod records;
#[cfg(feature = "site")]
mod solver;
#[cfg(feature = "site")]
mod views;

#[cfg(feature = "site")]
pub use fixture::Puzzle;

use serde::{Deserialize, Serialize};

use crate::checker::widget::{Spec, Widget};
use crate::rules::Rules;
use decimal::Decimal;
use layout::{Layout, Pieces};

/// The editor.
#[derive(Serialize, Deserialize)]
pub struct Play {
    pieces: Pieces,
    shelf: Layout,
    /// Left out when finding it is the exercise.
    best: Option<Layout>,
    opening: Layout,
    /// The side to reach.
    goal: Option<Decimal>,
}

impl Spec for Play {
    const MODULE: &'static str = Pieces::KIND;

    fn launch(self) -> Box<dyn Widget> {
        Box::new(editor::Editor::new(self))
    }
}
