//! Sets of small numbers as slices of words, and a matrix of equally long ones.

pub const WORD_BITS: usize = u64::BITS as usize;

/// The length of a set that can hold the numbers below `bits`. It is never 0.
pub fn words_for(bits: usize) -> usize {
    bits.div_ceil(WORD_BITS).max(1)
}

/// An empty set that can hold the numbers below `bits`.
pub fn empty(bits: usize) -> Vec<u64> {
    vec![0; words_for(bits)]
}

pub fn insert(set: &mut [u64], bit: usize) {
    set[bit / WORD_BITS] |= mask(bit);
}

pub fn remove(set: &mut [u64], bit: usize) {
    set[bit / WORD_BITS] &= !mask(bit);
}

pub fn contains(set: &[u64], bit: usize) -> bool {
    set[bit / WORD_BITS] & mask(bit) != 0
}

/// Picks `bit` out of the word that holds it.
fn mask(bit: usize) -> u64 {
    1 << (bit % WORD_BITS)
}

#[inline]
pub fn insert_all(set: &mut [u64], other: &[u64]) {
    for (word, other) in set.iter_mut().zip(other) {
        *word |= other;
    }
}

#[inline]
pub fn remove_all(set: &mut [u64], other: &[u64]) {
    for (word, other) in set.iter_mut().zip(other) {
        *word &= !other;
    }
}

/// How many numbers are in both sets.
#[inline]
pub fn count_common(first: &[u64], second: &[u64]) -> u32 {
    first.iter().zip(second).map(|(first, second)| (first & second).count_ones()).sum()
}

/// The members of both sets, in rising order.
pub fn common<'a>(first: &'a [u64], second: &'a [u64]) -> impl Iterator<Item = usize> + 'a {
    first.iter().zip(second).enumerate().flat_map(|(index, (first, second))| {
        members(first & second).map(move |bit| index * WORD_BITS + bit)
    })
}

/// The set bits of one word, in rising order.
pub fn members(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let lowest = word.trailing_zeros() as usize;
        word &= word - 1;
        Some(lowest)
    })
}

/// One set for each row, all in one allocation.
#[derive(Clone, Debug)]
pub struct Matrix {
    row_words: usize,
    words: Vec<u64>,
}

impl Matrix {
    /// Every row starts empty, and can hold the numbers below `columns`.
    pub fn new(rows: usize, columns: usize) -> Self {
        let row_words = words_for(columns);
        Self { row_words, words: vec![0; rows * row_words] }
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.row_words..][..self.row_words]
    }

    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        &mut self.words[row * self.row_words..][..self.row_words]
    }
}
