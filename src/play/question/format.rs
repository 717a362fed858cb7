//! What each way of answering implements, and the outcome of judging an entry.

use std::fmt::Display;

use crate::base::words::Words;
use crate::play::widget::Action;
use crate::scene::Html;
use crate::scene::markup::Markup;

/// A learner's answer as a position holds it, so its meaning must never change. No number in it is
/// negative.
pub type Entry = Vec<i64>;

pub trait Format {
    /// Says how to answer.
    fn instruction(&self, words: &Words) -> String;
    fn write_inputs(&self, out: &mut Markup, work: &Work, words: &Words);
    /// The entry in a form with these values. Where buttons make it, it is the one on show.
    fn read_form(&self, _values: &[&str], work: &Work) -> Entry {
        work.entry.clone()
    }
    /// Whether numbers that may come from anywhere make sense as an entry.
    fn is_entry(&self, numbers: &[i64]) -> bool;
    fn judge(&self, entry: &[i64]) -> Outcome;
    fn editing(&self) -> Editing;
    fn opening(&self) -> Entry {
        Entry::new()
    }
    /// Applies the action of one of its own buttons.
    fn press(&self, _action: &Action, _work: &mut Work) {}
}

/// What becomes of an entry before it is submitted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Editing {
    /// Only the page knows of it.
    Unsaved,
    /// Buttons change it, and each change is saved.
    Buttons,
    /// It is saved as it is typed.
    Drafts,
    /// The same, and even once the question is done.
    Endless,
}

pub struct Work {
    /// The one on show.
    pub entry: Entry,
    pub submitted: Option<Entry>,
    /// The row that the next tap is about.
    pub selected: Option<usize>,
    /// The row that the last tap changed, for a screen reader to announce.
    pub changed: Option<usize>,
}

impl Work {
    pub fn new(entry: Entry) -> Self {
        Self { entry, submitted: None, selected: None, changed: None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grade {
    Right,
    Wrong,
    /// Right as far as it goes. It counts as a miss.
    Partial,
    /// Not judged, and no miss.
    AskAgain,
}

/// A saved entry is judged with no strings at hand, so its wording waits until it is shown.
type Wording = Box<dyn Fn(&Words) -> String>;

pub struct Outcome {
    pub grade: Grade,
    /// Of the string that says it.
    key: &'static str,
    arguments: Vec<(&'static str, Wording)>,
    /// The author's own words, which follow.
    more: Html,
}

impl Outcome {
    pub fn new(grade: Grade, key: &'static str) -> Self {
        Self { grade, key, arguments: Vec::new(), more: Html::default() }
    }

    pub fn right() -> Self {
        Self::new(Grade::Right, "question.right")
    }

    pub fn wrong(feedback: Option<&Html>) -> Self {
        let key = if feedback.is_some() { "question.wrong-because" } else { "question.wrong" };
        Self::new(Grade::Wrong, key).then(feedback)
    }

    /// A wrong entry of several parts. Its string says how many are right.
    pub fn some_right(key: &'static str, parts: usize, wrong: usize) -> Self {
        Self::new(Grade::Wrong, key).with("right", &(parts - wrong)).with("count", &parts)
    }

    pub fn ask_again(key: &'static str) -> Self {
        Self::new(Grade::AskAgain, key)
    }

    /// Fills a placeholder of its string.
    pub fn with(self, name: &'static str, value: &dyn Display) -> Self {
        let text = value.to_string();
        self.with_words(name, move |_| text.clone())
    }

    /// The same, with a text that depends on the language.
    pub fn with_words(
        mut self,
        name: &'static str,
        wording: impl Fn(&Words) -> String + 'static,
    ) -> Self {
        self.arguments.push((name, Box::new(wording)));
        self
    }

    pub fn then(self, more: Option<&Html>) -> Self {
        Self { more: more.cloned().unwrap_or_default(), ..self }
    }

    pub fn message(&self, words: &Words) -> Html {
        let texts: Vec<_> =
            self.arguments.iter().map(|(name, wording)| (*name, wording(words))).collect();
        let arguments: Vec<_> =
            texts.iter().map(|(name, text)| (*name, text as &dyn Display)).collect();
        Html::paragraph(&words.fill(self.key, &arguments)).then(&self.more)
    }
}

/// Writes a region whose changes a screen reader reads out. It is never seen.
pub fn announce(out: &mut Markup, news: &[&Html]) {
    out.raw(r#"<p class="unseen" aria-live="polite" aria-atomic="true">"#);
    for part in news {
        out.raw(part.markup());
        out.raw(" ");
    }
    out.close("p");
}
