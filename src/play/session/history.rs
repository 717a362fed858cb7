//! The positions that undo and redo lead to.

use crate::play::widget::Widget;

#[derive(Default)]
pub struct History {
    past: Vec<Step>,
    future: Vec<Step>,
}

pub struct Step {
    pub position: Vec<i64>,
    /// A record outlasts undo, unless it came with a file that may be anyone's.
    pub record: Option<Vec<i64>>,
}

impl History {
    pub fn push(&mut self, step: Step) {
        self.past.push(step);
        self.future.clear();
    }

    /// Puts a step before all the others, and leaves redo as it is.
    pub fn recall(&mut self, position: Vec<i64>) {
        self.past.insert(0, Step { position, record: None });
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self, widget: &mut dyn Widget) {
        travel(widget, &mut self.past, &mut self.future);
    }

    pub fn redo(&mut self, widget: &mut dyn Widget) {
        travel(widget, &mut self.future, &mut self.past);
    }
}

/// Goes to the last step of `from`, if there is one, and leaves the present one on `to`.
fn travel(widget: &mut dyn Widget, from: &mut Vec<Step>, to: &mut Vec<Step>) {
    let Some(step) = from.pop() else { return };
    let record = step.record.is_some().then(|| widget.record());
    to.push(Step { position: widget.position(), record });
    widget.restore(&step.position);
    if let Some(record) = step.record {
        widget.restore_record(&record);
    }
}
