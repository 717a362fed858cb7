//! Packing: rectangles in the smallest square, judged exactly at any angle.

#[cfg(feature = "site")]
pub mod build;
pub mod play;
