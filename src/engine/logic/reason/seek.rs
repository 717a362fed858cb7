//! Finds the simplest step that is forced, and the fewest rules that force it.

use super::argument::Argument;
use super::options::{Cause, Removal};
use super::study::Reach;
use super::{Broken, Reasoner, Step, Strength};

/// An argument from more rules than this explains nothing.
const MAX_RULES: usize = 40;
/// However much the search took, there must be some left to say what it found.
const DESCRIBING_STEPS: i64 = 150_000;

/// What the search for a direct argument has found so far.
#[derive(Default)]
struct Findings {
    best: Option<Argument>,
    /// All that the rules do to the sheet one at a time.
    first_round: Vec<Removal>,
}

impl Reasoner<'_> {
    /// The next step from the sheet. It fails if it finds that the sheet is hopeless.
    ///
    /// Where there is just one solution, a note is worth making even if no entry follows from it yet.
    pub fn simplest_step(&mut self, has_one_solution: bool) -> Result<Option<Step>, Broken> {
        self.restart();
        if let Some(place) = (0..self.watchers.len()).find(|place| self.calls_for_entry(*place)) {
            let mut step = Step::bare(place, self.bounds.options.values(place)[0]);
            step.uses_notes = self.model().sizes[place] > 1;
            return Ok(Some(step));
        }
        let mut findings = Findings::default();
        self.seek(Strength::Glance, &mut findings)?;
        if self.can_use(Strength::Study) {
            self.seek(Strength::Study, &mut findings)?;
        }
        if findings.best.is_none() {
            findings.best = self.argue_by_supposing(has_one_solution)?;
        }
        let Some(mut argument) = findings.best else { return Ok(None) };
        self.allow(self.steps_left().max(DESCRIBING_STEPS));
        if let Some(note) = self.note_towards(&argument, &findings.first_round) {
            argument = note;
        }
        if argument.rules.len() > MAX_RULES {
            return Ok(None);
        }
        self.allow(self.steps_left().max(DESCRIBING_STEPS));
        let mut step = self.describe(&argument);
        if argument.rules.len() == 1 && self.is_cross(step.place, step.left[0]) {
            step.other_crosses = self.plain_crosses(&findings.first_round);
        }
        Ok(Some(step))
    }

    /// Each place that one rule crosses out with no tactic and no help, after that rule's constraint.
    fn plain_crosses(&mut self, first_round: &[Removal]) -> Vec<(usize, usize)> {
        let mut crosses = Vec::new();
        for removal in first_round {
            self.retrace(std::slice::from_ref(removal));
            if let Cause { rule: Some(rule), is_joint: false, tactic: None, .. } = removal.cause
                && self.model().sizes[removal.place] == 2
                && self.bounds.options.only(removal.place) == Some(0)
            {
                crosses.push((self.rules[rule].constraint, removal.place));
            }
        }
        crosses
    }

    /// Whether this strength is any different from glancing.
    pub(super) fn can_use(&self, strength: Strength) -> bool {
        strength == Strength::Glance || self.rules.iter().any(|rule| !rule.is_plain)
    }

    /// Works in rounds, in which no rule sees what another has just found, so that short arguments
    /// come first. If nothing is filled, it leaves the options as narrow as it can make them.
    fn seek(&mut self, strength: Strength, findings: &mut Findings) -> Result<(), Broken> {
        self.undo(0);
        let mut is_due = vec![true; self.rules.len()];
        let mut is_found = vec![false; self.watchers.len()];
        for round in 1.. {
            // What this round finds would have no fewer rules.
            if findings.best.as_ref().is_some_and(|best| best.rules.len() <= round) {
                break;
            }
            self.bounds.spend(self.rules.len() / 8);
            let mark = self.mark();
            let mut removals = Vec::new();
            let mut found = Vec::new();
            for (rule, is_due) in is_due.iter_mut().enumerate() {
                if std::mem::take(is_due) && self.is_active[rule] && self.has_steps() {
                    self.apply_up_to(Reach::FirstTactic, rule, strength)?;
                    // What one rule does alone is told apart from what the round does as a whole.
                    self.gather(mark, strength, &mut is_found, &mut found);
                    removals.extend_from_slice(&self.bounds.options.trail[mark..]);
                    self.undo(mark);
                }
            }
            self.merge(&removals, &mut is_due)?;
            self.gather(mark, strength, &mut is_found, &mut found);
            self.keep_simplest(found, &mut findings.best);
            if removals.is_empty() {
                break;
            }
            if round == 1 {
                findings.first_round = removals;
            }
        }
        Ok(())
    }

    /// Makes all of a round's removals, and marks the rules that may then have more to tell.
    fn merge(&mut self, removals: &[Removal], is_due: &mut [bool]) -> Result<(), Broken> {
        for &removal in removals {
            self.bounds.options.redo(removal)?;
            self.bounds.spend(2 + self.watchers[removal.place].len() / 2);
            for &rule in &self.watchers[removal.place] {
                is_due[rule] |= removal.cause.rule != Some(rule) || removal.cause.tactic.is_some();
            }
        }
        Ok(())
    }

    /// Adds an argument for each place that has come to call for an entry since the mark.
    fn gather(
        &mut self,
        mark: usize,
        strength: Strength,
        is_found: &mut [bool],
        found: &mut Vec<Argument>,
    ) {
        for index in mark..self.mark() {
            let place = self.bounds.options.trail[index].place;
            let has_time = self.has_steps() || found.is_empty();
            if has_time && !is_found[place] && self.calls_for_entry(place) {
                is_found[place] = true;
                found.push(self.argument_for(place, strength));
            }
        }
    }
}
