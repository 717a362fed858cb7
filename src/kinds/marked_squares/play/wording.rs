//! How marks and candidates are put to the learner, the same in every view.

use super::board::{Board, Mark, Square};
use super::model::Direction;
use crate::base::words::Words;
use crate::scene::{Block, Button, Layout};

impl Mark {
    pub fn color_name(&self, words: &Words) -> String {
        say!(words, if self.is_black { "marked-squares.black" } else { "marked-squares.white" })
    }
}

impl Board {
    pub fn direction_name(&self, mark: usize, square: Square, words: &Words) -> String {
        Direction::of(square, self.marks[mark].at).in_words(words)
    }

    /// "down and left, side 3".
    pub fn describe(&self, mark: usize, square: Square, words: &Words) -> String {
        let direction = self.direction_name(mark, square, words);
        say!(words, "marked-squares.candidate", direction = direction, side = square.side)
    }

    /// "B2: down and left, side 3."
    #[cfg(feature = "site")]
    pub fn describe_with_id(&self, mark: usize, square: Square, words: &Words) -> String {
        let square = self.describe(mark, square, words);
        say!(
            words,
            "marked-squares.gallery.difference",
            mark = self.marks[mark].id,
            square = square
        )
    }

    /// Its colour, least side and number of candidates.
    pub fn describe_mark(&self, index: usize, words: &Words) -> String {
        let (mark, count) = (&self.marks[index], self.candidates(index).len());
        let (color, least) = (mark.color_name(words), mark.least_side);
        say!(
            words,
            "marked-squares.about-mark",
            mark = mark.id,
            color = color,
            least = least,
            count = count
        )
    }

    /// One button for each mark, which sends `mark` and its index.
    pub fn mark_buttons(
        &self,
        chosen: usize,
        has_square: &dyn Fn(usize) -> bool,
        words: &Words,
    ) -> Block {
        let button = |(index, mark): (usize, &Mark)| {
            let button =
                Button::new(mark.id.clone(), format!("mark {index}")).pressed(index == chosen);
            match has_square(index) {
                true => button.style("done").detail(say!(words, "marked-squares.has-square")),
                false => button,
            }
        };
        let buttons = self.marks.iter().enumerate().map(button).collect();
        Block::Buttons {
            label: say!(words, "marked-squares.pick-mark"),
            layout: Layout::Chips,
            buttons,
        }
    }
}
