//! Hashes that are the same on every machine, for telling states apart and for noise.

use crate::kinds::packing::build::solver::piece_set::PieceSet;
use crate::kinds::packing::build::solver::profile::Segment;

/// Keeps 0 from hashing to 0.
const SALT: u64 = 0x2d35_8dcc_aa6c_78a5;
/// 2⁶⁴ over the golden ratio.
const MULTIPLIER: u128 = 0x9e37_79b9_7f4a_7c15;

/// Scrambles a number, by folding the two halves of a long product together.
pub fn mix(value: u64) -> u64 {
    let product = u128::from(value ^ SALT) * MULTIPLIER;
    low_half(product) ^ high_half(product)
}

/// The same for a skyline and its mirror image.
#[inline]
pub fn of_state(skyline: &[Segment], unused: PieceSet) -> u64 {
    let of_pieces = mix(mix(low_half(unused.bits())) ^ high_half(unused.bits()));
    let forward = skyline.iter().fold(of_pieces, add_segment);
    let backward = skyline.iter().rev().fold(of_pieces, add_segment);
    forward.wrapping_add(backward)
}

fn add_segment(hash: u64, segment: &Segment) -> u64 {
    let both_numbers = ((segment.width as u64) << u32::BITS) | segment.room as u64;
    mix(hash ^ both_numbers)
}

fn low_half(value: u128) -> u64 {
    value as u64
}

fn high_half(value: u128) -> u64 {
    (value >> u64::BITS) as u64
}
