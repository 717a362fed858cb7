//! States the board as an exact-cover problem: marks are the required items, unit segments the
//! optional ones, and candidates the options.

use super::board::Board;
use super::figure::Drawing;
use super::square::Square;
use crate::base::words::Words;
use crate::engine::cover::Cover;
use crate::play::cover::CoverModel;
use crate::play::drawn::Drawn;
use crate::scene::figure::Figure;
use crate::scene::grid::Place;

impl Board {
    /// Each grid point owns two unit segments: the one to its right, and the one below it.
    pub fn segment_count(&self) -> usize {
        2 * ((self.width + 1) * (self.height + 1)) as usize
    }

    fn segment_right_of(&self, x: i32, y: i32) -> usize {
        2 * (y * (self.width + 1) + x) as usize
    }

    fn segment_below(&self, x: i32, y: i32) -> usize {
        self.segment_right_of(x, y) + 1
    }

    /// The numbers of the unit segments around a square that lies on the board.
    pub fn segments(&self, Square { x, y, side }: Square) -> impl Iterator<Item = usize> {
        (0..side).flat_map(move |along| {
            [
                self.segment_right_of(x + along, y),
                self.segment_right_of(x + along, y + side),
                self.segment_below(x, y + along),
                self.segment_below(x + side, y + along),
            ]
        })
    }
}

pub struct Model {
    board: Board,
    candidates: Vec<Square>,
    /// The mark of each candidate.
    anchors: Vec<usize>,
    cover: Cover,
}

impl Model {
    pub fn new(board: Board) -> Self {
        let marks = board.marks.len();
        let mut candidates = Vec::new();
        let mut anchors = Vec::new();
        let mut options = Vec::new();
        for mark in 0..marks {
            for square in board.candidates(mark) {
                let segments = board.segments(square).map(|segment| marks + segment);
                options.push(segments.chain([mark]).collect());
                candidates.push(square);
                anchors.push(mark);
            }
        }
        let cover = Cover::new(vec![1; marks], board.segment_count(), options);
        Self { board, candidates, anchors, cover }
    }
}

impl CoverModel for Model {
    type Piece = Square;

    fn cover(&self) -> &Cover {
        &self.cover
    }

    fn options(&self) -> &[Square] {
        &self.candidates
    }

    fn item_place(&self, mark: usize) -> Place {
        self.board.marks[mark].place()
    }

    fn option_place(&self, option: usize) -> Place {
        self.item_place(self.anchors[option])
    }

    fn item_name(&self, mark: usize, _: &Words) -> String {
        self.board.marks[mark].id.clone()
    }

    fn option_name(&self, option: usize, words: &Words) -> String {
        self.board.describe(self.anchors[option], self.candidates[option], words)
    }

    fn picture(&self, squares: Vec<Drawn<Square>>, at: Option<Place>, words: &Words) -> Figure {
        let focus = at.and_then(|place| self.board.mark_at(place));
        Drawing { focus, ..Drawing::new(&self.board, squares) }.figure(words)
    }

    fn placed_name(&self, option: usize, words: &Words) -> String {
        say!(words, "marked-squares.square-of", mark = self.board.marks[self.anchors[option]].id)
    }
}
