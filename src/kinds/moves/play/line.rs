//! The moves that have been made, with each position on the way.

use super::look::{Display, Look};
use super::puzzle::Puzzle;
use crate::engine::states::{Datum, Ending, Offer, Position};

/// That is enough for twelve discs of Hanoi.
pub const MAX_MOVES: usize = 5000;
/// A game in which a position comes this often is drawn, as endless play is.
const REPEATS_TO_DRAW: usize = 3;

#[derive(Clone)]
pub struct Line {
    /// The opening, and then one for each move.
    pub stages: Vec<Stage>,
}

#[derive(Clone)]
pub struct Stage {
    pub position: Position,
    /// The move that led here, as an index among those that were allowed. The opening has 0.
    pub choice: usize,
    /// Of all the moves so far.
    pub cost: u64,
    pub changed: Vec<usize>,
    /// By place, and then by piece. A piece keeps its key wherever it goes, so that it can slide.
    pub keys: Vec<Vec<usize>>,
    next_key: usize,
}

impl Line {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { stages: vec![Stage::at(&puzzle.program.opening, &puzzle.look)] }
    }

    pub fn last(&self) -> &Stage {
        self.stages.last().expect("a line has its opening")
    }

    pub fn moves(&self) -> usize {
        self.stages.len() - 1
    }

    pub fn choices(&self) -> Vec<i64> {
        self.stages[1..].iter().map(|stage| stage.choice as i64).collect()
    }

    /// The moves from a stage. Where the rules cannot be worked out there are none.
    pub fn offers_at(&self, stage: usize, puzzle: &Puzzle) -> Vec<Offer> {
        puzzle.program.offers(&self.stages[stage].position).unwrap_or_default()
    }

    pub fn offers(&self, puzzle: &Puzzle) -> Vec<Offer> {
        self.offers_at(self.moves(), puzzle)
    }

    /// `offers` are those of the last stage. `None` if there is no such move.
    pub fn play(&mut self, choice: usize, offers: &[Offer], puzzle: &Puzzle) -> Option<()> {
        let offer = chosen(offers, choice).filter(|_| self.moves() < MAX_MOVES)?;
        let stage = self.last().after(choice, offer, puzzle);
        self.stages.push(stage);
        Some(())
    }

    /// Makes it the line of these choices, or changes nothing if there is none.
    pub fn follow(&mut self, choices: &[i64], puzzle: &Puzzle) -> Option<()> {
        let shared = self.choices().iter().zip(choices).take_while(|(old, new)| old == new).count();
        let old_end = self.stages.split_off(shared + 1);
        for &choice in &choices[shared..] {
            let offers = self.offers(puzzle);
            let played = usize::try_from(choice).ok().and_then(|it| self.play(it, &offers, puzzle));
            if played.is_none() {
                self.stages.truncate(shared + 1);
                self.stages.extend(old_end);
                return None;
            }
        }
        Some(())
    }

    /// How a game has ended for the player whose turn it is. `offers` are those of the last stage.
    pub fn ending(&self, offers: &[Offer], puzzle: &Puzzle) -> Option<Ending> {
        let stuck = puzzle.program.stuck?;
        let position = &self.last().position;
        if !offers.iter().any(Offer::is_allowed) {
            return Some(puzzle.program.ending(position).ok().flatten().unwrap_or(stuck));
        }
        let repeats =
            self.stages.iter().filter(|stage| Datum::are_alike(&stage.position, position));
        (repeats.count() >= REPEATS_TO_DRAW || self.moves() == MAX_MOVES).then_some(Ending::Draws)
    }
}

/// The move of this index among those that are allowed.
pub fn chosen(offers: &[Offer], choice: usize) -> Option<&Offer> {
    offers.iter().filter(|offer| offer.is_allowed()).nth(choice)
}

impl Stage {
    /// A position with no past.
    pub fn at(position: &[Datum], look: &Look) -> Self {
        let mut keys = Vec::new();
        let mut next_key = 0;
        for (site, held) in look.sites.iter().zip(position) {
            let first = next_key;
            next_key += site.pieces(held).len();
            keys.push((first..next_key).collect());
        }
        Self {
            position: position.to_vec(),
            choice: 0,
            cost: 0,
            changed: Vec::new(),
            keys,
            next_key,
        }
    }

    fn after(&self, choice: usize, offer: &Offer, puzzle: &Puzzle) -> Self {
        let mut next = Self {
            position: puzzle.program.after(&self.position, offer),
            choice,
            cost: self.cost + offer.cost,
            changed: offer.changes.iter().map(|(place, _)| *place).collect(),
            keys: self.keys.clone(),
            next_key: self.next_key,
        };
        next.pass_keys_on(self, &puzzle.look);
        next
    }

    /// A piece that stays in its place keeps its key. One that has come takes that of the first
    /// like it that has gone.
    fn pass_keys_on(&mut self, before: &Self, look: &Look) {
        let mut gone = Vec::new();
        let mut come = Vec::new();
        for &place in &self.changed {
            let site = &look.sites[place];
            let old_pieces = site.pieces(&before.position[place]).into_iter();
            let mut old: Vec<_> = old_pieces.zip(before.keys[place].iter().copied()).collect();
            self.keys[place].clear();
            for (index, piece) in site.pieces(&self.position[place]).into_iter().enumerate() {
                let key = take_like(&mut old, &piece);
                self.keys[place].push(key.unwrap_or(0));
                if key.is_none() {
                    come.push((place, index, piece));
                }
            }
            if site.display != Display::Label {
                gone.append(&mut old);
            }
        }
        for (place, index, piece) in come {
            self.keys[place][index] = take_like(&mut gone, &piece).unwrap_or(self.next_key);
            self.next_key += 1;
        }
    }
}

fn take_like(pieces: &mut Vec<(Datum, usize)>, wanted: &Datum) -> Option<usize> {
    let index = pieces.iter().position(|(piece, _)| piece == wanted)?;
    Some(pieces.remove(index).1)
}
