//! The author's language, as `docs/language.md` describes it.
//!
//! `syntax` parses text into an [`Expression`]. An [`Evaluation`] works it out to a [`Value`],
//! within a budget, with the names that its [`Scope`] and its [`Definitions`] give. A fault's span
//! is within the expression's text.

pub mod compare;
mod comprehension;
mod definitions;
mod evaluation;
mod functions;
mod inexact;
pub mod lists;
mod numbers;
pub mod operators;
mod print;
mod scope;
pub mod syntax;
mod value;

pub use compare::equal;
pub use definitions::{Definitions, Signature};
pub use evaluation::Evaluation;
pub use functions::{built_in_arguments, built_in_names, call_built_in, check_count};
pub use scope::{Arguments, Bindings, Object, Scope};
pub use syntax::{Expression, KnownName, Names, NoNames, is_name};
pub use value::{Value, Word, problem};
