//! What a kind implements to make something playable.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::words::Words;
use crate::play::rules::Verdict;
use crate::scene::{Block, Frame};

/// The data that a page carries for one widget. A kind has one such type, for all of its widgets.
pub trait Spec: Serialize + DeserializeOwned {
    /// The wasm file that can launch it.
    const MODULE: &'static str;
    fn launch(self) -> Box<dyn Widget>;
}

/// Rules and a picture. Undo, saving, sharing and HTML belong to the session around it.
pub trait Widget {
    /// What is worth keeping of the learner's work. Saved progress and shared links hold these
    /// numbers, so their meaning must never change.
    fn position(&self) -> Vec<i64>;
    /// Goes to a position that may come from anywhere. Changes nothing if it makes no sense.
    fn restore(&mut self, position: &[i64]) -> Option<()>;
    /// Ignores an action that it does not offer now.
    fn act(&mut self, action: &Action, words: &Words);
    fn face(&self, words: &Words) -> Face;
    fn is_done(&self) -> bool;
    fn tools(&self) -> Tools;
    /// The position that this action asks to see, if that is not the learner's own work.
    fn to_visit(&self, _action: &Action) -> Option<Vec<i64>> {
        None
    }
    /// The position before this one, if that can be told from it. Undo then outlasts a reload.
    fn earlier(&self) -> Option<Vec<i64>> {
        None
    }
    /// Whether the action that it has just applied was a wrong answer.
    fn was_miss(&self, _action: &Action) -> bool {
        false
    }
    /// The rules' verdict on the position, for a widget that has one.
    fn verdict(&self) -> Option<Verdict> {
        None
    }
    /// A personal best or a collection. It is saved beside the position, but undo, reset and links
    /// leave it alone.
    fn record(&self) -> Vec<i64> {
        Vec::new()
    }
    fn restore_record(&mut self, _record: &[i64]) {}
    /// The position as an answer file, for a widget with an `export` button.
    fn file(&self) -> Option<String> {
        None
    }
}

/// The action by which a page lets a widget go on with long work, or make the computer's move. Undo
/// takes it back together with the learner's own action before it.
pub const THINK: &str = "think";

/// What a widget shows.
pub enum Face {
    Framed(Box<Frame>),
    /// For a widget with no board, and no figure of any sort.
    Plain(Vec<Block>),
}

/// The shared controls that the session adds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tools {
    /// Undo, redo, reset and a link.
    Board,
    /// Reset and a link, for stepping through something.
    Tour,
    /// Only a way to start again, since an answer cannot be taken back.
    Quiz,
}

/// A control's `data-do`, such as `place 1 0 3`, with the values of its form.
pub struct Action<'a> {
    pub name: &'a str,
    pub numbers: Vec<i64>,
    pub values: &'a [&'a str],
}

impl<'a> Action<'a> {
    /// `None` unless all that follows its name is whole numbers.
    pub fn parse(text: &'a str, values: &'a [&'a str]) -> Option<Self> {
        let mut parts = text.split(' ');
        let name = parts.next()?;
        let numbers = parts.map(|number| number.parse().ok()).collect::<Option<_>>()?;
        Some(Self { name, numbers, values })
    }

    /// The action's only number, if it is an index below `count`.
    pub fn index(&self, count: usize) -> Option<usize> {
        match self.numbers[..] {
            [number] => index_below(number, count),
            _ => None,
        }
    }
}

pub fn index_below(number: i64, count: usize) -> Option<usize> {
    usize::try_from(number).ok().filter(|index| *index < count)
}
