//! Facts in a lesson. `reference` finds each `{{ fixture.fact }}`, and `lookup` finds what it names.

mod lookup;
mod reference;

pub use lookup::{Found, Lookup};
pub use reference::Reference;
