//! The reasoner, and the rules that it makes of a model's constraints.

use super::apart::Slot;
use super::bounds::{Bounds, Span};
use super::follow::Queue;
use super::study::Partner;
use super::{Position, Sheet};
use crate::engine::logic::{Model, Term, TermId};

/// A constraint that is a list of more tests than this is taken one test at a time.
const MAX_JOINT_TESTS: usize = 8;
/// How far a hint looks beyond a patch.
pub(super) const HORIZON: usize = 12;
/// A rule with more places is too wide to show whole.
pub(super) const MAX_PLACES_SHOWN: usize = 30;

/// A constraint, or one test of a long one.
pub(super) struct Rule {
    pub constraint: usize,
    pub term: TermId,
    pub need: Span,
    pub places: Vec<usize>,
    /// Whether bounds already find what a person would see in it.
    pub is_plain: bool,
    /// The places that it says must all differ, if it says that of small numbers.
    pub apart: Vec<Slot>,
    /// They are found when it is first studied.
    pub partners: Option<Vec<Partner>>,
}

/// How hard to look at each rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strength {
    /// By the bounds of its terms.
    Glance,
    /// By trying each value too, and minding which of its places must differ.
    Study,
}

pub struct Reasoner<'a> {
    pub(super) bounds: Bounds<'a>,
    pub(super) rules: Vec<Rule>,
    /// For each place, the rules that it is in.
    pub(super) watchers: Vec<Vec<usize>>,
    /// The others are left out, to see whether they are needed.
    pub(super) is_active: Vec<bool>,
    /// The rule that was last applied. After a failure it is the one that broke.
    pub(super) last_rule: usize,
    /// What the options are when the trail is empty.
    pub(super) sheet: Sheet,
    /// The rules that keep some places apart.
    pub(super) separators: Vec<usize>,
    pub(super) to_glance_at: Queue,
    pub(super) to_study: Queue,
    /// The values that are known to fit the rule that is being studied.
    pub(super) fitting: Vec<u64>,
}

impl<'a> Reasoner<'a> {
    /// It has no rules yet, and no steps.
    pub(super) fn blank(model: &'a Model, sheet: Sheet) -> Self {
        let bounds = Bounds::new(model);
        let mut reasoner = Self {
            fitting: bounds.options.no_marks(),
            bounds,
            rules: Vec::new(),
            watchers: vec![Vec::new(); model.sizes.len()],
            is_active: Vec::new(),
            last_rule: 0,
            sheet,
            separators: Vec::new(),
            to_glance_at: Queue::default(),
            to_study: Queue::default(),
        };
        reasoner.restart();
        reasoner
    }

    /// If the steps run out, it has only some of the rules.
    pub fn new(model: &'a Model, position: &Position, steps: i64) -> Self {
        let mut reasoner = Self::blank(model, Sheet::of(position));
        reasoner.bounds.horizon = HORIZON;
        reasoner.allow(steps);
        for constraint in 0..model.constraints.len() {
            for &test in model.tests_of(constraint) {
                if reasoner.has_steps() {
                    reasoner.add(constraint, test, Span::TRUE);
                }
            }
        }
        reasoner
    }

    pub fn allow(&mut self, steps: i64) {
        self.bounds.steps_left = steps;
    }

    pub fn steps_left(&self) -> i64 {
        self.bounds.steps_left
    }

    pub fn has_steps(&self) -> bool {
        self.bounds.steps_left > 0
    }

    pub(super) fn model(&self) -> &'a Model {
        self.bounds.model
    }

    pub(super) fn mark(&self) -> usize {
        self.bounds.options.trail.len()
    }

    pub(super) fn undo(&mut self, mark: usize) {
        self.bounds.options.undo(mark);
    }

    pub(super) fn count(&self, place: usize) -> usize {
        self.bounds.options.count(place)
    }

    /// Of the places that have several values, the first with the fewest.
    pub(super) fn tightest(&self, places: &mut dyn Iterator<Item = usize>) -> Option<usize> {
        places.filter(|place| self.count(*place) > 1).min_by_key(|place| self.count(*place))
    }

    /// Whether it has too many places to show, or reaches over a whole network.
    pub(super) fn is_wide(&self, rule: usize) -> bool {
        let model = self.model();
        let places = self.rules[rule].places.len();
        places > MAX_PLACES_SHOWN || !model.networks.is_empty() && places == model.sizes.len()
    }

    /// It gives the new rule's index.
    pub(super) fn add(&mut self, constraint: usize, term: TermId, need: Span) -> usize {
        let rule = self.add_unwatched(constraint, term, need);
        self.find_places(rule);
        if need == Span::TRUE
            && let Some(slots) = self.model().slots_apart(term)
        {
            self.rules[rule].apart = slots;
            self.separators.push(rule);
        }
        rule
    }

    /// It can be applied by itself, but its places are not yet known.
    pub(super) fn add_unwatched(&mut self, constraint: usize, term: TermId, need: Span) -> usize {
        self.rules.push(Rule {
            constraint,
            term,
            need,
            places: Vec::new(),
            is_plain: false,
            apart: Vec::new(),
            partners: None,
        });
        self.is_active.push(true);
        self.to_glance_at.add_rule();
        self.to_study.add_rule();
        self.rules.len() - 1
    }

    pub(super) fn find_places(&mut self, rule: usize) {
        let model = self.model();
        let Rule { term, need, .. } = self.rules[rule];
        let mut places = Vec::new();
        let mut waiting = vec![term];
        self.bounds.start_pass();
        while let Some(term) = waiting.pop() {
            self.bounds.spend(2);
            match &model.terms[term] {
                _ if !self.bounds.visit(term) => {}
                Term::Of { place, .. } if self.watchers[*place].last() != Some(&rule) => {
                    self.watchers[*place].push(rule);
                    places.push(*place);
                    self.bounds.spend(model.sizes[*place] / 16);
                }
                term => waiting.extend_from_slice(&model.parts_of(term)),
            }
        }
        places.reverse();
        self.rules[rule].is_plain = need == Span::TRUE && model.is_plain(term, places.len());
        self.rules[rule].places = places;
    }
}

impl Model {
    /// The tests of a constraint that are taken one at a time.
    pub(super) fn tests_of(&self, constraint: usize) -> &[TermId] {
        match &self.terms[self.constraints[constraint]] {
            Term::All(tests) if tests.len() > MAX_JOINT_TESTS => tests,
            _ => &self.constraints[constraint..=constraint],
        }
    }

    /// The tests that it joins with `and`, or else just itself.
    pub(super) fn conjuncts<'a>(&'a self, test: &'a TermId) -> &'a [TermId] {
        match &self.terms[*test] {
            Term::All(tests) => tests,
            _ => std::slice::from_ref(test),
        }
    }

    /// The places with small numbers that the test needs to differ, if there are such.
    fn slots_apart(&self, test: TermId) -> Option<Vec<Slot>> {
        let parts = self.conjuncts(&test).iter().find_map(|test| self.parts_that_differ(*test))?;
        if parts.len() > u64::BITS as usize {
            return None;
        }
        let mut slots = Vec::new();
        for part in parts {
            let slot = self.slot(part)?;
            if slots.iter().any(|other: &Slot| other.place == slot.place) {
                return None;
            }
            slots.push(slot);
        }
        Some(slots)
    }

    /// The terms that the test says are all different, if that is what it says.
    pub(super) fn parts_that_differ(&self, test: TermId) -> Option<Vec<TermId>> {
        let equation = match self.terms[test] {
            Term::Distinct(ref parts) => return Some(parts.clone()),
            Term::Not(equation) => equation,
            _ => return None,
        };
        let Term::Within { term, least: 0, most: 0 } = self.terms[equation] else { return None };
        let Term::Sum { constant: 0, parts } = &self.terms[term] else { return None };
        let [(1, one), (-1, other)] = parts[..] else { return None };
        Some(vec![one, other])
    }

    /// Whether it is one of the usual tests, straight on so many different places.
    fn is_plain(&self, test: TermId, places: usize) -> bool {
        match &self.terms[test] {
            Term::Not(inner) => places == 2 && self.is_equation(*inner),
            Term::Within { term, .. } => self.is_count(*term, places),
            Term::Distinct(parts) | Term::Any(parts) | Term::Runs { tests: parts, .. } => {
                self.are_places(parts, places)
            }
            Term::Connected { .. } | Term::Lines { .. } => true,
            _ => false,
        }
    }

    fn are_places(&self, parts: &[TermId], places: usize) -> bool {
        parts.len() == places
            && parts.iter().all(|part| matches!(self.terms[*part], Term::Of { .. }))
    }

    /// Whether it says that a sum of two places is some one number.
    fn is_equation(&self, test: TermId) -> bool {
        let Term::Within { term, least, most } = self.terms[test] else { return false };
        let sum = &self.terms[term];
        least == most && matches!(sum, Term::Sum { .. }) && self.are_places(&self.parts_of(sum), 2)
    }

    /// Whether it adds or takes away 0 or 1 for each of so many places.
    fn is_count(&self, term: TermId, places: usize) -> bool {
        let Term::Sum { parts, .. } = &self.terms[term] else { return false };
        let counts_one = |&(factor, part): &(i64, TermId)| match self.terms[part] {
            Term::Of { table, .. } => {
                factor.abs() == 1 && self.tables[table].iter().all(|entry| matches!(entry, 0 | 1))
            }
            _ => false,
        };
        parts.len() == places && parts.iter().all(counts_one)
    }
}
