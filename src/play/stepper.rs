//! A place in a sequence, with its Back and Next buttons, and the widget that is only that.

use super::widget::{Action, Face, Tools, Widget, index_below};
use crate::base::words::Words;
use crate::scene::{Button, Frame, Style};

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

    pub fn buttons(self, words: &Words) -> Vec<Button> {
        let back = Button::new(say!(words, "steps.back"), "back").enabled(self.at > 0);
        let next = Button::new(say!(words, "steps.next"), "next").enabled(!self.is_at_end());
        vec![back, next.style(Style::Primary)]
    }
}

/// Something that is shown one step at a time.
pub trait Steps {
    fn last(&self) -> usize;
    fn frame(&self, stepper: Stepper, words: &Words) -> Frame;
}

/// It is done at its last step.
pub struct Tour<S> {
    steps: S,
    stepper: Stepper,
}

impl<S: Steps> Tour<S> {
    pub fn new(steps: S) -> Self {
        Self { stepper: Stepper::up_to(steps.last()), steps }
    }
}

impl<S: Steps> Widget for Tour<S> {
    fn position(&self) -> Vec<i64> {
        self.stepper.position()
    }

    fn restore(&mut self, position: &[i64]) -> Option<()> {
        self.stepper.restore(position)
    }

    fn act(&mut self, action: &Action, _: &Words) {
        self.stepper.act(action);
    }

    fn face(&self, words: &Words) -> Face {
        Face::Framed(Box::new(self.steps.frame(self.stepper, words)))
    }

    fn is_done(&self) -> bool {
        self.stepper.is_at_end()
    }

    fn tools(&self) -> Tools {
        Tools::Tour
    }
}
