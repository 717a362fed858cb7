//! Counts about some squares on a board, for counters and facts.

use super::board::{Board, Square};
use crate::base::words::Words;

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
            board.segments(*square).for_each(|segment| uses[segment] += 1);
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

    pub fn anchors_counter(&self, board: &Board, words: &Words) -> (String, String) {
        let value = say!(words, "list.of", part = self.anchors, whole = board.marks.len());
        (say!(words, "marked-squares.count.anchors"), value)
    }
}
