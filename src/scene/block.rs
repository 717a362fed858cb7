//! The vocabulary of everything that a view or widget shows: figures beside a column of blocks.
//!
//! Kinds describe a scene and never write HTML, so each gets the same layout, escaping and
//! accessibility. The build and the browser render scenes with the same code.

use serde::{Deserialize, Serialize};

use crate::base::words::Words;
use crate::scene::figure::Figure;
use crate::scene::markup::escape;

#[derive(Clone, Default)]
pub struct Scene {
    pub figures: Vec<Figure>,
    pub blocks: Vec<Block>,
}

#[derive(Clone)]
pub enum Block {
    /// What just happened. Screen readers announce its changes. A widget has exactly one.
    Status(Tone, Html),
    Note(String),
    /// A sample of a file.
    Code(String),
    List(Vec<String>),
    Link(Link),
    Callout(Tone, Html),
    /// Labels with their values.
    Counters(Vec<(String, String)>),
    Buttons {
        label: String,
        layout: Layout,
        buttons: Vec<Button>,
    },
    Form(Form),
    Table(Table),
    Cards(Vec<Card>),
    /// Folded away behind a button with this label.
    Fold(String, Scene),
}

#[derive(Clone)]
pub struct Link {
    pub text: String,
    /// What a screen reader says, when the text alone would be too little.
    pub name: Option<String>,
    pub url: String,
    pub is_download: bool,
}

/// Markup that is safe to put in a page.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Html(pub(super) String);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Bad,
    Hint,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Row,
    /// Small choices under a visible label.
    Chips,
    /// Choices with pictures, under a visible label.
    Tiles,
    /// Large choices, two to a row, which the arrow keys move between.
    Grid,
    /// Quiet, at the foot of a widget.
    Tools,
}

#[derive(Clone, Default)]
pub struct Button {
    pub(super) text: String,
    pub(super) action: String,
    /// Read out after the text.
    pub(super) detail: String,
    pub(super) picture: Option<Figure>,
    pub(super) style: &'static str,
    pub(super) key: Option<&'static str>,
    pub(super) pressed: Option<bool>,
    pub(super) disabled: bool,
}

/// Sends `action` with the values of its inputs when it is submitted.
#[derive(Clone)]
pub struct Form {
    pub action: String,
    pub label: String,
    pub inputs: Inputs,
    pub locked: bool,
    /// The first one submits.
    pub buttons: Vec<Button>,
}

#[derive(Clone)]
pub enum Inputs {
    /// Each option with whether it is chosen. The values are the chosen ones' indexes.
    Choices { several: bool, options: Vec<(Html, bool)> },
    /// Each field's label and text.
    Fields(Vec<(String, String)>),
}

#[derive(Clone)]
pub struct Table {
    pub caption: String,
    pub head: Vec<String>,
    pub rows: Vec<Row>,
}

/// The first cell names the row.
#[derive(Clone)]
pub struct Row {
    pub tone: Tone,
    pub cells: Vec<Cell>,
}

#[derive(Clone)]
pub enum Cell {
    Text(String),
    /// Short items that may wrap between each other.
    List(Vec<String>),
    Link(Link),
}

#[derive(Clone)]
pub struct Card {
    pub figures: Vec<Figure>,
    pub tone: Tone,
    pub heading: String,
    pub text: String,
}

impl Scene {
    pub fn new(figure: Figure, blocks: Vec<Block>) -> Self {
        Self { figures: vec![figure], blocks }
    }
}

impl From<Vec<Block>> for Scene {
    fn from(blocks: Vec<Block>) -> Self {
        Self { figures: Vec::new(), blocks }
    }
}

impl Block {
    pub fn status(tone: Tone, text: &str) -> Self {
        Self::Status(tone, Html::paragraph(text))
    }
}

impl Html {
    /// Markup that the build rendered from the author's Markdown.
    pub fn trusted(markup: String) -> Self {
        Self(markup)
    }

    pub fn text(text: &str) -> Self {
        Self(escape(text))
    }

    pub fn paragraph(text: &str) -> Self {
        Self(if text.is_empty() { String::new() } else { format!("<p>{}</p>", escape(text)) })
    }

    /// For screen readers only.
    pub fn unseen(text: &str) -> Self {
        Self(format!("<p class=\"unseen\">{}</p>", escape(text)))
    }

    pub fn markup(&self) -> &str {
        &self.0
    }

    pub fn then(mut self, more: &Self) -> Self {
        self.0.push_str(&more.0);
        self
    }
}

impl Button {
    pub fn new(text: String, action: impl Into<String>) -> Self {
        Self { text, action: action.into(), ..Self::default() }
    }

    /// Four buttons on the arrow keys that send `move X Y`. `down` is the y of a step down.
    pub fn arrows(down: i32, words: &Words) -> Vec<Self> {
        let arrow = |sign: &str, name, key, x: i32, y: i32| {
            Self::new(sign.to_owned(), format!("move {x} {y}")).detail(say!(words, name)).key(key)
        };
        vec![
            arrow("←", "arrow.left", "ArrowLeft", -1, 0),
            arrow("↑", "arrow.up", "ArrowUp", 0, -down),
            arrow("↓", "arrow.down", "ArrowDown", 0, down),
            arrow("→", "arrow.right", "ArrowRight", 1, 0),
        ]
    }

    pub fn detail(self, detail: String) -> Self {
        Self { detail, ..self }
    }

    pub fn picture(self, picture: Figure) -> Self {
        Self { picture: Some(picture), ..self }
    }

    /// A class of the theme: `primary`, `done` or `blocked`.
    pub fn style(self, style: &'static str) -> Self {
        Self { style, ..self }
    }

    /// A key that presses it while the focus is in its widget, such as `ArrowUp` or `R`.
    pub fn key(self, key: &'static str) -> Self {
        Self { key: Some(key), ..self }
    }

    pub fn pressed(self, pressed: bool) -> Self {
        Self { pressed: Some(pressed), ..self }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Self { disabled: !enabled, ..self }
    }
}

impl Row {
    pub fn plain(cells: impl IntoIterator<Item = String>) -> Self {
        Self { tone: Tone::Plain, cells: cells.into_iter().map(Cell::Text).collect() }
    }
}
