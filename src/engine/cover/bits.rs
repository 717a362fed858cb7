//! Sets of small numbers as slices of words, and a matrix of equally long ones.

pub fn words_for(bits: usize) -> usize {
    bits.div_ceil(64).max(1)
}

pub fn insert(set: &mut [u64], bit: usize) {
    set[bit / 64] |= 1 << (bit % 64);
}

pub fn remove(set: &mut [u64], bit: usize) {
    set[bit / 64] &= !(1 << (bit % 64));
}

pub fn contains(set: &[u64], bit: usize) -> bool {
    set[bit / 64] >> (bit % 64) & 1 == 1
}

pub fn insert_all(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
}

pub fn remove_all(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, other)| *word &= !other);
}

pub fn count_common(first: &[u64], second: &[u64]) -> u32 {
    first.iter().zip(second).map(|(first, second)| (first & second).count_ones()).sum()
}

/// The members of both sets, in rising order.
pub fn common<'a>(first: &'a [u64], second: &'a [u64]) -> impl Iterator<Item = usize> + 'a {
    first.iter().zip(second).enumerate().flat_map(|(index, (first, second))| {
        members(first & second).map(move |bit| index * 64 + bit)
    })
}

/// The set bits of one word, in rising order.
pub fn members(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

#[derive(Clone, Debug)]
pub struct Matrix {
    row_words: usize,
    words: Vec<u64>,
}

impl Matrix {
    pub fn new(rows: usize, columns: usize) -> Self {
        let row_words = words_for(columns);
        Self { row_words, words: vec![0; rows * row_words] }
    }

    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.row_words..][..self.row_words]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        &mut self.words[row * self.row_words..][..self.row_words]
    }
}
