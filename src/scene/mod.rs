//! The vocabulary of everything that a view or widget shows: figures beside a column of blocks.
//!
//! Kinds describe a scene and never write HTML, so each gets the same layout, escaping and
//! accessibility. The build and the browser lay scenes out with the same code.

mod block;
#[cfg(feature = "site")]
pub mod build;
mod button;
pub mod figure;
mod form;
mod frame;
pub mod grid;
mod html;
pub mod markup;
mod pad;
mod shelf;
pub mod stops;
mod svg;
mod unbroken;

pub use block::{Block, Counter, Layout, Row, Scene, Table, Tone};
pub use button::{Button, Style};
pub use form::{Field, Form, Keyboard};
pub use frame::{Frame, Message};
pub use markup::Html;
pub use pad::Pad;
pub use shelf::Shelf;
