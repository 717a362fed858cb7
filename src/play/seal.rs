//! A widget's data is sealed in its page, so that reading the page's source shows no answer.
//!
//! The key travels with the data: this stops a glance, and is no security. The key is also the
//! data's checksum, so that a damaged page is refused before a widget trusts its contents.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD as BASE64;

const FNV_OFFSET: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01b3;
/// Of Knuth's 64-bit linear congruential sequence.
const MULTIPLIER: u64 = 6_364_136_223_846_793_005;

pub fn open(sealed: &str) -> Option<Vec<u8>> {
    let bytes = BASE64.decode(sealed).ok()?;
    let (key, scrambled) = bytes.split_first_chunk()?;
    let key = u64::from_le_bytes(*key);
    let data = scramble(scrambled, key);
    (checksum(&data) == key).then_some(data)
}

/// FNV-1a.
pub(super) fn checksum(data: &[u8]) -> u64 {
    data.iter().fold(FNV_OFFSET, |hash, byte| (hash ^ u64::from(*byte)).wrapping_mul(FNV_PRIME))
}

/// Its own inverse.
pub(super) fn scramble(data: &[u8], key: u64) -> Vec<u8> {
    let mut state = key;
    let mut scrambled = Vec::with_capacity(data.len());
    for byte in data {
        state = state.wrapping_mul(MULTIPLIER).wrapping_add(1);
        let [highest, ..] = state.to_be_bytes();
        scrambled.push(byte ^ highest);
    }
    scrambled
}
