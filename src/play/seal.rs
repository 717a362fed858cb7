//! Wraps a widget's data for its page, so that reading the page's source shows no answer.
//!
//! The key travels with the data: this stops a glance, and is no security. The key is also the
//! data's checksum, so that a damaged page is refused before a widget trusts its contents.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD as BASE64;

pub fn seal(data: &[u8]) -> String {
    let key = checksum(data);
    BASE64.encode([&key.to_le_bytes()[..], &scramble(data, key)].concat())
}

pub fn open(sealed: &str) -> Option<Vec<u8>> {
    let bytes = BASE64.decode(sealed).ok()?;
    let (key, scrambled) = bytes.split_first_chunk()?;
    let key = u64::from_le_bytes(*key);
    Some(scramble(scrambled, key)).filter(|data| checksum(data) == key)
}

/// FNV-1a.
fn checksum(data: &[u8]) -> u64 {
    data.iter().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01b3)
    })
}

/// Its own inverse.
fn scramble(data: &[u8], mut state: u64) -> Vec<u8> {
    let mut next = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 56) as u8
    };
    data.iter().map(|byte| byte ^ next()).collect()
}
