//! Remembers what came of each remaining problem. Keys are compared whole, never by hash alone.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// What an entry takes, with its share of the index.
const ENTRY_BYTES: usize = size_of::<Entry>() + 20;
/// A memo that comes to this entry reserves all its room, since moving would take twice as much.
const RESERVING_ENTRY: usize = 1 << 14;

/// Describes a remaining problem. What comes first says how the rest is to be read.
#[derive(Default)]
pub struct Key(Vec<u8>);

impl Key {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Writes long sets, in which most words repeat the one before.
    pub fn words(&mut self, words: &[u64]) {
        let mut last = 0;
        for chunk in words.chunks(8) {
            let flags = self.0.len();
            self.0.push(0);
            for (index, word) in chunk.iter().enumerate() {
                if *word != last {
                    last = *word;
                    self.0[flags] |= 1 << index;
                    self.0.extend(word.to_le_bytes());
                }
            }
        }
    }

    /// Seven bits to a byte.
    #[inline]
    pub fn count(&mut self, mut count: u64) {
        while count >= 0x80 {
            self.0.push(count as u8 | 0x80);
            count >>= 7;
        }
        self.0.push(count as u8);
    }

    /// The sign goes last, so that a small negative number is short too.
    pub fn number(&mut self, number: i64) {
        self.count((number << 1 ^ number >> 63) as u64);
    }
}

#[derive(Clone, Copy)]
pub struct Answer {
    /// Of the solutions that cost `floor`. It is 0 if they were not counted.
    pub count: u128,
    /// The open places cost at least this.
    pub floor: i64,
    /// Where its solutions start in the search's list.
    pub first: u32,
    /// How often the best cost had fallen. An older count is of no use.
    pub era: u32,
    /// What it took to find this out.
    pub steps: u32,
}

struct Entry {
    answer: Answer,
    key_end: u32,
}

pub struct Memo {
    /// Each key's hash, and the index of its entry.
    index: HashTable<(u32, u32)>,
    entries: Vec<Entry>,
    keys: Vec<u8>,
    max_bytes: usize,
}

impl Memo {
    pub fn new(max_bytes: usize) -> Self {
        Self { index: HashTable::new(), entries: Vec::new(), keys: Vec::new(), max_bytes }
    }

    /// The key's entry. A new one says nothing.
    pub fn entry(&mut self, key: &Key) -> usize {
        let hash = FxBuildHasher.hash_one(&key.0[..]);
        let hash = (hash ^ hash >> 32) as u32;
        let spread = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let is_same = |&(other, entry): &(u32, u32)| other == hash && self.key(entry) == key.0;
        if let Some((_, entry)) = self.index.find(spread(hash), is_same) {
            return *entry as usize;
        }
        let entry = self.entries.len();
        if entry == RESERVING_ENTRY {
            self.entries.reserve_exact(self.max_bytes / ENTRY_BYTES);
            self.keys.reserve_exact(self.max_bytes);
        }
        self.keys.extend(&key.0);
        let answer = Answer { count: 0, floor: i64::MIN, first: 0, era: 0, steps: 0 };
        self.entries.push(Entry { answer, key_end: self.keys.len() as u32 });
        self.index.insert_unique(spread(hash), (hash, entry as u32), |(hash, _)| spread(*hash));
        entry
    }

    pub fn answer(&mut self, entry: usize) -> &mut Answer {
        &mut self.entries[entry].answer
    }

    pub fn is_full(&self) -> bool {
        self.entries.len() * ENTRY_BYTES + self.keys.len() > self.max_bytes
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.max_bytes);
    }

    fn key(&self, entry: u32) -> &[u8] {
        let start = entry.checked_sub(1).map_or(0, |before| self.entries[before as usize].key_end);
        &self.keys[start as usize..self.entries[entry as usize].key_end as usize]
    }
}
