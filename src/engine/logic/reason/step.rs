//! A step of a deduction, with all that it takes to explain it.

use super::argument::Argument;
use super::rules::MAX_PLACES_SHOWN;
use super::study::Reach;
use super::{Notation, Reasoner, drop_repeats, shrink};
use crate::engine::logic::Term;

/// More would cover the board, so then just the rule that has the last word is shown.
const MAX_RULES_SHOWN: usize = 6;

/// What follows for one place from a sheet and some of the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub place: usize,
    /// The values that it leaves the place, in order.
    pub left: Vec<usize>,
    /// If the step is a note, the values that it rules out. Otherwise it enters the first that is left.
    pub lost: Vec<usize>,
    /// They are enough to force it. The one that has the last word comes first.
    pub constraints: Vec<usize>,
    /// Whether the sheet's notes are needed too.
    pub uses_notes: bool,
    /// The places to look at: those of the constraints, or of a wide one, the entries that matter.
    pub shown: Vec<usize>,
    pub reason: Reason,
    /// The other entries that the same one constraint calls for in the same way.
    pub also: Vec<(usize, usize)>,
    /// If one rule crosses the place out: any constraint that does the same alone, and where.
    pub other_crosses: Vec<(usize, usize)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The place has no other value left.
    OnlyValue,
    /// The first constraint needs the value somewhere, and it has no other of these places left.
    OnlyPlace(Vec<usize>),
    /// The first constraint is about a shape, and this is what it says here.
    Shape(Tactic),
    /// Each of these places and values leads to a broken rule. The last breaks the first constraint.
    Supposing {
        refuted: Vec<(usize, usize)>,
        /// The first few values that the last one leads to on the way.
        then: Vec<(usize, usize)>,
    },
}

/// How a rule about a loop, a path, a connection or a patch settles a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    /// A line has just one way to go on.
    GoesOn,
    Branches,
    DeadEnd,
    ClosesEarly,
    CutOff,
    /// Two parts have no other way to join up.
    OnlyLink,
    /// A patch that lacks something has no other way to grow.
    OnlyWayOut,
    /// A patch would have too much.
    TooMuch,
}

impl Step {
    /// An entry that names no rule.
    pub fn bare(place: usize, value: usize) -> Self {
        Self {
            place,
            left: vec![value],
            lost: Vec::new(),
            constraints: Vec::new(),
            uses_notes: false,
            shown: Vec::new(),
            reason: Reason::OnlyValue,
            also: Vec::new(),
            other_crosses: Vec::new(),
        }
    }

    pub fn is_note(&self) -> bool {
        !self.lost.is_empty()
    }

    /// Those of its constraints that are worth pointing at.
    pub fn constraints_shown(&self) -> &[usize] {
        those_shown(&self.constraints)
    }

    /// Each place that it fills, with its value.
    pub fn entries(&self) -> Vec<(usize, usize)> {
        let mut entries = self.also.clone();
        if !self.is_note() {
            entries.insert(0, (self.place, self.left[0]));
        }
        entries
    }
}

fn those_shown(rules: &[usize]) -> &[usize] {
    if rules.len() > MAX_RULES_SHOWN { &rules[..1] } else { rules }
}

impl Reasoner<'_> {
    pub(super) fn describe(&mut self, argument: &Argument) -> Step {
        let place = argument.place;
        let mut step = Step::bare(place, 0);
        step.left = argument.left.clone();
        if self.sheet.notation == Notation::Notes && step.left.len() > 1 {
            self.undo(0);
            step.lost = self.bounds.options.values(place);
            step.lost.retain(|value| !argument.left.contains(value));
        }
        let mut rules = argument.rules.clone();
        if let Some(cause) = self.last_word(argument, &rules) {
            if let Some(index) = rules.iter().position(|rule| Some(*rule) == cause.rule) {
                rules.swap(0, index);
            }
            if let Some(tactic) = cause.tactic {
                step.reason = Reason::Shape(tactic);
            }
            // The rules may tell just how many, where "at least" was all that was asked of them.
            if self.count(place) == 1 && !step.is_note() {
                step.left.retain(|value| self.bounds.options.has(place, *value));
            }
        }
        if !argument.refuted.is_empty() {
            let then = self.consequences(argument);
            step.reason = Reason::Supposing { refuted: argument.refuted.clone(), then };
        } else if rules.len() == 1 && !step.is_note() {
            step.also = self.other_entries(argument);
        } else if self.is_only_place(argument, &rules) {
            step.reason = Reason::OnlyPlace(self.rules[rules[0]].places.clone());
        }
        step.constraints = rules.iter().map(|rule| self.rules[*rule].constraint).collect();
        drop_repeats(&mut step.constraints, self.model().constraints.len());
        step.uses_notes = self.needs_notes(argument);
        step.shown = self.places_to_show(argument, those_shown(&rules));
        step
    }

    /// What the argument's one rule calls for elsewhere, by the same tactic.
    fn other_entries(&mut self, argument: &Argument) -> Vec<(usize, usize)> {
        self.with_only(&argument.rules, &mut |this| {
            let _ = this.apply_up_to(Reach::FirstTactic, argument.rules[0], argument.strength);
        });
        let options = &self.bounds.options;
        let own = options.trail.iter().rfind(|removal| removal.place == argument.place);
        let mut entries = Vec::new();
        for removal in &options.trail {
            let place = removal.place;
            let entry = (place, options.values(place)[0]);
            let is_alike = own.is_some_and(|own| own.cause.tactic == removal.cause.tactic);
            if is_alike
                && place != argument.place
                && self.calls_for_entry(place)
                && !entries.contains(&entry)
            {
                entries.push(entry);
            }
        }
        entries
    }

    fn needs_notes(&mut self, argument: &Argument) -> bool {
        if self.sheet.ruled_out.is_empty() {
            return false;
        }
        let notes = std::mem::take(&mut self.sheet.ruled_out);
        self.restart();
        let needs_notes = self.last_word(argument, &argument.rules).is_none();
        self.sheet.ruled_out = notes;
        self.restart();
        needs_notes
    }

    /// Whether the other rules leave the first one just this place for a value that it needs.
    fn is_only_place(&mut self, argument: &Argument, rules: &[usize]) -> bool {
        let model = self.model();
        let place = argument.place;
        let (&[value], &[key, ref others @ ..]) = (&argument.left[..], rules) else { return false };
        let needs_values = matches!(
            model.terms[self.rules[key].term],
            Term::Distinct(_) | Term::Within { .. } | Term::Any(_)
        );
        if !needs_values || !self.rules[key].is_plain || self.is_cross(place, value) {
            return false;
        }
        self.with_only(others, &mut |this| drop(this.settle(argument.strength)));
        let options = &self.bounds.options;
        let places = &self.rules[key].places;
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

    /// All the places of the narrow rules, and of the wide ones, just the entries that are needed.
    fn places_to_show(&mut self, argument: &Argument, rules: &[usize]) -> Vec<usize> {
        let mut shown = Vec::new();
        let mut wide = Vec::new();
        for &rule in rules {
            let list = if self.is_wide(rule) { &mut wide } else { &mut shown };
            list.extend_from_slice(&self.rules[rule].places);
        }
        drop_repeats(&mut wide, self.watchers.len());
        wide.retain(|place| !shown.contains(place));
        let filled = self.filled_among(&wide);
        let mut needed = filled.clone();
        shrink(&mut needed, &mut |kept| {
            self.keep_only(&filled, kept);
            self.is_enough(argument, &argument.rules)
        });
        self.keep_only(&filled, &filled);
        if self.has_steps() || needed.len() <= MAX_PLACES_SHOWN {
            shown.append(&mut needed);
        }
        drop_repeats(&mut shown, self.watchers.len());
        shown
    }
}
