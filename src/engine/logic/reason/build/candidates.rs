//! What each place could still hold.

use crate::engine::logic::Model;
use crate::engine::logic::reason::{Position, Reasoner, Strength};

const CANDIDATE_STEPS: i64 = 20_000_000;

impl Model {
    /// Each place's values that no one constraint rules out. A filled place has just its own, and a
    /// constraint that is already broken rules out nothing.
    pub fn candidates(&self, position: &Position) -> Vec<Vec<usize>> {
        let mut reasoner = Reasoner::new(self, position, CANDIDATE_STEPS);
        reasoner.bounds.horizon = usize::MAX;
        // So no rule has a partner.
        reasoner.is_active.fill(false);
        let mut candidates: Vec<_> =
            (0..position.len()).map(|place| reasoner.bounds.options.values(place)).collect();
        for strength in [Strength::Glance, Strength::Study] {
            for rule in 0..reasoner.rules.len() {
                if reasoner.has_steps() && reasoner.apply(rule, strength).is_ok() {
                    let options = &reasoner.bounds.options;
                    for removal in &options.trail {
                        candidates[removal.place]
                            .retain(|value| options.has(removal.place, *value));
                    }
                }
                reasoner.undo(0);
                // Here it counts even if a person would not see it.
                reasoner.rules[rule].is_plain = false;
            }
        }
        candidates
    }
}

impl Reasoner<'_> {
    /// Each value of each open place. The places that have fewest come first.
    pub(super) fn open_values(&mut self) -> Vec<(usize, usize)> {
        let mut open = Vec::new();
        for place in self.open_places() {
            open.extend(self.bounds.options.values(place).into_iter().map(|value| (place, value)));
        }
        self.bounds.spend(open.len());
        open
    }
}
