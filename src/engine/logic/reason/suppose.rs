//! "Suppose this, and that rule breaks": for when no rule forces anything directly.

use super::options::Cause;
use super::step::Argument;
use super::{Broken, Reasoner, Strength, drop_repeats, shrink};

/// How hard a supposition is followed up, and for how many rounds of rules. These count as short.
pub const SHORT_SUPPOSITIONS: [(Strength, usize); 3] =
    [(Strength::Glance, 1), (Strength::Glance, 3), (Strength::Study, 3)];
const LONG_SUPPOSITION: (Strength, usize) = (Strength::Glance, usize::MAX);
/// So many suppositions that each fill their own place are compared.
const MAX_COMPARED: usize = 6;
/// More could not be followed on the board.
const MAX_CONSEQUENCES: usize = 5;

impl Reasoner<'_> {
    /// If the value leads to a broken rule: that rule, and then those that led to it.
    pub(super) fn refute(
        &mut self,
        place: usize,
        value: usize,
        strength: Strength,
        rounds: usize,
    ) -> Option<Vec<usize>> {
        let mark = self.mark();
        self.bounds.options.suppose(place, value);
        let rules = self.follow(mark, strength, rounds).err().map(|_| self.trace_failure());
        self.undo(mark);
        rules
    }

    pub(super) fn rule_out(&mut self, place: usize, value: usize) -> Result<(), Broken> {
        self.bounds.options.cause = Cause::default();
        self.bounds.options.remove(place, value)
    }

    /// Whether supposing at this strength is any different from glancing.
    pub(super) fn can_use(&self, strength: Strength) -> bool {
        strength == Strength::Glance || self.rules.iter().any(|rule| !rule.is_plain)
    }

    /// Each value of each open place. The places that have two come first.
    pub(super) fn open_values(&mut self) -> Vec<(usize, usize)> {
        let mut open = Vec::new();
        for counts in [2..3, 3..4, 4..usize::MAX] {
            for place in
                (0..self.watchers.len()).filter(|place| counts.contains(&self.count(*place)))
            {
                for value in self.bounds.options.values(place) {
                    open.push((place, value));
                }
            }
        }
        self.bounds.spend(self.watchers.len() + open.len());
        open
    }

    /// It goes on from options that direct reasoning can narrow no further.
    pub(super) fn argue_by_supposing(&mut self) -> Result<Option<Argument>, Broken> {
        // What has been ruled out on the way without filling a place, and the rules for that.
        let mut so_far = Argument {
            place: 0,
            value: 0,
            rules: Vec::new(),
            refuted: Vec::new(),
            strength: Strength::Study,
        };
        let mut level = 0;
        while level <= SHORT_SUPPOSITIONS.len() && self.has_steps() {
            let (strength, rounds) =
                SHORT_SUPPOSITIONS.get(level).copied().unwrap_or(LONG_SUPPOSITION);
            let (mut found, mut fruitless) = (Vec::new(), Vec::new());
            let open = if self.can_use(strength) { self.open_values() } else { Vec::new() };
            for (place, value) in open {
                if !self.has_steps()
                    || found.len() >= MAX_COMPARED
                    || !found.is_empty() && self.count(place) > 2
                {
                    break;
                }
                let Some(rules) = self.refute(place, value, strength, rounds) else { continue };
                let mark = self.mark();
                let mut argument = so_far.clone();
                if self.conclude(&mut argument, (place, value), &rules, Strength::Glance)? {
                    found.push(argument);
                } else {
                    fruitless.push(((place, value), rules));
                }
                self.undo(mark);
            }
            level = if fruitless.is_empty() { level + 1 } else { level };
            for ((place, value), rules) in fruitless {
                let is_news = found.is_empty() && self.bounds.options.has(place, value);
                if is_news && self.conclude(&mut so_far, (place, value), &rules, Strength::Study)? {
                    found.push(so_far.clone());
                }
            }
            let mut best = None;
            if let Some(argument) = found.first_mut() {
                self.drop_needless_suppositions(argument);
            }
            found.truncate(if so_far.refuted.is_empty() { MAX_COMPARED } else { 1 });
            self.keep_simplest(found, &mut best);
            if best.is_some() {
                return Ok(best);
            }
        }
        Ok(None)
    }

    /// Adds a refuted value to the argument, and says whether that fills a place.
    fn conclude(
        &mut self,
        argument: &mut Argument,
        (place, value): (usize, usize),
        rules: &[usize],
        strength: Strength,
    ) -> Result<bool, Broken> {
        let mark = self.mark();
        self.rule_out(place, value)?;
        if self.count(place) > 1 {
            self.follow(mark, strength, usize::MAX)?;
        }
        let options = &self.bounds.options;
        let filled = options.trail[mark..]
            .iter()
            .find_map(|removal| Some((removal.place, options.only(removal.place)?)));
        argument.refuted.push((place, value));
        let mut all_rules = rules.to_vec();
        if let Some(filled) = filled {
            (argument.place, argument.value) = filled;
            all_rules.extend_from_slice(&self.trace(&[filled.0]));
        }
        all_rules.append(&mut argument.rules);
        drop_repeats(&mut all_rules, self.rules.len());
        self.bounds.spend(all_rules.len() + argument.refuted.len());
        argument.rules = all_rules;
        Ok(filled.is_some())
    }

    /// The values that the argument's last supposition leads to, where one of its rules hands on to
    /// another.
    pub(super) fn consequences(&mut self, argument: &Argument) -> Vec<(usize, usize)> {
        let mut then = Vec::new();
        self.with_only(&argument.rules, |this| {
            let (&(supposed, value), earlier) = argument.refuted.split_last()?;
            for &(place, value) in earlier {
                this.rule_out(place, value).ok()?;
            }
            this.settle(argument.strength)
                .ok()
                .filter(|()| this.bounds.options.has(supposed, value))?;
            let mark = this.mark();
            this.bounds.options.suppose(supposed, value);
            this.follow(mark, argument.strength, usize::MAX).err()?;
            let options = &this.bounds.options;
            // What is put down tells more than what is crossed out.
            for wants_crosses in [false, true] {
                for removal in &options.trail[mark..] {
                    let place = removal.place;
                    let Some(value) = options.only(place) else { continue };
                    let rules = this.watchers[place].iter().filter(|rule| this.is_active[**rule]);
                    let is_from_broken_rule = removal.cause.rule == Some(this.last_rule)
                        && removal.cause.seen == options.cause.seen;
                    if then.len() < MAX_CONSEQUENCES
                        && place != supposed
                        && this.model().is_cross(place, value) == wants_crosses
                        && !is_from_broken_rule
                        && !then.contains(&(place, value))
                        && rules.count() > 1
                    {
                        then.push((place, value));
                    }
                }
            }
            Some(())
        });
        then
    }

    fn drop_needless_suppositions(&mut self, argument: &mut Argument) {
        let all = argument.refuted.clone();
        let mut kept = (0..all.len() - 1).collect();
        let with = |kept: &[usize]| {
            kept.iter().map(|index| all[*index]).chain(all.last().copied()).collect()
        };
        shrink(&mut kept, &mut |kept| {
            argument.refuted = with(kept);
            self.is_enough(argument, &argument.rules)
        });
        argument.refuted = with(&kept);
    }
}
