//! A button, and the action that it sends to its widget.

use super::figure::Figure;
use crate::base::words::Words;

#[derive(Clone, Default)]
pub struct Button {
    pub(super) text: String,
    pub(super) action: String,
    /// Read out after the text.
    pub(super) detail: String,
    pub(super) picture: Option<Figure>,
    /// Sent when a drag of it starts.
    pub(super) drag: Option<String>,
    pub(super) style: Style,
    pub(super) shortcut: Option<&'static str>,
    /// `None` unless it is a toggle.
    pub(super) is_pressed: Option<bool>,
    pub(super) is_disabled: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Plain,
    /// The usual way to go on.
    Primary,
    /// What it stands for is dealt with.
    Done,
    /// It can be pressed, and will only say why it is no good.
    Blocked,
}

impl Button {
    pub fn new(text: String, action: impl Into<String>) -> Self {
        Self { text, action: action.into(), ..Self::default() }
    }

    /// Four buttons on the arrow keys that send `move X Y`. `down` is the y of a step down.
    pub fn arrows(down: i32, words: &Words) -> Vec<Self> {
        vec![
            Self::arrow("←", -1, 0).detail(say!(words, "arrow.left")).shortcut("ArrowLeft"),
            Self::arrow("↑", 0, -down).detail(say!(words, "arrow.up")).shortcut("ArrowUp"),
            Self::arrow("↓", 0, down).detail(say!(words, "arrow.down")).shortcut("ArrowDown"),
            Self::arrow("→", 1, 0).detail(say!(words, "arrow.right")).shortcut("ArrowRight"),
        ]
    }

    fn arrow(sign: &str, x: i32, y: i32) -> Self {
        Self::new(sign.to_owned(), format!("move {x} {y}"))
    }

    pub fn detail(self, detail: String) -> Self {
        Self { detail, ..self }
    }

    pub fn picture(self, picture: Figure) -> Self {
        Self { picture: Some(picture), ..self }
    }

    /// Lets it be dragged onto the board. The drag starts by sending `action`.
    pub fn drag(self, action: String) -> Self {
        Self { drag: Some(action), ..self }
    }

    pub fn style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// A key that presses it while the focus is in its widget, such as `ArrowUp` or `R`.
    pub fn shortcut(self, key: &'static str) -> Self {
        Self { shortcut: Some(key), ..self }
    }

    pub fn pressed(self, is_pressed: bool) -> Self {
        Self { is_pressed: Some(is_pressed), ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_disabled: !is_enabled, ..self }
    }
}
