//! Makes piles by dropping cubes on a footprint until enough of them are hidden.
//!
//! 1. A footprint is the whole box, less some bites out of its front corner.
//! 2. Cubes drop on random columns, until one more would hide more than the grade allows.
//! 3. The pile is kept if it has that grade, and its picture settles its total. With
//!    `--needs-scanner`, it is kept if its picture does not.

use std::ops::RangeInclusive;

use super::fixture::MAX_ACROSS;
use super::matches;
use crate::base::grid::Point;
use crate::engine::build::Grade;
use crate::fixture::{Dice, Draft, Generate, Size};
use crate::kinds::cube_pile::play::pile::Pile;

const PILES_PER_ATTEMPT: usize = 30;
/// One row in this many is shorter than the row behind it.
const BITE_ONE_IN: usize = 3;
/// How often to try dropping a cube, for each cube that the box could hold.
const DROPS_PER_CUBE: i32 = 8;

// How many cubes a pile of each grade aims to hide.
const EASY_HIDDEN: RangeInclusive<i32> = 1..=2;
const MEDIUM_HIDDEN: RangeInclusive<i32> = 3..=8;
const HARD_HIDDEN: RangeInclusive<i32> = 9..=12;
/// In a large box, a hard pile may aim higher: for one in this many of the cubes above the floor.
const HARD_HIDDEN_ONE_IN: i32 = 3;

/// How freely cubes may *stand out*, by making a column taller than one just behind it.
struct StandingOut {
    max_cubes: i32,
    /// Of the drops that would stand out, one in this many is allowed.
    one_in: usize,
}

/// Many columns that stand out would seldom leave a pile settled, and make its audit slow.
const SELDOM: StandingOut = StandingOut { max_cubes: 3, one_in: 12 };
/// For a pile that its picture should leave open.
const OFTEN: StandingOut = StandingOut { max_cubes: 8, one_in: 3 };

/// A pile whose picture, footprint and greatest height settle its total
#[derive(clap::Args)]
pub struct Options {
    /// The box around the footprint, in columns: N, or WIDTHxDEPTH
    #[arg(long, default_value = "4", value_parser = Size::parser(1..=MAX_ACROSS))]
    size: Size,
    /// The most cubes in a column
    #[arg(long, default_value_t = 4, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=i64::from(MAX_ACROSS)))]
    tallest: i32,
    /// Make a pile that only the scanner settles
    #[arg(long)]
    needs_scanner: bool,
}

impl Generate for Options {
    fn advice(&self, _: Grade) -> &'static str {
        "hidden cubes and look-alikes need a larger --size or --tallest"
    }

    fn flags(&self) -> String {
        let scanner = if self.needs_scanner { " --needs-scanner" } else { "" };
        format!("--size {} --tallest {}{scanner}", self.size, self.tallest)
    }

    fn attempt(&self, wanted: Grade, dice: &mut Dice) -> Option<Draft> {
        for _ in 0..PILES_PER_ATTEMPT {
            let mut pile = self.random_footprint(dice);
            let max_hidden = dice.within(self.hidden_range(wanted)) as usize;
            self.drop_cubes(&mut pile, max_hidden, dice);
            if pile.grade() == wanted && self.is_settled_as_asked(&pile) {
                return Some(draft(&pile));
            }
        }
        None
    }
}

impl Options {
    /// A pile that is one cube high. The bites are out of the front corner, where they can be seen.
    fn random_footprint(&self, dice: &mut Dice) -> Pile {
        let width = self.size.width as usize;
        let depth = self.size.height as usize;
        let mut heights = vec![vec![1; width]; depth];
        let mut row_length = width;
        for row in &mut heights[1..] {
            let is_bitten = dice.below(BITE_ONE_IN) == 0;
            if is_bitten && row_length > 1 {
                row_length -= 1;
            }
            row[row_length..].fill(0);
        }
        Pile { origin: (0, 0), heights }
    }

    /// How many cubes a pile of this grade may aim to hide.
    fn hidden_range(&self, wanted: Grade) -> RangeInclusive<i32> {
        match wanted {
            Grade::Easy => EASY_HIDDEN,
            Grade::Medium => MEDIUM_HIDDEN,
            Grade::Hard => {
                let above_floor = self.size.width * self.size.height * (self.tallest - 1);
                let (fewest, most) = HARD_HIDDEN.into_inner();
                fewest..=most.max(above_floor / HARD_HIDDEN_ONE_IN)
            }
        }
    }

    /// Drops cubes on random columns, and stops short of hiding more than `max_hidden`.
    fn drop_cubes(&self, pile: &mut Pile, max_hidden: usize, dice: &mut Dice) {
        let Size { width, height: depth } = self.size;
        let standing_out = if self.needs_scanner { OFTEN } else { SELDOM };
        let mut cubes_standing_out = 0;
        for _ in 0..DROPS_PER_CUBE * width * depth * self.tallest {
            let x = dice.within(0..=width - 1);
            let y = dice.within(0..=depth - 1);
            let is_lucky = dice.below(standing_out.one_in) == 0;
            let height = pile.height(x, y);
            if height == 0 || height >= self.tallest {
                continue;
            }
            if would_stand_out(pile, x, y) {
                if !is_lucky || cubes_standing_out >= standing_out.max_cubes {
                    continue;
                }
                cubes_standing_out += 1;
            }
            pile.heights[y as usize][x as usize] = height + 1;
            if pile.hidden() > max_hidden {
                pile.heights[y as usize][x as usize] = height;
                return;
            }
        }
    }

    /// Whether the picture is known to settle the total, or with `--needs-scanner` known not to.
    fn is_settled_as_asked(&self, pile: &Pile) -> bool {
        let default_effort = 1;
        let matches = matches::find(pile, default_effort);
        let needs_scanner = !matches.settles_total();
        matches.is_exhaustive && needs_scanner == self.needs_scanner
    }
}

/// Whether one more cube would make a column taller than one just behind it. A column that is no
/// taller than those covers nobody's top.
fn would_stand_out(pile: &Pile, x: i32, y: i32) -> bool {
    let height = pile.height(x, y);
    let passes_in_x = x > 0 && pile.height(x - 1, y) <= height;
    let passes_in_y = y > 0 && pile.height(x, y - 1) <= height;
    passes_in_x || passes_in_y
}

/// A pile as a fixture.
fn draft(pile: &Pile) -> Draft {
    let rows: String = pile.heights.iter().map(|row| format!("  {row:?},\n")).collect();
    Draft {
        keys: format!("heights = [\n{rows}]\n"),
        expected: &["total", "hidden", "settled", "grade"],
        pattern: pile
            .columns()
            .into_iter()
            .map(|[x, y, height]| (Point::new(x, y), height))
            .collect(),
    }
}
