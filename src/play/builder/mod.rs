//! The builder: a learner puts pieces on a board until the rules are satisfied.
//!
//! It owns the pieces, the verdict, the message and the hints. A kind's [`Kit`] says how its
//! pieces are chosen, saved and drawn.

mod kit;
mod placed;
#[cfg(test)]
mod tests;

pub use kit::{Kit, Remark, Sight};

use super::hint::{Hinting, Move};
use super::rules::{Rules, Verdict};
use super::widget::{Action, Face, Tools, Widget};
use crate::base::words::Words;
use crate::scene::figure::Figure;
use crate::scene::{Block, Frame, Message, Tone};
use placed::Placed;

pub struct Builder<K: Kit> {
    kit: K,
    /// Play keeps them legal, but a link may bring any that the kit can read.
    placed: Placed<K::Piece>,
    /// What the kit said of the last action.
    remark: Option<Remark<K::Piece>>,
    /// It stays on show until the pieces change.
    hinting: Hinting<K::Piece>,
}

impl<K: Kit> Builder<K> {
    pub fn new(mut kit: K) -> Self {
        kit.settle(&[]);
        Self { kit, placed: Placed::default(), remark: None, hinting: Hinting::default() }
    }

    fn go_to(&mut self, pieces: Vec<K::Piece>) {
        self.placed.replace(pieces, &|old, new| self.kit.is_same_piece(old, new));
        self.hinting.clear();
    }

    /// Goes to a position that the learner did not build a piece at a time.
    fn jump_to(&mut self, pieces: Vec<K::Piece>) {
        self.go_to(pieces);
        self.kit.settle(self.placed.pieces());
        self.remark = None;
    }

    fn press_hint(&mut self, words: &Words) {
        self.remark = None;
        self.hinting.press(|| self.kit.hint(self.placed.pieces(), words));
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
            Some(Move::Put(piece)) => pieces.push(piece.clone()),
            Some(Move::TakeBack(wrong)) => pieces.retain(|piece| piece != wrong),
            None => return,
        }
        self.jump_to(pieces);
    }

    fn use_kit(&mut self, action: &Action, words: &Words) {
        let mut pieces = self.placed.pieces().clone();
        let Some(remark) = self.kit.act(action, &mut pieces, words) else { return };
        self.remark = Some(remark);
        if pieces != *self.placed.pieces() {
            self.go_to(pieces);
        }
    }

    fn message(&self, verdict: &Verdict, words: &Words) -> Message {
        match (&self.remark, self.hinting.message(), verdict) {
            (Some(remark), ..) if remark.tone == Tone::Bad => Message::new(Tone::Bad, &remark.text),
            (Some(remark), Some(hint), _) => hint.with_unseen(&remark.text),
            (None, Some(hint), _) => hint,
            (.., Verdict::Broken { violations }) => Message::new(Tone::Bad, &violations[0].message),
            (.., Verdict::Solved) => Message::new(Tone::Good, words.get(K::SOLVED)),
            (Some(remark), ..) => Message::new(remark.tone, &remark.text),
            (None, _, Verdict::Incomplete { message, .. }) => {
                let text = self.kit.resting_message(self.placed.pieces(), message, words);
                Message::new(Tone::Plain, &text)
            }
        }
    }

    fn figure(&self, verdict: &Verdict, words: &Words) -> Figure {
        let pieces = self.placed.pieces().iter().enumerate();
        let blamed = pieces.filter(|(index, _)| verdict.blames(*index));
        let blamed: Vec<_> = blamed.map(|(_, piece)| piece.clone()).collect();
        let mut drawn = self.placed.drawn(&blamed);
        drawn.extend(self.remark.as_ref().and_then(|remark| remark.ghost.clone()));
        let is_hinting = self.hinting.hint().is_some();
        let sight = Sight { drawn, is_solved: verdict.is_solved(), is_hinting };
        let mut figure = self.kit.figure(sight, words);
        // The message speaks only of the first violation.
        let places = verdict.violations().iter().take(1).flat_map(|first| &first.places);
        for outline in places.filter_map(|place| place.outline("at-fault")) {
            figure.add(outline);
        }
        self.hinting.draw(&mut figure, &K::outline);
        figure
    }
}

impl<K: Kit> Widget for Builder<K> {
    /// Each piece's numbers, in the order placed.
    fn position(&self) -> Vec<i64> {
        self.placed.pieces().iter().flat_map(|piece| self.kit.numbers(piece)).collect()
    }

    fn restore(&mut self, position: &[i64]) -> Option<()> {
        self.jump_to(self.kit.read_position(position)?);
        Some(())
    }

    fn act(&mut self, action: &Action, words: &Words) {
        match action.name {
            "hint" => self.press_hint(words),
            "accept" => self.accept_hint(),
            _ => self.use_kit(action, words),
        }
    }

    fn face(&self, words: &Words) -> Face {
        let pieces = self.placed.pieces();
        let verdict = self.kit.rules().check(pieces, words);
        let figure = self.figure(&verdict, words);
        let mut frame = Frame::new(vec![figure], self.message(&verdict, words), Vec::new());
        let mut counters = self.kit.counters(pieces, words);
        counters.push(verdict.counter(words));
        frame.more.push(Block::Counters(counters));
        self.kit.add_controls(&mut frame, pieces, words);
        frame.bar.push(self.hinting.button(verdict.is_solved(), words));
        Face::Framed(Box::new(frame))
    }

    fn is_done(&self) -> bool {
        self.kit.rules().accepts(self.placed.pieces())
    }

    fn tools(&self) -> Tools {
        Tools::Board
    }

    fn verdict(&self) -> Option<Verdict> {
        Some(self.kit.rules().check_silently(self.placed.pieces()))
    }
}
