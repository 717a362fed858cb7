//! Facts in a lesson.
//!
//! `reference` finds each `{{ }}`, which `mask` hides from the Markdown parser. `evaluate` works it
//! out, with the `names` of the fixtures that `lookup` finds, and with the lesson's own `values`.
//! In prose a `tag` goes on each side of its words, and `fill` serves all other text. `rows` are
//! the fixtures of a table.

mod evaluate;
mod fill;
mod lookup;
mod mask;
mod names;
mod reference;
mod rows;
mod tag;
pub mod values;

pub use evaluate::Found;
pub use fill::{Filled, Setting};
pub use lookup::Lookup;
pub use mask::protect;
pub use reference::Reference;
pub use rows::{Column, Rows};
pub use tag::FactTag;
