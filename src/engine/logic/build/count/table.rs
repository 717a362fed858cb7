//! A rule on a few places, as the table of the tuples that it allows.

use std::array::from_fn;

use rustc_hash::FxHashMap;

use super::bits::{Span, below, bit_if, has_several, lowest, ones, those};
use super::board::Board;
use super::circuit::Circuit;
use super::layout::Field;
use super::rules::Verdict;

const MAX_TUPLES: usize = 1 << 12;
/// Each place has at least two values.
const MAX_PLACES: usize = MAX_TUPLES.ilog2() as usize;
/// A set of allowed tuples takes at most this many words.
const MAX_WORDS: usize = 8;
const MAX_SLICES: usize = 1 << 16;

pub struct Table {
    /// No other table has it.
    pub number: usize,
    sizes: Vec<usize>,
    /// For each tuple. The first place varies fastest.
    is_allowed: Vec<bool>,
    pub allowed_tuples: usize,
    /// For each value of each place, the set of the allowed tuples that have it.
    supports: Vec<u64>,
    /// In each of those sets.
    words: usize,
}

impl Table {
    /// `None` if there are too many tuples.
    pub fn new(circuit: &Circuit, truth: bool, number: usize) -> Option<Self> {
        let sizes = circuit.sizes.clone();
        let tuples = sizes.iter().copied().fold(1, usize::saturating_mul);
        if tuples > MAX_TUPLES {
            return None;
        }
        let mut sheet = circuit.sheet();
        let passes = |tuple| {
            for (slot, value) in values_of(&sizes, tuple).enumerate() {
                sheet.set(slot, 1 << value);
            }
            circuit.bounds(&mut sheet) == Span::at(truth.into())
        };
        let is_allowed: Vec<_> = (0..tuples).map(passes).collect();
        let allowed: Vec<_> = (0..tuples).filter(|tuple| is_allowed[*tuple]).collect();
        let words = allowed.len().div_ceil(64).next_power_of_two();
        let supports =
            if words <= MAX_WORDS { supports(&sizes, &allowed, words) } else { Vec::new() };
        Some(Self { number, sizes, is_allowed, allowed_tuples: allowed.len(), supports, words })
    }

    pub fn tuples(&self) -> usize {
        self.is_allowed.len()
    }

    /// In the units of a shape's size.
    pub fn size(&self) -> usize {
        4 + (self.tuples() + 8 * self.supports.len()) / 30
    }

    pub fn allows(&self, values: &[usize]) -> bool {
        let digits = values.iter().zip(&self.sizes).rev();
        self.is_allowed[digits.fold(0, |tuple, (value, size)| tuple * size + value)]
    }

    /// The allowed tuples.
    pub fn rows(&self) -> impl Iterator<Item = Vec<usize>> {
        let allowed = (0..self.tuples()).filter(|tuple| self.is_allowed[*tuple]);
        allowed.map(|tuple| values_of(&self.sizes, tuple).collect())
    }

    pub fn has_supports(&self) -> bool {
        self.words <= MAX_WORDS
    }

    /// Whether a table of two places says little until one of them is decided.
    pub fn is_loose(&self) -> bool {
        let forbidden = self.tuples() - self.allowed_tuples;
        !self.has_supports()
            || forbidden <= self.sizes[0].max(self.sizes[1])
            || forbidden * 5 <= self.tuples() * 2
    }

    /// Whether it is the same when two values change places, in the places with `size` values.
    pub fn is_blind_to(&self, size: usize, [one, other]: [usize; 2]) -> bool {
        let swap = |value: usize| match value {
            _ if value == one => other,
            _ if value == other => one,
            _ => value,
        };
        (0..self.tuples()).all(|tuple| {
            let mut image = 0;
            let mut stride = 1;
            for (value, &own_size) in values_of(&self.sizes, tuple).zip(&self.sizes) {
                image += stride * if own_size == size { swap(value) } else { value };
                stride *= own_size;
            }
            self.is_allowed[tuple] == self.is_allowed[image]
        })
    }

    /// Leaves only the values that are in some allowed tuple.
    pub fn narrow(&self, fields: &[Field], last_seen: &mut u64, board: &mut Board) -> Verdict {
        board.steps += 4 + 4 * fields.len();
        if self.packed(fields, board) == Some(*last_seen) {
            return Verdict::Open;
        }
        let verdict = match self.words {
            1 => self.narrow_in::<1>(fields, board),
            2 => self.narrow_in::<2>(fields, board),
            4 => self.narrow_in::<4>(fields, board),
            _ => self.narrow_in::<MAX_WORDS>(fields, board),
        };
        if verdict == Verdict::Open {
            *last_seen = self.packed(fields, board).unwrap_or(0);
        }
        verdict
    }

    /// The values of all its places, if they fit in a word.
    fn packed(&self, fields: &[Field], board: &Board) -> Option<u64> {
        let add = |all: u64, (field, size): (&Field, &usize)| all << size | board.values(*field);
        let fits = self.supports.len() < 64 * self.words;
        fits.then(|| fields.iter().zip(&self.sizes).fold(0, add))
    }

    fn narrow_in<const WORDS: usize>(&self, fields: &[Field], board: &mut Board) -> Verdict {
        let supports = self.supports.as_chunks::<WORDS>().0;
        let mut live = [u64::MAX; WORDS];
        // Where the supports of the present place start.
        let mut first = 0;
        for (field, size) in fields.iter().zip(&self.sizes) {
            let mut supported = [0; WORDS];
            for value in ones(board.values(*field)) {
                supported = from_fn(|word| supported[word] | supports[first + value][word]);
                board.steps += 2 + WORDS / 2;
            }
            live = from_fn(|word| live[word] & supported[word]);
            first += size;
        }
        if live == [0; WORDS] {
            return Verdict::Broken;
        }
        let mut first = 0;
        let mut tuples = 1;
        for (field, size) in fields.iter().zip(&self.sizes) {
            let values = board.values(*field);
            if has_several(values) {
                let shared =
                    |set: [u64; WORDS]| (0..WORDS).fold(0, |all, at| all | set[at] & live[at]);
                let kept = those(values, |value| shared(supports[first + value]) != 0);
                board.keep(*field, kept);
                tuples *= kept.count_ones();
            }
            first += size;
        }
        let live_tuples: u32 = live.iter().map(|word| word.count_ones()).sum();
        if tuples == live_tuples { Verdict::Kept } else { Verdict::Open }
    }
}

fn supports(sizes: &[usize], allowed: &[usize], words: usize) -> Vec<u64> {
    let mut supports = vec![0; sizes.iter().sum::<usize>() * words];
    for (index, tuple) in allowed.iter().enumerate() {
        let mut first = 0;
        for (value, size) in values_of(sizes, *tuple).zip(sizes) {
            supports[(first + value) * words + index / 64] |= 1 << (index % 64);
            first += size;
        }
    }
    supports
}

/// The value of each place in a tuple.
fn values_of(sizes: &[usize], mut tuple: usize) -> impl Iterator<Item = usize> {
    sizes.iter().map(move |size| {
        let value = tuple % size;
        tuple /= size;
        value
    })
}

/// Numbers what is left of a table when some places are decided. Equal slices get equal numbers.
#[derive(Default)]
pub struct Slices {
    /// By the table, its open places, and the tuple in which those have their first values.
    by_tuple: FxHashMap<(usize, u16, u16), u64>,
    by_content: FxHashMap<Vec<u64>, u64>,
}

impl Slices {
    pub fn number(&mut self, table: &Table, fields: &[Field], board: &mut Board) -> u64 {
        let mut open = 0;
        let mut start = 0;
        let mut stride = 1;
        let mut strides = [0; MAX_PLACES];
        for (slot, field) in fields.iter().enumerate() {
            let values = board.values(*field);
            open |= bit_if(has_several(values), slot);
            if !has_several(values) {
                start += lowest(values) * stride;
            }
            strides[slot] = stride;
            stride *= table.sizes[slot];
        }
        let key = (table.number, open as u16, start as u16);
        if let Some(number) = self.by_tuple.get(&key) {
            return *number;
        }
        if self.by_tuple.len() >= MAX_SLICES {
            // An odd number stands for the tuple itself, and is shared with no other slice.
            return start as u64 * 2 + 1;
        }
        let mut tuples = vec![start];
        for slot in ones(open) {
            let along =
                |tuple| (0..table.sizes[slot]).map(move |value| tuple + value * strides[slot]);
            tuples = tuples.into_iter().flat_map(along).collect();
        }
        board.steps += 200 + 4 * tuples.len();
        let packed = |chunk: &[usize]| those(below(chunk.len()), |at| table.is_allowed[chunk[at]]);
        let next = self.by_content.len() as u64 * 2;
        let number =
            *self.by_content.entry(tuples.chunks(64).map(packed).collect()).or_insert(next);
        self.by_tuple.insert(key, number);
        number
    }
}
