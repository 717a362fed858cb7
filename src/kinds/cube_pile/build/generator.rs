//! Makes piles by dropping cubes on a footprint until enough of them are hidden.

use super::matches;
use crate::engine::build::Grade;
use crate::fixture::{Dice, Draft, Generate, Size};
use crate::kinds::cube_pile::play::pile::Pile;

const PILES_PER_ATTEMPT: usize = 30;

/// A pile whose picture, footprint and greatest height settle its total
#[derive(clap::Args)]
pub struct Options {
    /// The box around the footprint, in columns: N, or WIDTHxDEPTH
    #[arg(long, default_value = "4", value_parser = Size::parser(1..=12))]
    size: Size,
    /// The most cubes in a column
    #[arg(long, default_value_t = 4, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=12))]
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
        let is_right = |pile: &Pile| {
            let matches = (pile.grade() == wanted).then(|| matches::find(pile, 1));
            matches.is_some_and(|found| {
                found.is_exhaustive && found.settles_total() != self.needs_scanner
            })
        };
        let pile = (0..PILES_PER_ATTEMPT).map(|_| self.heap(wanted, dice)).find(is_right)?;
        let rows: String = pile.heights.iter().map(|row| format!("  {row:?},\n")).collect();
        Some(Draft {
            keys: format!("heights = [\n{rows}]\n"),
            expected: &["total", "hidden", "settled", "grade"],
            pattern: pile.columns().into_iter().map(Into::into).collect(),
        })
    }
}

impl Options {
    fn heap(&self, wanted: Grade, dice: &mut Dice) -> Pile {
        let Size { width, height: depth } = self.size;
        let mut pile =
            Pile { origin: (0, 0), heights: vec![vec![1; width as usize]; depth as usize] };
        // Bites out of the front corner, where they can be seen.
        let mut kept = width;
        for row in pile.heights.iter_mut().skip(1) {
            kept = (kept - i32::from(dice.below(3) == 0)).max(1);
            row[kept as usize..].fill(0);
        }
        let hidden = match wanted {
            Grade::Easy => dice.within(1..=2),
            Grade::Medium => dice.within(3..=8),
            Grade::Hard => dice.within(9..=(width * depth * (self.tallest - 1) / 3).max(12)),
        };
        // Many columns that stand out would seldom leave a pile settled, and make its audit slow.
        let mut standing_out = 0;
        for _ in 0..8 * width * depth * self.tallest {
            let (x, y) = (dice.within(0..=width - 1), dice.within(0..=depth - 1));
            let own = pile.height(x, y);
            // A column that is no taller than those behind it covers nobody's top.
            let is_modest = [(x - 1, y), (x, y - 1)]
                .iter()
                .all(|&(x, y)| x < 0 || y < 0 || pile.height(x, y) > own);
            let may_stand_out = standing_out < if self.needs_scanner { 8 } else { 3 };
            let is_lucky = dice.below(if self.needs_scanner { 3 } else { 12 }) == 0;
            if (1..self.tallest).contains(&own) && (is_modest || (may_stand_out && is_lucky)) {
                standing_out += i32::from(!is_modest);
                pile.heights[y as usize][x as usize] += 1;
                if pile.hidden() > hidden as usize {
                    pile.heights[y as usize][x as usize] -= 1;
                    break;
                }
            }
        }
        pile
    }
}
