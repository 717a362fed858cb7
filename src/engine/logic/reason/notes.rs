//! Notes of what a place can still be: which of a learner's to trust, and which to suggest.

use super::argument::Argument;
use super::options::Removal;
use super::{Notation, Reasoner, Strength};

/// An argument is long if it has more rules than this, or more that take thought.
const MAX_SHORT_RULES: usize = 4;
const MAX_STUDIED_RULES: usize = 2;
/// More would not fit in a cell.
const MAX_VALUES_NOTED: usize = 9;

impl Reasoner<'_> {
    /// Those of the notes that can be shown to follow from the sheet.
    pub(super) fn confirm(&mut self, notes: &[(usize, usize)]) -> Vec<(usize, usize)> {
        let mut confirmed = Vec::new();
        if notes.is_empty() || self.settle(Strength::Study).is_err() {
            return confirmed;
        }
        for &(place, value) in notes {
            if self.bounds.options.has(place, value) {
                let is_refuted = self.refute(place, value, Strength::Study, usize::MAX).is_some();
                if !is_refuted || self.rule_out_and_follow(place, value, Strength::Study).is_err() {
                    continue;
                }
            }
            confirmed.push((place, value));
        }
        confirmed
    }

    /// For a long argument: a note that one place's own rules give, and that makes it shorter.
    /// `first_round` has all that the rules do to the sheet one at a time.
    pub(super) fn note_towards(
        &mut self,
        argument: &Argument,
        first_round: &[Removal],
    ) -> Option<Argument> {
        if self.sheet.notation != Notation::Notes || !self.is_long(argument) {
            return None;
        }
        let mut notes = self.notes_within(argument, first_round);
        while let Some(index) = (0..notes.len()).min_by_key(|index| notes[*index].left.len()) {
            let mut note = notes.remove(index);
            if self.is_shortened_by(&note, argument) {
                self.drop_needless_rules(&mut note);
                return Some(note);
            }
        }
        None
    }

    /// However many plain rules a direct argument has, they can all be read off the board.
    fn is_long(&self, argument: &Argument) -> bool {
        let studied = argument.rules.iter().filter(|rule| !self.rules[**rule].is_plain).count();
        let is_read_off = studied == 0 && argument.refuted.is_empty();
        studied > MAX_STUDIED_RULES || argument.rules.len() > MAX_SHORT_RULES && !is_read_off
    }

    /// A note for each place of the argument that the first round narrows.
    fn notes_within(&mut self, argument: &Argument, first_round: &[Removal]) -> Vec<Argument> {
        self.undo(0);
        let counts: Vec<_> = (0..self.watchers.len()).map(|place| self.count(place)).collect();
        self.retrace(first_round);
        let mut notes = Vec::new();
        for (place, count_before) in counts.into_iter().enumerate() {
            let is_narrowed =
                (2..count_before.min(MAX_VALUES_NOTED + 1)).contains(&self.count(place));
            if is_narrowed && self.watchers[place].iter().any(|rule| argument.rules.contains(rule))
            {
                notes.push(self.argument_for(place, Strength::Study));
            }
        }
        notes
    }

    /// Whether the argument could do without one of the note's rules, once the note is made.
    fn is_shortened_by(&mut self, note: &Argument, argument: &Argument) -> bool {
        let notes_before = self.sheet.ruled_out.len();
        for value in 0..self.model().sizes[note.place] {
            if !note.left.contains(&value) {
                self.sheet.ruled_out.push((note.place, value));
            }
        }
        self.restart();
        let is_shortened = note.rules.iter().any(|needless| {
            let mut rest = argument.rules.clone();
            rest.retain(|rule| rule != needless);
            rest.len() < argument.rules.len() && self.is_enough(argument, &rest) == Some(true)
        });
        self.sheet.ruled_out.truncate(notes_before);
        self.restart();
        is_shortened
    }
}
