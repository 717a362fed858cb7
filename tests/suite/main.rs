//! Tests of the real binary, on a tiny site for each feature.

mod builder;
mod conformance;
mod cube_oracle;
mod cube_pile;
mod errors;
mod harness;
mod lessons;
mod marked_squares;
mod packing;
mod packing_verifier;
mod questions;
mod reproducible;
mod strings;
mod wasm;
