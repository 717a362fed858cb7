//! A hash table of the numbers of things that are kept elsewhere.
//!
//! The standard one would hold each thing twice, and would add much to the checker's size.

const FIRST_SLOTS: usize = 16;
const EMPTY: u64 = 0;

/// A slot has the top half of a thing's hash, and below that its number plus one.
pub struct Index {
    slots: Vec<u64>,
    count: usize,
}

impl Default for Index {
    fn default() -> Self {
        Self { slots: vec![EMPTY; FIRST_SLOTS], count: 0 }
    }
}

impl Index {
    /// Where the search for a hash, or for the slot that holds it, starts.
    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn after(&self, at: usize) -> usize {
        (at + 1) & (self.slots.len() - 1)
    }

    /// Reads the slot that a search would start at. Several such reads wait for memory together.
    #[inline(always)]
    pub fn touch(&self, hash: u64) {
        std::hint::black_box(self.slots[self.home(hash)]);
    }

    #[inline(always)]
    pub fn find(&self, hash: u64, is_it: impl Fn(usize) -> bool) -> Option<usize> {
        let mut at = self.home(hash);
        while self.slots[at] != EMPTY {
            let slot = self.slots[at];
            let number = (slot as u32 - 1) as usize;
            if slot >> 32 == hash >> 32 && is_it(number) {
                return Some(number);
            }
            at = self.after(at);
        }
        None
    }

    /// Gives the next number to a thing that is not there yet.
    pub fn add(&mut self, hash: u64) -> usize {
        if 4 * self.count >= 3 * self.slots.len() {
            let larger = vec![EMPTY; 2 * self.slots.len()];
            for slot in std::mem::replace(&mut self.slots, larger) {
                if slot != EMPTY {
                    self.put(slot);
                }
            }
        }
        self.count += 1;
        self.put((hash >> 32 << 32) | self.count as u64);
        self.count - 1
    }

    #[inline(always)]
    fn put(&mut self, slot: u64) {
        let mut at = self.home(slot);
        while self.slots[at] != EMPTY {
            at = self.after(at);
        }
        self.slots[at] = slot;
    }

    /// With the room that it needs while it grows.
    pub fn bytes(&self) -> u64 {
        12 * self.slots.len() as u64
    }
}
