//! A logic puzzle as its page carries it: the board, the constraints, and the author's words.

use serde::{Deserialize, Serialize};

use super::look::Look;
use crate::engine::logic::Model;
use crate::play::board::{Board, Spot};

#[derive(Clone, Serialize, Deserialize)]
pub struct Puzzle {
    pub board: Board,
    /// The model's places. On a grid they are in reading order.
    pub places: Vec<Place>,
    /// Each list of values that some place has, in the author's order.
    pub palettes: Vec<Vec<Token>>,
    pub model: Model,
    /// One for each of the model's constraints.
    pub captions: Vec<Caption>,
    /// What the captions say, once each, as plain text.
    pub sayings: Vec<String>,
    /// The objective is its term divided by this.
    pub objective_divisor: i64,
    pub look: Look,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Place {
    pub spot: Spot,
    pub palette: usize,
}

/// A value that a place can hold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Token {
    Nothing,
    Truth(bool),
    /// Such as `-3`, `0.5` or `1/3`.
    Number(String),
    Word(String),
}

/// A constraint in the author's terms.
#[derive(Clone, Serialize, Deserialize)]
pub struct Caption {
    /// Which `[[rule]]` it comes from.
    pub rule: usize,
    pub saying: usize,
    /// What its `for` names, such as a row's cells, or the one cell that has a clue. They need not
    /// be places, and there may be none.
    pub about: Vec<Spot>,
}

/// A place with a value. An answer is a list of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Entry {
    pub place: usize,
    pub value: usize,
}

impl Entry {
    /// From a place and a value, as the engine pairs them.
    pub fn of(&(place, value): &(usize, usize)) -> Self {
        Self { place, value }
    }
}

impl Puzzle {
    pub fn tokens(&self, place: usize) -> &[Token] {
        &self.palettes[self.places[place].palette]
    }
}
