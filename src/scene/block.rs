//! A scene, and the blocks that stand beside its figures.

use std::fmt::Display;

use super::figure::Figure;
use super::{Button, Form, Html};

#[derive(Clone, Default)]
pub struct Scene {
    pub figures: Vec<Figure>,
    pub blocks: Vec<Block>,
}

#[derive(Clone)]
pub enum Block {
    /// What just happened, in a widget that has no frame. Screen readers announce its changes.
    Status(Tone, Html),
    /// Something that is already written, such as a note or a gallery's cards.
    Written(Html),
    Callout(Tone, Html),
    Counters(Vec<Counter>),
    Buttons {
        label: String,
        layout: Layout,
        buttons: Vec<Button>,
    },
    Form(Form),
    Table(Table),
    /// Folded away behind a button. Once opened it stays open, for as long as it has this key.
    Fold {
        key: String,
        label: String,
        inside: Scene,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Bad,
    Hint,
}

#[derive(Clone)]
pub struct Counter {
    pub(super) label: String,
    pub(super) value: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Small choices under a visible label.
    Chips,
    /// Pieces with their pictures.
    Tray,
    /// Of equal widths, so that none moves when another's label changes.
    Even,
    /// A frame's main controls.
    Bar,
    /// Large choices, two to a row, which the arrow keys move between.
    Grid,
    /// Quiet, at the foot of a widget.
    Tools,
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
    pub cells: Vec<Html>,
}

impl From<Vec<Block>> for Scene {
    fn from(blocks: Vec<Block>) -> Self {
        Self { figures: Vec::new(), blocks }
    }
}

impl Block {
    /// A remark in small, quiet type.
    pub fn note(text: &str) -> Self {
        Self::Written(Html::classed_paragraph("note", text))
    }
}

impl Counter {
    pub fn new(label: String, value: impl Display) -> Self {
        Self { label, value: value.to_string() }
    }
}

impl Row {
    pub fn plain(cells: impl IntoIterator<Item = String>) -> Self {
        let cells = cells.into_iter().map(|text| Html::text(&text)).collect();
        Self { tone: Tone::Plain, cells }
    }
}
