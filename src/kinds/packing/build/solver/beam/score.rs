//! What makes one state more promising than another. Lower scores are better.
//!
//! A score is the charges for waste, for a ragged skyline and for a poor outlook, less a reward for
//! each piece that is placed. The weights were tuned together, for the fewest steps on a mix of
//! dominoes, squares and random lists.

use super::hash::mix;
use crate::kinds::packing::build::solver::instance::{Instance, has_many};
use crate::kinds::packing::build::solver::waste::Outlook;

/// Scores are whole numbers in this many parts of 1.
const UNIT: f32 = 65536.0;

/// The slack counts as larger by a strip this high across the square, since it may be 0.
const EXTRA_SLACK_HEIGHT: f32 = 0.125;

struct Weights {
    /// For wasting all of the slack.
    waste: f32,
    /// For each segment of the skyline.
    segment: f32,
    pressure: f32,
    cramped: f32,
    /// Taken off for placing the largest piece, so that small ones are kept for the gaps.
    max_reward: f32,
    /// The share of a reward that goes by the piece's size, and not by a root of it.
    steepness: f32,
}

const FOR_FEW: Weights = Weights {
    waste: 3.0,
    segment: 0.3,
    pressure: 0.12,
    cramped: 0.2,
    max_reward: 3.3,
    steepness: 0.22,
};
/// Among many pieces, early waste is never made up for. These take turns, since each suits some sets.
const FOR_MANY: [Weights; 3] = [
    Weights {
        waste: 10.0,
        segment: 0.3,
        pressure: 0.12,
        cramped: 1.0,
        max_reward: 2.0,
        steepness: 0.2,
    },
    Weights {
        waste: 80.0,
        segment: 1.0,
        pressure: 0.5,
        cramped: 0.2,
        max_reward: 3.3,
        steepness: 0.2,
    },
    Weights {
        waste: 40.0,
        segment: 0.6,
        pressure: 2.0,
        cramped: 0.05,
        max_reward: 6.0,
        steepness: 0.5,
    },
];

/// The most that chance adds to a piece's reward.
const MAX_NOISE: f32 = 0.2;
/// How many bits of a hash make the noise.
const NOISE_BITS: u32 = 16;

/// The weights, scaled for one instance.
pub struct Scoring {
    /// For each piece.
    rewards: Vec<i32>,
    per_waste: f32,
    per_cramped: f32,
    weights: &'static Weights,
}

impl Scoring {
    pub fn new(instance: &Instance, seed: u64) -> Self {
        let areas = instance.pieces.iter().map(|piece| piece.area());
        let largest_area = areas.clone().max().expect("a packing has a piece");
        let side = instance.side as f32;
        let weights = if has_many(&instance.pieces) {
            &FOR_MANY[seed as usize % FOR_MANY.len()]
        } else {
            &FOR_FEW
        };
        Self {
            weights,
            rewards: areas.map(|area| reward(area, largest_area, weights, seed)).collect(),
            per_waste: weights.waste * UNIT / (instance.slack as f32 + side * EXTRA_SLACK_HEIGHT),
            per_cramped: weights.cramped * UNIT / side,
        }
    }

    /// What placing a piece takes off the score.
    #[inline]
    pub fn reward(&self, piece: usize) -> i32 {
        self.rewards[piece]
    }

    /// The charge for an area that has been given up.
    #[inline]
    pub fn waste_charge(&self, waste: i64) -> i32 {
        (waste as f32 * self.per_waste) as i32
    }

    /// The charge for a skyline of so many segments.
    #[inline]
    pub fn skyline_charge(&self, segments: usize) -> i32 {
        (self.weights.segment * UNIT) as i32 * segments as i32
    }

    /// The charge for the trouble that lies ahead. It is never negative.
    #[inline]
    pub fn outlook_charge(&self, outlook: &Outlook) -> i32 {
        let for_lost = outlook.lost as f32 * self.per_waste;
        let for_pressure = outlook.pressure * self.weights.pressure * UNIT;
        let for_cramped = outlook.cramped * self.per_cramped;
        (for_lost + for_pressure + for_cramped) as i32
    }
}

/// The reward for placing a piece of this area.
fn reward(area: i64, largest_area: i64, weights: &Weights, seed: u64) -> i32 {
    // Square roots round the same on every machine, which other powers do not.
    let size = (area as f32 / largest_area as f32).sqrt();
    let curve = weights.steepness * size + (1.0 - weights.steepness) * size.sqrt().sqrt();
    ((weights.max_reward * curve + MAX_NOISE * chance(area, seed)) * UNIT) as i32
}

/// A number from 0 up to 1, which is the same for pieces of the same area.
fn chance(area: i64, seed: u64) -> f32 {
    let top_bits = mix(mix(seed) ^ area as u64) >> (u64::BITS - NOISE_BITS);
    top_bits as f32 / (1 << NOISE_BITS) as f32
}
