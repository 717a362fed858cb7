//! What a kind gives the builder.

use crate::base::words::Words;
use crate::play::drawn::Drawn;
use crate::play::hint::Hint;
use crate::play::rules::{Rules, Verdict};
use crate::play::widget::Action;
use crate::scene::figure::Figure;
use crate::scene::grid::Place;
use crate::scene::{Block, Button, Counter, Tone};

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
    /// The pieces of a position that may come from anywhere.
    fn read_position(&self, position: &[i64]) -> Option<Vec<Self::Piece>>;
    /// Whether `new` can be shown as `old` having moved.
    fn is_same_piece(&self, old: &Self::Piece, new: &Self::Piece) -> bool;

    /// Applies one of its own controls. `None` ignores the action, and leaves the pieces alone.
    fn act(
        &mut self,
        action: &Action,
        pieces: &mut Vec<Self::Piece>,
        words: &Words,
    ) -> Option<Remark<Self::Piece>>;
    /// Brings the selection up to date, after an undo or anything else that changed the pieces.
    fn settle(&mut self, _pieces: &[Self::Piece]) {}

    fn hint(&self, pieces: &[Self::Piece], words: &Words) -> Option<Hint<Self::Piece>>;
    /// Selects the place that a hint names.
    fn select(&mut self, place: Place);

    /// What to say of an unfinished board when nothing has just happened. `to_do` is the verdict's.
    fn resting_status(&self, pieces: &[Self::Piece], to_do: &str, words: &Words) -> String;
    fn figure(&self, drawn: Vec<Drawn<Self::Piece>>, verdict: &Verdict, words: &Words) -> Figure;
    /// Its own controls, with the `hint` button among them.
    fn controls(&self, pieces: &[Self::Piece], hint: Button, words: &Words) -> Vec<Block>;
    fn counters(&self, pieces: &[Self::Piece], words: &Words) -> Vec<Counter>;
}

/// What a kit says of an action.
pub struct Remark<P> {
    pub(super) tone: Tone,
    pub(super) text: String,
    pub(super) ghost: Option<P>,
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
    pub fn ghost(self, ghost: Option<P>) -> Self {
        Self { ghost, ..self }
    }
}
