//! All that a learner has put on a board: entries, and notes of what cannot be.

use serde::{Deserialize, Serialize};

use super::{Position, Reasoner};
use crate::engine::logic::Model;

#[derive(Clone)]
pub struct Sheet {
    pub position: Vec<Option<usize>>,
    /// Places, each with a value that is noted as ruled out there.
    pub ruled_out: Vec<(usize, usize)>,
    pub notation: Notation,
}

/// What a learner can put down, short of a place's one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Notation {
    Nothing,
    /// The values that a place can or cannot have.
    Notes,
    /// The values are 0, 1, 2 and so on, and one above 0 means "at least so many".
    Counts,
}

impl Sheet {
    pub fn of(position: &Position) -> Self {
        Self { position: position.to_vec(), ruled_out: Vec::new(), notation: Notation::Nothing }
    }

    /// Whether the place has an entry that stands in the way of this value.
    pub(super) fn contradicts(&self, place: usize, value: usize) -> bool {
        match self.position[place] {
            None => false,
            Some(least @ 1..) if self.notation == Notation::Counts => value < least,
            Some(entry) => entry != value,
        }
    }
}

impl Model {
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
    /// Gives each place the values that the sheet leaves it, with nothing on the trail.
    pub(super) fn restart(&mut self) {
        let sizes = &self.model().sizes;
        self.bounds.spend(sizes.len() + self.sheet.ruled_out.len());
        let options = &mut self.bounds.options;
        options.counts_up = self.sheet.notation == Notation::Counts;
        options.start_from(sizes, &self.sheet.position);
        for &(place, value) in &self.sheet.ruled_out {
            // No note takes a place's last value.
            let _ = options.remove(place, value);
        }
        options.trail.clear();
    }

    /// Whether it is the value that a learner may leave blank.
    pub(super) fn is_cross(&self, place: usize, value: usize) -> bool {
        value == 0 && (self.model().sizes[place] == 2 || self.sheet.notation == Notation::Counts)
    }

    /// Whether the place's options call for an entry that the sheet does not have.
    pub(super) fn calls_for_entry(&self, place: usize) -> bool {
        let options = &self.bounds.options;
        match (self.sheet.position[place], self.sheet.notation) {
            (Some(entry), _) => !options.has(place, entry),
            (None, Notation::Counts) => options.count(place) == 1 || !options.has(place, 0),
            (None, _) => options.count(place) == 1,
        }
    }
}
