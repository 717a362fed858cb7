//! Makes boards with exactly one arrangement.
//!
//! It keeps one arrangement that it knows, and changes its squares and their anchors at random.
//! Annealing favours changes that leave fewer choices to someone who builds that arrangement, always
//! from the tightest mark. On the way down a board turns unique, and then easier and easier.

mod doubt;
mod forcing;
mod planted;

use crate::base::grid::Point;
use crate::engine::Budget;
use crate::engine::build::Grade;
use crate::fixture::{Dice, Draft, Generate, Size};
use crate::kinds::marked_squares::play::board::Board;
use crate::kinds::marked_squares::play::model::Model;
use crate::play::cover::CoverModel;
use doubt::Doubt;
use planted::Planted;

const MAX_SIZE: i32 = 16;
const MOVES: i32 = 24_000;
/// How much worse a change may be for each tail of a coin, at the first move.
const START_TEMPERATURE: i32 = 7;
/// How far that falls by the last move.
const COOLING: i32 = 5;
/// For each mark that a board is short of.
const SHORTFALL_COST: i32 = 100;
/// Accepted moves between two gradings, which cost far more than a move.
const GRADE_EVERY: u32 = 24;
const GRADING_STEPS: u64 = 2_000_000;
/// In cells.
const ROOMY_AREA: i32 = 64;
/// An easy board with more cells is made by `forcing`.
const LARGE_AREA: i32 = 110;

/// A board with exactly one arrangement
#[derive(clap::Args)]
pub struct Options {
    /// The board, in cells: N, or WIDTHxHEIGHT
    #[arg(long, default_value = "8", value_parser = Size::parser(3..=MAX_SIZE))]
    size: Size,
}

impl Generate for Options {
    fn advice(&self, wanted: Grade) -> &'static str {
        if self.size.width * self.size.height < ROOMY_AREA {
            "there is little room for marks: try a larger --size"
        } else if wanted == Grade::Easy {
            "on a large board few moves are forced: try a smaller --size"
        } else {
            "try a smaller --size"
        }
    }

    fn flags(&self) -> String {
        format!("--size {}", self.size)
    }

    fn attempt(&self, wanted: Grade, dice: &mut Dice) -> Option<Draft> {
        let fewest_marks = ((self.size.width + self.size.height) / 3).max(2) as usize;
        if wanted == Grade::Easy && self.size.width * self.size.height > LARGE_AREA {
            let planted = forcing::arrangement(self.size, fewest_marks, dice)?;
            return Some(self.finished(planted, wanted, dice));
        }
        let mut doubt = Doubt::on(self.size);
        let mut planted = Vec::new();
        let mut next = Vec::new();
        let mut cost = i32::MAX;
        let mut accepted = 0;
        for step in 0..MOVES {
            next.clone_from(&planted);
            if !planted::change(&mut next, self.size, dice) {
                continue;
            }
            let shortfall = fewest_marks.saturating_sub(next.len()) as i32;
            let next_cost = doubt.of(&next) + SHORTFALL_COST * shortfall;
            let temperature = START_TEMPERATURE - COOLING * step / MOVES;
            if next_cost - dice.tails() * temperature > cost {
                continue;
            }
            std::mem::swap(&mut planted, &mut next);
            cost = next_cost;
            accepted += 1;
            let is_due = match wanted {
                Grade::Easy => cost == 0,
                _ => accepted % GRADE_EVERY == 0,
            };
            if is_due && shortfall == 0 && self.grade(&planted) == Some(wanted) {
                return Some(self.finished(planted, wanted, dice));
            }
        }
        None
    }
}

impl Options {
    fn finished(&self, mut planted: Vec<Planted>, grade: Grade, dice: &mut Dice) -> Draft {
        planted.sort_by_key(|each| each.anchor);
        self.whiten_some(&mut planted, grade, dice);
        self.draft(&planted)
    }

    fn grade(&self, planted: &[Planted]) -> Option<Grade> {
        let Size { width, height } = self.size;
        let board = Board { width, height, marks: planted.iter().map(Planted::mark).collect() };
        Model::new(board).cover().grade_if_sole(&mut Budget::new(GRADING_STEPS))
    }

    /// Otherwise every white mark would have a square of side 2.
    fn whiten_some(&self, planted: &mut [Planted], grade: Grade, dice: &mut Dice) {
        for index in 0..planted.len() {
            if planted[index].is_black && dice.below(2) == 0 {
                planted[index].is_black = false;
                if self.grade(planted) != Some(grade) {
                    planted[index].is_black = true;
                }
            }
        }
    }

    fn draft(&self, planted: &[Planted]) -> Draft {
        const BOARD_CORNER: i32 = -1;
        let Size { width, height } = self.size;
        let mut keys = format!("width = {width}\nheight = {height}\nmarks = [\n");
        let mut pattern = Vec::new();
        for &Planted { anchor, is_black, .. } in planted {
            let Point { x, y } = anchor;
            let color = if is_black { "black" } else { "white" };
            keys.push_str(&format!("  {{ at = [{x}, {y}], color = \"{color}\" }},\n"));
            pattern.push((anchor, is_black.into()));
        }
        keys.push_str("]\n");
        for (x, y) in [(0, 0), (width, 0), (0, height), (width, height)] {
            pattern.push((Point::new(x, y), BOARD_CORNER));
        }
        Draft { keys, expected: &["candidates", "solutions", "grade"], pattern }
    }
}
