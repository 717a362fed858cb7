//! What a kind implements to make something playable.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::words::Words;
use crate::play::rules::Verdict;
use crate::scene::Scene;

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
    fn scene(&self, words: &Words) -> Scene;
    fn is_done(&self) -> bool;
    fn tools(&self) -> Tools;
    /// Whether the action that it has just applied was a wrong answer.
    fn was_miss(&self, _action: &Action) -> bool {
        false
    }
    /// The rules' verdict on the position, for a widget that has one.
    fn verdict(&self) -> Option<Verdict> {
        None
    }
    /// A personal best. It is saved beside the position, but undo, reset and links leave it alone.
    fn record(&self) -> Vec<i64> {
        Vec::new()
    }
    fn restore_record(&mut self, _record: &[i64]) {}
    /// The position as an answer file, for a widget with an `export` button.
    fn file(&self) -> Option<String> {
        None
    }
}

/// The shared controls under a widget.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tools {
    /// Undo, redo, reset and a link.
    Board,
    /// Reset and a link, for stepping through something.
    Tour,
    /// Reset alone, once there is something to reset.
    Reset,
    None,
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
