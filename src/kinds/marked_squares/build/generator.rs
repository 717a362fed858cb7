//! Makes boards with exactly one arrangement.
//!
//! It keeps one arrangement that it knows, and changes its squares and their anchors at random.
//! Annealing favours changes that leave fewer choices to someone who builds that arrangement, always
//! from the tightest mark. On the way down a board turns unique, and then easier and easier.

use crate::engine::Budget;
use crate::engine::build::Grade;
use crate::fixture::{Dice, Draft, Generate, Size};
use crate::kinds::marked_squares::play::board::{Board, MAX_MARKS, Mark, Point, Square};
use crate::kinds::marked_squares::play::model::Model;

const MOVES: i32 = 24_000;
/// Accepted moves between two gradings, which cost far more than a move.
const GRADE_EVERY: u32 = 24;
const GRADING_STEPS: u64 = 2_000_000;

/// A board with exactly one arrangement
#[derive(clap::Args)]
pub struct Options {
    /// The board, in cells: N, or WIDTHxHEIGHT
    #[arg(long, default_value = "8", value_parser = Size::parser(3..=16))]
    size: Size,
}

#[derive(Clone, Copy)]
struct Planted {
    square: Square,
    anchor: Point,
    is_black: bool,
}

impl Planted {
    fn least_side(self) -> i32 {
        2 + i32::from(self.is_black)
    }
}

impl Generate for Options {
    fn advice(&self, wanted: Grade) -> &'static str {
        match self.size.width * self.size.height {
            ..64 => "there is little room for marks: try a larger --size",
            _ if wanted == Grade::Easy => {
                "on a large board few moves are forced: try a smaller --size"
            }
            _ => "try a smaller --size",
        }
    }

    fn flags(&self) -> String {
        format!("--size {}", self.size)
    }

    fn attempt(&self, wanted: Grade, dice: &mut Dice) -> Option<Draft> {
        let fewest = ((self.size.width + self.size.height) / 3).max(2) as usize;
        let (mut planted, mut cost, mut accepted) = (Vec::new(), i32::MAX, 0);
        let (mut next, mut scratch) = (Vec::new(), Vec::new());
        for step in 0..MOVES {
            next.clone_from(&planted);
            if !self.change(&mut next, dice) {
                continue;
            }
            let shortfall = fewest.saturating_sub(next.len()) as i32;
            let next_cost = self.doubt(&next, &mut scratch) + 100 * shortfall;
            if next_cost - dice.tails() * (7 - 5 * step / MOVES) > cost {
                continue;
            }
            std::mem::swap(&mut planted, &mut next);
            (cost, accepted) = (next_cost, accepted + 1);
            let is_due =
                if wanted == Grade::Easy { cost == 0 } else { accepted % GRADE_EVERY == 0 };
            if is_due && shortfall == 0 && self.grade(&planted) == Some(wanted) {
                return Some(self.draft(planted, wanted, dice));
            }
        }
        None
    }
}

impl Options {
    /// Removes a square, adds one, does both, or gives one another anchor. Says whether that worked.
    fn change(&self, planted: &mut Vec<Planted>, dice: &mut Dice) -> bool {
        let Size { width, height } = self.size;
        let how = if planted.is_empty() { 1 } else { dice.below(8) };
        let removed =
            (!(1..3).contains(&how)).then(|| planted.swap_remove(dice.below(planted.len())));
        for _ in 0..12 * usize::from(how > 0 && planted.len() < MAX_MARKS) {
            let longest = dice.within(2..=width.min(height));
            let side = dice.within(2..=longest);
            let fresh = Square {
                x: dice.within(0..=width - side),
                y: dice.within(0..=height - side),
                side,
            };
            let square = removed.filter(|_| how == 3).map_or(fresh, |old| old.square);
            let anchor = square.corners()[dice.below(4)];
            let clashes = |other: &Planted| {
                square.corners().contains(&other.anchor)
                    || other.square.corners().contains(&anchor)
                    || square.shares_with(other.square)
            };
            if !planted.iter().any(clashes) {
                planted.push(Planted { square, anchor, is_black: square.side > 2 });
                return true;
            }
        }
        how == 0
    }

    /// About eight times the base-2 logarithm of the choices met on the way to the arrangement.
    /// At 0 every one is forced. `choices` is only room to work in.
    fn doubt(&self, planted: &[Planted], choices: &mut Vec<(usize, Square)>) -> i32 {
        let Size { width, height } = self.size;
        let mut rows = [0u32; 17];
        planted.iter().for_each(|each| rows[each.anchor.1 as usize] |= 1 << each.anchor.0);
        let is_marked = |x: i32, y: i32| rows[y as usize] >> x & 1 == 1;
        let mut counts = vec![0; planted.len()];
        choices.clear();
        for (mark, each) in planted.iter().enumerate() {
            let Point(x, y) = each.anchor;
            for (right, down) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
                let room = if right > 0 { width - x } else { x }.min(if down > 0 {
                    height - y
                } else {
                    y
                });
                for side in each.least_side()..=room {
                    let (far_x, far_y) = (x + right * side, y + down * side);
                    if !(is_marked(far_x, y) || is_marked(x, far_y) || is_marked(far_x, far_y)) {
                        choices.push((mark, Square { x: x.min(far_x), y: y.min(far_y), side }));
                        counts[mark] += 1;
                    }
                }
            }
        }
        let mut doubt = 0;
        while let Some(mark) =
            (0..planted.len()).filter(|mark| counts[*mark] > 0).min_by_key(|mark| counts[*mark])
        {
            doubt += u128::pow(counts[mark], 8).ilog2() as i32;
            choices.retain(|&(own, square)| {
                let stays = own != mark && !square.shares_with(planted[mark].square);
                counts[own] -= u128::from(!stays);
                stays
            });
        }
        doubt
    }

    fn grade(&self, planted: &[Planted]) -> Option<Grade> {
        let mark = |each: &Planted| Mark {
            id: String::new(),
            at: each.anchor,
            is_black: each.is_black,
            least_side: each.least_side(),
        };
        let board = Board {
            width: self.size.width,
            height: self.size.height,
            marks: planted.iter().map(mark).collect(),
        };
        Model::new(board).cover.grade_if_sole(&mut Budget::new(GRADING_STEPS))
    }

    fn draft(&self, mut planted: Vec<Planted>, grade: Grade, dice: &mut Dice) -> Draft {
        planted.sort_by_key(|each| (each.anchor.1, each.anchor.0));
        // Otherwise every white mark would have a square of side 2.
        for index in 0..planted.len() {
            if planted[index].is_black && dice.below(2) == 0 {
                planted[index].is_black = false;
                planted[index].is_black = self.grade(&planted) != Some(grade);
            }
        }
        let line = |Planted { anchor: Point(x, y), is_black, .. }: &Planted| {
            format!(
                "  {{ at = [{x}, {y}], color = \"{}\" }},\n",
                if *is_black { "black" } else { "white" }
            )
        };
        let Size { width, height } = self.size;
        let corners = [(0, 0), (width, 0), (0, height), (width, height)].map(|(x, y)| (x, y, -1));
        let marks = planted.iter().map(|each| (each.anchor.0, each.anchor.1, each.is_black.into()));
        Draft {
            keys: format!(
                "width = {width}\nheight = {height}\nmarks = [\n{}]\n",
                planted.iter().map(line).collect::<String>()
            ),
            expected: &["candidates", "solutions", "grade"],
            pattern: marks.chain(corners).collect(),
        }
    }
}
