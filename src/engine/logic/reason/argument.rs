//! An argument that some rules narrow a place down, and the replay that tells whether they do.

use super::options::{Cause, Removal};
use super::{Broken, Notation, Reasoner, Strength, shrink};

/// Of arguments with as many rules, one that puts something down beats one that crosses out.
const RULE_COST: usize = 2;
const CROSS_COST: usize = 1;
/// Only so many arguments at a time have their rules cut down.
const MAX_COMPARED: usize = 12;

#[derive(Clone)]
pub(super) struct Argument {
    pub place: usize,
    /// The place has none but these values, which are in order.
    pub left: Vec<usize>,
    pub rules: Vec<usize>,
    /// Places and values that it supposes in turn, and that each break a rule.
    pub refuted: Vec<(usize, usize)>,
    pub strength: Strength,
}

impl Reasoner<'_> {
    /// The argument for what the place has come down to.
    pub(super) fn argument_for(&mut self, place: usize, strength: Strength) -> Argument {
        let mut left = self.bounds.options.values(place);
        // An entry then says no more than "at least".
        if self.sheet.notation == Notation::Counts && left[0] > 0 {
            left = (left[0]..self.model().sizes[place]).collect();
        }
        Argument { place, left, rules: self.trace(&[place]), refuted: Vec::new(), strength }
    }

    fn cost(&self, argument: &Argument) -> usize {
        let is_cross = self.is_cross(argument.place, argument.left[0]);
        RULE_COST * argument.rules.len() + if is_cross { CROSS_COST } else { 0 }
    }

    /// Of two arguments that cost the same, the one with fewer places to look at is the simpler.
    fn rank(&self, argument: &Argument) -> (usize, usize) {
        let places = argument.rules.iter().map(|rule| self.rules[*rule].places.len()).sum();
        (self.cost(argument), places)
    }

    /// Takes out the one that looks the simplest.
    pub(super) fn take_simplest(&self, arguments: &mut Vec<Argument>) -> Option<Argument> {
        let index = (0..arguments.len()).min_by_key(|index| self.rank(&arguments[*index]))?;
        Some(arguments.remove(index))
    }

    /// Cuts down the most promising arguments, and keeps the simplest of them and `best`.
    pub(super) fn keep_simplest(&mut self, mut found: Vec<Argument>, best: &mut Option<Argument>) {
        if found.is_empty() {
            return;
        }
        let trail = self.bounds.options.trail.clone();
        for _ in 0..MAX_COMPARED {
            let Some(mut argument) = self.take_simplest(&mut found) else { break };
            self.drop_needless_rules(&mut argument);
            let has_one_rule = argument.rules.len() == 1;
            if best.as_ref().is_none_or(|best| self.rank(&argument) < self.rank(best)) {
                *best = Some(argument);
            }
            if has_one_rule {
                break;
            }
        }
        self.retrace(&trail);
    }

    /// Goes back to the options that had this trail.
    pub(super) fn retrace(&mut self, trail: &[Removal]) {
        self.undo(0);
        self.bounds.spend(trail.len());
        for &removal in trail {
            let _ = self.bounds.options.redo(removal);
        }
    }

    pub(super) fn drop_needless_rules(&mut self, argument: &mut Argument) {
        if argument.rules.len() > 1 {
            let mut rules = std::mem::take(&mut argument.rules);
            shrink(&mut rules, &mut |rules| self.is_enough(argument, rules));
            argument.rules = rules;
        }
    }

    /// Starts again, and applies only these rules.
    pub(super) fn with_only(&mut self, rules: &[usize], work: &mut dyn FnMut(&mut Self)) {
        self.undo(0);
        let mut is_active = vec![false; self.rules.len()];
        for &rule in rules {
            is_active[rule] = true;
        }
        let were_active = std::mem::replace(&mut self.is_active, is_active);
        work(self);
        self.is_active = were_active;
    }

    /// It cannot tell once the steps have run out.
    pub(super) fn is_enough(&mut self, argument: &Argument, rules: &[usize]) -> Option<bool> {
        self.has_steps().then(|| self.last_word(argument, rules).is_some())
    }

    /// If these rules are enough for the argument: what clinches it, or breaks its last supposition.
    pub(super) fn last_word(&mut self, argument: &Argument, rules: &[usize]) -> Option<Cause> {
        let mut cause = None;
        self.with_only(rules, &mut |this| cause = this.replay(argument));
        cause
    }

    fn replay(&mut self, argument: &Argument) -> Option<Cause> {
        self.settle(argument.strength).ok()?;
        let mut broken = None;
        for &(place, value) in &argument.refuted {
            if self.bounds.options.has(place, value) {
                let rule = self.refute(place, value, argument.strength, usize::MAX)?[0];
                broken = Some(Cause { rule: Some(rule), ..Cause::default() });
                self.rule_out_and_follow(place, value, argument.strength).ok()?;
            }
        }
        let options = &self.bounds.options;
        if !options.values(argument.place).iter().all(|value| argument.left.contains(value)) {
            return None;
        }
        let last = options.trail.iter().rfind(|removal| removal.place == argument.place)?;
        Some(broken.unwrap_or(last.cause))
    }

    pub(super) fn rule_out(&mut self, place: usize, value: usize) -> Result<(), Broken> {
        self.bounds.options.cause = Cause::default();
        self.bounds.options.remove(place, value)
    }

    pub(super) fn rule_out_and_follow(
        &mut self,
        place: usize,
        value: usize,
        strength: Strength,
    ) -> Result<(), Broken> {
        let mark = self.mark();
        self.rule_out(place, value)?;
        self.follow(mark, strength, usize::MAX)
    }
}
