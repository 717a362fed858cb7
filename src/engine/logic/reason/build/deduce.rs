//! The steps of a whole deduction, each as a hint would give it.

use crate::engine::logic::Model;
use crate::engine::logic::reason::{Reason, Reasoner, Step};

/// For all of it, and for any one step.
const STEPS: i64 = 600_000_000;
const STEPS_EACH: i64 = 8_000_000;

impl Model {
    /// It goes as far as it can. Given the `only` solution, it takes from that what no argument gives.
    pub fn deduce(&self, only: Option<&[usize]>) -> Vec<Step> {
        let mut position = self.opening();
        let mut reasoner = Reasoner::new(self, &position, STEPS);
        let (mut steps, mut steps_left) = (Vec::new(), STEPS);
        while steps_left > 0 && position.contains(&None) {
            reasoner.allow(STEPS_EACH);
            let Ok(argued) = reasoner.simplest_step(&position) else { break };
            steps_left -= STEPS_EACH - reasoner.steps_left() + position.len() as i64;
            let tried = || {
                let only = only?;
                let (place, value) = reasoner.choose(&position, Some(only))?;
                Some(Step::bare(place, value, Reason::Trying))
            };
            let Some(step) = argued.or_else(tried) else { break };
            for (place, value) in step.entries() {
                position[place] = Some(value);
            }
            steps.push(step);
        }
        steps
    }
}
