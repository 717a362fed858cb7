//! Applies many rules in turn, and traces a conclusion back to the rules that led to it.

use super::options::Cause;
use super::{Broken, Reasoner, Strength, drop_repeats};

/// Rules that are waiting to be applied, each once.
#[derive(Default)]
pub struct Queue {
    rules: Vec<usize>,
    is_in: Vec<bool>,
}

impl Queue {
    /// Makes room for one more rule.
    pub fn add_rule(&mut self) {
        self.is_in.push(false);
    }

    fn push(&mut self, rule: usize) {
        if !self.is_in[rule] {
            self.is_in[rule] = true;
            self.rules.push(rule);
        }
    }

    /// Moves its rules to `round`, in place of what that had.
    fn drain_into(&mut self, round: &mut Vec<usize>) {
        round.clear();
        for &rule in &self.rules {
            self.is_in[rule] = false;
        }
        std::mem::swap(&mut self.rules, round);
    }

    fn clear(&mut self) {
        while let Some(rule) = self.rules.pop() {
            self.is_in[rule] = false;
        }
    }
}

impl Reasoner<'_> {
    /// Applies every active rule, until none has more to tell.
    pub fn settle(&mut self, strength: Strength) -> Result<(), Broken> {
        self.bounds.spend(self.rules.len() / 4);
        for rule in 0..self.rules.len() {
            self.wake(rule);
        }
        self.follow(self.mark(), strength, usize::MAX)
    }

    pub(super) fn wake(&mut self, rule: usize) {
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
        let mut round = Vec::new();
        for _ in 0..rounds {
            // Studying is slow, so it waits until glancing is stuck.
            let now = if self.to_glance_at.rules.is_empty() { strength } else { Strength::Glance };
            match now {
                Strength::Glance => self.to_glance_at.drain_into(&mut round),
                Strength::Study => self.to_study.drain_into(&mut round),
            }
            if round.is_empty() {
                break;
            }
            for &rule in &round {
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
        let mut rules = Vec::new();
        let mut is_traced = vec![false; self.rules.len()];
        self.bounds.spend(self.mark() / 2 + (matters.len() + is_traced.len()) / 16);
        for index in (0..self.mark()).rev() {
            let removal = self.bounds.options.trail[index];
            let Some(rule) = removal.cause.rule else { continue };
            if index >= matters[removal.place] {
                continue;
            }
            self.add_rules_of(removal.cause, &mut rules);
            if !std::mem::replace(&mut is_traced[rule], true) {
                self.bounds.spend(self.rules[rule].places.len());
                for &place in &self.rules[rule].places {
                    matters[place] = matters[place].max(removal.cause.seen);
                }
            }
        }
        drop_repeats(&mut rules, self.rules.len());
        rules
    }

    /// After a failure: the rule that broke, and then those that led to it.
    pub(super) fn trace_failure(&mut self) -> Vec<usize> {
        let mut rules = vec![self.last_rule];
        self.add_rules_of(self.bounds.options.cause, &mut rules);
        rules.append(&mut self.trace(&self.rules[self.last_rule].places.clone()));
        drop_repeats(&mut rules, self.rules.len());
        rules
    }

    fn add_rules_of(&self, cause: Cause, rules: &mut Vec<usize>) {
        let Some(rule) = cause.rule else { return };
        rules.push(rule);
        for partner in self.rules[rule].partners.iter().flatten() {
            if cause.is_joint && self.is_active[partner.rule] {
                rules.push(partner.rule);
            }
        }
    }
}
