//! Counts about some squares on a board, for counters and facts.

use super::board::Board;
use super::square::Square;
use crate::base::words::Words;
use crate::scene::Counter;

pub struct Tally {
    /// Marks that anchor at least one square.
    pub anchors: usize,
    /// Unit segments of the board that at least one square uses.
    pub segments: usize,
    /// Those that more than one square uses.
    pub shared: usize,
    pub largest: i32,
    pub side_sum: i32,
}

impl Tally {
    pub fn of(board: &Board, squares: &[Square]) -> Self {
        let mut uses = vec![0u32; board.segment_count()];
        for square in squares.iter().filter(|square| board.holds(**square)) {
            for segment in board.segments(*square) {
                uses[segment] += 1;
            }
        }
        let anchors: Vec<_> = squares.iter().map(|square| board.anchor(*square)).collect();
        Self {
            anchors: (0..board.marks.len()).filter(|mark| anchors.contains(&Some(*mark))).count(),
            segments: uses.iter().filter(|uses| **uses > 0).count(),
            shared: uses.iter().filter(|uses| **uses > 1).count(),
            largest: squares.iter().map(|square| square.side).max().unwrap_or(0),
            side_sum: squares.iter().map(|square| square.side).sum(),
        }
    }

    pub fn anchors_counter(&self, board: &Board, words: &Words) -> Counter {
        let value = words.part_of(&self.anchors, &board.marks.len());
        Counter::new(say!(words, "marked-squares.count.anchors"), value)
    }
}
