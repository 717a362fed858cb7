//! The taps that make a move.
//!
//! A move's places are those that its `for` binds or its `tap` names, and then those that it
//! changes. A learner taps the first, and then others until only one move fits.

use super::look::{Display, Look};
use crate::engine::states::{Datum, Offer};

#[derive(Clone, Default, PartialEq)]
pub struct Gesture {
    pub places: Vec<usize>,
    /// How many of the first places the author's `for` or `tap` gave.
    pub required: usize,
    /// Whether any of those may come first.
    pub is_unordered: bool,
    /// What it takes from its first place: the items from a bank, or from a heap the number of the
    /// first counter that goes.
    pub items: Vec<Datum>,
}

/// What the learner has tapped so far.
#[derive(Clone, Default)]
pub struct Selection {
    pub places: Vec<usize>,
    /// Pieces of the first place, by index.
    pub pieces: Vec<usize>,
}

pub fn gather_places(datum: &Datum, look: &Look, places: &mut Vec<usize>) {
    match datum {
        &Datum::Part(place) if look.is_shown(place) && !places.contains(&place) => {
            places.push(place);
        }
        Datum::List(items) => items.iter().for_each(|item| gather_places(item, look, places)),
        _ => {}
    }
}

/// `items`, less one copy of each of `others`.
pub fn without(items: &[Datum], others: &[Datum]) -> Vec<Datum> {
    let mut kept = items.to_vec();
    for other in others {
        if let Some(index) = kept.iter().position(|item| item == other) {
            kept.remove(index);
        }
    }
    kept
}

impl Gesture {
    pub fn of(offer: &Offer, position: &[Datum], look: &Look) -> Self {
        let mut places = Vec::new();
        match &offer.caption.taps {
            Some(Datum::List(none)) if none.is_empty() => return Self::default(),
            Some(taps) => gather_places(taps, look, &mut places),
            None => offer.caption.bound.iter().for_each(|it| gather_places(it, look, &mut places)),
        }
        let required = places.len();
        for (place, _) in &offer.changes {
            gather_places(&Datum::Part(*place), look, &mut places);
        }
        let change = offer.changes.iter().find(|(place, _)| places.first() == Some(place));
        let mut items = Vec::new();
        if let Some((place, new)) = change {
            match (look.sites[*place].display, &position[*place], new) {
                (Display::Bank { .. }, Datum::List(old), Datum::List(new)) => {
                    items = without(old, new);
                }
                (Display::Heap { .. }, Datum::Whole(old), Datum::Whole(left))
                    if left < old && places.len() == 1 =>
                {
                    items.push(new.clone());
                }
                _ => {}
            }
        }
        let is_unordered = required > 0 && look.unordered.contains(&offer.caption.statement);
        Self { places, required, is_unordered, items }
    }

    /// The few places that tell it from a move with the same words.
    pub fn named(&self) -> &[usize] {
        const MAX_NAMED: usize = 2;
        let count = if self.required > 0 { self.required } else { self.places.len() };
        &self.places[..count.min(MAX_NAMED)]
    }

    pub fn starts_at(&self, place: usize) -> bool {
        let starts = if self.is_unordered { self.required } else { 1 };
        self.places.iter().take(starts).any(|start| *start == place)
    }

    pub fn includes(&self, places: &[usize], items: &[Datum]) -> bool {
        places.iter().all(|place| self.places.contains(place))
            && without(items, &self.items).is_empty()
    }
}

impl Selection {
    pub fn of(place: usize) -> Self {
        Self { places: vec![place], pieces: Vec::new() }
    }

    /// Its pieces, as a gesture has them.
    pub fn items(&self, position: &[Datum]) -> Vec<Datum> {
        let Some(&first) = self.places.first() else { return Vec::new() };
        let item = |index: &usize| match position[first].items() {
            Some(items) => items[*index].clone(),
            None => Datum::count(*index),
        };
        self.pieces.iter().map(item).collect()
    }
}
