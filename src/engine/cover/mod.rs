//! Exact cover: choosing *options* so that each *item* is covered as often as it is needed.
//!
//! `problem` states a problem and takes options in it, on the sets of `bits`. `walk` searches it,
//! and `reasoning` finds the steps that need no guess. `advice` makes a hint from those two, and
//! `build` counts and grades.

mod advice;
mod bits;
#[cfg(feature = "site")]
pub mod build;
mod problem;
mod reasoning;
mod walk;

pub use advice::{Advice, Opening};
pub use problem::{Cover, Position};
pub use reasoning::LookAhead;
pub use walk::{Ending, Step};
