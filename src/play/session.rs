//! The shared layer around a widget: undo, redo, reset, and positions as text.

use super::widget::{Action, Tools, Widget};
use crate::base::json;
use crate::base::words::Words;
use crate::scene::{Block, Button, Layout};

pub struct Session {
    widget: Box<dyn Widget>,
    opening: Vec<i64>,
    past: Vec<Vec<i64>>,
    future: Vec<Vec<i64>>,
}

fn from_text(numbers: &str) -> Option<Vec<i64>> {
    numbers.split('.').map(|number| number.parse().ok()).collect()
}

fn to_text(numbers: &[i64]) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(".")
}

impl Session {
    pub fn new(widget: Box<dyn Widget>) -> Self {
        Self { opening: widget.position(), widget, past: Vec::new(), future: Vec::new() }
    }

    /// Goes to a saved position, or with no text to the opening one, and forgets the history.
    pub fn restore(&mut self, position: &str, record: &str) -> Option<()> {
        self.widget.restore_record(&from_text(record).unwrap_or_default());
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

    pub fn act(&mut self, action: &str, values: &[&str], words: &Words) {
        let mut parts = action.split(' ');
        let name = parts.next().unwrap_or_default();
        let Some(numbers) = parts.map(|number| number.parse().ok()).collect() else { return };
        let before = self.widget.position();
        match name {
            "undo" | "redo" if self.widget.tools() == Tools::Board => {
                let (from, to) = match name {
                    "undo" => (&mut self.past, &mut self.future),
                    _ => (&mut self.future, &mut self.past),
                };
                if let Some(position) = from.pop() {
                    self.widget.restore(&position);
                    to.push(before);
                }
            }
            "reset" => {
                self.visit("");
            }
            _ => {
                self.widget.act(&Action { name, numbers, values }, words);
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
        scene.blocks.push(self.toolbar(self.widget.position() != self.opening, words));
        scene.to_html()
    }

    /// All that the page's script needs after a request, as JSON.
    pub fn reply(&self, index: usize, words: &Words) -> String {
        format!(
            r#"{{"session":{index},"html":{},"position":"{}","record":"{}","done":{},"check":{}}}"#,
            json::quote(&self.html(words)),
            to_text(&self.widget.position()),
            to_text(&self.widget.record()),
            self.widget.is_done(),
            self.widget.verdict().map_or("null".to_owned(), |verdict| verdict.to_json()),
        )
    }

    pub fn file(&self) -> Option<String> {
        self.widget.file().map(|file| format!(r#"{{"file":{}}}"#, json::quote(&file)))
    }

    fn toolbar(&self, has_moved: bool, words: &Words) -> Block {
        let undo = Button::new(say!(words, "tools.undo"), "undo").enabled(!self.past.is_empty());
        let redo = Button::new(say!(words, "tools.redo"), "redo").enabled(!self.future.is_empty());
        let reset = Button::new(say!(words, "tools.reset"), "reset");
        let share = Button::new(say!(words, "tools.share"), "share");
        let buttons = match self.widget.tools() {
            Tools::Board => vec![undo, redo, reset, share],
            Tools::Tour => vec![reset, share],
            Tools::None => Vec::new(),
            Tools::Reset => has_moved.then_some(reset).into_iter().collect(),
        };
        Block::Buttons { label: say!(words, "tools.label"), layout: Layout::Tools, buttons }
    }
}
