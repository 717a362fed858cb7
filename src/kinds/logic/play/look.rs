//! All that drawing a puzzle needs, beyond its board and its rules.

use serde::{Deserialize, Serialize};

use super::puzzle::{Entry, Puzzle};
use crate::play::board::{Face, Plan};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Look {
    pub plan: Plan,
    /// These two have one for each value of each palette.
    pub faces: Vec<Vec<Face>>,
    pub names: Vec<Vec<Name>>,
}

/// What a value is called.
#[derive(Clone, Serialize, Deserialize)]
pub enum Name {
    /// Of one of the theme's strings.
    Key(String),
    Text(String),
}

impl Puzzle {
    pub fn faces(&self, place: usize) -> &[Face] {
        &self.look.faces[self.places[place].palette]
    }

    pub fn face(&self, entry: Entry) -> &Face {
        &self.faces(entry.place)[entry.value]
    }
}
