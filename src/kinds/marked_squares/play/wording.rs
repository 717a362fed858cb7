//! How marks and candidates are put to the learner, the same in every view.

use super::board::{Board, Mark};
use super::candidates::Direction;
use super::square::Square;
use crate::base::words::Words;
use crate::scene::{Block, Button, Layout, Style};

impl Mark {
    pub fn color_name(&self, words: &Words) -> String {
        say!(words, if self.is_black { "marked-squares.black" } else { "marked-squares.white" })
    }
}

impl Direction {
    pub fn in_words(self, words: &Words) -> String {
        let key = match self {
            Self::UpLeft => "marked-squares.direction.up-left",
            Self::UpRight => "marked-squares.direction.up-right",
            Self::DownLeft => "marked-squares.direction.down-left",
            Self::DownRight => "marked-squares.direction.down-right",
        };
        say!(words, key)
    }
}

impl Board {
    /// "down and left, side 3".
    pub fn describe(&self, mark: usize, square: Square, words: &Words) -> String {
        let direction = Direction::of(square, self.marks[mark].at).in_words(words);
        say!(words, "marked-squares.candidate", direction = direction, side = square.side)
    }

    /// Its colour, least side and number of candidates.
    pub fn describe_mark(&self, index: usize, words: &Words) -> String {
        let mark = &self.marks[index];
        say!(
            words,
            "marked-squares.about-mark",
            mark = mark.id,
            color = mark.color_name(words),
            least = mark.least_side,
            count = self.candidates(index).len(),
        )
    }

    /// One button for each mark, which sends `mark` and its index.
    pub fn mark_buttons(&self, selected: usize, squares: &[Square], words: &Words) -> Block {
        let mut buttons = Vec::new();
        for (index, mark) in self.marks.iter().enumerate() {
            let mut button = Button::new(mark.id.clone(), format!("mark {index}"));
            if squares.iter().any(|square| self.anchor(*square) == Some(index)) {
                button = button.style(Style::Done).detail(say!(words, "marked-squares.has-square"));
            }
            buttons.push(button.pressed(index == selected));
        }
        let label = say!(words, "marked-squares.pick-mark");
        Block::Buttons { label, layout: Layout::Chips, buttons }
    }
}
