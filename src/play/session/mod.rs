//! The shared layer around a widget: undo, redo, reset, visits, and positions as text.
//!
//! Someone else's position is a *visit*. The learner's own work waits meanwhile, and nothing that
//! is done on a visit earns anything.

mod history;
mod tools;

use super::widget::{Action, THINK, Tools, Widget};
use crate::base::words::Words;
use history::{History, Step};

pub struct Session {
    widget: Box<dyn Widget>,
    opening: Vec<i64>,
    history: History,
    /// During a visit.
    home: Option<Home>,
    /// Whether a visit has begun, and nothing has been done on it yet.
    has_just_arrived: bool,
}

/// The learner's own work.
struct Home {
    position: Vec<i64>,
    record: Vec<i64>,
    history: History,
}

#[derive(Clone, Copy)]
pub enum Effort {
    /// A wrong answer, a board that is started again, or the move that finishes.
    Attempt,
    Hint,
}

fn from_text(numbers: &str) -> Option<Vec<i64>> {
    numbers.split('.').map(|number| number.parse().ok()).collect()
}

/// As saved progress and links hold a position or a record.
pub fn to_text(numbers: &[i64]) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(".")
}

impl Session {
    pub fn new(widget: Box<dyn Widget>) -> Self {
        let opening = widget.position();
        Self { widget, opening, history: History::default(), home: None, has_just_arrived: false }
    }

    pub fn widget(&self) -> &dyn Widget {
        &*self.widget
    }

    pub fn is_visiting(&self) -> bool {
        self.home.is_some()
    }

    /// With no text, it is the opening one.
    fn read_position(&self, text: &str) -> Option<Vec<i64>> {
        if text.is_empty() { Some(self.opening.clone()) } else { from_text(text) }
    }

    /// Goes to a saved position, and forgets the history and any visit.
    pub fn restore(&mut self, position: &str, record: &str) -> Option<()> {
        // A record that cannot be read counts as none, and need not cost the position too.
        self.widget.restore_record(from_text(record).as_deref().unwrap_or(&[]));
        self.widget.restore(&self.read_position(position)?)?;
        self.history = History::default();
        self.home = None;
        self.has_just_arrived = false;
        Some(())
    }

    /// Whether saved work finishes the exercise. It takes the place of the session's own.
    pub fn judge(&mut self, position: &str, record: &str) -> bool {
        self.restore(position, record).is_some() && self.widget.is_done()
    }

    /// Visits a position from a link.
    pub fn visit(&mut self, position: &str) -> Option<()> {
        self.begin_visit(&self.read_position(position)?)
    }

    fn begin_visit(&mut self, visited: &[i64]) -> Option<()> {
        let position = self.widget.position();
        self.widget.restore(visited)?;
        let history = std::mem::take(&mut self.history);
        if self.home.is_none() {
            self.home = Some(Home { position, record: self.widget.record(), history });
        }
        self.has_just_arrived = true;
        Some(())
    }

    fn go_home(&mut self) {
        if let Some(home) = self.home.take() {
            self.widget.restore(&home.position);
            self.history = home.history;
        }
    }

    /// Applies an action, and says what it adds to the learner's tally for the exercise.
    pub fn act(&mut self, action: &Action, words: &Words) -> Option<Effort> {
        let earns_nothing = self.widget.is_done() || self.is_visiting();
        let is_under_way = self.widget.tools() == Tools::Board && self.has_moved();
        self.has_just_arrived = false;
        self.apply(action, words);
        if let Some(home) = &self.home {
            self.widget.restore_record(&home.record);
        }
        match action.name {
            _ if earns_nothing || self.is_visiting() => None,
            "hint" => Some(Effort::Hint),
            "reset" | "restart" if is_under_way => Some(Effort::Attempt),
            "undo" | "redo" => None,
            _ if self.widget.is_done() || self.widget.was_miss(action) => Some(Effort::Attempt),
            _ => None,
        }
    }

    fn apply(&mut self, action: &Action, words: &Words) {
        if let Some(position) = self.widget.to_visit(action) {
            self.begin_visit(&position);
            return;
        }
        let record = (action.name == "import").then(|| self.widget.record());
        let before = Step { position: self.widget.position(), record };
        match action.name {
            "leave" => self.go_home(),
            "undo" => self.step_back(),
            THINK => self.widget.act(action, words),
            "redo" => self.history.redo(&mut *self.widget),
            "reset" | "restart" => {
                self.widget.restore(&self.opening);
                self.remember(before);
            }
            _ => {
                self.widget.act(action, words);
                self.remember_move(before);
            }
        }
    }

    fn step_back(&mut self) {
        if !self.history.can_undo() {
            if self.is_visiting() {
                return self.go_home();
            }
            if let Some(earlier) = self.widget.earlier() {
                self.history.recall(earlier);
            }
        }
        self.history.undo(&mut *self.widget);
    }

    fn has_moved(&self) -> bool {
        self.widget.position() != self.opening
    }

    fn remember(&mut self, before: Step) {
        if before.position != self.widget.position() {
            self.history.push(before);
        }
    }

    /// Away from a board, only a reset can be undone, and only until the next move.
    fn remember_move(&mut self, before: Step) {
        if self.widget.tools() == Tools::Board {
            self.remember(before);
        } else if before.position != self.widget.position() {
            self.history = History::default();
        }
    }
}
