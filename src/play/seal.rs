//! A widget's data is sealed in its page, so that reading the page's source shows no answer.
//!
//! This stops a glance, and is no security. A byte always becomes the same two hexadecimal digits, so
//! that the page still compresses well. A checksum comes first, so that a damaged page is refused before a
//! widget trusts its contents.

const FNV_OFFSET: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01b3;
/// It turns plain letters and digits into bytes that are no text.
pub(super) const MASK: u8 = 0xa7;

pub fn open(sealed: &str) -> Option<Vec<u8>> {
    let digit = |mark: u8| char::from(mark).to_digit(16);
    let mut bytes = Vec::new();
    for pair in sealed.as_bytes().chunks(2) {
        let &[high, low] = pair else { return None };
        bytes.push((16 * digit(high)? + digit(low)?) as u8 ^ MASK);
    }
    let (sum, data) = bytes.split_first_chunk()?;
    (checksum(data) == *sum).then(|| data.to_vec())
}

/// FNV-1a.
pub(super) fn checksum(data: &[u8]) -> [u8; 8] {
    let mix = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(FNV_PRIME);
    data.iter().fold(FNV_OFFSET, mix).to_le_bytes()
}
