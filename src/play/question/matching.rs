//! Matching each row with a partner. An entry has a number for each row: 0, or 1 more than the
//! index of its partner. A partner can serve any number of rows.
//!
//! `row ROW` selects a row, and `partner PLACE` gives it the partner that is shown in that place.

use serde::{Deserialize, Serialize};

use super::format::{self, Editing, Entry, Format, Outcome, Work};
use crate::base::words::Words;
use crate::play::widget::{Action, index_below};
use crate::scene::Html;
use crate::scene::markup::{Markup, attribute, class};

const UNMATCHED: i64 = 0;

#[derive(Serialize, Deserialize)]
pub struct MatchKey {
    pub rows: Vec<Side>,
    /// As the author wrote them, with no two alike.
    pub partners: Vec<Side>,
    /// The right entry.
    pub right: Vec<i64>,
    /// The partners as they are shown, numbered as in an entry.
    pub shuffled: Vec<i64>,
}

#[derive(Serialize, Deserialize)]
pub struct Side {
    pub text: Html,
    /// Shown when it is wrongly matched.
    pub feedback: Option<Html>,
}

impl MatchKey {
    pub fn partner(&self, number: i64) -> &Side {
        &self.partners[number as usize - 1]
    }

    fn write_row(&self, out: &mut Markup, row: usize, work: &Work, words: &Words) {
        let action = format!("row {row}");
        let is_next = next_row(work) == Some(row);
        let button = [
            attribute("type", "button"),
            attribute("data-do", &action),
            attribute("aria-pressed", if is_next { "true" } else { "false" }),
        ];
        out.open("button", &button);
        out.wrap("span", &[], &self.rows[row].text);
        out.leaf("span", &[class("unseen")], &format!(" {} ", words.get("question.goes-with")));
        out.open("span", &[class("match-slot")]);
        match work.entry[row] {
            UNMATCHED => out.leaf("span", &[class("unseen")], words.get("question.unmatched")),
            number => out.raw(self.partner(number).text.markup()),
        }
        out.raw("</span></button>");
    }

    /// The match that was just made, and the row that is next.
    fn write_news(&self, out: &mut Markup, work: &Work, words: &Words) {
        let goes_with = Html::text(words.get("question.goes-with"));
        let next = Html::text(words.get("question.next-row"));
        let mut news = Vec::new();
        if let Some(row) = work.changed {
            news.extend([&self.rows[row].text, &goes_with, &self.partner(work.entry[row]).text]);
            if let Some(row) = next_row(work) {
                news.extend([&next, &self.rows[row].text]);
            }
        }
        format::announce(out, &news);
    }
}

/// The row that a tap on a partner fills.
fn next_row(work: &Work) -> Option<usize> {
    work.selected.or_else(|| work.entry.iter().position(|number| *number == UNMATCHED))
}

impl Format for MatchKey {
    fn instruction(&self, words: &Words) -> String {
        say!(words, "question.match")
    }

    fn write_inputs(&self, out: &mut Markup, work: &Work, words: &Words) {
        out.open("div", &[class("match-rows")]);
        for row in 0..self.rows.len() {
            self.write_row(out, row, work, words);
        }
        out.close("div");
        let group = [
            class("buttons match-partners"),
            attribute("role", "group"),
            attribute("aria-label", words.get("question.partners")),
        ];
        out.open("div", &group);
        for (place, number) in self.shuffled.iter().enumerate() {
            let action = format!("partner {place}");
            let button = [
                attribute("type", "button"),
                class(if work.entry.contains(number) { "match-used" } else { "" }),
                attribute("data-do", &action),
                ("aria-disabled", next_row(work).is_none().then_some("true")),
            ];
            out.open("button", &button);
            out.wrap("span", &[], &self.partner(*number).text);
            out.close("button");
        }
        out.close("div");
        self.write_news(out, work, words);
    }

    fn is_entry(&self, numbers: &[i64]) -> bool {
        numbers.len() == self.rows.len()
            && numbers.iter().all(|number| index_below(*number, self.partners.len() + 1).is_some())
    }

    fn judge(&self, entry: &[i64]) -> Outcome {
        if entry.contains(&UNMATCHED) {
            return Outcome::ask_again("question.match-all");
        }
        let mut wrong = 0;
        let mut feedback = None;
        for (row, number) in entry.iter().enumerate() {
            if *number != self.right[row] {
                wrong += 1;
                let on_partner = self.partner(*number).feedback.as_ref();
                feedback = feedback.or(on_partner).or(self.rows[row].feedback.as_ref());
            }
        }
        if wrong == 0 {
            return Outcome::right();
        }
        Outcome::some_right("question.some-matched", entry.len(), wrong).then(feedback)
    }

    fn editing(&self) -> Editing {
        Editing::Buttons
    }

    fn opening(&self) -> Entry {
        vec![UNMATCHED; self.rows.len()]
    }

    fn press(&self, action: &Action, work: &mut Work) {
        if action.name == "row" {
            work.selected = action.index(self.rows.len());
            work.changed = None;
        } else if action.name == "partner"
            && let Some(place) = action.index(self.shuffled.len())
            && let Some(row) = next_row(work)
        {
            work.entry[row] = self.shuffled[place];
            work.selected = None;
            work.changed = Some(row);
        }
    }
}
