//! Finds each mark's candidates, and states the board as an exact-cover problem: marks are the
//! required items, unit segments the optional ones, and candidates the options.

use super::board::{Board, Point, Square};
use super::figure::Drawing;
use crate::base::words::Words;
use crate::engine::cover::Cover;
use crate::play::replay::Searched;
use crate::scene::figure::Figure;

/// Which way a square grows from its anchor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Direction {
    up: bool,
    left: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Trial {
    pub direction: Direction,
    pub square: Square,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Kept,
    TooSmall,
    /// So is every larger square in this direction.
    OffBoard,
    /// This other mark is on a corner.
    Corner(usize),
}

impl Direction {
    const ALL: [Self; 4] = [
        Self { up: true, left: true },
        Self { up: true, left: false },
        Self { up: false, left: true },
        Self { up: false, left: false },
    ];

    pub fn of(square: Square, anchor: Point) -> Self {
        Self { up: square.y < anchor.1, left: square.x < anchor.0 }
    }

    fn square(self, Point(x, y): Point, side: i32) -> Square {
        Square { x: x - side * i32::from(self.left), y: y - side * i32::from(self.up), side }
    }

    pub fn name(self) -> &'static str {
        match (self.up, self.left) {
            (true, true) => "up-left",
            (true, false) => "up-right",
            (false, true) => "down-left",
            (false, false) => "down-right",
        }
    }

    pub fn in_words(self, words: &Words) -> String {
        say!(words, &format!("marked-squares.direction.{}", self.name()))
    }
}

impl Board {
    /// Every size in every direction, up to the first that leaves the board.
    pub fn trials(&self, mark: usize) -> Vec<Trial> {
        let mut trials = Vec::new();
        for direction in Direction::ALL {
            for side in 1.. {
                let square = direction.square(self.marks[mark].at, side);
                let outcome = if !self.holds(square) {
                    Outcome::OffBoard
                } else if side < self.marks[mark].least_side {
                    Outcome::TooSmall
                } else {
                    let other = self.marks_on_corners(square).find(|other| *other != mark);
                    other.map_or(Outcome::Kept, Outcome::Corner)
                };
                trials.push(Trial { direction, square, outcome });
                if outcome == Outcome::OffBoard {
                    break;
                }
            }
        }
        trials
    }

    pub fn candidates(&self, mark: usize) -> Vec<Square> {
        let kept = self.trials(mark).into_iter().filter(|trial| trial.outcome == Outcome::Kept);
        kept.map(|trial| trial.square).collect()
    }

    /// Each grid point owns two unit segments: the one to its right, and the one below it.
    pub fn segment_count(&self) -> usize {
        2 * ((self.width + 1) * (self.height + 1)) as usize
    }

    /// The numbers of the unit segments around a square that lies on the board.
    pub fn segments(&self, Square { x, y, side }: Square) -> impl Iterator<Item = usize> {
        let right_of = move |x, y| 2 * (y * (self.width + 1) + x) as usize;
        let below = move |x, y| right_of(x, y) + 1;
        (0..side).flat_map(move |k| {
            [right_of(x + k, y), right_of(x + k, y + side), below(x, y + k), below(x + side, y + k)]
        })
    }
}

pub struct Model {
    pub board: Board,
    /// The cover's options: each candidate with its mark.
    pub candidates: Vec<(usize, Square)>,
    pub cover: Cover,
}

impl Model {
    pub fn new(board: Board) -> Self {
        let marks = board.marks.len();
        let candidates: Vec<_> = (0..marks)
            .flat_map(|mark| board.candidates(mark).into_iter().map(move |square| (mark, square)))
            .collect();
        let items = |&(mark, square): &(usize, Square)| {
            board.segments(square).map(|segment| marks + segment).chain([mark]).collect()
        };
        let options = candidates.iter().map(items).collect();
        let cover = Cover::new(vec![1; marks], board.segment_count(), options);
        Self { board, candidates, cover }
    }

    pub fn squares(&self, options: &[usize]) -> Vec<Square> {
        options.iter().map(|&option| self.candidates[option].1).collect()
    }

    /// `None` unless every square is a candidate.
    pub fn options(&self, squares: &[Square]) -> Option<Vec<usize>> {
        let option = |square| self.candidates.iter().position(|(_, each)| each == square);
        squares.iter().map(option).collect()
    }
}

impl Searched for Model {
    fn cover(&self) -> &Cover {
        &self.cover
    }

    fn item_name(&self, mark: usize, _: &Words) -> String {
        self.board.marks[mark].id.clone()
    }

    fn option_name(&self, option: usize, words: &Words) -> String {
        let (mark, square) = self.candidates[option];
        self.board.describe(mark, square, words)
    }

    fn picture(&self, taken: &[usize], mark: Option<usize>, words: &Words) -> Figure {
        Drawing { focus: mark, ..Drawing::of(&self.board, &self.squares(taken)) }.figure(words)
    }
}
