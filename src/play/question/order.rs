//! Putting items in order. An entry is their indexes, from the top down.
//!
//! `take PLACE` picks an item up, or puts the one in hand there. `move FROM TO` does both at once.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::format::{self, Editing, Entry, Format, Outcome, Work};
use crate::base::words::Words;
use crate::play::widget::{Action, index_below};
use crate::scene::Html;
use crate::scene::markup::{Markup, attribute, class};

#[derive(Serialize, Deserialize)]
pub struct OrderKey {
    /// As the author wrote them.
    pub items: Vec<Item>,
    pub shuffled: Vec<i64>,
}

#[derive(Serialize, Deserialize)]
pub struct Item {
    pub text: Html,
    /// How many items must come before it. Those that tie have the same.
    pub rank: usize,
    /// Shown when it is out of place.
    pub feedback: Option<Html>,
}

impl OrderKey {
    pub fn item(&self, index: i64) -> &Item {
        &self.items[index as usize]
    }

    /// Where it may rightly go, from 0.
    pub fn places_for(&self, item: &Item) -> Range<usize> {
        let ties = self.items.iter().filter(|other| other.rank == item.rank).count();
        item.rank..item.rank + ties
    }

    /// The items of an entry that no right order has in their place.
    pub fn misplaced(&self, entry: &[i64]) -> Vec<&Item> {
        let mut misplaced = Vec::new();
        for (place, index) in entry.iter().enumerate() {
            let item = self.item(*index);
            if !self.places_for(item).contains(&place) {
                misplaced.push(item);
            }
        }
        misplaced
    }

    fn write_row(&self, out: &mut Markup, place: usize, work: &Work) {
        let index = work.entry[place];
        // The index itself would give the order away.
        let id = self.shuffled.iter().take_while(|other| **other != index).count().to_string();
        let action = format!("take {place}");
        let button = [
            attribute("type", "button"),
            attribute("data-do", &action),
            attribute("aria-pressed", if work.selected == Some(place) { "true" } else { "false" }),
        ];
        out.open("li", &[attribute("data-id", &id)]);
        out.open("button", &button);
        out.leaf("b", &[], &format!("{} ", place + 1));
        out.wrap("span", &[], &self.item(index).text);
        out.raw(r#"<span class="sort-grip"></span></button></li>"#);
    }
}

fn move_item(work: &mut Work, from: usize, to: usize) {
    let item = work.entry.remove(from);
    work.entry.insert(to, item);
    work.selected = None;
    work.changed = Some(to);
}

impl Format for OrderKey {
    fn instruction(&self, words: &Words) -> String {
        say!(words, "question.order")
    }

    fn write_inputs(&self, out: &mut Markup, work: &Work, words: &Words) {
        out.open("ol", &[class("sort-list")]);
        for place in 0..work.entry.len() {
            self.write_row(out, place, work);
        }
        out.close("ol");
        let Some(place) = work.changed else {
            return format::announce(out, &[]);
        };
        let news = say!(words, "question.moved", place = place + 1, count = self.items.len());
        format::announce(out, &[&self.item(work.entry[place]).text, &Html::text(&news)]);
    }

    fn is_entry(&self, numbers: &[i64]) -> bool {
        numbers.len() == self.shuffled.len()
            && self.shuffled.iter().all(|index| numbers.contains(index))
    }

    fn judge(&self, entry: &[i64]) -> Outcome {
        let misplaced = self.misplaced(entry);
        if misplaced.is_empty() {
            return Outcome::right();
        }
        let feedback = misplaced.iter().find_map(|item| item.feedback.as_ref());
        Outcome::some_right("question.some-placed", entry.len(), misplaced.len()).then(feedback)
    }

    fn editing(&self) -> Editing {
        Editing::Buttons
    }

    fn opening(&self) -> Entry {
        self.shuffled.clone()
    }

    fn press(&self, action: &Action, work: &mut Work) {
        let place = |index| index_below(*action.numbers.get(index)?, self.items.len());
        match (action.name, place(0), place(1)) {
            ("move", Some(from), Some(to)) => move_item(work, from, to),
            ("take", Some(to), None) => match work.selected {
                Some(from) => move_item(work, from, to),
                None => work.selected = Some(to),
            },
            _ => {}
        }
    }
}
