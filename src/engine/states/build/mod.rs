//! What only the build asks of a space: every position, with counts and values.

mod dive;
mod game;
mod line;
mod puzzle;

pub use game::GameSurvey;
pub use line::{Stumble, moves_along};
pub use puzzle::PuzzleSurvey;

use super::Limits;

/// The moves of a solution, or of best play, that are kept.
pub const MAX_LINE: usize = 100_000;
/// A few seconds' work.
const STEPS_PER_EFFORT: u64 = 400_000_000;
const BYTES_PER_EFFORT: u64 = 256 << 20;
const MAX_BYTES: u64 = 2 << 30;
/// A long search reports its progress after this many positions.
const POSITIONS_PER_REPORT: usize = 1 << 16;

/// Hears what share of the budget is spent.
pub type Progress<'a> = &'a dyn Fn(f64);

impl Limits {
    pub fn of_effort(effort: u64) -> Self {
        Self { steps: STEPS_PER_EFFORT * effort, bytes: MAX_BYTES.min(BYTES_PER_EFFORT * effort) }
    }
}
