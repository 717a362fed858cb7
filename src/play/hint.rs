//! A hint, as plain data, and the three presses that show it: where to look, why, and the move.
//!
//! Any engine can give one, and every board shows them alike.

use crate::base::words::Words;
use crate::scene::figure::{Figure, Shape};
use crate::scene::grid::Place;
use crate::scene::{Button, Message, Style, Tone};

/// More outlines on top of each other could not be told apart.
pub const MAX_CHOICES_DRAWN: usize = 6;

/// `P` is what a learner puts on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint<P> {
    /// The place that `look` names.
    pub place: Option<Place>,
    pub look: String,
    pub why: String,
    /// A place that `why` says has nothing left.
    pub stuck_at: Option<Place>,
    /// Those that `why` speaks of.
    pub choices: Vec<P>,
    /// The move in words, or on a board with no solution, the proof.
    pub answer: String,
    pub next: Option<Move<P>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move<P> {
    Put(P),
    TakeBack(P),
}

/// The solutions that a hint may lead to.
pub struct Aim<'a, P> {
    pub is_wanted: &'a dyn Fn(&[P]) -> bool,
    /// One of them that the build found, where a hint's own search might give up. It may be empty.
    pub known: &'a [P],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Where,
    Why,
    Move,
}

/// The hint that is on show, if any, and how far it has gone.
pub struct Hinting<P>(Option<(Hint<P>, Stage)>);

impl<P> Default for Hinting<P> {
    fn default() -> Self {
        Self(None)
    }
}

impl<P> Hinting<P> {
    /// Goes one step further, or starts on the hint that `find` gives.
    pub fn press(&mut self, find: impl FnOnce() -> Option<Hint<P>>) {
        self.0 = match self.0.take() {
            None => find().map(|hint| (hint, Stage::Where)),
            Some((hint, Stage::Where)) => Some((hint, Stage::Why)),
            Some((hint, Stage::Why | Stage::Move)) => Some((hint, Stage::Move)),
        };
    }

    pub fn clear(&mut self) {
        self.0 = None;
    }

    pub fn hint(&self) -> Option<&Hint<P>> {
        self.0.as_ref().map(|(hint, _)| hint)
    }

    pub fn is_explaining(&self) -> bool {
        matches!(self.0, Some((_, Stage::Why)))
    }

    /// The move, once it is on show.
    pub fn offer(&self) -> Option<&Move<P>> {
        match &self.0 {
            Some((hint, Stage::Move)) => hint.next.as_ref(),
            _ => None,
        }
    }

    pub fn message(&self) -> Option<Message> {
        let text = match self.0.as_ref()? {
            (hint, Stage::Where) => &hint.look,
            (hint, Stage::Why) => &hint.why,
            (hint, Stage::Move) => &hint.answer,
        };
        Some(Message::new(Tone::Hint, text))
    }

    /// It says what the next press will do, and at last accepts the move.
    pub fn button(&self, is_finished: bool, words: &Words) -> Button {
        if self.offer().is_some() {
            return Button::new(say!(words, "hint.accept"), "accept").style(Style::Primary);
        }
        let (key, has_more) = match self.0 {
            None => ("tools.hint", !is_finished),
            Some((_, Stage::Where)) => ("hint.ask-why", true),
            Some((_, Stage::Why)) => ("hint.ask-move", true),
            Some((_, Stage::Move)) => ("tools.hint", false),
        };
        Button::new(say!(words, key), "hint").enabled(has_more)
    }

    /// Draws it over a board. `outline` gives a piece's shape in a role.
    pub fn draw(&self, figure: &mut Figure, outline: &dyn Fn(&P, &'static str) -> Shape) {
        let Some((hint, stage)) = &self.0 else { return };
        if let Some(glow) = hint.place.and_then(|place| place.outline("hint-place")) {
            figure.add(glow);
        }
        match (stage, &hint.next) {
            (Stage::Where, _) | (Stage::Move, None) => {}
            (Stage::Why, _) => {
                if let Some(mark) = hint.stuck_at.and_then(|place| place.outline("at-fault")) {
                    figure.add(mark);
                }
                for (index, choice) in hint.choices.iter().take(MAX_CHOICES_DRAWN).enumerate() {
                    figure.add(outline(choice, "hint-choice").hue(index));
                }
            }
            (Stage::Move, Some(Move::Put(piece))) => {
                figure.add(outline(piece, "hint-move").action("accept".to_owned()));
            }
            (Stage::Move, Some(Move::TakeBack(piece))) => {
                figure.add(outline(piece, "hint-move back").action("accept".to_owned()));
            }
        }
    }
}
