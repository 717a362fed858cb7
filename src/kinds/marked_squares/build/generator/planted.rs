//! The arrangement that a board is grown around, and the random changes to it.

use crate::base::grid::Point;
use crate::fixture::{Dice, Size};
use crate::kinds::marked_squares::build::fixture::LeastSides;
use crate::kinds::marked_squares::play::board::{MAX_MARKS, Mark};
use crate::kinds::marked_squares::play::square::Square;

const TRIES_TO_ADD: usize = 12;
const LEAST: LeastSides = LeastSides::USUAL;

#[derive(Clone, Copy)]
pub struct Planted {
    pub square: Square,
    pub anchor: Point,
    pub is_black: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    Remove,
    Add,
    /// Gives a square another anchor.
    Reanchor,
    Replace,
}

/// Each is as likely as it is frequent here.
const CHANGES: [Change; 8] = [
    Change::Remove,
    Change::Add,
    Change::Add,
    Change::Reanchor,
    Change::Replace,
    Change::Replace,
    Change::Replace,
    Change::Replace,
];

impl Planted {
    pub fn mark(&self) -> Mark {
        LEAST.mark(self.anchor, self.is_black)
    }

    pub fn least_side(&self) -> i32 {
        if self.is_black { LEAST.black } else { LEAST.white }
    }

    fn clashes_with(&self, other: &Self) -> bool {
        self.square.has_corner(other.anchor)
            || other.square.has_corner(self.anchor)
            || shares_a_line(self.square, other.square)
    }
}

/// Whether [`Square::shared_with`] finds anything. With no branches, this is much quicker.
pub fn shares_a_line(first: Square, second: Square) -> bool {
    let across = second.x - first.x;
    let down = second.y - first.y;
    let sides = (first.side, second.side);
    (overlaps(across, sides) & lines_up(down, sides))
        | (overlaps(down, sides) & lines_up(across, sides))
}

/// Along one axis, where the second square starts `gap` after the first.
fn overlaps(gap: i32, (first, second): (i32, i32)) -> bool {
    (gap < first) & (-gap < second)
}

fn lines_up(gap: i32, (first, second): (i32, i32)) -> bool {
    (gap == 0) | (gap == first) | (gap == -second) | (gap == first - second)
}

/// Makes one random change, and says whether that worked.
pub fn change(planted: &mut Vec<Planted>, size: Size, dice: &mut Dice) -> bool {
    let change = if planted.is_empty() { Change::Add } else { CHANGES[dice.below(CHANGES.len())] };
    let mut kept = None;
    if change != Change::Add {
        let removed = planted.swap_remove(dice.below(planted.len()));
        if change == Change::Reanchor {
            kept = Some(removed.square);
        }
    }
    change == Change::Remove || add(planted, kept, size, dice)
}

/// Adds `kept`, or else a random square, with a random corner as its anchor.
fn add(planted: &mut Vec<Planted>, kept: Option<Square>, size: Size, dice: &mut Dice) -> bool {
    if planted.len() >= MAX_MARKS {
        return false;
    }
    for _ in 0..TRIES_TO_ADD {
        // The dice are thrown either way, so that a seed goes on giving the same board.
        let square = kept.unwrap_or(random_square(size, dice));
        let anchor = square.corners()[dice.below(4)];
        let new = Planted { square, anchor, is_black: square.side >= LEAST.black };
        if !planted.iter().any(|other| new.clashes_with(other)) {
            planted.push(new);
            return true;
        }
    }
    false
}

/// Adds a random square with this anchor.
pub fn add_at(planted: &mut Vec<Planted>, anchor: Point, size: Size, dice: &mut Dice) -> bool {
    for _ in 0..TRIES_TO_ADD {
        let side = random_square(size, dice).side;
        let x = anchor.x - side * dice.within(0..=1);
        let y = anchor.y - side * dice.within(0..=1);
        let new = Planted { square: Square { x, y, side }, anchor, is_black: side >= LEAST.black };
        let is_inside = x.min(y) >= 0 && x + side <= size.width && y + side <= size.height;
        if is_inside && !planted.iter().any(|other| new.clashes_with(other)) {
            planted.push(new);
            return true;
        }
    }
    false
}

/// Small ones are more likely.
fn random_square(Size { width, height }: Size, dice: &mut Dice) -> Square {
    let longest = dice.within(LEAST.white..=width.min(height));
    let side = dice.within(LEAST.white..=longest);
    Square { x: dice.within(0..=width - side), y: dice.within(0..=height - side), side }
}
