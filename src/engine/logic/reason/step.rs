//! Finds the simplest step that is forced, and the fewest rules that force it.

use serde::{Deserialize, Serialize};

use super::{Broken, Position, Reasoner, Strength, drop_repeats, shrink};
use crate::engine::logic::{Model, Term};

/// Each rule of a step costs this much. Crossing a place out costs more than one rule.
const RULE_COST: usize = 2;
const CROSS_COST: usize = 3;
/// Of the places that one round fills, only so many have their reasons cut down.
const MAX_COMPARED: usize = 12;
const DESCRIBING_STEPS: i64 = 200_000;
/// An argument from more rules than this explains nothing.
const MAX_RULES: usize = 40;
/// A rule with more places is too wide to show whole, so a step says which of them it needs.
const MAX_PLACES_SHOWN: usize = 30;
/// More would cover the board, so then just the rule that has the last word is shown.
const MAX_RULES_SHOWN: usize = 6;

/// A value that follows from a position and some of the rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    pub place: usize,
    pub value: usize,
    /// They are enough to force it. The one that has the last word comes first.
    pub constraints: Vec<usize>,
    /// The places to look at: those of the constraints, or of a wide one, the entries that matter.
    pub shown: Vec<usize>,
    pub reason: Reason,
    /// The other places that the same one constraint fills, each with its value.
    pub also: Vec<(usize, usize)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    /// The place has no other value left.
    OnlyValue,
    /// The first constraint needs the value somewhere, and it has no other of these places left.
    OnlyPlace(Vec<usize>),
    /// Each of these places and values leads to a broken rule. The last breaks the first constraint.
    Supposing {
        refuted: Vec<(usize, usize)>,
        /// The first few values that the last one leads to on the way.
        then: Vec<(usize, usize)>,
    },
    /// No argument was found, but a search has shown that no other value leads to a solution.
    Trying,
}

impl Step {
    /// One that names no rule.
    pub fn bare(place: usize, value: usize, reason: Reason) -> Self {
        Self { place, value, constraints: Vec::new(), shown: Vec::new(), reason, also: Vec::new() }
    }

    /// Those of its constraints that are worth pointing at.
    pub fn constraints_shown(&self) -> &[usize] {
        those_shown(&self.constraints)
    }

    /// Each place that it fills, with its value.
    pub fn entries(&self) -> impl Iterator<Item = (usize, usize)> {
        std::iter::once((self.place, self.value)).chain(self.also.iter().copied())
    }
}

fn those_shown(rules: &[usize]) -> &[usize] {
    if rules.len() > MAX_RULES_SHOWN { &rules[..1] } else { rules }
}

/// A step as the search for one has it.
#[derive(Clone)]
pub(super) struct Argument {
    pub place: usize,
    pub value: usize,
    pub rules: Vec<usize>,
    pub refuted: Vec<(usize, usize)>,
    pub strength: Strength,
}

impl Model {
    /// Whether it is the first of two values, which a learner may leave blank.
    pub fn is_cross(&self, place: usize, value: usize) -> bool {
        self.sizes[place] == 2 && value == 0
    }

    /// The position that has only the givens.
    pub fn opening(&self) -> Vec<Option<usize>> {
        let mut position = vec![None; self.sizes.len()];
        for &(place, value) in &self.givens {
            position[place] = Some(value);
        }
        position
    }
}

impl Reasoner<'_> {
    /// It fails if it finds that the position is hopeless.
    pub fn simplest_step(&mut self, position: &Position) -> Result<Option<Step>, Broken> {
        self.bounds.options.start_from(&self.model().sizes, position);
        if let Some(place) =
            (0..position.len()).find(|&place| position[place].is_none() && self.count(place) == 1)
        {
            return Ok(Some(Step::bare(place, 0, Reason::OnlyValue)));
        }
        let mut best = None;
        self.seek(Strength::Glance, &mut best)?;
        if self.rules.iter().any(|rule| !rule.is_plain) {
            self.seek(Strength::Study, &mut best)?;
        }
        if best.is_none() {
            best = self.argue_by_supposing()?;
        }
        best.take_if(|best| best.rules.len() > MAX_RULES);
        Ok(best.map(|argument| self.describe(&argument, position)))
    }

    pub(super) fn cost(&self, argument: &Argument) -> usize {
        let is_cross = self.model().is_cross(argument.place, argument.value);
        RULE_COST * argument.rules.len() + if is_cross { CROSS_COST } else { 0 }
    }

    /// Works in rounds, in which no rule sees what another has just found, so that short arguments
    /// come first. If nothing is filled, it leaves the options as narrow as it can make them.
    fn seek(&mut self, strength: Strength, best: &mut Option<Argument>) -> Result<(), Broken> {
        self.undo(0);
        let mut is_due = vec![true; self.rules.len()];
        let mut is_found = vec![false; self.watchers.len()];
        for round in 1.. {
            if best.as_ref().is_some_and(|best| self.cost(best) <= RULE_COST * round) {
                break;
            }
            self.bounds.spend(self.rules.len() / 8);
            let (mark, mut removals, mut found) = (self.mark(), Vec::new(), Vec::new());
            for (rule, is_due) in is_due.iter_mut().enumerate() {
                if std::mem::take(is_due) && self.is_active[rule] && self.has_steps() {
                    self.apply(rule, strength)?;
                    // What one rule does alone is told apart from what the round does as a whole.
                    self.note_filled(mark, strength, &mut is_found, &mut found);
                    removals.extend_from_slice(&self.bounds.options.trail[mark..]);
                    self.undo(mark);
                }
            }
            for &removal in &removals {
                self.last_rule = removal.cause.rule.unwrap_or_default();
                self.bounds.options.redo(removal)?;
                self.bounds.spend(2 + self.watchers[removal.place].len() / 2);
                for &rule in &self.watchers[removal.place] {
                    is_due[rule] |= rule != self.last_rule;
                }
            }
            self.note_filled(mark, strength, &mut is_found, &mut found);
            self.keep_simplest(found, best);
            if removals.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Adds an argument for each place that has newly come down to one value since the mark.
    pub(super) fn note_filled(
        &mut self,
        mark: usize,
        strength: Strength,
        is_found: &mut [bool],
        found: &mut Vec<Argument>,
    ) {
        for index in mark..self.mark() {
            let place = self.bounds.options.trail[index].place;
            let Some(value) = self.bounds.options.only(place) else { continue };
            if (self.has_steps() || found.is_empty())
                && !std::mem::replace(&mut is_found[place], true)
            {
                let rules = self.trace(&[place]);
                found.push(Argument { place, value, rules, refuted: Vec::new(), strength });
            }
        }
    }

    /// Cuts down the most promising arguments, and keeps the simplest of them and `best`.
    pub(super) fn keep_simplest(&mut self, mut found: Vec<Argument>, best: &mut Option<Argument>) {
        if found.is_empty() {
            return;
        }
        let trail = self.bounds.options.trail.clone();
        for _ in 0..MAX_COMPARED {
            let Some(index) = (0..found.len()).min_by_key(|index| self.rank(&found[*index])) else {
                break;
            };
            let mut argument = found.remove(index);
            if argument.rules.len() > 1 {
                let mut rules = std::mem::take(&mut argument.rules);
                shrink(&mut rules, &mut |rules| self.is_enough(&argument, rules));
                argument.rules = rules;
            }
            if best.as_ref().is_none_or(|best| self.rank(&argument) < self.rank(best)) {
                *best = Some(argument);
            }
            if best.as_ref().is_some_and(|best| self.cost(best) == RULE_COST) {
                break;
            }
        }
        self.undo(0);
        self.bounds.spend(trail.len());
        for removal in trail {
            let _ = self.bounds.options.redo(removal);
        }
    }

    /// Of two arguments that cost the same, the one with fewer places to look at is the simpler.
    fn rank(&self, argument: &Argument) -> (usize, usize) {
        (
            self.cost(argument),
            argument.rules.iter().map(|rule| self.rules[*rule].places.len()).sum(),
        )
    }

    /// Starts again, and applies only these rules.
    pub(super) fn with_only<T>(&mut self, rules: &[usize], work: impl FnOnce(&mut Self) -> T) -> T {
        self.undo(0);
        let mut is_active = vec![false; self.rules.len()];
        for &rule in rules {
            is_active[rule] = true;
        }
        let were_active = std::mem::replace(&mut self.is_active, is_active);
        let outcome = work(self);
        self.is_active = were_active;
        outcome
    }

    /// It cannot tell once the steps have run out.
    pub(super) fn is_enough(&mut self, argument: &Argument, rules: &[usize]) -> Option<bool> {
        self.has_steps().then(|| self.proves(argument, rules).is_some())
    }

    /// If these rules are enough for the argument, the one that has the last word.
    fn proves(&mut self, argument: &Argument, rules: &[usize]) -> Option<usize> {
        self.with_only(rules, |this| {
            this.settle(argument.strength).ok()?;
            let mut broken = None;
            for &(place, value) in &argument.refuted {
                let mark = this.mark();
                if this.bounds.options.has(place, value) {
                    broken =
                        Some(*this.refute(place, value, argument.strength, usize::MAX)?.first()?);
                    this.rule_out(place, value).ok()?;
                    this.follow(mark, argument.strength, usize::MAX).ok()?;
                }
            }
            let options = &this.bounds.options;
            let last = options.trail.iter().rfind(|removal| removal.place == argument.place)?;
            broken
                .or(last.cause.rule)
                .filter(|_| options.only(argument.place) == Some(argument.value))
        })
    }

    fn describe(&mut self, argument: &Argument, position: &Position) -> Step {
        let &Argument { place, value, .. } = argument;
        // However much the search took, there must be some left to say what it found.
        self.allow(self.steps_left().max(DESCRIBING_STEPS));
        let mut rules = argument.rules.clone();
        let key = self.proves(argument, &rules);
        if let Some(index) = rules.iter().position(|rule| Some(*rule) == key) {
            rules.swap(0, index);
        }
        let mut also = Vec::new();
        if let (Some(_), [rule], []) = (key, &rules[..], &argument.refuted[..]) {
            for &other in &self.rules[*rule].places {
                if let (None, Some(value), true) =
                    (position[other], self.bounds.options.only(other), other != place)
                {
                    also.push((other, value));
                }
            }
        }
        let reason = if !argument.refuted.is_empty() {
            Reason::Supposing {
                refuted: argument.refuted.clone(),
                then: self.consequences(argument),
            }
        } else if self.is_only_place(argument, &rules) {
            Reason::OnlyPlace(self.rules[rules[0]].places.clone())
        } else {
            Reason::OnlyValue
        };
        let mut constraints = rules.iter().map(|rule| self.rules[*rule].constraint).collect();
        drop_repeats(&mut constraints, self.model().constraints.len());
        Step {
            place,
            value,
            constraints,
            shown: self.places_to_show(argument, those_shown(&rules), position),
            reason,
            also,
        }
    }

    /// Whether the other rules leave the first one just this place for a value that it needs.
    fn is_only_place(&mut self, argument: &Argument, rules: &[usize]) -> bool {
        let (model, &Argument { place, value, .. }) = (self.model(), argument);
        let [key, others @ ..] = rules else { return false };
        let needs_values = matches!(
            model.terms[self.rules[*key].term],
            Term::Distinct(_) | Term::Within { .. } | Term::Any(_)
        );
        if others.is_empty()
            || !needs_values
            || !self.rules[*key].is_plain
            || model.is_cross(place, value)
        {
            return false;
        }
        let _ = self.with_only(others, |this| this.settle(argument.strength));
        let (options, places) = (&self.bounds.options, &self.rules[*key].places);
        let is_rival = |other: &usize| {
            *other != place
                && (model.sizes[*other] != model.sizes[place] || options.has(*other, value))
        };
        // If the rule's own entries leave the place one value, that is the plainer thing to say.
        let is_taken =
            |value: &usize| places.iter().any(|other| options.only(*other) == Some(*value));
        let left = options.values(place).iter().filter(|value| !is_taken(value)).count();
        !places.iter().any(is_rival) && (left > 1 || model.sizes[place] == 2)
    }

    fn places_to_show(
        &mut self,
        argument: &Argument,
        rules: &[usize],
        position: &Position,
    ) -> Vec<usize> {
        let mut is_shown = vec![None; position.len()];
        for &rule in rules {
            let is_narrow = !self.is_wide(rule);
            for &place in &self.rules[rule].places {
                is_shown[place] = is_shown[place].max(Some(is_narrow));
            }
        }
        let those = |wanted| {
            (0..position.len()).filter(|place| is_shown[*place] == Some(wanted)).collect::<Vec<_>>()
        };
        let filled = self.filled_among(&those(false), position);
        let mut needed = filled.clone();
        shrink(&mut needed, &mut |kept| {
            self.keep_only(&filled, kept, position);
            self.is_enough(argument, &argument.rules)
        });
        self.keep_only(&filled, &filled, position);
        if !self.has_steps() && needed.len() > MAX_PLACES_SHOWN {
            needed.clear();
        }
        needed.extend_from_slice(&those(true));
        needed
    }

    /// Whether it has too many places to show, or reaches over a whole network.
    pub(super) fn is_wide(&self, rule: usize) -> bool {
        let (model, places) = (self.model(), self.rules[rule].places.len());
        places > MAX_PLACES_SHOWN || !model.networks.is_empty() && places == model.sizes.len()
    }
}
