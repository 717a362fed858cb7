//! Exact cover.

mod advice;
mod bits;
#[cfg(feature = "site")]
pub mod build;
mod problem;
mod reasoning;
mod walk;

pub use advice::Advice;
pub use problem::{Cover, Position};
pub use walk::{Ending, Step};
