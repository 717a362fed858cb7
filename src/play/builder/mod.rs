//! The builder: a learner puts pieces on a board until the rules are satisfied.
//!
//! It owns the pieces, the verdict, the message, the hints, and any collection of solutions. A
//! kind's [`Kit`] says how its pieces are chosen, saved and drawn.

pub mod collection;
mod kit;
mod placed;
#[cfg(test)]
mod tests;

pub use collection::Goal;
pub use kit::{Kit, Remark, Sight};

use super::hint::{Aim, Hinting, Move};
use super::rules::{Rules, Verdict};
use super::widget::{Action, Face, Tools, Widget};
use crate::base::words::Words;
use crate::scene::figure::Figure;
use crate::scene::{Block, Button, Frame, Message, Style, Tone};
use collection::{Collection, News};
use placed::Placed;

pub struct Builder<K: Kit> {
    kit: K,
    /// Play keeps them legal, but a link may bring any that the kit can read.
    placed: Placed<K::Piece>,
    /// What the kit said of the last action.
    remark: Option<Remark<K::Piece>>,
    /// It stays on show until the pieces change.
    hinting: Hinting<K::Piece>,
    /// If there are several solutions to find.
    collection: Option<Collection<K>>,
    /// It lasts until the pieces change.
    news: Option<News>,
}

impl<K: Kit> Builder<K> {
    pub fn new(mut kit: K, goal: Option<Goal<Vec<K::Piece>>>) -> Self {
        kit.settle(&[]);
        Self {
            kit,
            placed: Placed::default(),
            remark: None,
            hinting: Hinting::default(),
            collection: goal.map(Collection::new),
            news: None,
        }
    }

    fn go_to(&mut self, pieces: Vec<K::Piece>) {
        self.placed.replace(pieces, &|old, new| self.kit.is_same_piece(old, new));
        self.hinting.clear();
        self.news = None;
    }

    /// Only the learner's own move collects a solution. An undo or a link does not.
    fn collect(&mut self) {
        if let Some(collection) = &mut self.collection {
            self.news = collection.offer(self.placed.pieces(), &self.kit);
        }
    }

    fn offers_another(&self) -> bool {
        self.collection.as_ref().is_some_and(|collection| !collection.is_complete())
            && self.kit.rules().accepts(self.placed.pieces())
    }

    fn start_another(&mut self) {
        // A saved board may be a solution that its record has lost.
        self.collect();
        self.jump_to(Vec::new());
    }

    /// Goes to a position that the learner did not build a piece at a time.
    fn jump_to(&mut self, pieces: Vec<K::Piece>) {
        self.go_to(pieces);
        self.kit.settle(self.placed.pieces());
        self.remark = None;
    }

    fn press_hint(&mut self, words: &Words) {
        self.remark = None;
        let collection = self.collection.as_ref();
        let aim = Aim {
            is_wanted: &|solution| collection.is_none_or(|collection| collection.wants(solution)),
            known: collection.and_then(Collection::one_to_find).unwrap_or(&[]),
        };
        self.hinting.press(|| self.kit.hint(self.placed.pieces(), &aim, words));
        if let Some(place) = self.hinting.hint().and_then(|hint| hint.place) {
            self.kit.select(place);
        }
        if let Some(Move::Put(piece)) = self.hinting.offer() {
            self.kit.prepare(piece);
        }
    }

    fn accept_hint(&mut self) {
        let mut pieces = self.placed.pieces().clone();
        match self.hinting.offer() {
            Some(Move::Put(piece)) => self.kit.put(piece, &mut pieces),
            Some(Move::TakeBack(wrong)) => pieces.retain(|piece| piece != wrong),
            None => return,
        }
        self.jump_to(pieces);
        self.collect();
    }

    fn use_kit(&mut self, action: &Action, words: &Words) {
        let mut pieces = self.placed.pieces().clone();
        let Some(remark) = self.kit.act(action, &mut pieces, words) else { return };
        self.remark = Some(remark);
        if pieces != *self.placed.pieces() {
            self.go_to(pieces);
            self.collect();
        }
    }

    fn message(&self, verdict: &Verdict, words: &Words) -> Message {
        match (&self.remark, self.hinting.message(), verdict) {
            (Some(remark), ..) if remark.tone == Tone::Bad => Message::new(Tone::Bad, &remark.text),
            (Some(remark), Some(hint), _) => hint.with_unseen(&remark.text),
            (None, Some(hint), _) => hint,
            (.., Verdict::Broken { violations }) => Message::new(Tone::Bad, &violations[0].message),
            (.., Verdict::Solved) => self.solved_message(words),
            (Some(remark), ..) => Message::new(remark.tone, &remark.text),
            (None, _, Verdict::Incomplete { message, .. }) => {
                Message::new(Tone::Plain, &self.resting_message(message, words))
            }
        }
    }

    fn solved_message(&self, words: &Words) -> Message {
        let (collection, pieces) = (self.collection.as_ref(), self.placed.pieces());
        collection
            .and_then(|collection| collection.message(&self.kit.essence(pieces), self.news, words))
            .unwrap_or_else(|| Message::new(Tone::Good, &self.kit.solved_message(pieces, words)))
    }

    fn resting_message(&self, to_do: &str, words: &Words) -> String {
        let pieces = self.placed.pieces();
        let text = self.kit.resting_message(pieces, to_do, words);
        match &self.collection {
            Some(collection) if pieces.is_empty() => collection.task(&text, words),
            _ => text,
        }
    }

    /// A solved board needs no hint, so the way to the next one takes that button's place.
    fn last_button(&self, verdict: &Verdict, words: &Words) -> Button {
        if self.offers_another() {
            Button::new(say!(words, "find.another"), "another").style(Style::Primary).shortcut("N")
        } else {
            self.hinting.button(verdict.is_solved(), words)
        }
    }

    fn figure(&self, verdict: &Verdict, words: &Words) -> Figure {
        let pieces = self.placed.pieces().iter().enumerate();
        let blamed = pieces.filter(|(index, _)| verdict.blames(*index));
        let blamed: Vec<_> = blamed.map(|(_, piece)| piece.clone()).collect();
        let mut drawn = self.placed.drawn(&blamed);
        drawn.extend(self.remark.as_ref().and_then(|remark| remark.ghost.clone()));
        let sight = Sight {
            drawn,
            is_solved: verdict.is_solved(),
            is_broken: !verdict.violations().is_empty(),
            is_hinting: self.hinting.hint().is_some(),
            is_explaining: self.hinting.is_explaining(),
        };
        let mut figure = self.kit.figure(sight, words);
        // The message speaks only of the first violation.
        let places = verdict.violations().iter().take(1).flat_map(|first| &first.places);
        for outline in places.filter_map(|place| place.outline("at-fault")) {
            figure.add(outline);
        }
        self.hinting.draw(&mut figure, &|piece, role| self.kit.outline(piece, role));
        figure
    }
}

impl<K: Kit> Widget for Builder<K> {
    /// Each piece's numbers, in the order placed.
    fn position(&self) -> Vec<i64> {
        self.kit.position(self.placed.pieces())
    }

    fn restore(&mut self, position: &[i64]) -> Option<()> {
        self.jump_to(self.kit.read_position(position)?);
        Some(())
    }

    fn act(&mut self, action: &Action, words: &Words) {
        match action.name {
            "hint" => self.press_hint(words),
            "accept" => self.accept_hint(),
            "another" if self.offers_another() => self.start_another(),
            _ => self.use_kit(action, words),
        }
    }

    fn face(&self, words: &Words) -> Face {
        let pieces = self.placed.pieces();
        let verdict = self.kit.shown(pieces, words);
        let figure = self.figure(&verdict, words);
        let mut frame = Frame::new(vec![figure], self.message(&verdict, words), Vec::new());
        let mut counters = self.kit.counters(pieces, words);
        counters.push(verdict.counter(words));
        frame.more.push(Block::Counters(counters));
        self.kit.add_controls(&mut frame, pieces, words);
        frame.bar.push(self.last_button(&verdict, words));
        if let Some(collection) = &self.collection {
            frame.below.push(collection.shelf(&self.kit.essence(pieces), &self.kit, words));
        }
        Face::Framed(Box::new(frame))
    }

    fn is_done(&self) -> bool {
        match &self.collection {
            Some(collection) => collection.is_complete(),
            None => self.kit.rules().accepts(self.placed.pieces()),
        }
    }

    fn record(&self) -> Vec<i64> {
        self.collection.as_ref().map_or(Vec::new(), |collection| collection.record(&self.kit))
    }

    fn restore_record(&mut self, record: &[i64]) {
        if let Some(collection) = &mut self.collection {
            collection.restore(record, &self.kit);
        }
    }

    fn tools(&self) -> Tools {
        Tools::Board
    }

    fn verdict(&self) -> Option<Verdict> {
        Some(self.kit.rules().check_silently(self.placed.pieces()))
    }
}
