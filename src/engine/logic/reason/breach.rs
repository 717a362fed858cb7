//! What each constraint says of a position, taken alone.

use super::bounds::Span;
use super::rules::HORIZON;
use super::study::Trial;
use super::{Notation, Position, Reasoner, Sheet, drop_repeats, shrink};
use crate::engine::logic::{Filling, Model};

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

/// The steps that are left for each part of the work.
struct Allowance {
    glancing: i64,
    looking_closer: i64,
    blaming: i64,
}

impl Model {
    /// In the order of the constraints. On a full position they are just those that are false.
    pub fn breaches(&self, position: &Position) -> Vec<Breach> {
        self.breaches_on(&Sheet::of(position))
    }

    /// The sheet has no notes.
    pub fn breaches_on(&self, sheet: &Sheet) -> Vec<Breach> {
        let mut values = None;
        if sheet.notation != Notation::Counts {
            let filling: Option<Filling> = sheet.position.iter().copied().collect();
            values = filling.map(|filling| self.evaluate(&filling));
        }
        let mut reasoner = Reasoner::blank(self, sheet.clone());
        let mut steps =
            Allowance { glancing: STEPS, looking_closer: CLOSER_STEPS, blaming: BLAME_STEPS };
        let mut breaches = Vec::new();
        for constraint in 0..self.constraints.len() {
            let mut blamed = None;
            for &test in self.tests_of(constraint) {
                let needs_no_look = match &values {
                    Some(values) => values[test] != 0,
                    None => steps.glancing <= 0,
                };
                if needs_no_look {
                    continue;
                }
                let rule = reasoner.add_unwatched(constraint, test, Span::TRUE);
                reasoner.bounds.horizon = 3 * HORIZON;
                let tries = if values.is_some() {
                    Some(TRIES)
                } else {
                    reasoner.tries_to_break(rule, &mut steps)
                };
                if let Some(tries) = tries {
                    reasoner.lend(&mut steps.blaming, BLAME_STEPS / 2);
                    reasoner.blame(rule, tries, blamed.get_or_insert_default());
                    steps.blaming += reasoner.steps_left();
                }
            }
            if let Some(mut places) = blamed {
                drop_repeats(&mut places, self.sizes.len());
                breaches.push(Breach { constraint, places });
            }
        }
        breaches
    }
}

impl Reasoner<'_> {
    /// Takes at most so many steps from an allowance, as no one rule may have it all.
    fn lend(&mut self, allowance: &mut i64, most: i64) {
        self.allow(most.min(*allowance));
        *allowance -= self.steps_left();
    }

    /// If the rule is broken, how many tries were allowed for showing that.
    fn tries_to_break(&mut self, rule: usize, steps: &mut Allowance) -> Option<usize> {
        self.allow(steps.glancing);
        let is_plainly_broken = self.is_broken(rule, 0);
        steps.glancing = self.steps_left();
        if is_plainly_broken {
            return Some(0);
        }
        if steps.looking_closer <= 0 {
            return None;
        }
        self.lend(&mut steps.looking_closer, CLOSER_STEPS / 8);
        self.bounds.horizon = usize::MAX;
        let is_broken = self.is_broken(rule, TRIES);
        steps.looking_closer += self.steps_left();
        is_broken.then_some(TRIES)
    }

    fn is_broken(&mut self, rule: usize, tries: usize) -> bool {
        let may_hold = self.may_hold(&mut Trial { rule, partners: &[], noted: &[], tries });
        self.undo(0);
        !may_hold
    }

    /// Adds filled places that are enough to break the rule.
    fn blame(&mut self, rule: usize, tries: usize, blamed: &mut Vec<usize>) {
        if !self.has_steps() {
            return;
        }
        self.find_places(rule);
        let filled = self.filled_among(&self.rules[rule].places);
        // Trying values is slow, and a rule with many entries seldom needs it.
        let tries = if filled.len() > FEW_ENTRIES && self.is_broken(rule, 0) { 0 } else { tries };
        let mut is_enough = |kept: &[usize]| {
            self.keep_only(&filled, kept);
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
        self.keep_only(&filled, &filled);
    }

    /// Places that are crossed out come last, since a learner looks first at what is drawn.
    pub(super) fn filled_among(&self, places: &[usize]) -> Vec<usize> {
        let mut filled = Vec::new();
        for wants_crosses in [false, true] {
            for &place in places {
                let entry = self.sheet.position[place];
                if entry.is_some_and(|value| self.is_cross(place, value) == wants_crosses) {
                    filled.push(place);
                }
            }
        }
        filled
    }

    /// Empties the `filled` places, all but those that are `kept`.
    pub(super) fn keep_only(&mut self, filled: &[usize], kept: &[usize]) {
        let sizes = &self.model().sizes;
        self.undo(0);
        self.bounds.spend(2 * (filled.len() + kept.len()));
        for &place in filled {
            self.bounds.options.reset(place, sizes[place], None);
        }
        for &place in kept {
            self.bounds.options.reset(place, sizes[place], self.sheet.position[place]);
        }
    }
}
