//! Figures and scenes, and their SVG and HTML.

mod block;
#[cfg(feature = "site")]
mod build;
pub mod figure;
mod html;
pub mod markup;
mod svg;

pub use block::*;
