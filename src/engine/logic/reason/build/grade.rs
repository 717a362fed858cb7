//! How hard a puzzle is, by the reasoning that its hints use.

use crate::engine::build::Grade;
use crate::engine::logic::Model;
use crate::engine::logic::reason::{Broken, Reasoner, Strength};

pub(super) const STEPS: i64 = 100_000_000;

/// A supposition is short if glancing at the rules breaks one within so many rounds. Rules about the
/// whole board are slow, so they come in only when the others are stuck.
const SHORT_SUPPOSITIONS: [(usize, Using); 3] =
    [(1, Using::NarrowRules), (2, Using::NarrowRules), (2, Using::AllRules)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Using {
    NarrowRules,
    AllRules,
}

impl Model {
    /// Of a model with only this solution. It is easy if direct steps solve it, and medium if it also
    /// needs short suppositions. There is none if the steps run out. `effort` multiplies them.
    pub fn grade(&self, solution: &[usize], effort: u64) -> Option<Grade> {
        let steps = STEPS.saturating_mul(effort.try_into().unwrap_or(i64::MAX));
        Reasoner::new(self, &self.opening(), steps).grade(solution)
    }
}

impl Reasoner<'_> {
    pub(super) fn grade(&mut self, solution: &[usize]) -> Option<Grade> {
        self.settle(Strength::Study).ok()?;
        let mut grade = Grade::Easy;
        if !self.is_full() {
            self.suppose_until_stuck(&[solution], Using::AllRules).ok()?;
            grade = if self.is_full() { Grade::Medium } else { Grade::Hard };
        }
        self.has_steps().then_some(grade)
    }

    pub(super) fn is_full(&self) -> bool {
        self.unsettled().next().is_none()
    }

    pub(super) fn unsettled(&self) -> impl Iterator<Item = usize> {
        (0..self.watchers.len()).filter(|place| self.count(*place) > 1)
    }

    /// How many values are still to be ruled out.
    pub(super) fn doubt(&self) -> usize {
        self.unsettled().map(|place| self.count(place) - 1).sum()
    }

    /// Goes on from where direct steps are stuck, by short suppositions.
    ///
    /// It gives how well the puzzle resisted: the sum of the doubt that was left when each sort of
    /// supposition was first needed.
    pub(super) fn suppose_until_stuck(
        &mut self,
        solutions: &[&[usize]],
        using: Using,
    ) -> Result<usize, Broken> {
        let is_wide = |rule: &usize| self.is_active[*rule] && self.is_wide(*rule);
        let wide_rules: Vec<_> = (0..self.rules.len()).filter(is_wide).collect();
        let mut doubts = [0; SHORT_SUPPOSITIONS.len()];
        let mut level = 0;
        while level < SHORT_SUPPOSITIONS.len() && !self.is_full() && self.has_steps() {
            doubts[level] = doubts[level].max(self.doubt());
            let mark = self.mark();
            let (rounds, needs) = SHORT_SUPPOSITIONS[level];
            match (needs, &wide_rules[..]) {
                (Using::NarrowRules, _) => {
                    self.refute_without(&wide_rules, solutions, rounds, None)?
                }
                _ if using == Using::NarrowRules => {}
                (_, []) => {}
                // One alone has no other to hand on to, so it needs only a glance at the end.
                (_, &[only]) => self.refute_without(&wide_rules, solutions, rounds, Some(only))?,
                _ => self.refute_all(solutions, rounds, None)?,
            }
            level = if self.mark() == mark { level + 1 } else { 0 };
            self.follow(mark, Strength::Study, usize::MAX)?;
        }
        Ok(doubts.iter().sum())
    }

    pub(super) fn set_active(&mut self, rules: &[usize], is_active: bool) {
        for &rule in rules {
            self.is_active[rule] = is_active;
        }
    }

    /// Whether what has changed since the mark breaks the rule.
    fn has_broken(&mut self, rule: usize, mark: usize) -> bool {
        // What it says of a single change, a direct step has already found.
        self.mark() > mark + 1 && self.apply(rule, Strength::Glance).is_err()
    }

    fn refute_without(
        &mut self,
        left_out: &[usize],
        solutions: &[&[usize]],
        rounds: usize,
        last_rule: Option<usize>,
    ) -> Result<(), Broken> {
        self.set_active(left_out, false);
        let outcome = self.refute_all(solutions, rounds, last_rule);
        self.set_active(left_out, true);
        outcome
    }

    /// Rules out each value that can be refuted.
    fn refute_all(
        &mut self,
        solutions: &[&[usize]],
        rounds: usize,
        last_rule: Option<usize>,
    ) -> Result<(), Broken> {
        for (place, value) in self.open_values() {
            // A solution's own values can never be refuted, and are the slowest to try.
            let is_right = solutions.iter().any(|solution| solution[place] == value);
            let is_open = self.count(place) > 1 && self.bounds.options.has(place, value);
            if is_right || !is_open || !self.has_steps() {
                continue;
            }
            let mark = self.mark();
            self.bounds.options.suppose(place, value);
            let is_refuted = self.follow(mark, Strength::Glance, rounds).is_err()
                || last_rule.is_some_and(|rule| self.has_broken(rule, mark));
            self.undo(mark);
            if is_refuted {
                self.rule_out(place, value)?;
                self.follow(mark, Strength::Glance, usize::MAX)?;
            }
        }
        Ok(())
    }
}
