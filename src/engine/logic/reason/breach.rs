//! What each constraint says of a position, taken alone.

use super::bounds::Span;
use super::rules::HORIZON;
use super::{Position, Reasoner, drop_repeats, shrink};
use crate::engine::logic::Model;

/// For each of: a glance at every constraint, a closer look, and finding what is to blame.
const STEPS: i64 = 8_000_000;
const CLOSER_STEPS: i64 = 400_000;
const BLAME_STEPS: i64 = 1_000_000;
/// How many values may be tried to show that one constraint cannot hold.
const TRIES: usize = 200;
/// A row may have two pairs of equal numbers. More faults than this in one rule are not sought.
const MAX_FAULTS: usize = 4;
const FEW_ENTRIES: usize = 8;

/// A constraint that cannot hold, however the empty places are filled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breach {
    pub constraint: usize,
    /// The filled places that are enough to break it. There are none if nothing could keep it, or
    /// if so much is broken that the steps ran out.
    pub places: Vec<usize>,
}

impl Model {
    /// In the order of the constraints. On a full position they are just those that are false.
    pub fn breaches(&self, position: &Position) -> Vec<Breach> {
        let filling: Option<Vec<usize>> = position.iter().copied().collect();
        let values = filling.map(|filling| self.evaluate(&filling));
        let mut reasoner = Reasoner::blank(self, position);
        let mut steps = [STEPS, CLOSER_STEPS, BLAME_STEPS];
        let mut breaches = Vec::new();
        for constraint in 0..self.constraints.len() {
            let mut blamed = None;
            for &test in self.tests_of(constraint) {
                if values.as_ref().map_or(steps[0] <= 0, |values| values[test] != 0) {
                    continue;
                }
                reasoner.allow(steps[0]);
                reasoner.bounds.horizon = 3 * HORIZON;
                let rule = reasoner.add_unwatched(constraint, test, Span::TRUE);
                let mut is_broken = values.is_some() || reasoner.is_broken(rule, 0);
                steps[0] = reasoner.bounds.steps_left;
                let tries = if is_broken && values.is_none() { 0 } else { TRIES };
                if !is_broken && steps[1] > 0 {
                    // No one rule may take it all.
                    let share = steps[1].min(CLOSER_STEPS / 8);
                    reasoner.allow(share);
                    reasoner.bounds.horizon = usize::MAX;
                    is_broken = reasoner.is_broken(rule, tries);
                    steps[1] -= share - reasoner.bounds.steps_left;
                }
                if is_broken {
                    let share = steps[2].min(BLAME_STEPS / 2);
                    reasoner.allow(share);
                    reasoner.blame(rule, tries, position, blamed.get_or_insert_default());
                    steps[2] -= share - reasoner.bounds.steps_left;
                }
            }
            if let Some(mut places) = blamed {
                drop_repeats(&mut places, position.len());
                breaches.push(Breach { constraint, places });
            }
        }
        breaches
    }
}

impl Reasoner<'_> {
    fn is_broken(&mut self, rule: usize, mut tries: usize) -> bool {
        let may_hold = self.may_hold(rule, &[], &mut tries);
        self.undo(0);
        !may_hold
    }

    /// Adds filled places that are enough to break the rule.
    fn blame(&mut self, rule: usize, tries: usize, position: &Position, blamed: &mut Vec<usize>) {
        if !self.has_steps() {
            return;
        }
        self.find_places(rule);
        let filled = self.filled_among(&self.rules[rule].places, position);
        // Trying values is slow, and a rule with many entries seldom needs it.
        let tries = if filled.len() > FEW_ENTRIES && self.is_broken(rule, 0) { 0 } else { tries };
        let mut is_enough = |kept: &[usize]| {
            self.keep_only(&filled, kept, position);
            self.has_steps().then(|| self.is_broken(rule, tries))
        };
        let mut suspects = filled.clone();
        for _ in 0..MAX_FAULTS {
            let mut fault = suspects.clone();
            shrink(&mut fault, &mut is_enough);
            // The two are in the same order.
            let mut at_fault = fault.iter().peekable();
            suspects.retain(|place| at_fault.next_if_eq(&place).is_none());
            blamed.extend_from_slice(&fault);
            if fault.is_empty() || is_enough(&suspects) != Some(true) {
                break;
            }
        }
        self.keep_only(&filled, &filled, position);
    }

    /// Places that are crossed out come last, since a learner looks first at what is drawn.
    pub(super) fn filled_among(&self, places: &[usize], position: &Position) -> Vec<usize> {
        let mut filled = Vec::new();
        for wants_crosses in [false, true] {
            for &place in places {
                if position[place]
                    .is_some_and(|value| self.model().is_cross(place, value) == wants_crosses)
                {
                    filled.push(place);
                }
            }
        }
        filled
    }

    /// Empties the `filled` places, all but those that are `kept`.
    pub(super) fn keep_only(&mut self, filled: &[usize], kept: &[usize], position: &Position) {
        let sizes = &self.model().sizes;
        self.undo(0);
        self.bounds.spend(2 * (filled.len() + kept.len()));
        for &place in filled {
            self.bounds.options.reset(place, sizes[place], None);
        }
        for &place in kept {
            self.bounds.options.reset(place, sizes[place], position[place]);
        }
    }
}
