//! The rules, the figure and the editor.

pub mod answer;
pub mod decimal;
mod editor;
pub mod figure;
pub mod geometry;
pub mod layout;
mod panel;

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
    /// Left out when finding it is the exercise.
    pub best: Option<Layout>,
    pub opening: Layout,
    /// The side to reach.
    pub goal: Option<Decimal>,
}

impl Spec for Setup {
    const MODULE: &'static str = "packing";

    fn launch(self) -> Box<dyn Widget> {
        Box::new(editor::Editor::new(self))
    }
}
