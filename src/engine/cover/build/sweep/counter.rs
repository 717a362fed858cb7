//! Counts the ways to complete a position: it tries each free move at the first open cell, adds up
//! the counts that follow, and remembers the sum if it was costly.

use rustc_hash::FxHashMap;

use super::Wanted;
use super::tables::{Move, Tables};
use crate::engine::build::Count;
use crate::engine::cover::bits::{self, WORD_BITS};
use crate::engine::cover::build::count::Tally;

/// The memo starts again at this many words (64 MiB).
const MAX_MEMO_WORDS: usize = 8 << 20;
/// A position that takes fewer visits than this is quicker to count again than to store.
const MIN_VISITS_TO_REMEMBER: u64 = 24;
/// What a visit takes from the budget, for each group of moves and each two words of a position.
const STEPS_PER_VISIT: usize = 50;

pub struct Counter<'a, const W: usize, Spend> {
    tables: &'a Tables<W>,
    /// Takes steps from the budget, and says whether to go on.
    spend: Spend,
    visits: u64,
    memo: FxHashMap<[u64; W], u128>,
    /// The options that lead to the current position.
    taken: Vec<usize>,
    listed: Vec<Vec<usize>>,
    wanted: Wanted,
    /// Cleared when anything is left uncounted. Every total is then still a lower bound.
    is_exact: bool,
}

impl<'a, const W: usize, Spend: FnMut(usize) -> bool> Counter<'a, W, Spend> {
    /// A position and its two-word count, in a table that may be half empty.
    const WORDS_PER_MEMO_ENTRY: usize = 2 * (W + 2);

    pub fn new(tables: &'a Tables<W>, wanted: Wanted, spend: Spend) -> Self {
        Self {
            tables,
            spend,
            visits: 0,
            memo: FxHashMap::default(),
            taken: Vec::new(),
            listed: Vec::new(),
            wanted,
            is_exact: true,
        }
    }

    /// Says how far `total` is known, and hands over the solutions that were listed.
    pub fn finish(self, total: u128) -> Tally {
        // Sums saturate, so the largest number means that one overflowed.
        let is_exact = self.is_exact && total < u128::MAX;
        Tally { count: Count::new(total, is_exact), listed: self.listed }
    }

    /// The weighted count of the ways to complete `position`.
    pub fn count(&mut self, position: [u64; W]) -> u128 {
        let tables = self.tables;
        let cell = first_clear_bit(&position);
        let Some(groups) = tables.groups.get(cell) else {
            return self.count_full_board(position);
        };
        self.visits += 1;
        let has_enough = !self.wanted.needs_count && !self.wants_solutions();
        if has_enough || !(self.spend)(STEPS_PER_VISIT * W.div_ceil(2) * groups.len().max(1)) {
            self.is_exact = false;
            return 0;
        }
        if tables.is_overdue(&position, cell) {
            return 0;
        }

        let visits_before = self.visits;
        let mut total = 0u128;
        let mut has_asked_memo = false;
        for group in groups {
            for index in bits::members(group.free_in(&position)) {
                // Many positions have no free move, and those are not worth a look-up.
                if !has_asked_memo && let Some(known) = self.recall(&position) {
                    return known;
                }
                has_asked_memo = true;
                total = total.saturating_add(self.count_after(position, &group.moves[index]));
            }
        }
        if self.visits - visits_before >= MIN_VISITS_TO_REMEMBER {
            self.remember(position, total);
        }
        total
    }

    /// The weighted count of the ways to complete `position` that start with a free move.
    #[inline]
    pub fn count_after(&mut self, position: [u64; W], first: &Move<W>) -> u128 {
        let next = std::array::from_fn(|word| position[word] + first.adds[word]);
        if self.tables.is_overused(&next) {
            return 0;
        }
        self.taken.push(first.option);
        let count = self.count(next);
        self.taken.pop();
        // Nearly every weight is 1, and multiplying such long numbers is slow.
        if first.weight == 1 { count } else { count.saturating_mul(first.weight.into()) }
    }

    /// With every cell covered, a position is one solution if every other item is covered too.
    #[inline]
    fn count_full_board(&mut self, position: [u64; W]) -> u128 {
        if position != self.tables.end {
            return 0;
        }
        if self.wants_solutions() {
            self.listed.push(self.taken.clone());
        }
        1
    }

    fn wants_solutions(&self) -> bool {
        self.listed.len() < self.wanted.max_listed
    }

    /// The count of a position that was met before, if that will do.
    #[inline]
    fn recall(&self, position: &[u64; W]) -> Option<u128> {
        let known = *self.memo.get(position)?;
        // While solutions are still wanted, a count above zero cannot stand in for them.
        if known > 0 && self.wants_solutions() { None } else { Some(known) }
    }

    fn remember(&mut self, position: [u64; W], count: u128) {
        if self.memo.len() * Self::WORDS_PER_MEMO_ENTRY >= MAX_MEMO_WORDS {
            self.memo.clear();
        }
        self.memo.insert(position, count);
    }
}

/// The first open cell, since cells are the first bits. With none open, it is past them all.
#[inline]
fn first_clear_bit<const W: usize>(position: &[u64; W]) -> usize {
    let last_word = W - 1;
    let word = position.iter().position(|&word| word != u64::MAX).unwrap_or(last_word);
    WORD_BITS * word + position[word].trailing_ones() as usize
}
