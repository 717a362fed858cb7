//! A class's results: what each learner has handed in, judged again against the site.
//!
//! `work` reads progress files, and `code` the short codes. `judge` makes the table, which `csv` and
//! `text` write. The teacher's page does the same in `scripts/classroom/`, and a test compares them.

mod code;
pub mod csv;
mod judge;
pub mod text;
mod work;

pub use judge::Results;
pub use work::{Handed, read};
