//! The builder: a learner puts pieces on a board until the rules are satisfied.
//!
//! It owns the pieces, the verdict, the status line and the hints. A kind's [`Kit`] says how its
//! pieces are chosen, saved and drawn.

mod kit;
mod placed;
#[cfg(test)]
mod tests;

pub use kit::{Kit, Remark};

use super::drawn::{Drawn, Look};
use super::hint::{Hint, Move};
use super::rules::{Rules, Verdict};
use super::widget::{Action, Tools, Widget};
use crate::base::words::Words;
use crate::scene::{Block, Button, Scene, Tone};
use placed::Placed;

pub struct Builder<K: Kit> {
    kit: K,
    /// Play keeps them legal, but a link may bring any that the kit can read.
    placed: Placed<K::Piece>,
    latest: Latest<K::Piece>,
}

/// What the status line is about.
enum Latest<P> {
    Nothing,
    Remark(Remark<P>),
    Hint(Hint<P>),
}

impl<K: Kit> Builder<K> {
    pub fn new(mut kit: K) -> Self {
        kit.settle(&[]);
        Self { kit, placed: Placed::default(), latest: Latest::Nothing }
    }

    fn go_to(&mut self, pieces: Vec<K::Piece>) {
        self.placed.replace(pieces, &|old, new| self.kit.is_same_piece(old, new));
    }

    /// Goes to a position that the learner did not build a piece at a time.
    fn jump_to(&mut self, pieces: Vec<K::Piece>) {
        self.go_to(pieces);
        self.kit.settle(self.placed.pieces());
        self.latest = Latest::Nothing;
    }

    fn give_hint(&mut self, words: &Words) {
        let hint = self.kit.hint(self.placed.pieces(), words);
        if let Some(place) = hint.as_ref().and_then(|hint| hint.place) {
            self.kit.select(place);
        }
        self.latest = hint.map_or(Latest::Nothing, Latest::Hint);
    }

    fn follow_hint(&mut self) {
        if let Latest::Hint(Hint { next: Some(next), .. }) = &self.latest {
            let mut pieces = self.placed.pieces().clone();
            next.apply(&mut pieces);
            self.jump_to(pieces);
        }
    }

    fn status(&self, verdict: &Verdict, words: &Words) -> Block {
        match (&self.latest, verdict) {
            (Latest::Hint(hint), _) => Block::status(Tone::Hint, &hint.why),
            (Latest::Remark(remark), _) if remark.tone == Tone::Bad => {
                Block::status(Tone::Bad, &remark.text)
            }
            (_, Verdict::Broken { violations }) => Block::status(Tone::Bad, &violations[0].message),
            (_, Verdict::Solved) => Block::status(Tone::Good, words.get(K::SOLVED)),
            (Latest::Remark(remark), _) => Block::status(remark.tone, &remark.text),
            (Latest::Nothing, Verdict::Incomplete { message, .. }) => {
                let text = self.kit.resting_status(self.placed.pieces(), message, words);
                Block::status(Tone::Plain, &text)
            }
        }
    }

    /// The pieces to take back, or else those that break a rule.
    fn stressed(&self, verdict: &Verdict) -> Vec<K::Piece> {
        if let Latest::Hint(Hint { next: Some(Move::TakeBack(wrong)), .. }) = &self.latest {
            return wrong.clone();
        }
        let pieces = self.placed.pieces().iter().enumerate();
        pieces.filter(|(index, _)| verdict.blames(*index)).map(|(_, piece)| piece.clone()).collect()
    }

    fn drawn(&self, verdict: &Verdict) -> Vec<Drawn<K::Piece>> {
        let mut drawn = self.placed.drawn(&self.stressed(verdict));
        if let Latest::Remark(Remark { ghost: Some(ghost), .. }) = &self.latest {
            drawn.push(Drawn::new(ghost.clone(), Look::Ghost));
        }
        drawn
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
            "hint" => self.give_hint(words),
            "accept" => self.follow_hint(),
            _ => {
                let mut pieces = self.placed.pieces().clone();
                if let Some(remark) = self.kit.act(action, &mut pieces, words) {
                    self.go_to(pieces);
                    self.latest = Latest::Remark(remark);
                }
            }
        }
    }

    fn scene(&self, words: &Words) -> Scene {
        let pieces = self.placed.pieces();
        let verdict = self.kit.rules().check(pieces, words);
        let mut figure = self.kit.figure(self.drawn(&verdict), &verdict, words);
        // The status line speaks only of the first violation.
        let places = verdict.violations().iter().take(1).flat_map(|first| &first.places);
        for outline in places.filter_map(|place| place.outline("at-fault")) {
            figure.add(outline);
        }
        let hint = Button::new(say!(words, "tools.hint"), "hint").enabled(!verdict.is_solved());
        let mut counters = self.kit.counters(pieces, words);
        counters.push(verdict.counter(words));
        let mut blocks = vec![self.status(&verdict, words)];
        blocks.extend(self.kit.controls(pieces, hint, words));
        blocks.push(Block::Counters(counters));
        Scene::new(figure, blocks)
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
