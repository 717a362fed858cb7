//! How hard a puzzle is, by the reasoning that its hints use.

use crate::engine::build::Grade;
use crate::engine::logic::Model;
use crate::engine::logic::reason::suppose::SHORT_SUPPOSITIONS;
use crate::engine::logic::reason::{Broken, Reasoner, Strength};

const STEPS: i64 = 100_000_000;
/// Suppositions that take longer than this in all to study are not short, whatever the effort.
const STUDY_STEPS: i64 = 1_500_000;

impl Model {
    /// Of a model with only this solution. It is easy if direct steps solve it, and medium if it also
    /// needs short suppositions. There is none if the steps run out. `effort` multiplies them.
    pub fn grade(&self, solution: &[usize], effort: u64) -> Option<Grade> {
        let steps = STEPS.saturating_mul(effort.try_into().unwrap_or(i64::MAX));
        let mut reasoner = Reasoner::new(self, &self.opening(), steps);
        let (mut grade, mut study_steps) = (Grade::Easy, STUDY_STEPS);
        'deducing: loop {
            reasoner.settle(Strength::Study).ok()?;
            if !reasoner.has_steps() {
                return None;
            }
            if reasoner.is_full() {
                return Some(grade);
            }
            grade = Grade::Medium;
            for (strength, rounds) in SHORT_SUPPOSITIONS {
                let steps = reasoner.steps_left();
                let is_study = strength == Strength::Study;
                let share = if is_study { steps.min(study_steps) } else { steps };
                reasoner.allow(share);
                let has_refuted = reasoner.refute_all(solution, strength, rounds).ok()?;
                let spent = share - reasoner.steps_left();
                reasoner.allow(steps - spent);
                study_steps -= if is_study { spent } else { 0 };
                if has_refuted {
                    continue 'deducing;
                }
            }
            return reasoner.has_steps().then_some(Grade::Hard);
        }
    }
}

impl Reasoner<'_> {
    fn is_full(&self) -> bool {
        self.tightest(&mut (0..self.watchers.len())).is_none()
    }

    /// Rules out each value that can be refuted, and says whether there was one.
    fn refute_all(
        &mut self,
        solution: &[usize],
        strength: Strength,
        rounds: usize,
    ) -> Result<bool, Broken> {
        let start = self.mark();
        let open = if self.can_use(strength) { self.open_values() } else { Vec::new() };
        // The solution's own values can never be refuted, and are the slowest to try.
        for (place, value) in open.into_iter().filter(|&(place, value)| solution[place] != value) {
            let mark = self.mark();
            let is_open = self.count(place) > 1 && self.bounds.options.has(place, value);
            if is_open && self.has_steps() && self.refute(place, value, strength, rounds).is_some()
            {
                self.rule_out(place, value)?;
                self.follow(mark, Strength::Glance, usize::MAX)?;
            }
        }
        Ok(self.mark() > start)
    }
}
