//! The rules, the figure and the editor.

pub mod answer;
pub mod decimal;
mod editor;
pub mod figure;
pub mod geometry;
pub mod layout;

use serde::{Deserialize, Serialize};

use crate::play::widget::{Spec, Widget};
use decimal::Decimal;
use layout::{Layout, Pieces};

/// The editor is a packing's only widget.
pub type Widgets = Setup;

#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub pieces: Pieces,
    pub shelf: Layout,
    /// Hints lead to it. With a goal, that is the only way to see it.
    pub best: Layout,
    pub opening: Layout,
    /// The side to reach.
    pub goal: Option<Decimal>,
}

impl Setup {
    /// The shelves are not on offer where they would give the exercise away.
    fn offers_shelf(&self) -> bool {
        self.goal.is_none_or(|goal| self.shelf.side > goal)
    }
}

impl Spec for Setup {
    const MODULE: &'static str = "packing";

    fn launch(self) -> Box<dyn Widget> {
        Box::new(editor::Editor::new(self))
    }
}
