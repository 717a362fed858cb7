//! Hashes that are the same in every release and on every machine.

use xxhash_rust::xxh3::xxh3_128;

const SHORT_DIGITS: usize = 10;
const BITS_PER_HEX_DIGIT: usize = 4;

/// A hash of several parts. Their order counts, and so does where each one ends.
pub fn digest<P: AsRef<[u8]>>(parts: impl IntoIterator<Item = P>) -> u128 {
    let mut hash: u128 = 0;
    for part in parts {
        let pair = [hash.to_le_bytes(), xxh3_128(part.as_ref()).to_le_bytes()];
        hash = xxh3_128(pair.as_flattened());
    }
    hash
}

/// The first ten hex digits of [`digest`], for file names and progress keys.
pub fn short_digest<P: AsRef<[u8]>>(parts: impl IntoIterator<Item = P>) -> String {
    let dropped_bits = u128::BITS as usize - SHORT_DIGITS * BITS_PER_HEX_DIGIT;
    format!("{:0SHORT_DIGITS$x}", digest(parts) >> dropped_bits)
}
