//! Random numbers that are the same on every machine.

use std::ops::RangeInclusive;

pub struct Dice(fastrand::Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn roll(&mut self) -> u64 {
        self.0.u64(..)
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.u32(..count as u32) as usize
    }

    pub fn within(&mut self, range: RangeInclusive<i32>) -> i32 {
        self.0.i32(range)
    }

    /// Tosses of a coin before its first head.
    pub fn tails(&mut self) -> i32 {
        self.0.u32(..).trailing_zeros() as i32
    }

    /// There must be one.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<_> = items.into_iter().collect();
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
        items
    }
}
