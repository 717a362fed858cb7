//! The shared layer around a widget: undo, redo, reset, and positions as text.

use super::widget::{Action, Tools, Widget};
use crate::base::words::Words;
use crate::scene::{Block, Button, Layout};

pub struct Session {
    widget: Box<dyn Widget>,
    opening: Vec<i64>,
    past: Vec<Vec<i64>>,
    future: Vec<Vec<i64>>,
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
        Self { opening: widget.position(), widget, past: Vec::new(), future: Vec::new() }
    }

    pub fn widget(&self) -> &dyn Widget {
        &*self.widget
    }

    /// Goes to a saved position, or with no text to the opening one, and forgets the history.
    pub fn restore(&mut self, position: &str, record: &str) -> Option<()> {
        // A record that cannot be read counts as none, and need not cost the position too.
        self.widget.restore_record(from_text(record).as_deref().unwrap_or(&[]));
        self.visit(position)?;
        self.past.clear();
        self.future.clear();
        Some(())
    }

    /// Goes to a position from a link, as a move that can be undone.
    pub fn visit(&mut self, position: &str) -> Option<()> {
        let before = self.widget.position();
        let position = match position {
            "" => self.opening.clone(),
            _ => from_text(position)?,
        };
        self.widget.restore(&position)?;
        self.remember(before);
        Some(())
    }

    /// Applies an action, and says what it adds to the learner's tally for the exercise.
    pub fn act(&mut self, action: &Action, words: &Words) -> Option<Effort> {
        let was_done = self.widget.is_done();
        let is_under_way =
            self.widget.tools() == Tools::Board && self.widget.position() != self.opening;
        self.apply(action, words);
        match action.name {
            _ if was_done => None,
            "hint" => Some(Effort::Hint),
            "reset" if is_under_way => Some(Effort::Attempt),
            _ if self.widget.is_done() || self.widget.was_miss(action) => Some(Effort::Attempt),
            _ => None,
        }
    }

    fn apply(&mut self, action: &Action, words: &Words) {
        let has_history = self.widget.tools() == Tools::Board;
        match action.name {
            "undo" if has_history => travel(&mut *self.widget, &mut self.past, &mut self.future),
            "redo" if has_history => travel(&mut *self.widget, &mut self.future, &mut self.past),
            "reset" => {
                self.visit("");
            }
            _ => {
                let before = self.widget.position();
                self.widget.act(action, words);
                self.remember(before);
            }
        }
    }

    fn remember(&mut self, before: Vec<i64>) {
        if before != self.widget.position() {
            self.past.push(before);
            self.future.clear();
        }
    }

    pub fn html(&self, words: &Words) -> String {
        let mut scene = self.widget.scene(words);
        scene.blocks.push(self.toolbar(words));
        scene.to_live_html()
    }

    fn toolbar(&self, words: &Words) -> Block {
        let undo = Button::new(say!(words, "tools.undo"), "undo").enabled(!self.past.is_empty());
        let redo = Button::new(say!(words, "tools.redo"), "redo").enabled(!self.future.is_empty());
        let reset = Button::new(say!(words, "tools.reset"), "reset");
        let share = Button::new(say!(words, "tools.share"), "share");
        let buttons = match self.widget.tools() {
            Tools::Board => vec![undo, redo, reset, share],
            Tools::Tour => vec![reset, share],
            Tools::Reset if self.widget.position() != self.opening => vec![reset],
            Tools::Reset | Tools::None => Vec::new(),
        };
        Block::Buttons { label: say!(words, "tools.label"), layout: Layout::Tools, buttons }
    }
}

/// Goes to the last position of `from`, if there is one, and leaves the present one on `to`.
fn travel(widget: &mut dyn Widget, from: &mut Vec<Vec<i64>>, to: &mut Vec<Vec<i64>>) {
    if let Some(position) = from.pop() {
        to.push(widget.position());
        widget.restore(&position);
    }
}
