//! A place in a sequence, with its Back and Next buttons.

use super::scene::{Block, Button, Layout};
use super::widget::{Action, index_below};
use crate::words::Words;

#[derive(Clone, Copy)]
pub struct Stepper {
    pub at: usize,
    pub last: usize,
}

impl Stepper {
    pub fn up_to(last: usize) -> Self {
        Self { at: 0, last }
    }

    pub fn is_at_end(self) -> bool {
        self.at == self.last
    }

    pub fn position(self) -> Vec<i64> {
        vec![self.at as i64]
    }

    pub fn restore(&mut self, position: &[i64]) -> Option<()> {
        let &[at] = position else { return None };
        self.at = index_below(at, self.last + 1)?;
        Some(())
    }

    pub fn act(&mut self, action: &Action) {
        match action.name {
            "back" => self.at = self.at.saturating_sub(1),
            "next" => self.at = self.last.min(self.at + 1),
            _ => {}
        }
    }

    pub fn buttons(self, extra: Option<Button>, words: &Words) -> Block {
        let back = Button::new(say!(words, "steps.back"), "back").enabled(self.at > 0);
        let next = Button::new(say!(words, "steps.next"), "next").enabled(!self.is_at_end());
        let buttons = [back, next.style("primary")].into_iter().chain(extra).collect();
        Block::Buttons { label: say!(words, "steps.label"), layout: Layout::Row, buttons }
    }
}
