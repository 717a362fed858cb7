//! Tests of the real binary, on a tiny site for each feature.

mod builder;
mod conformance;
mod errors;
mod harness;
mod lessons;
mod marked_squares;
mod questions;
mod reproducible;
mod strings;
mod wasm;
