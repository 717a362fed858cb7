//! Authors' files: finding them, decoding them, reading their TOML, and pointing at mistakes.

mod diagnostic;
pub mod limits;
mod names;
pub mod paths;
mod scan;
mod table;
mod text;
mod value;

pub use diagnostic::{Diagnostic, Severity, has_errors};
pub use names::{nearest, quoted_list};
pub use scan::{File, is_litter, scan};
pub use table::{Flat, Table};
pub use text::Text;
pub use value::{At, Scalar, TextOr};

/// A hash of several parts that is the same in every release and on every machine.
pub fn digest<P: AsRef<[u8]>>(parts: impl IntoIterator<Item = P>) -> u128 {
    parts.into_iter().fold(0, |hash: u128, part| {
        let part = xxhash_rust::xxh3::xxh3_128(part.as_ref());
        xxhash_rust::xxh3::xxh3_128([hash.to_le_bytes(), part.to_le_bytes()].as_flattened())
    })
}

/// Ten hex digits of [`digest`], for file names and progress keys.
pub fn short_digest<P: AsRef<[u8]>>(parts: impl IntoIterator<Item = P>) -> String {
    format!("{:010x}", digest(parts) >> 88)
}
