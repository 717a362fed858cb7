//! "Suppose this, and that rule breaks": for when no rule forces anything directly.

use super::argument::Argument;
use super::{Broken, Notation, Reasoner, Strength, drop_repeats, shrink};

/// How hard a supposition is followed up, and for how many rounds of rules. The simplest come first.
const SUPPOSITIONS: [(Strength, usize); 5] = [
    (Strength::Glance, 1),
    (Strength::Glance, 2),
    (Strength::Glance, 3),
    (Strength::Study, 3),
    (Strength::Glance, usize::MAX),
];
/// So many suppositions that each fill their own place are compared.
const MAX_COMPARED: usize = 6;
/// More could not be followed on the board.
const MAX_CONSEQUENCES: usize = 5;

/// The places at which some values were refuted.
#[derive(Default)]
struct Refutations {
    /// Each calls for an entry at its place.
    filling: Vec<Argument>,
    narrowing: Vec<Argument>,
}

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

    /// The places that have several values. Those that have fewest come first.
    pub(super) fn open_places(&mut self) -> Vec<usize> {
        let mut open = Vec::new();
        for counts in [2..3, 3..4, 4..usize::MAX] {
            for place in 0..self.watchers.len() {
                if counts.contains(&self.count(place)) {
                    open.push(place);
                }
            }
        }
        self.bounds.spend(self.watchers.len() + open.len());
        open
    }

    /// It goes on from options that direct reasoning can narrow no further.
    pub(super) fn argue_by_supposing(
        &mut self,
        wants_any_note: bool,
    ) -> Result<Option<Argument>, Broken> {
        let takes_notes = self.sheet.notation == Notation::Notes;
        let mut best = None;
        let mut mere_notes = Vec::new();
        for (strength, rounds) in SUPPOSITIONS {
            if !self.can_use(strength) {
                continue;
            }
            let Refutations { mut filling, narrowing } = self.refutations(strength, rounds)?;
            if filling.is_empty() {
                filling.extend(self.add_up(&narrowing)?);
            }
            self.keep_simplest(filling, &mut best);
            if best.is_some() {
                return Ok(best);
            }
            if mere_notes.is_empty() && takes_notes && wants_any_note {
                mere_notes = narrowing;
            }
        }
        Ok(self.take_simplest(&mut mere_notes).map(|argument| self.as_note(argument)))
    }

    /// Supposes each value of each open place, until it has enough that call for an entry.
    fn refutations(&mut self, strength: Strength, rounds: usize) -> Result<Refutations, Broken> {
        let mut found = Refutations::default();
        for place in self.open_places() {
            let has_enough =
                found.filling.len() >= if self.count(place) > 2 { 1 } else { MAX_COMPARED };
            if has_enough || !self.has_steps() {
                break;
            }
            let mark = self.mark();
            let mut refuted = Vec::new();
            let mut rules = Vec::new();
            for value in self.bounds.options.values(place) {
                if let Some(mut more) = self.refute(place, value, strength, rounds) {
                    self.rule_out(place, value)?;
                    refuted.push((place, value));
                    rules.append(&mut more);
                }
                if self.calls_for_entry(place) {
                    break;
                }
            }
            if !refuted.is_empty() {
                let argument = self.argument_after(place, refuted, rules);
                let list = if self.calls_for_entry(place) {
                    &mut found.filling
                } else {
                    &mut found.narrowing
                };
                list.push(argument);
            }
            self.undo(mark);
        }
        Ok(found)
    }

    /// The argument for what a place has come down to, once these rules have refuted those values.
    fn argument_after(
        &mut self,
        place: usize,
        refuted: Vec<(usize, usize)>,
        mut rules: Vec<usize>,
    ) -> Argument {
        let mut argument = self.argument_for(place, Strength::Study);
        rules.append(&mut argument.rules);
        drop_repeats(&mut rules, self.rules.len());
        self.bounds.spend(rules.len());
        Argument { rules, refuted, ..argument }
    }

    /// Follows up refutations that each fill nothing, to see whether some together do. Where there
    /// can be notes, it gives the first that is needed, and otherwise the whole argument.
    fn add_up(&mut self, narrowing: &[Argument]) -> Result<Option<Argument>, Broken> {
        let trail = self.bounds.options.trail.clone();
        let Some(mut whole) = self.first_entry_after(narrowing)? else {
            self.retrace(&trail);
            return Ok(None);
        };
        self.drop_needless_suppositions(&mut whole);
        let first = narrowing.iter().find(|part| part.place == whole.refuted[0].0);
        Ok(Some(match first {
            Some(first) if self.sheet.notation == Notation::Notes => self.as_note(first.clone()),
            _ => whole,
        }))
    }

    fn first_entry_after(&mut self, narrowing: &[Argument]) -> Result<Option<Argument>, Broken> {
        let start = self.mark();
        let mut refuted = Vec::new();
        let mut rules = Vec::new();
        for part in narrowing {
            rules.extend_from_slice(&part.rules);
            for &(place, value) in &part.refuted {
                refuted.push((place, value));
                self.rule_out_and_follow(place, value, Strength::Study)?;
            }
            let mut changed =
                self.bounds.options.trail[start..].iter().map(|removal| removal.place);
            if let Some(place) = changed.find(|place| self.calls_for_entry(*place)) {
                return Ok(Some(self.argument_after(place, refuted, rules)));
            }
        }
        Ok(None)
    }

    fn drop_needless_suppositions(&mut self, argument: &mut Argument) {
        let all = argument.refuted.clone();
        let those = |kept: &[usize]| kept.iter().map(|index| all[*index]).collect();
        let mut kept = (0..all.len()).collect();
        shrink(&mut kept, &mut |kept| {
            argument.refuted = those(kept);
            Some(!kept.is_empty() && self.is_enough(argument, &argument.rules)?)
        });
        argument.refuted = those(&kept);
    }

    /// Makes an argument claim no more than that its refuted values can be crossed out.
    fn as_note(&mut self, mut argument: Argument) -> Argument {
        self.undo(0);
        argument.left = self.bounds.options.values(argument.place);
        argument.left.retain(|value| !argument.refuted.contains(&(argument.place, *value)));
        argument
    }

    /// The values that the argument's last supposition leads to, where one of its rules hands on to
    /// another.
    pub(super) fn consequences(&mut self, argument: &Argument) -> Vec<(usize, usize)> {
        let mut then = Vec::new();
        self.with_only(&argument.rules, &mut |this| {
            if let Some(mark) = this.suppose_last(argument) {
                then = this.handed_on(mark);
            }
        });
        then
    }

    /// Leaves the options as they are when the rule breaks, and gives the supposition's mark.
    fn suppose_last(&mut self, argument: &Argument) -> Option<usize> {
        let (&(supposed, value), earlier) = argument.refuted.split_last()?;
        for &(place, value) in earlier {
            self.rule_out(place, value).ok()?;
        }
        self.settle(argument.strength).ok()?;
        if self.count(supposed) == 1 || !self.bounds.options.has(supposed, value) {
            return None;
        }
        let mark = self.mark();
        self.bounds.options.suppose(supposed, value);
        self.follow(mark, argument.strength, usize::MAX).err().map(|_| mark)
    }

    fn handed_on(&self, mark: usize) -> Vec<(usize, usize)> {
        let options = &self.bounds.options;
        let mut then = Vec::new();
        // What is put down tells more than what is crossed out.
        for wants_crosses in [false, true] {
            for removal in &options.trail[mark..] {
                let place = removal.place;
                let (Some(value), Some(rule)) = (options.only(place), removal.cause.rule) else {
                    continue;
                };
                let is_from_broken_rule =
                    rule == self.last_rule && removal.cause.seen == options.cause.seen;
                let is_wanted = |other: &usize| *other != rule && self.is_active[*other];
                if then.len() < MAX_CONSEQUENCES
                    && self.is_cross(place, value) == wants_crosses
                    && !is_from_broken_rule
                    && !then.contains(&(place, value))
                    && self.watchers[place].iter().any(is_wanted)
                {
                    then.push((place, value));
                }
            }
        }
        then
    }
}
