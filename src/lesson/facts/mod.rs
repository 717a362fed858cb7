//! Facts in a lesson. `reference` finds each `{{ fixture.fact }}`, and `lookup` finds what it names.
//! In prose, a `tag` goes on each side of its words.

mod lookup;
mod reference;
mod tag;

pub use lookup::{Found, Lookup};
pub use reference::Reference;
pub use tag::FactTag;
