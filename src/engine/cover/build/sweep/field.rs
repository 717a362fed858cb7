//! Gives each item its bits in a position.
//!
//! An item that is needed once has one bit. Any other has a counter, followed by a guard bit that
//! one use too many carries into. Either way the bits count up, and are all set once the item is
//! covered.

/// How often one option may use an item: once for each symmetry of a square.
pub const MAX_USES_PER_OPTION: u32 = 8;

/// An item's bits in a position. They are all in one word.
pub struct Field {
    pub word: usize,
    shift: u32,
    /// Without the guard bit.
    width: u32,
}

impl Field {
    /// One field for each item, in order from the first bit.
    pub fn lay_out(needs: &[u32]) -> Vec<Self> {
        let mut fields = Vec::with_capacity(needs.len());
        let mut word = 0;
        let mut shift = 0;
        for &need in needs {
            let width = if need == 1 { 1 } else { (need + MAX_USES_PER_OPTION).ilog2() + 1 };
            let width_with_guard = if need == 1 { width } else { width + 1 };
            if shift + width_with_guard > u64::BITS {
                word += 1;
                shift = 0;
            }
            fields.push(Self { word, shift, width });
            shift += width_with_guard;
        }
        fields
    }

    /// How many words a position with these fields needs.
    pub fn words_taken(fields: &[Self]) -> usize {
        fields.last().map_or(0, |last| last.word + 1)
    }

    /// What using the item once adds to its word.
    pub fn one_use(&self) -> u64 {
        1 << self.shift
    }

    /// The item's bits, which is also its value once it is covered.
    pub fn mask(&self) -> u64 {
        ((1 << self.width) - 1) << self.shift
    }

    /// The guard bit, if the item has a counter.
    pub fn guard(&self) -> Option<u64> {
        if self.width == 1 { None } else { Some(1 << (self.shift + self.width)) }
    }
}
