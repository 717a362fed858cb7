//! A figure in words, for those who cannot see it.

use super::{Drawing, Written, marks};
use crate::base::words::Words;
use crate::kinds::logic::play::puzzle::Puzzle;
use crate::play::board::{Board, Glyph, Hand, Spot};

pub struct Reading<'a> {
    puzzle: &'a Puzzle,
    drawing: &'a Drawing,
    words: &'a Words,
    written: Vec<Written>,
    marks: Vec<Vec<marks::Mark>>,
    /// By the number of its spot.
    places: Vec<Option<usize>>,
}

impl Puzzle {
    /// The place at each spot, by that spot's number.
    pub fn places_by_spot(&self) -> Vec<Option<usize>> {
        let mut places = vec![None; self.board.spot_count()];
        for (index, place) in self.places.iter().enumerate() {
            places[self.board.spot_number(place.spot)] = Some(index);
        }
        places
    }

    /// The parts that the focus visits, in rows.
    pub fn stops(&self) -> Vec<Vec<Spot>> {
        self.board.stops(self.places.first().map_or(Spot::Node(0), |place| place.spot))
    }
}

impl<'a> Reading<'a> {
    pub fn new(puzzle: &'a Puzzle, drawing: &'a Drawing, words: &'a Words) -> Self {
        let marks = marks::by_place(drawing, puzzle.places.len());
        let (written, places) = (puzzle.written(drawing), puzzle.places_by_spot());
        Self { puzzle, drawing, words, written, marks, places }
    }

    /// "Row 1, column 2: 5, given, cage a."
    pub fn of_spot(&self, spot: Spot) -> String {
        let mut parts = self.details(spot);
        let place = self.places[self.puzzle.board.spot_number(spot)];
        if place.is_some_and(|place| self.written[place].is_none()) {
            parts.insert(0, say!(self.words, "logic.read.blank"));
        } else if place.is_none() && spot.is_line() {
            parts.push(say!(self.words, "logic.read.wall"));
        }
        self.sentence(&self.puzzle.spot_name(spot, self.words), &parts)
    }

    fn sentence(&self, subject: &str, parts: &[String]) -> String {
        let key = if parts.is_empty() { "logic.read.bare" } else { "logic.read.spot" };
        let parts = parts.join(self.words.get("list.comma"));
        say!(self.words, key, spot = subject, parts = parts)
    }

    fn details(&self, spot: Spot) -> Vec<String> {
        let Self { puzzle, drawing, words, .. } = self;
        let mut parts = Vec::new();
        if let Some(place) = self.places[puzzle.board.spot_number(spot)] {
            let named =
                |key, value| say!(words, key, value = puzzle.value_name(place, value, words));
            match self.written[place] {
                Some((value, Hand::Author)) => parts.push(named("logic.read.given", value)),
                Some((value, _)) => parts.push(puzzle.value_name(place, value, words)),
                None => parts.extend(self.marks[place].iter().map(|mark| {
                    let key = if mark.is_struck { "logic.read.not" } else { "logic.read.maybe" };
                    named(key, mark.value)
                })),
            }
        }
        parts.extend(puzzle.spot_notes(spot, words));
        if drawing.at_fault.contains(&spot) || drawing.blamed.contains(&spot) {
            parts.push(say!(words, "logic.read.at-fault"));
        } else if drawing.lit.contains(&spot) {
            parts.push(say!(words, "logic.read.lit"));
        }
        parts
    }

    /// The clues outside a row or a column, if it has any.
    pub fn of_line(&self, is_column: bool, line: usize) -> Option<String> {
        let (name, sides) = match is_column {
            true => ("logic.read.column", [(0, "logic.read.above"), (1, "logic.read.below")]),
            false => ("logic.read.row", [(2, "logic.read.left"), (3, "logic.read.right")]),
        };
        let mut parts = Vec::new();
        for (side, key) in sides {
            let clue = self.puzzle.look.plan.clues[side].get(line);
            let clue = clue.filter(|clue| !clue.is_empty());
            parts.extend(clue.map(|clue| say!(self.words, key, clue = clue)));
        }
        let name = say!(self.words, name, number = line + 1);
        (!parts.is_empty()).then(|| self.sentence(&name, &parts))
    }

    /// All of it, but for the parts of a grid that have nothing to tell.
    pub fn description(&self) -> String {
        let mut sentences = Vec::new();
        let mut is_grid = false;
        if let Board::Grid(grid) = &self.puzzle.board {
            is_grid = true;
            sentences.extend((0..grid.width as usize).filter_map(|x| self.of_line(true, x)));
            sentences.extend((0..grid.height as usize).filter_map(|y| self.of_line(false, y)));
        }
        let is_full = !self.written.contains(&None);
        for spot in self.puzzle.stops().concat() {
            let place = self.places[self.puzzle.board.spot_number(spot)];
            let is_crossed = place.is_some_and(|place| {
                let face = self.written[place].map(|(value, _)| &self.puzzle.faces(place)[value]);
                face.is_some_and(|face| face.glyph == Glyph::Cross)
            });
            let is_plain = self.details(spot).len() == usize::from(is_full && is_crossed);
            if !(is_grid && is_plain) {
                sentences.push(self.of_spot(spot));
            }
        }
        sentences.join(" ")
    }
}
