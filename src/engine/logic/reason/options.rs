//! The values that each place may still have, with a trail of what ruled out the others.

use super::{Broken, Position, Tactic};

const WORD: usize = u64::BITS as usize;

pub struct Options {
    /// A bit for each value of each place.
    words: Vec<u64>,
    /// Each place's first word, and then the end.
    starts: Vec<usize>,
    counts: Vec<usize>,
    pub trail: Vec<Removal>,
    /// Of the next removals.
    pub cause: Cause,
    /// Whether an entry above the first value means "at least this". No place then has many values.
    pub counts_up: bool,
}

#[derive(Clone, Copy)]
pub struct Removal {
    pub place: usize,
    word: usize,
    bits: u64,
    pub cause: Cause,
}

#[derive(Clone, Copy, Default)]
pub struct Cause {
    /// There is none for what is only supposed.
    pub rule: Option<usize>,
    /// How much of the trail the rule could see.
    pub seen: usize,
    /// Whether the rule's partners had a hand in it.
    pub is_joint: bool,
    pub tactic: Option<Tactic>,
}

/// The value's bit, in its word.
fn bit_of(value: usize) -> u64 {
    1 << (value % WORD)
}

impl Options {
    pub fn new(sizes: &[usize]) -> Self {
        let mut starts = vec![0];
        for (place, size) in sizes.iter().enumerate() {
            starts.push(starts[place] + size.div_ceil(WORD));
        }
        Self {
            words: vec![0; starts[sizes.len()]],
            starts,
            counts: sizes.to_vec(),
            trail: Vec::new(),
            cause: Cause::default(),
            counts_up: false,
        }
    }

    pub fn start_from(&mut self, sizes: &[usize], position: &Position) {
        self.trail.clear();
        for place in 0..sizes.len() {
            self.reset(place, sizes[place], position[place]);
        }
    }

    /// Fills or empties a place, with nothing on the trail.
    pub fn reset(&mut self, place: usize, size: usize, entry: Option<usize>) {
        let words = &mut self.words[self.starts[place]..self.starts[place + 1]];
        for (index, word) in words.iter_mut().enumerate() {
            let spare_bits = ((index + 1) * WORD).saturating_sub(size);
            *word = u64::MAX >> spare_bits;
        }
        self.counts[place] = size;
        match entry {
            None => {}
            Some(least @ 1..) if self.counts_up => {
                words[0] &= u64::MAX << least;
                self.counts[place] -= least;
            }
            Some(value) => {
                words.fill(0);
                words[value / WORD] = bit_of(value);
                self.counts[place] = 1;
            }
        }
    }

    #[inline(always)]
    pub fn count(&self, place: usize) -> usize {
        self.counts[place]
    }

    pub fn has(&self, place: usize, value: usize) -> bool {
        self.words[self.word_of(place, value)] & bit_of(value) != 0
    }

    fn word_of(&self, place: usize, value: usize) -> usize {
        self.starts[place] + value / WORD
    }

    /// The values of a place that has at most 64.
    #[inline(always)]
    pub fn bits(&self, place: usize) -> u64 {
        self.words[self.starts[place]]
    }

    /// Leaves such a place no other values than these.
    pub fn keep(&mut self, place: usize, bits: u64) -> Result<(), Broken> {
        self.clear(place, self.starts[place], !bits)
    }

    /// They are those of this moment, a word at a time, so some may be removed along the way.
    #[inline(always)]
    pub fn cursor(&self, place: usize) -> Cursor {
        let word = self.starts[place];
        Cursor { word, end: self.starts[place + 1], first: 0, bits: self.words[word] }
    }

    pub fn values(&self, place: usize) -> Vec<usize> {
        let mut values = Vec::with_capacity(self.counts[place]);
        let mut cursor = self.cursor(place);
        while let Some(value) = cursor.next(self) {
            values.push(value);
        }
        values
    }

    /// The value of a place that has just one left.
    pub fn only(&self, place: usize) -> Option<usize> {
        if self.counts[place] == 1 { self.cursor(place).next(self) } else { None }
    }

    pub fn remove(&mut self, place: usize, value: usize) -> Result<(), Broken> {
        self.clear(place, self.word_of(place, value), bit_of(value))
    }

    /// Leaves the place no other value. It must still have this one.
    pub fn suppose(&mut self, place: usize, value: usize) {
        self.cause = Cause::default();
        for word in self.starts[place]..self.starts[place + 1] {
            let kept = if word == self.word_of(place, value) { bit_of(value) } else { 0 };
            let _ = self.clear(place, word, !kept);
        }
    }

    fn clear(&mut self, place: usize, word: usize, bits: u64) -> Result<(), Broken> {
        let bits = bits & self.words[word];
        if bits == 0 {
            return Ok(());
        }
        self.redo(Removal { place, word, bits, cause: self.cause })
    }

    /// It goes on the trail even if another rule has done the same, as either may be the simpler.
    /// A place is never left with nothing.
    pub fn redo(&mut self, mut removal: Removal) -> Result<(), Broken> {
        removal.bits &= self.words[removal.word];
        let count = removal.bits.count_ones() as usize;
        if count == self.counts[removal.place] {
            return Err(Broken);
        }
        self.words[removal.word] &= !removal.bits;
        self.counts[removal.place] -= count;
        self.trail.push(removal);
        Ok(())
    }

    /// Goes back to when the trail had this length.
    pub fn undo(&mut self, length: usize) {
        while self.trail.len() > length {
            let Some(removal) = self.trail.pop() else { return };
            self.words[removal.word] |= removal.bits;
            self.counts[removal.place] += removal.bits.count_ones() as usize;
        }
    }

    /// A set of places' values, which starts empty.
    pub fn no_marks(&self) -> Vec<u64> {
        vec![0; self.words.len()]
    }

    /// Marks each value that the place still has.
    pub fn mark(&self, place: usize, marks: &mut [u64]) {
        let words = self.starts[place]..self.starts[place + 1];
        for (mark, word) in marks[words.clone()].iter_mut().zip(&self.words[words]) {
            *mark |= word;
        }
    }

    pub fn unmark(&self, place: usize, marks: &mut [u64]) {
        marks[self.starts[place]..self.starts[place + 1]].fill(0);
    }

    pub fn is_marked(&self, place: usize, value: usize, marks: &[u64]) -> bool {
        marks[self.word_of(place, value)] & bit_of(value) != 0
    }
}

/// Goes through a place's values without borrowing them.
pub struct Cursor {
    word: usize,
    end: usize,
    /// The value of the word's lowest bit.
    first: usize,
    bits: u64,
}

impl Cursor {
    #[inline(always)]
    pub fn next(&mut self, options: &Options) -> Option<usize> {
        while self.bits == 0 {
            self.word += 1;
            self.first += WORD;
            if self.word >= self.end {
                return None;
            }
            self.bits = options.words[self.word];
        }
        let value = self.first + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(value)
    }
}
