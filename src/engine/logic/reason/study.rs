//! Applies one rule: at a glance by its bounds, and then by trying what bounds miss.

use super::apart::Slot;
use super::bounds::Span;
use super::options::Cause;
use super::rules::Rule;
use super::{Broken, Reasoner, Strength, drop_repeats};
use crate::engine::logic::{Model, Term, TermId};

/// A rule whose open places have more fillings than this is tried only one value deep.
const MAX_FILLINGS_TRIED: usize = 100_000;
/// How many values may be tried to rule out one.
const TRIES: usize = 48;

/// Another rule, which says that some of a rule's places differ. A person who thinks about a cage
/// or a clue has that in mind all the while.
pub struct Partner {
    pub rule: usize,
    slots: Vec<Slot>,
}

/// A search for a filling that keeps one rule.
pub(super) struct Trial<'a> {
    pub rule: usize,
    pub partners: &'a [&'a [Slot]],
    /// When it finds one, these places' values are noted as fitting.
    pub noted: &'a [usize],
    /// How many more values it may try.
    pub tries: usize,
}

/// How far to go with one rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    ToTheEnd,
    /// A hint names its tactic, which must be plain to see on the board as it is.
    FirstTactic,
}

impl Reasoner<'_> {
    /// Rules out what this one rule does, and when it is studied, what it does with its partners.
    pub(super) fn apply(&mut self, rule: usize, strength: Strength) -> Result<(), Broken> {
        self.apply_up_to(Reach::ToTheEnd, rule, strength)
    }

    pub(super) fn apply_up_to(
        &mut self,
        reach: Reach,
        rule: usize,
        strength: Strength,
    ) -> Result<(), Broken> {
        self.bounds.options.cause =
            Cause { rule: Some(rule), seen: self.mark(), ..Cause::default() };
        self.last_rule = rule;
        if self.glance(rule, reach)? || self.rules[rule].is_plain {
            return Ok(());
        }
        let open = &self.bounds.open;
        let has_several_open = open.iter().any(|place| *place != open[0]);
        if !has_several_open {
            return self.try_each_value(rule, &[]);
        }
        if strength == Strength::Glance {
            return Ok(());
        }
        let partners = self.rules[rule].partners.take().unwrap_or_else(|| self.find_partners(rule));
        let outcome = self.study(rule, &partners);
        self.rules[rule].partners = Some(partners);
        outcome
    }

    /// Narrows by bounds until they tell no more. It says whether there is no more to do.
    fn glance(&mut self, rule: usize, reach: Reach) -> Result<bool, Broken> {
        let Rule { term, need, is_plain, ref apart, .. } = self.rules[rule];
        if is_plain && !apart.is_empty() {
            self.bounds.keep_apart(apart)?;
            return Ok(true);
        }
        loop {
            let mark = self.mark();
            self.bounds.start_pass();
            self.bounds.spend(4);
            if need.covers(self.bounds.span(term)) {
                return Ok(true);
            }
            self.bounds.require(term, need)?;
            let removals = &self.bounds.options.trail[mark..];
            if reach == Reach::FirstTactic && removals.iter().any(|one| one.cause.tactic.is_some())
            {
                return Ok(true);
            }
            if removals.is_empty() || !self.has_steps() {
                return Ok(false);
            }
        }
    }

    /// A rule that also says that its places differ is its own partner.
    fn find_partners(&mut self, rule: usize) -> Vec<Partner> {
        let mut partners = Vec::new();
        for &other in &self.separators {
            let mut slots = self.rules[other].apart.clone();
            self.bounds.spend(slots.len());
            slots.retain(|slot| self.watchers[slot.place].contains(&rule));
            if slots.len() > 1 {
                partners.push(Partner { rule: other, slots });
            }
        }
        partners
    }

    fn study(&mut self, rule: usize, partners: &[Partner]) -> Result<(), Broken> {
        let mut groups = Vec::new();
        for partner in partners {
            if partner.rule == rule || self.is_active[partner.rule] {
                groups.push(&partner.slots[..]);
            }
        }
        self.bounds.options.cause.is_joint = !groups.is_empty();
        for slots in &groups {
            if let Some(total) = self.model().total_of(&self.rules[rule], slots) {
                return self.bounds.combine(slots, total);
            }
        }
        self.try_each_value(rule, &groups)
    }

    /// Rules out the values of the open places with which the rule cannot hold.
    fn try_each_value(&mut self, rule: usize, partners: &[&[Slot]]) -> Result<(), Broken> {
        let cause = self.bounds.options.cause;
        let mut places = self.bounds.open.clone();
        drop_repeats(&mut places, self.watchers.len());
        self.bounds.spend(places.len() + self.watchers.len() / 64);
        let mut fillings = 1_usize;
        for &place in &places {
            self.bounds.options.unmark(place, &mut self.fitting);
            fillings = fillings.saturating_mul(self.count(place));
        }
        let tries = if fillings <= MAX_FILLINGS_TRIED { TRIES } else { 0 };
        for &place in &places {
            let mut values = self.bounds.options.cursor(place);
            while let Some(value) = values.next(&self.bounds.options) {
                let options = &self.bounds.options;
                if !options.has(place, value) || options.is_marked(place, value, &self.fitting) {
                    continue;
                }
                let mut trial = Trial { rule, partners, noted: &places, tries };
                if self.has_steps() && !self.fits(place, value, &mut trial) {
                    self.bounds.options.cause = cause;
                    self.bounds.options.remove(place, value)?;
                    self.glance(rule, Reach::ToTheEnd)?;
                }
            }
        }
        Ok(())
    }

    fn fits(&mut self, place: usize, value: usize, trial: &mut Trial) -> bool {
        let mark = self.mark();
        self.bounds.options.suppose(place, value);
        let may_hold = self.may_hold(trial);
        self.undo(mark);
        may_hold
    }

    /// It is false only if no filling keeps the rule and its partners.
    pub(super) fn may_hold(&mut self, trial: &mut Trial) -> bool {
        let Ok(is_sure) = self.glance_with_partners(trial) else { return false };
        if is_sure {
            self.bounds.spend(trial.noted.len());
            for &place in trial.noted {
                self.bounds.options.mark(place, &mut self.fitting);
            }
            return true;
        }
        let Some(place) = self.tightest(&mut self.bounds.open.iter().copied()) else { return true };
        let mut values = self.bounds.options.cursor(place);
        while let Some(value) = values.next(&self.bounds.options) {
            if trial.tries == 0 || !self.has_steps() {
                return true;
            }
            trial.tries -= 1;
            if self.fits(place, value, trial) {
                return true;
            }
        }
        false
    }

    /// It says whether the rule itself is now sure to hold.
    fn glance_with_partners(&mut self, trial: &Trial) -> Result<bool, Broken> {
        self.mind_partners(trial)?;
        loop {
            let is_sure = self.glance(trial.rule, Reach::ToTheEnd)?;
            let mark = self.mark();
            self.mind_partners(trial)?;
            if is_sure || self.mark() == mark {
                return Ok(is_sure);
            }
        }
    }

    fn mind_partners(&mut self, trial: &Trial) -> Result<(), Broken> {
        trial.partners.iter().try_for_each(|slots| self.bounds.keep_apart(slots))
    }
}

impl Model {
    /// What these slots must add up to, if the rule says that, and at most that they differ too.
    fn total_of(&self, rule: &Rule, slots: &[Slot]) -> Option<Span> {
        if rule.need != Span::TRUE {
            return None;
        }
        let mut total = None;
        for &test in self.conjuncts(&rule.term) {
            match self.terms[test] {
                _ if rule.apart == slots && self.parts_that_differ(test).is_some() => {}
                Term::Within { term, least, most }
                    if total.is_none() && self.adds_up(term, slots) =>
                {
                    total = Some(Span::new(least, most).meet(Span::ANY));
                }
                _ => return None,
            }
        }
        total
    }

    /// Whether the term is the sum of just these slots.
    fn adds_up(&self, term: TermId, slots: &[Slot]) -> bool {
        let Term::Sum { constant: 0, parts } = &self.terms[term] else { return false };
        let is_part = |slot: &Slot| {
            parts.iter().any(|&(factor, part)| factor == 1 && self.slot(part) == Some(*slot))
        };
        parts.len() == slots.len() && slots.iter().all(is_part)
    }
}
