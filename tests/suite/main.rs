//! Tests of the real binary, on a tiny site for each feature.

mod builder;
mod checking;
mod conformance;
mod cube_oracle;
mod cube_pile;
mod damaged;
mod errors;
mod harness;
mod incremental;
mod lessons;
mod marked_squares;
mod navigation;
mod nothing_lost;
mod packing;
mod packing_verifier;
mod preview;
mod questions;
mod reproducible;
mod saved_files;
mod serve;
mod starters;
mod strings;
mod themes;
mod wasm;
