//! The solutions that a learner has found, when the task is to find several.

use serde::{Deserialize, Serialize};

use super::Kit;
use crate::base::grid::Symmetry;
use crate::base::words::Words;
use crate::play::rules::Rules;
use crate::scene::{Block, Message, Shelf, Tone};

/// How many solutions to find, and which count as the same.
#[derive(Clone, Serialize, Deserialize)]
pub struct Goal<A> {
    pub count: usize,
    /// Whether that is all that there are.
    pub is_all: bool,
    /// Whether the learner is not told the count.
    pub is_secret: bool,
    /// A copy by any of these is a repeat. The identity is not among them.
    pub symmetries: Vec<Symmetry>,
    /// Enough different answers to finish with, for hints.
    pub known: Vec<A>,
}

impl<A> Goal<A> {
    /// The same goal, with its answers in another form.
    pub fn map<B>(self, convert: impl Fn(&A) -> B) -> Goal<B> {
        let Self { count, is_all, is_secret, symmetries, known } = self;
        Goal { count, is_all, is_secret, symmetries, known: known.iter().map(convert).collect() }
    }
}

pub struct Collection<K: Kit> {
    goal: Goal<Vec<K::Piece>>,
    /// In the order found. Each passed the rules, and none repeats another.
    found: Vec<Vec<K::Piece>>,
    /// Their images, each with its original's index and the symmetry that gave it.
    copies: Vec<(Vec<K::Piece>, usize, Symmetry)>,
}

/// What the learner's last move did, if it solved the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum News {
    Found,
    Repeated,
}

/// A solution in the collection that another one repeats.
struct Twin {
    index: usize,
    /// What takes one to the other, unless they are just the same.
    symmetry: Option<Symmetry>,
}

/// Whether two solutions have the same pieces, in any order.
pub fn is_same_solution<P: PartialEq>(one: &[P], other: &[P]) -> bool {
    one.len() == other.len() && one.iter().all(|piece| other.contains(piece))
}

impl<K: Kit> Collection<K> {
    pub fn new(goal: Goal<Vec<K::Piece>>) -> Self {
        Self { goal, found: Vec::new(), copies: Vec::new() }
    }

    pub fn is_complete(&self) -> bool {
        self.found.len() == self.goal.count
    }

    /// Whether a hint should lead to this solution. Once there is none to find, any will do.
    pub fn wants(&self, solution: &[K::Piece]) -> bool {
        self.is_complete() || self.twin_of(solution).is_none()
    }

    pub fn one_to_find(&self) -> Option<&[K::Piece]> {
        self.goal.known.iter().map(Vec::as_slice).find(|solution| self.wants(solution))
    }

    fn twin_of(&self, solution: &[K::Piece]) -> Option<Twin> {
        let plain = self.index_of(solution).map(|index| Twin { index, symmetry: None });
        plain.or_else(|| {
            let (_, index, symmetry) =
                self.copies.iter().find(|copy| is_same_solution(&copy.0, solution))?;
            Some(Twin { index: *index, symmetry: Some(*symmetry) })
        })
    }

    fn index_of(&self, solution: &[K::Piece]) -> Option<usize> {
        self.found.iter().position(|found| is_same_solution(found, solution))
    }

    /// Keeps these pieces, if they are a solution that is still to be found.
    pub fn offer(&mut self, pieces: &Vec<K::Piece>, kit: &K) -> Option<News> {
        if self.is_complete() || !kit.rules().accepts(pieces) {
            return None;
        }
        let solution = kit.essence(pieces);
        if self.twin_of(&solution).is_some() {
            return Some(News::Repeated);
        }
        for &symmetry in &self.goal.symmetries {
            let mut image = solution.clone();
            for piece in &mut image {
                *piece = kit.image(piece, symmetry);
            }
            self.copies.push((image, self.found.len(), symmetry));
        }
        self.found.push(solution);
        Some(News::Found)
    }

    /// Minus the number found, which tells it from a personal best. Then each solution's position,
    /// after its length. Once released, this must never change.
    pub fn record(&self, kit: &K) -> Vec<i64> {
        let mut record = Vec::new();
        if !self.found.is_empty() {
            record.push(-(self.found.len() as i64));
        }
        for solution in &self.found {
            let position = kit.position(solution);
            record.push(position.len() as i64);
            record.extend_from_slice(&position);
        }
        record
    }

    /// A record may come from anywhere, so each solution in it is judged again.
    pub fn restore(&mut self, record: &[i64], kit: &K) {
        // A visit puts the record back after every move.
        if record == self.record(kit) {
            return;
        }
        self.found.clear();
        self.copies.clear();
        let mut rest = record.get(1..).unwrap_or(&[]);
        while let Some((position, after)) = split_position(rest) {
            if let Some(pieces) = kit.read_position(position) {
                self.offer(&pieces, kit);
            }
            rest = after;
        }
    }

    /// "2 of 5 found."
    fn tally(&self, words: &Words) -> String {
        let key = match self.goal {
            Goal { is_all: true, .. } if self.is_complete() => "find.tally-all",
            Goal { is_secret: true, .. } => "find.tally-secret",
            _ => "find.tally",
        };
        say!(words, key, found = self.found.len(), count = self.goal.count)
    }

    /// What to do, said of an empty board before the kit's own advice on how to begin.
    pub fn task(&self, advice: &str, words: &Words) -> String {
        let key = match self.goal {
            _ if self.is_complete() => "find.finished",
            _ if !self.found.is_empty() => "find.go-on",
            Goal { is_secret: true, .. } => "find.start-secret",
            Goal { is_all: true, .. } => "find.start-all",
            _ => "find.start",
        };
        say!(words, key, count = self.goal.count, advice = advice)
    }

    /// What to say of a solution on the board, if the collection has it.
    pub fn message(
        &self,
        solution: &[K::Piece],
        news: Option<News>,
        words: &Words,
    ) -> Option<Message> {
        let twin = self.twin_of(solution)?;
        let (tone, key) = match (twin.symmetry, news) {
            (Some(symmetry), _) if symmetry.pose.is_flipped() => (Tone::Hint, "find.flipped"),
            (Some(_), _) => (Tone::Hint, "find.turned"),
            (None, Some(News::Repeated)) => (Tone::Hint, "find.repeat"),
            (None, Some(News::Found)) if self.is_complete() => (Tone::Good, "find.last"),
            (None, Some(News::Found)) => (Tone::Good, "find.new"),
            (None, None) => (Tone::Good, "find.known"),
        };
        let text = say!(words, key, number = twin.index + 1, tally = self.tally(words));
        Some(Message::new(tone, &text))
    }

    /// Small pictures of them all. The one that is `on_board` stands out.
    pub fn shelf(&self, on_board: &[K::Piece], kit: &K, words: &Words) -> Block {
        let to_find = self.goal.count - self.found.len();
        let mut pictures = Vec::new();
        for solution in &self.found {
            pictures.push(kit.picture(solution, words));
        }
        let shelf = Shelf {
            heading: self.tally(words),
            note: (!self.goal.symmetries.is_empty()).then(|| say!(words, "find.distinct")),
            pictures,
            current: self.twin_of(on_board).map(|twin| twin.index),
            blank: kit.picture(&[], words),
            gaps: if self.goal.is_secret { to_find.min(1) } else { to_find },
        };
        shelf.to_block()
    }
}

/// Splits off the position whose length comes first.
fn split_position(numbers: &[i64]) -> Option<(&[i64], &[i64])> {
    let (length, rest) = numbers.split_first()?;
    rest.split_at_checked(usize::try_from(*length).ok()?)
}
