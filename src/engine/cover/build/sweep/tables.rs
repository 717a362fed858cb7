//! Works out beforehand what the counter asks at each position: which options start at a cell,
//! which of those are still free, and which items it is too late for.
//!
//! A position is `W` words, laid out in fields.

use super::field::Field;
use super::{Sweep, WeightedOption};

/// A group's moves are the bits of one word.
const MAX_GROUP: usize = u64::BITS as usize;
/// How many bits of a position one filter looks at.
const FILTER_BITS: usize = 4;
const FILTER_VALUES: usize = 1 << FILTER_BITS;
const FILTER_MASK: u64 = FILTER_VALUES as u64 - 1;

pub struct Tables<const W: usize> {
    /// For each cell, the options that start there.
    pub groups: Vec<Vec<Group<W>>>,
    /// The position with nothing covered.
    pub start: [u64; W],
    /// The position with everything covered.
    pub end: [u64; W],
    /// For each cell, the fields of the items that no option from there on covers.
    due: Vec<[u64; W]>,
    /// The guard bits of all counters.
    guards: [u64; W],
}

impl<const W: usize> Tables<W> {
    pub fn new(sweep: &Sweep, fields: &[Field]) -> Self {
        let mut start = [0; W];
        let mut end = [0; W];
        let mut guards = [0; W];
        let mut single_bits = [0; W];
        for (field, &need) in fields.iter().zip(sweep.needs) {
            start[field.word] |= field.mask() - u64::from(need) * field.one_use();
            end[field.word] |= field.mask();
            match field.guard() {
                Some(guard) => guards[field.word] |= guard,
                None => single_bits[field.word] |= field.mask(),
            }
        }
        let groups = groups_by_cell(sweep, fields, &single_bits);
        let due = due_by_cell(sweep, fields);
        Self { groups, start, end, due, guards }
    }

    /// Whether some item has been used more often than it is needed.
    #[inline]
    pub fn is_overused(&self, position: &[u64; W]) -> bool {
        (0..W).any(|word| position[word] & self.guards[word] != 0)
    }

    /// Whether some item is still needed that no option from `cell` on covers.
    #[inline]
    pub fn is_overdue(&self, position: &[u64; W], cell: usize) -> bool {
        (0..W).any(|word| !position[word] & self.due[cell][word] != 0)
    }
}

/// The cell at which the sweep tries an option. Cells are the lowest items.
fn first_cell(option: &WeightedOption) -> usize {
    *option.items.iter().min().expect("each option covers a cell")
}

/// For each cell, the options that start there.
fn groups_by_cell<const W: usize>(
    sweep: &Sweep,
    fields: &[Field],
    single_bits: &[u64; W],
) -> Vec<Vec<Group<W>>> {
    let mut moves_by_cell = vec![Vec::new(); sweep.cells];
    for (index, option) in sweep.options.iter().enumerate() {
        let mut adds = [0; W];
        for &item in &option.items {
            adds[fields[item].word] += fields[item].one_use();
        }
        moves_by_cell[first_cell(option)].push(Move { adds, weight: option.weight, option: index });
    }
    moves_by_cell
        .iter()
        .map(|moves| moves.chunks(MAX_GROUP).map(|moves| Group::new(moves, single_bits)).collect())
        .collect()
}

/// For each cell, the fields of the items that no option from there on covers.
fn due_by_cell<const W: usize>(sweep: &Sweep, fields: &[Field]) -> Vec<[u64; W]> {
    // For each item, the first cell at which it is too late to cover it.
    let mut deadlines = vec![0; fields.len()];
    for option in &sweep.options {
        let next_cell = first_cell(option) + 1;
        for &item in &option.items {
            deadlines[item] = deadlines[item].max(next_cell);
        }
    }
    let mut due = vec![[0; W]; sweep.cells];
    for (field, deadline) in fields.iter().zip(deadlines) {
        for words in &mut due[deadline..] {
            words[field.word] |= field.mask();
        }
    }
    due
}

/// An option, in the form that the counter takes it.
#[derive(Clone)]
pub struct Move<const W: usize> {
    /// What it adds to each word of a position.
    pub adds: [u64; W],
    pub weight: u32,
    /// Its index in the problem.
    pub option: usize,
}

/// Up to [`MAX_GROUP`] moves that start at one cell.
pub struct Group<const W: usize> {
    pub moves: Vec<Move<W>>,
    /// One for each part of a position that some move needs to be clear.
    filters: Vec<Filter>,
}

impl<const W: usize> Group<W> {
    /// `single_bits` are the fields of the items that are needed once.
    fn new(moves: &[Move<W>], single_bits: &[u64; W]) -> Self {
        let mut filters = Vec::new();
        for (word, single_bits) in single_bits.iter().enumerate() {
            let wanted: Vec<_> = moves.iter().map(|each| each.adds[word] & single_bits).collect();
            for shift in (0..u64::BITS).step_by(FILTER_BITS) {
                if wanted.iter().any(|&bits| filtered_bits(bits, shift) != 0) {
                    filters.push(Filter::new(word, shift, &wanted));
                }
            }
        }
        Self { moves: moves.to_vec(), filters }
    }

    /// The set of moves whose one-bit items are all still open. Counters are left to their guards.
    #[inline]
    pub fn free_in(&self, position: &[u64; W]) -> u64 {
        let mut free = u64::MAX;
        for filter in &self.filters {
            // The remainder changes nothing, but spares a bounds check.
            let word = position[filter.word % W];
            free &= filter.free_moves[filtered_bits(word, filter.shift)];
        }
        free
    }
}

/// Rules out the moves of a group that clash with a few bits of a position.
struct Filter {
    word: usize,
    shift: u32,
    /// For each value of those bits, the set of moves that it leaves free.
    free_moves: [u64; FILTER_VALUES],
}

impl Filter {
    /// `wanted` has, for each move, the bits of `word` that it needs to be clear.
    fn new(word: usize, shift: u32, wanted: &[u64]) -> Self {
        let mut free_moves = [0; FILTER_VALUES];
        for (index, &bits) in wanted.iter().enumerate() {
            for (value, free) in free_moves.iter_mut().enumerate() {
                if filtered_bits(bits, shift) & value == 0 {
                    *free |= 1 << index;
                }
            }
        }
        Self { word, shift, free_moves }
    }
}

/// The bits of a word that a filter at `shift` looks at.
#[inline]
fn filtered_bits(word: u64, shift: u32) -> usize {
    ((word >> shift) & FILTER_MASK) as usize
}
