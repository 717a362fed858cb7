//! What a kind gives the builder.

use crate::base::grid::Symmetry;
use crate::base::words::Words;
use crate::play::drawn::Drawn;
use crate::play::hint::{Aim, Hint};
use crate::play::rules::{Rules, Verdict};
use crate::play::widget::Action;
use crate::scene::figure::{Figure, Shape};
use crate::scene::grid::Place;
use crate::scene::{Counter, Frame, Tone};

/// A board, and whatever the learner has selected on it or holds over it.
pub trait Kit {
    /// One thing that a learner puts on the board, with where it is.
    type Piece: Clone + PartialEq;
    type Rules: Rules<Answer = Vec<Self::Piece>>;

    /// The key of the string for a solved board.
    const SOLVED: &'static str;

    fn rules(&self) -> &Self::Rules;

    /// A piece's part of a saved position. Once released, it must never change.
    fn numbers(&self, piece: &Self::Piece) -> Vec<i64>;
    /// Each piece's numbers, in order.
    fn position(&self, pieces: &[Self::Piece]) -> Vec<i64> {
        let mut position = Vec::new();
        for piece in pieces {
            position.extend_from_slice(&self.numbers(piece));
        }
        position
    }
    /// The pieces of a position that may come from anywhere.
    fn read_position(&self, position: &[i64]) -> Option<Vec<Self::Piece>>;
    /// Whether `new` can be shown as `old` having moved.
    fn is_same_piece(&self, old: &Self::Piece, new: &Self::Piece) -> bool;
    /// Where a piece goes when the whole board is turned or flipped.
    fn image(&self, piece: &Self::Piece, symmetry: Symmetry) -> Self::Piece;
    /// A solved board as a collection keeps it, without whatever does not tell one from another.
    fn essence(&self, pieces: &[Self::Piece]) -> Vec<Self::Piece> {
        pieces.to_vec()
    }
    /// Adds the piece that a hint offers.
    fn put(&self, piece: &Self::Piece, pieces: &mut Vec<Self::Piece>) {
        pieces.push(piece.clone());
    }

    /// Applies one of its own controls. `None` ignores the action, and leaves the pieces alone.
    fn act(
        &mut self,
        action: &Action,
        pieces: &mut Vec<Self::Piece>,
        words: &Words,
    ) -> Option<Remark<Self::Piece>>;
    /// Brings the selection up to date, after an undo or anything else that changed the pieces.
    fn settle(&mut self, _pieces: &[Self::Piece]) {}

    fn hint(
        &mut self,
        pieces: &[Self::Piece],
        aim: &Aim<Self::Piece>,
        words: &Words,
    ) -> Option<Hint<Self::Piece>>;
    /// Selects the place that a hint names.
    fn select(&mut self, place: Place);
    /// Gets ready for the learner to put down the piece that a hint shows.
    fn prepare(&mut self, _piece: &Self::Piece) {}

    /// The verdict as the learner is to see it just now.
    fn shown(&self, pieces: &Vec<Self::Piece>, words: &Words) -> Verdict {
        self.rules().check(pieces, words)
    }
    fn solved_message(&self, _pieces: &[Self::Piece], words: &Words) -> String {
        say!(words, Self::SOLVED)
    }
    /// What to say of an unfinished board when nothing has just happened. `to_do` is the verdict's.
    fn resting_message(&self, pieces: &[Self::Piece], to_do: &str, words: &Words) -> String;
    fn figure(&self, sight: Sight<Self::Piece>, words: &Words) -> Figure;
    /// A small, still picture of the board, for a collection.
    fn picture(&self, pieces: &[Self::Piece], words: &Words) -> Figure;
    /// A piece's shape on that figure, for a hint to draw.
    fn outline(&self, piece: &Self::Piece, role: &'static str) -> Shape;
    /// Adds its own controls. Whatever a tap or a drag on the figure does, one of them must do too.
    fn add_controls(&self, frame: &mut Frame, pieces: &[Self::Piece], words: &Words);
    fn counters(&self, pieces: &[Self::Piece], words: &Words) -> Vec<Counter>;
}

/// What the builder wants drawn.
pub struct Sight<P> {
    /// The pieces in the order placed, and then any ghost.
    pub drawn: Vec<Drawn<P>>,
    pub is_solved: bool,
    pub is_broken: bool,
    pub is_hinting: bool,
    /// Whether a hint is giving its reason.
    pub is_explaining: bool,
}

/// What a kit says of an action.
pub struct Remark<P> {
    pub(super) tone: Tone,
    pub(super) text: String,
    pub(super) ghost: Option<Drawn<P>>,
}

impl<P> Remark<P> {
    /// The verdict takes its place on a board that is solved or breaks a rule.
    pub fn plain(text: String) -> Self {
        Self { tone: Tone::Plain, text, ghost: None }
    }

    /// Why the action did nothing.
    pub fn refusal(text: String) -> Self {
        Self { tone: Tone::Bad, text, ghost: None }
    }

    /// Shows a piece that is not placed.
    pub fn ghost(self, ghost: Option<Drawn<P>>) -> Self {
        Self { ghost, ..self }
    }
}
