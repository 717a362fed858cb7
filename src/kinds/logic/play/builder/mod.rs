//! The builder's kit: a learner writes values in places, or paints them on.

mod controls;
mod hand;
mod hinting;
mod piece;
mod sight;
mod task;

pub use task::Task;

use super::hint::Explained;
use super::puzzle::{Entry, Puzzle};
use crate::base::grid::Symmetry;
use crate::base::words::Words;
use crate::engine::logic::reason::Notation;
use crate::play::board::Spot;
use crate::play::builder::{Kit, Remark, Sight};
use crate::play::hint::{Aim, Hint};
use crate::play::rules::Verdict;
use crate::play::widget::Action;
use crate::scene::figure::{Figure, Shape};
use crate::scene::grid::Place;
use crate::scene::{Counter, Frame};
use hand::Hand;
use piece::{Pen, Piece};

pub struct LogicKit {
    task: Task,
    stops: Vec<Vec<Spot>>,
    /// By the number of its spot.
    places: Vec<Option<usize>>,
    is_given: Vec<bool>,
    /// Whether a tap puts a value down. If not, it selects a place.
    is_painted: bool,
    hand: Hand,
    /// The latest hint, and whether it has got as far as its move.
    hint: Explained,
    shows_move: bool,
}

impl LogicKit {
    pub fn new(task: Task) -> Self {
        let puzzle = &task.puzzle;
        let mut is_given = vec![false; puzzle.places.len()];
        for (place, _) in &puzzle.model.givens {
            is_given[*place] = true;
        }
        let first_open = is_given.iter().position(|is_given| !is_given).unwrap_or(0);
        Self {
            stops: puzzle.stops(),
            places: puzzle.places_by_spot(),
            is_painted: task.notation != Notation::Notes,
            hand: Hand::at(puzzle.places[first_open].spot),
            is_given,
            hint: Explained::default(),
            shows_move: false,
            task,
        }
    }

    fn puzzle(&self) -> &Puzzle {
        &self.task.puzzle
    }

    fn place_at(&self, spot: Spot) -> Option<usize> {
        self.places[self.puzzle().board.spot_number(spot)]
    }

    /// The place there, unless its value is given.
    fn open_place_at(&self, spot: Spot) -> Option<usize> {
        self.place_at(spot).filter(|place| !self.is_given[*place])
    }

    fn spot_of(&self, entry: Entry) -> Spot {
        self.puzzle().places[entry.place].spot
    }
}

impl Kit for LogicKit {
    type Piece = Piece;
    type Rules = Task;

    const SOLVED: &'static str = "logic.play.solved";

    fn rules(&self) -> &Task {
        &self.task
    }

    fn numbers(&self, piece: &Piece) -> Vec<i64> {
        piece.numbers()
    }

    fn read_position(&self, position: &[i64]) -> Option<Vec<Piece>> {
        let mut pieces = Vec::new();
        for numbers in position.chunks(3) {
            let piece = Piece::read(numbers, &self.puzzle().model.sizes)?;
            if self.is_given[piece.entry.place] || pieces.iter().any(|old| piece.replaces(old)) {
                return None;
            }
            pieces.push(piece);
        }
        Some(pieces)
    }

    fn is_same_piece(&self, _: &Piece, _: &Piece) -> bool {
        false
    }

    fn image(&self, piece: &Piece, symmetry: Symmetry) -> Piece {
        let place = self.place_at(self.spot_of(piece.entry).image(symmetry));
        Piece::written(Entry { place: place.unwrap_or(piece.entry.place), ..piece.entry })
    }

    fn essence(&self, pieces: &[Piece]) -> Vec<Piece> {
        self.task.solution_of(&piece::entries(pieces, Pen::Ink))
    }

    fn put(&self, _: &Piece, pieces: &mut Vec<Piece>) {
        self.hint.put_among(pieces);
    }

    fn act(
        &mut self,
        action: &Action,
        pieces: &mut Vec<Piece>,
        words: &Words,
    ) -> Option<Remark<Piece>> {
        self.use_hand(action, pieces, words)
    }

    fn settle(&mut self, _: &[Piece]) {
        self.hand.settle();
    }

    fn hint(&mut self, pieces: &[Piece], aim: &Aim<Piece>, words: &Words) -> Option<Hint<Piece>> {
        self.find_hint(pieces, aim, words)
    }

    fn select(&mut self, _: Place) {}

    fn prepare(&mut self, _: &Piece) {
        self.shows_move = true;
        self.hand.pen = Pen::Ink;
    }

    fn shown(&self, pieces: &Vec<Piece>, words: &Words) -> Verdict {
        self.verdict_to_show(pieces, words)
    }

    fn resting_message(&self, pieces: &[Piece], _: &str, words: &Words) -> String {
        self.standing(pieces, words)
    }

    fn solved_message(&self, pieces: &[Piece], words: &Words) -> String {
        self.task.on_score(pieces, words).unwrap_or_else(|| say!(words, Self::SOLVED))
    }

    fn figure(&self, sight: Sight<Piece>, words: &Words) -> Figure {
        self.live_figure(&sight, words)
    }

    fn picture(&self, pieces: &[Piece], words: &Words) -> Figure {
        self.small_figure(pieces, words)
    }

    fn outline(&self, piece: &Piece, role: &'static str) -> Shape {
        self.puzzle().outline(self.spot_of(piece.entry), role)
    }

    fn add_controls(&self, frame: &mut Frame, _: &[Piece], words: &Words) {
        frame.tray.push(self.pad(words));
        frame.bar.extend(self.main_buttons(words));
        frame.more.insert(0, self.arrows(words));
        frame.below.push(self.rules_in_reach(words));
    }

    fn counters(&self, pieces: &[Piece], words: &Words) -> Vec<Counter> {
        let filled = piece::entries(pieces, Pen::Ink).len();
        vec![Counter::new(say!(words, "logic.play.filled"), filled)]
    }
}
