//! What a hint says of a place: where it is, and what it holds.

use super::{Deed, deed_of};
use crate::base::words::Words;
use crate::engine::logic::reason::{Reason, Step};
use crate::kinds::logic::play::puzzle::{Entry, Puzzle, Token};
use crate::play::board::Board;

impl Puzzle {
    pub(super) fn look_at(&self, entry: Entry, words: &Words) -> String {
        if self.lines_of(entry).is_some() {
            return say!(words, "logic.hint.look-where", at = self.line_place(entry.place, words));
        }
        say!(words, "hint.look", item = self.place_name(entry.place, words))
    }

    /// "row 2, column 3 is 5", for the middle of a sentence.
    pub fn claim(&self, entry: Entry, words: &Words) -> String {
        let value = self.value_name(entry.place, entry.value, words);
        if let Some(count) = self.lines_of(entry) {
            let key = if count > 1 { "logic.hint.there-are" } else { "logic.hint.there-is" };
            return say!(words, key, value = value, at = self.line_place(entry.place, words));
        }
        say!(words, "logic.hint.is", place = self.subject(entry, words), value = value)
    }

    /// The place's name, unless that would give "Ann is cat".
    fn subject(&self, entry: Entry, words: &Words) -> String {
        let name = self.place_name(entry.place, words);
        let is_number = matches!(self.tokens(entry.place)[entry.value], Token::Number(_));
        match &self.board {
            Board::Named(named) if !is_number || named[entry.place].group.is_some() => {
                say!(words, "logic.hint.answer-for", place = name)
            }
            _ => name,
        }
    }

    /// What a step comes to at its own place.
    pub fn conclusion(&self, step: &Step, words: &Words) -> String {
        let (deed, entries) = deed_of(step);
        let entry = entries[0];
        if deed != Deed::Enter {
            let key = if deed == Deed::Strike { "logic.hint.so-not" } else { "logic.hint.so-only" };
            let values = self.either(&entries, words);
            return say!(words, key, place = self.subject(entry, words), values = values);
        }
        let key = match &step.reason {
            _ if self.lines_of(entry) > Some(0) => return self.call_for_lines(step, words),
            Reason::Supposing { refuted, .. }
                if refuted.iter().any(|tried| tried.0 != step.place) =>
            {
                "logic.hint.follows"
            }
            Reason::Supposing { .. } if self.model.sizes[step.place] > 2 => {
                "logic.hint.that-leaves"
            }
            _ => "logic.hint.so",
        };
        say!(words, key, claim = self.claim(entry, words))
    }

    fn call_for_lines(&self, step: &Step, words: &Words) -> String {
        let key =
            if step.left.len() > 1 { "logic.hint.so-draw-some" } else { "logic.hint.so-draw" };
        let value = self.value_name(step.place, step.left[0], words);
        say!(words, key, value = value, at = self.line_place(step.place, words))
    }

    /// "1, 2 or 4".
    fn either(&self, entries: &[Entry], words: &Words) -> String {
        let mut text = String::new();
        for (index, entry) in entries.iter().enumerate() {
            let name = self.value_name(entry.place, entry.value, words);
            text = match index {
                0 => name,
                _ if index + 1 == entries.len() => {
                    say!(words, "hint.or", first = text, last = name)
                }
                _ => text + words.get("list.comma") + &name,
            };
        }
        text
    }
}
