//! The rules, the figure and the widgets.

pub mod decimal;
pub mod editor;
pub mod figure;
pub mod geometry;
pub mod layout;
pub mod panel;

use serde::{Deserialize, Serialize};

use crate::play::rules::Rules;
use crate::play::widget::{Spec, Widget};
use decimal::Decimal;
use layout::{Layout, Pieces};

/// The editor.
#[derive(Serialize, Deserialize)]
pub struct Widgets {
    pub pieces: Pieces,
    pub shelf: Layout,
    /// Left out when finding it is the exercise.
    pub best: Option<Layout>,
    pub opening: Layout,
    /// The side to reach.
    pub goal: Option<Decimal>,
}

impl Spec for Widgets {
    const MODULE: &'static str = Pieces::KIND;

    fn launch(self) -> Box<dyn Widget> {
        Box::new(editor::Editor::new(self))
    }
}
