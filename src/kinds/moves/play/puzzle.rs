//! A puzzle or a game as its page carries it, and its moves and positions in words.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::gesture::Gesture;
use super::look::{Display, Look};
use crate::base::words::Words;
use crate::engine::states::{Datum, Filled, Offer, Program, Refusal};

#[derive(Clone, Serialize, Deserialize)]
pub struct Puzzle {
    pub program: Arc<Program>,
    pub look: Look,
    /// For each of the author's moves, and for each rule.
    pub moves: Vec<Phrase>,
    pub rules: Vec<Phrase>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Phrase {
    /// The text before each `{{ }}` of its `say`, and the text after the last.
    pub pieces: Vec<String>,
    /// Of a move: what to say when its `when` is false.
    pub why: Option<String>,
}

impl Puzzle {
    pub fn value_name(&self, value: &Datum, words: &Words) -> String {
        let named = |word, key| match self.look.name_of(word) {
            name if name == word => say!(words, key),
            name => name.to_owned(),
        };
        match value {
            Datum::Flag(true) => named("true", "fact.yes"),
            Datum::Flag(false) => named("false", "fact.no"),
            Datum::Text(word) => self.look.name_of(word).to_owned(),
            Datum::List(items) if !items.is_empty() => words
                .list(&items.iter().map(|item| self.item_name(item, words)).collect::<Vec<_>>()),
            _ => match value.number() {
                Some(number) => self.look.name_of(&number.in_words(words)).to_owned(),
                None => named("none", "fact.none"),
            },
        }
    }

    /// A list inside a list is in brackets, as a pair of coordinates is.
    fn item_name(&self, item: &Datum, words: &Words) -> String {
        let Some(items) = item.items() else { return self.value_name(item, words) };
        let names: Vec<_> = items.iter().map(|inner| self.item_name(inner, words)).collect();
        format!("({})", names.join(words.get("list.comma")))
    }

    fn fill(&self, phrase: &Phrase, caption: &Filled, words: &Words) -> String {
        let mut text = String::new();
        for (index, piece) in phrase.pieces.iter().enumerate() {
            text.push_str(piece);
            match caption.shown.get(index) {
                Some(Some(value)) => text.push_str(&self.value_name(value, words)),
                Some(None) => text.push('…'),
                None => {}
            }
        }
        text
    }

    /// Its `say`, with no full stop.
    pub fn say(&self, offer: &Offer, words: &Words) -> String {
        let said = self.fill(&self.moves[offer.caption.statement], &offer.caption, words);
        said.strip_suffix('.').unwrap_or(&said).to_owned()
    }

    /// Whether some other move that a learner may try has the same words, and another result.
    pub fn has_namesake(&self, offer: &Offer, offers: &[Offer], words: &Words) -> bool {
        let said = self.say(offer, words);
        let mut others = offers.iter().filter(|other| {
            !matches!(other.refusal, Some(Refusal::Unmet)) && other.changes != offer.changes
        });
        others.any(|other| self.say(other, words) == said)
    }

    /// Its `say`, with its places if that does not tell it from the other `offers`.
    pub fn label(
        &self,
        offer: &Offer,
        offers: &[Offer],
        position: &[Datum],
        words: &Words,
    ) -> String {
        let said = self.say(offer, words);
        let gesture = Gesture::of(offer, position, &self.look);
        let places = gesture.named().iter().map(|place| self.look.sites[*place].name.as_str());
        let places: Vec<_> = places.collect();
        let is_vague = gesture.required > 0 && offer.caption.shown.is_empty();
        if places.is_empty() || !(is_vague || self.has_namesake(offer, offers, words)) {
            return said;
        }
        format!("{said} ({})", places.join("; "))
    }

    pub fn rule_words(&self, breach: &Filled, words: &Words) -> String {
        self.fill(&self.rules[breach.statement], breach, words)
    }

    /// Why a move is not allowed, if it is not.
    pub fn objection(&self, offer: &Offer, words: &Words) -> Option<String> {
        Some(match (offer.refusal.as_ref()?, &self.moves[offer.caption.statement].why) {
            (Refusal::Breaks(breach), _) => self.rule_words(breach, words),
            (Refusal::Unmet, Some(why)) => why.clone(),
            (Refusal::Unmet, None) => say!(words, "moves.play.impossible"),
        })
    }

    /// "A: 3, 2 and 1."
    pub fn read_place(&self, place: usize, position: &[Datum], words: &Words) -> String {
        let site = &self.look.sites[place];
        let held = match (site.display, &position[place]) {
            (Display::Light, held) if held.is_true() => say!(words, "moves.read.on"),
            (Display::Light, _) => say!(words, "moves.read.off"),
            (_, Datum::None) => say!(words, "moves.read.empty"),
            (_, Datum::List(items)) if items.is_empty() => say!(words, "moves.read.empty"),
            (_, held) => self.value_name(held, words),
        };
        say!(words, "moves.read.place", place = site.name, held = held)
    }

    pub fn read_places(&self, places: &[usize], position: &[Datum], words: &Words) -> String {
        let shown = places.iter().filter(|place| self.look.is_shown(**place));
        shown.map(|place| self.read_place(*place, position, words)).collect::<Vec<_>>().join(" ")
    }
}
