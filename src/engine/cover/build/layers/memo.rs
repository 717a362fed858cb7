//! Remembers counts by sets of options, in two allocations however many there are.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// Counts by key. Keys are equally long, and kept whole: a hash alone could make a count wrong.
#[derive(Default)]
pub struct Memo {
    /// Each key, followed by the high and the low half of its count.
    entries: Vec<u64>,
    /// Where each entry starts.
    offsets: HashTable<u32>,
}

impl Memo {
    /// About how much memory it holds.
    #[inline]
    pub fn words(&self) -> usize {
        self.entries.len() + self.offsets.len()
    }

    #[inline]
    pub fn get(&self, key: &[u64]) -> Option<u128> {
        let offset = *self
            .offsets
            .find(hash(key), |&offset| key_at(&self.entries, offset, key.len()) == key)?;
        let halves = &self.entries[offset as usize + key.len()..];
        let high = u128::from(halves[0]);
        let low = u128::from(halves[1]);
        Some((high << u64::BITS) | low)
    }

    /// Adds a key that is not there yet.
    #[inline]
    pub fn insert(&mut self, key: &[u64], count: u128) {
        let offset = self.entries.len() as u32;
        let high = (count >> u64::BITS) as u64;
        let low = count as u64;
        self.entries.extend(key.iter().chain(&[high, low]));
        self.offsets.insert_unique(hash(key), offset, |&offset| {
            hash(key_at(&self.entries, offset, key.len()))
        });
    }
}

/// The key of the entry at `offset`.
#[inline]
fn key_at(entries: &[u64], offset: u32, length: usize) -> &[u64] {
    &entries[offset as usize..][..length]
}

#[inline]
fn hash(key: &[u64]) -> u64 {
    FxBuildHasher.hash_one(key)
}
