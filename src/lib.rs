//! puzzlepress turns Markdown lessons and TOML puzzles into a static site whose numbers, figures
//! and answers were proved at build time.
//!
//! The product is the `puzzlepress` command. The library exposes only its two entry points:
//! [`Checker`], which is what runs in a learner's browser, and `run_command_line`.
//! `docs/architecture.md` is the map of everything behind them.

#[macro_use]
mod base;

mod checker;
mod engine;
mod expr;
mod kinds;
mod play;
mod scene;

#[cfg(feature = "site")]
mod cli;
#[cfg(feature = "site")]
mod fixture;
#[cfg(feature = "site")]
mod lesson;
#[cfg(feature = "site")]
mod site;
#[cfg(feature = "site")]
mod source;
#[cfg(feature = "site")]
mod theme;

pub use checker::Checker;
#[cfg(feature = "site")]
pub use cli::run_command_line;
