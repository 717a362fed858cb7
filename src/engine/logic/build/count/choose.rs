//! Picks what a search branches on.

use super::bits::{lowest, ones};
use super::board::Board;
use super::layout::{Field, Word};
use super::problem::Problem;
use super::rules::Rule;

/// A set of literals of which each solution has exactly one.
pub enum Branch {
    /// Its values, with perhaps one to try first.
    Place(Field, Option<usize>),
    Group(usize),
}

/// A group that has not had its choice.
#[derive(Clone, Copy)]
pub struct OpenGroup {
    pub index: usize,
    /// How many of its literals are alive.
    pub size: u32,
}

impl Problem {
    /// Where the board leaves least choice. It must have an open place.
    pub fn tightest(&self, board: &mut Board, smallest_group: Option<OpenGroup>) -> Branch {
        let group_size = smallest_group.map_or(u32::MAX, |group| group.size);
        // A place with two values in all says nothing by having two left.
        if let Some(field) = self.smallest_place(board, |word| word.width > 2, group_size) {
            return Branch::Place(field, None);
        }
        if let Some(group) = smallest_group {
            return Branch::Group(group.index);
        }
        if let Some(literal) = self.most_needed(board) {
            return Branch::Place(self.layout.field_at(literal), Some(literal));
        }
        let word = board.open.iter().position(|open| *open != 0).expect("a place is open");
        Branch::Place(self.layout.field_at(word * 64 + lowest(board.open[word])), None)
    }

    /// The first of the open places with the fewest values, if it has at most `most`.
    pub fn smallest_place(
        &self,
        board: &mut Board,
        is_wanted: impl Fn(&Word) -> bool,
        mut most: u32,
    ) -> Option<Field> {
        let mut best = None;
        for (index, word) in self.layout.words.iter().enumerate() {
            if !is_wanted(word) || board.open[index] == 0 {
                continue;
            }
            // Each round takes a value from every field, so the smallest are the first to be empty.
            let mut left = board.open[index];
            let fields = word.inhabited(left);
            for size in 1..=most {
                board.steps += 2;
                left &= left - (fields >> (word.width - 1));
                let emptied = fields & !word.inhabited(left);
                if emptied != 0 {
                    best = Some(index * 64 + lowest(emptied));
                    most = size - 1;
                    break;
                }
            }
            if most < 2 {
                break;
            }
        }
        best.map(|literal| self.layout.field_at(literal))
    }

    /// The cheapest literal of the count that has least to spare.
    fn most_needed(&self, board: &mut Board) -> Option<usize> {
        let mut best = None;
        for word in 0..board.rules.len() {
            for bit in ones(board.rules[word]) {
                let Rule::Tally(tally) = &self.rules[word * 64 + bit] else { break };
                if let Some(slack) = tally.slack(board)
                    && best.is_none_or(|(least, _)| slack < least)
                {
                    best = Some((slack, tally));
                }
            }
        }
        let (_, tally) = best?;
        tally.candidates(board).min_by_key(|literal| self.price(*literal))
    }
}
