//! The steps of a whole deduction, each as a hint would give it.

use crate::engine::logic::Model;
use crate::engine::logic::reason::{Notation, Reasoner, Sheet, Step};

/// For all of it, and for any one step.
const STEPS: i64 = 600_000_000;
const STEPS_EACH: i64 = 8_000_000;

impl Model {
    /// It goes as far as it can. Given the `only` solution, it takes from that what no argument
    /// gives, in a step that names no rule.
    pub fn deduce(&self, only: Option<&[usize]>, notation: Notation) -> Vec<Step> {
        let mut reasoner = Reasoner::new(self, &self.opening(), STEPS);
        reasoner.sheet.notation = notation;
        let mut steps = Vec::new();
        let mut steps_left = STEPS;
        while steps_left > 0 {
            reasoner.allow(STEPS_EACH);
            let Ok(argued) = reasoner.simplest_step(only.is_some()) else { break };
            steps_left -= STEPS_EACH - reasoner.steps_left() + self.sizes.len() as i64;
            let tried = || {
                let (place, value) = reasoner.choose(Some(only?))?;
                Some(Step::bare(place, value))
            };
            let Some(step) = argued.or_else(tried) else { break };
            reasoner.sheet.take(&step);
            steps.push(step);
        }
        steps
    }
}

impl Sheet {
    /// Makes the step's entries, or its note.
    pub(super) fn take(&mut self, step: &Step) {
        for (place, value) in step.entries() {
            self.position[place] = Some(value);
        }
        self.ruled_out.extend(step.lost.iter().map(|value| (step.place, *value)));
    }
}
