//! Exhaustive search, after Huang and Korf.
//!
//! 1. Each way to stand the largest pieces is one task.
//! 2. `across` chooses every piece's x so that no column is overfull, largest piece first.
//! 3. Only then does `upward` look for the y values.

mod across;
mod upward;

use super::instance::{Instance, Spot, ways_up};
use crate::engine::build::run_in_order;
use across::Stance;

/// How many pieces have their stance fixed by the task.
const TASK_DEPTH: usize = 2;

pub enum Outcome {
    /// The search found this packing, in so many steps.
    Fits {
        spots: Vec<Spot>,
        steps: u64,
    },
    /// No axis-aligned packing exists.
    Refuted,
    OutOfBudget,
}

/// Settles whether the pieces fit, if `budget` is enough.
pub fn search(instance: &Instance, budget: u64, progress: &(dyn Fn(f64) + Sync)) -> Outcome {
    let openings = openings(instance);
    let mut completed =
        run_in_order(openings.len(), budget, progress, Option::is_some, |task, meter| {
            across::search(instance, &openings[task], meter)
        });
    let is_whole = completed.results.len() == openings.len();
    match completed.results.pop().flatten() {
        Some(spots) => Outcome::Fits { spots, steps: completed.steps },
        None if is_whole => Outcome::Refuted,
        None => Outcome::OutOfBudget,
    }
}

/// Every list of stances for the largest few pieces, each with the largest piece first.
fn openings(instance: &Instance) -> Vec<Vec<Stance>> {
    let mut openings = vec![Vec::new()];
    for piece in (0..instance.pieces.len()).rev().take(TASK_DEPTH) {
        let stances = stances(instance, piece);
        let mut longer = Vec::new();
        for opening in &openings {
            for &stance in &stances {
                longer.push([opening.as_slice(), &[stance]].concat());
            }
        }
        openings = longer;
    }
    openings
}

/// The ways for a piece to stand in the empty square. By the square's symmetry, the largest piece
/// need only stand upright and in the left half.
fn stances(instance: &Instance, piece: usize) -> Vec<Stance> {
    let shape = instance.pieces[piece];
    let is_largest = piece + 1 == instance.pieces.len();
    let mut stances = Vec::new();
    for &is_upright in ways_up(shape) {
        let (width, height) = shape.size(is_upright);
        if is_largest && width > height {
            continue;
        }
        let spare_width = instance.side - width;
        let last_x = if is_largest { spare_width / 2 } else { spare_width };
        stances.extend((0..=last_x).map(|x| Stance { is_upright, x }));
    }
    stances
}
