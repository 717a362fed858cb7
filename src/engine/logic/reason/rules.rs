//! Applies rules to the values that places may still have: one rule, or many in turn.

use super::bounds::{Bounds, Span};
use super::options::Cause;
use super::{Broken, Position, drop_repeats};
use crate::engine::logic::{Model, Term, TermId};

/// A constraint that is a list of more tests than this is taken one test at a time.
const MAX_JOINT_TESTS: usize = 8;
/// How far a hint looks beyond a patch.
pub(super) const HORIZON: usize = 12;
/// A rule whose open places have more fillings than this is tried only one value deep.
const MAX_FILLINGS_TRIED: usize = 100_000;
/// How many values may be tried to rule out one.
const TRIES: usize = 48;

/// A constraint, or one test of a long one.
pub(super) struct Rule {
    pub constraint: usize,
    pub term: TermId,
    pub need: Span,
    pub places: Vec<usize>,
    /// Whether bounds already find what a person would see in it.
    pub is_plain: bool,
}

/// How hard to look at each rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strength {
    /// By the bounds of its terms.
    Glance,
    /// By trying each value too.
    Study,
}

/// Rules that are waiting to be applied, each once.
struct Queue {
    rules: Vec<usize>,
    is_in: Vec<bool>,
}

impl Queue {
    fn push(&mut self, rule: usize) {
        if !self.is_in[rule] {
            self.is_in[rule] = true;
            self.rules.push(rule);
        }
    }

    fn clear(&mut self) {
        while let Some(rule) = self.rules.pop() {
            self.is_in[rule] = false;
        }
    }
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
    to_glance_at: Queue,
    to_study: Queue,
    /// The values that are known to fit the rule that is being studied.
    fitting: Vec<u64>,
}

impl<'a> Reasoner<'a> {
    /// It has no rules yet, and no steps.
    pub(super) fn blank(model: &'a Model, position: &Position) -> Self {
        let mut bounds = Bounds::new(model);
        bounds.options.start_from(&model.sizes, position);
        let queue = || Queue { rules: Vec::new(), is_in: Vec::new() };
        Self {
            fitting: bounds.options.no_marks(),
            bounds,
            rules: Vec::new(),
            watchers: vec![Vec::new(); model.sizes.len()],
            is_active: Vec::new(),
            last_rule: 0,
            to_glance_at: queue(),
            to_study: queue(),
        }
    }

    /// If the steps run out, it has only some of the rules.
    pub fn new(model: &'a Model, position: &Position, steps: i64) -> Self {
        let mut reasoner = Self::blank(model, position);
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

    /// It gives the new rule's index.
    pub(super) fn add(&mut self, constraint: usize, term: TermId, need: Span) -> usize {
        let rule = self.add_unwatched(constraint, term, need);
        self.find_places(rule);
        rule
    }

    /// It can be applied by itself, but its places are not yet known.
    pub(super) fn add_unwatched(&mut self, constraint: usize, term: TermId, need: Span) -> usize {
        self.rules.push(Rule { constraint, term, need, places: Vec::new(), is_plain: false });
        self.is_active.push(true);
        self.to_glance_at.is_in.push(false);
        self.to_study.is_in.push(false);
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

    /// Narrows by bounds until they tell no more. It says whether the rule is now sure to hold.
    fn glance(&mut self, rule: usize) -> Result<bool, Broken> {
        let Rule { term, need, .. } = self.rules[rule];
        loop {
            let mark = self.mark();
            self.bounds.start_pass();
            self.bounds.spend(4);
            if need.covers(self.bounds.span(term)) {
                return Ok(true);
            }
            self.bounds.require(term, need)?;
            if self.mark() == mark || !self.has_steps() {
                return Ok(false);
            }
        }
    }

    /// Rules out what this one rule does.
    pub(super) fn apply(&mut self, rule: usize, strength: Strength) -> Result<(), Broken> {
        let cause = Cause { rule: Some(rule), seen: self.mark() };
        self.bounds.options.cause = cause;
        self.last_rule = rule;
        if self.glance(rule)? || self.rules[rule].is_plain {
            return Ok(());
        }
        let open = &self.bounds.open;
        if strength == Strength::Glance && open.iter().any(|place| *place != open[0]) {
            return Ok(());
        }
        let (mut places, mut fillings) = (open.clone(), 1_usize);
        drop_repeats(&mut places, self.watchers.len());
        self.bounds.spend(places.len() + self.watchers.len() / 64);
        for &place in &places {
            self.bounds.options.mark(place, &mut self.fitting, false);
            fillings = fillings.saturating_mul(self.count(place));
        }
        let tries = if fillings <= MAX_FILLINGS_TRIED { TRIES } else { 0 };
        for &place in &places {
            for value in self.bounds.options.values(place) {
                let options = &self.bounds.options;
                let is_known =
                    !options.has(place, value) || options.is_marked(place, value, &self.fitting);
                if !is_known
                    && self.has_steps()
                    && !self.fits(rule, place, value, &places, &mut { tries })
                {
                    self.bounds.options.cause = cause;
                    self.bounds.options.remove(place, value)?;
                    self.glance(rule)?;
                }
            }
        }
        Ok(())
    }

    fn fits(
        &mut self,
        rule: usize,
        place: usize,
        value: usize,
        noted: &[usize],
        tries: &mut usize,
    ) -> bool {
        let mark = self.mark();
        self.bounds.options.suppose(place, value);
        let may_hold = self.may_hold(rule, noted, tries);
        self.undo(mark);
        may_hold
    }

    /// It is false only if no filling keeps the rule. Those that do keep it are noted as fitting.
    pub(super) fn may_hold(&mut self, rule: usize, noted: &[usize], tries: &mut usize) -> bool {
        let Ok(is_sure) = self.glance(rule) else { return false };
        if is_sure {
            self.bounds.spend(noted.len());
            for &place in noted {
                self.bounds.options.mark(place, &mut self.fitting, true);
            }
            return true;
        }
        let Some(place) = self.tightest(&mut self.bounds.open.iter().copied()) else { return true };
        let mut values = self.bounds.options.cursor(place);
        while let Some(value) = values.next(&self.bounds.options) {
            if *tries == 0 || !self.has_steps() {
                return true;
            }
            *tries -= 1;
            if self.fits(rule, place, value, noted, tries) {
                return true;
            }
        }
        false
    }

    /// Applies every active rule, until none has more to tell.
    pub fn settle(&mut self, strength: Strength) -> Result<(), Broken> {
        self.bounds.spend(self.rules.len() / 4);
        for rule in 0..self.rules.len() {
            self.wake(rule);
        }
        self.follow(self.mark(), strength, usize::MAX)
    }

    fn wake(&mut self, rule: usize) {
        if self.is_active[rule] {
            self.to_glance_at.push(rule);
            if !self.rules[rule].is_plain {
                self.to_study.push(rule);
            }
        }
    }

    /// Wakes the rules of each place that has lost a value since the mark.
    fn wake_since(&mut self, mark: usize) {
        let mut last_place = None;
        for index in mark..self.mark() {
            let removal = self.bounds.options.trail[index];
            if last_place.replace(removal.place) == Some(removal.place) {
                continue;
            }
            self.bounds.spend(1 + self.watchers[removal.place].len());
            for watcher in 0..self.watchers[removal.place].len() {
                let rule = self.watchers[removal.place][watcher];
                if removal.cause.rule != Some(rule) {
                    self.wake(rule);
                }
            }
        }
    }

    /// Follows up what has changed since the mark, for at most so many rounds of rules.
    pub(super) fn follow(
        &mut self,
        mark: usize,
        strength: Strength,
        rounds: usize,
    ) -> Result<(), Broken> {
        self.wake_since(mark);
        let outcome = self.work_through(strength, rounds);
        self.to_glance_at.clear();
        self.to_study.clear();
        outcome
    }

    fn work_through(&mut self, strength: Strength, rounds: usize) -> Result<(), Broken> {
        for _ in 0..rounds {
            // Studying is slow, so it waits until glancing is stuck.
            let is_stuck = self.to_glance_at.rules.is_empty();
            let (queue, now) = match strength {
                Strength::Study if is_stuck => (&mut self.to_study, Strength::Study),
                _ => (&mut self.to_glance_at, Strength::Glance),
            };
            let round = queue.rules.clone();
            queue.clear();
            if round.is_empty() {
                break;
            }
            for rule in round {
                if !self.has_steps() {
                    return Ok(());
                }
                let mark = self.mark();
                self.apply(rule, now)?;
                self.wake_since(mark);
            }
        }
        Ok(())
    }

    /// The rules that led to what these places have lost, the latest first. Some may not be needed.
    pub(super) fn trace(&mut self, places: &[usize]) -> Vec<usize> {
        // For each place, how much of the trail matters.
        let mut matters = vec![0; self.watchers.len()];
        for &place in places {
            matters[place] = self.mark();
        }
        let (mut rules, mut is_traced) = (Vec::new(), vec![false; self.rules.len()]);
        self.bounds.spend(self.mark() / 2 + (matters.len() + is_traced.len()) / 16);
        for (index, removal) in self.bounds.options.trail.iter().enumerate().rev() {
            let Some(rule) = removal.cause.rule else { continue };
            if index < matters[removal.place] && !std::mem::replace(&mut is_traced[rule], true) {
                rules.push(rule);
                self.bounds.steps_left -= self.rules[rule].places.len() as i64;
                for &place in &self.rules[rule].places {
                    matters[place] = matters[place].max(removal.cause.seen);
                }
            }
        }
        rules
    }

    /// After a failure: the rule that broke, and then those that led to it.
    pub(super) fn trace_failure(&mut self) -> Vec<usize> {
        let mut rules = vec![self.last_rule];
        rules.append(&mut self.trace(&self.rules[self.last_rule].places.clone()));
        drop_repeats(&mut rules, self.rules.len());
        rules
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

    /// Whether it is one of the usual tests, straight on so many different places.
    fn is_plain(&self, test: TermId, places: usize) -> bool {
        let table_of = |term: &TermId| match self.terms[*term] {
            Term::Of { table, .. } => Some(&self.tables[table]),
            _ => None,
        };
        let is_count = |(factor, part): &(i64, TermId)| {
            factor.abs() == 1
                && table_of(part)
                    .is_some_and(|table| table.iter().all(|entry| matches!(entry, 0 | 1)))
        };
        let are_places = |parts: &[TermId]| {
            parts.len() == places && parts.iter().all(|part| table_of(part).is_some())
        };
        match &self.terms[test] {
            Term::Not(inner) => match self.terms[*inner] {
                Term::Within { term, least, most } if least == most => {
                    let sum = &self.terms[term];
                    matches!(sum, Term::Sum { .. })
                        && places == 2
                        && are_places(&self.parts_of(sum))
                }
                _ => false,
            },
            Term::Within { term, .. } => {
                matches!(&self.terms[*term], Term::Sum { parts, .. } if parts.len() == places && parts.iter().all(is_count))
            }
            Term::Distinct(parts) | Term::Any(parts) | Term::Runs { tests: parts, .. } => {
                are_places(parts)
            }
            Term::Connected { .. } | Term::Lines { .. } => true,
            _ => false,
        }
    }
}
