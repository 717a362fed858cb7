//! The positions that undo and redo lead to.

use crate::play::widget::Widget;

#[derive(Default)]
pub struct History {
    past: Vec<Vec<i64>>,
    future: Vec<Vec<i64>>,
}

impl History {
    pub fn push(&mut self, position: Vec<i64>) {
        self.past.push(position);
        self.future.clear();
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

/// Goes to the last position of `from`, if there is one, and leaves the present one on `to`.
fn travel(widget: &mut dyn Widget, from: &mut Vec<Vec<i64>>, to: &mut Vec<Vec<i64>>) {
    if let Some(position) = from.pop() {
        to.push(widget.position());
        widget.restore(&position);
    }
}
