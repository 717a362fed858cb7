//! Authors' files: finding them, decoding them, reading their TOML, and pointing at mistakes.

mod constant;
mod diagnostic;
mod digest;
pub mod journal;
pub mod limits;
pub mod paths;
mod scan;
mod suggester;
mod table;
mod text;
mod value;

pub use crate::base::build::names::{nearest, quoted_list};
pub use constant::{Constant, Named};
pub use diagnostic::{Coloring, Diagnostic, Severity, has_errors};
pub use digest::{digest, short_digest};
pub use scan::{File, Hidden, is_litter, names_in, scan};
pub use suggester::Suggester;
pub use table::{Flat, Lists, Table};
pub use text::{Text, has_any, read_bytes};
pub use value::{At, Scalar, TextOr};
