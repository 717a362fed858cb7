//! The author's language, and the formulas that learners type.
//!
//! Both read with one `cursor` and one grammar of `arithmetic`, and work in one exact [`Number`].
//! Only a learner's `formula` is needed in the browser. The rest of the language is in `build`.

mod arithmetic;
#[cfg(feature = "site")]
pub mod build;
mod cursor;
pub mod formula;
mod long;
mod number;

pub use arithmetic::Operator;
pub use number::{Number, Undefined};
