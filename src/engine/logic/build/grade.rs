//! How hard a puzzle is, by the reasoning that its hints use.

use crate::engine::build::Grade;
use crate::engine::logic::Model;
use crate::engine::logic::reason::{Reasoner, SHORT_SUPPOSITIONS, Strength};

const STEPS: i64 = 150_000_000;

impl Model {
    /// Of a model with one solution. It is easy if direct steps solve it, and medium if it also needs
    /// short suppositions. There is none if the steps run out. `effort` multiplies them.
    pub fn grade(&self, effort: u64) -> Option<Grade> {
        let steps = STEPS.saturating_mul(effort.try_into().unwrap_or(i64::MAX));
        let mut reasoner = Reasoner::new(self, &self.opening(), steps);
        reasoner.settle(Strength::Study).ok()?;
        let mut grade = Grade::Easy;
        let mut level = 0;
        while reasoner.has_steps() {
            if reasoner.is_full() {
                return Some(grade);
            }
            let Some(&(strength, rounds)) = SHORT_SUPPOSITIONS.get(level) else {
                return Some(Grade::Hard);
            };
            grade = Grade::Medium;
            level = if reasoner.refute_all(strength, rounds).ok()? { 0 } else { level + 1 };
        }
        None
    }
}
