//! Counts the ways to go on from a layer: it tries each of the layer's options that is alive, adds
//! up the counts from the next layer, and remembers the sum. The last two layers need no search.
//!
//! A set of options here leaves out the words before the first of its layer.

use super::Layers;
use super::memo::Memo;
use crate::engine::Budget;
use crate::engine::build::Count;
use crate::engine::cover::bits::{self, WORD_BITS};

/// When the memos hold this many words (128 MiB), the largest starts again.
const MAX_MEMO_WORDS: usize = 16 << 20;
/// What visiting a set of options takes from the budget, however short it is.
const STEPS_PER_VISIT: usize = 150;
/// What each word of that set adds.
const STEPS_PER_VISITED_WORD: usize = 8;
/// What trying an option takes, for each word of the set that it leaves.
const STEPS_PER_TRIED_WORD: usize = 4;

/// The number of ways to choose one option in each layer.
pub fn count(layers: &Layers, budget: &mut Budget) -> (Count, Option<Vec<usize>>) {
    let memos = layers.starts.iter().map(|_| Memo::default()).collect();
    let mut counter = Counter {
        layers,
        budget,
        memos,
        memo_words: 0,
        is_exact: true,
        opening: Vec::new(),
        has_opening: false,
    };
    let mut scratch = vec![0; layers.starts.len() * layers.options.len()];
    let total = counter.count(0, &layers.options, &mut scratch);
    (Count::new(total, counter.is_exact), (total > 0).then_some(counter.opening))
}

struct Counter<'a> {
    layers: &'a Layers,
    budget: &'a mut Budget,
    /// By layer.
    memos: Vec<Memo>,
    /// The size of all memos together.
    memo_words: usize,
    /// Cleared when anything is left uncounted. Every total is then still a lower bound.
    is_exact: bool,
    /// The options that lead to the current layer, until they have led to a solution.
    opening: Vec<usize>,
    has_opening: bool,
}

impl Counter<'_> {
    /// The ways to choose from `alive` in this layer and the later ones, whose own sets of options
    /// go in `scratch`.
    fn count(&mut self, layer: usize, alive: &[u64], scratch: &mut [u64]) -> u128 {
        let layers = self.layers;
        let layers_left = layers.depth() - layer;
        if layers_left == 0 {
            return 1;
        }
        if layers_left == 1 {
            return alive.iter().map(|word| word.count_ones()).sum::<u32>().into();
        }
        if !self.budget.spend(STEPS_PER_VISIT + STEPS_PER_VISITED_WORD * alive.len()) {
            self.is_exact = false;
            return 0;
        }
        if layers_left == 2 {
            return Branch::new(layers, layer, alive).count_pairs().into();
        }
        if let Some(known) = self.memos[layer].get(alive) {
            return known;
        }

        let branch = Branch::new(layers, layer, alive);
        let (next, scratch) = scratch.split_at_mut(branch.later.len());
        let mut total = 0;
        for option in branch.options() {
            branch.write_alive_after(option, next);
            self.budget.spend(STEPS_PER_TRIED_WORD * next.len());
            if layers.each_has_an_option(layer + 1, next) {
                if !self.has_opening {
                    self.opening.truncate(layer);
                    self.opening.push(option);
                }
                let count = self.count(layer + 1, next, scratch);
                self.has_opening |= count > 0;
                total = self.add(total, count);
            }
        }
        self.remember(layer, alive, total);
        total
    }

    /// The sum, or a lower bound for it if it is too large to hold.
    fn add(&mut self, total: u128, count: u128) -> u128 {
        match total.checked_add(count) {
            Some(sum) => sum,
            None => {
                self.is_exact = false;
                u128::MAX
            }
        }
    }

    fn remember(&mut self, layer: usize, alive: &[u64], count: u128) {
        if self.memo_words >= MAX_MEMO_WORDS {
            self.forget_largest_memo();
        }
        let memo = &mut self.memos[layer];
        let words_before = memo.words();
        memo.insert(alive, count);
        self.memo_words += memo.words() - words_before;
    }

    fn forget_largest_memo(&mut self) {
        let largest = self.memos.iter_mut().max_by_key(|memo| memo.words());
        let largest = largest.expect("each layer has a memo");
        self.memo_words -= largest.words();
        *largest = Memo::default();
    }
}

/// The choice of an option in one layer, which is not the last.
struct Branch<'a> {
    layers: &'a Layers,
    /// The bits of the layer's options, alive or not.
    run: &'a [u64],
    alive: &'a [u64],
    /// The end of `alive`, from the next layer's first word.
    later: &'a [u64],
    first_word: usize,
    next_first_word: usize,
}

impl<'a> Branch<'a> {
    #[inline(always)]
    fn new(layers: &'a Layers, layer: usize, alive: &'a [u64]) -> Self {
        let first_word = layers.first_word(layer);
        let next_first_word = layers.first_word(layer + 1);
        let run = &layers.runs.row(layer)[first_word..=next_first_word];
        let later = &alive[next_first_word - first_word..];
        Self { layers, run, alive, later, first_word, next_first_word }
    }

    /// The layer's options that are alive.
    #[inline]
    fn options(&self) -> impl Iterator<Item = usize> {
        let first_bit = WORD_BITS * self.first_word;
        bits::common(self.alive, self.run).map(move |bit| first_bit + bit)
    }

    /// The options from the next layer on that can go with `option`.
    #[inline]
    fn compatible_with(&self, option: usize) -> &[u64] {
        &self.layers.compatible.row(option)[self.next_first_word..]
    }

    /// Writes the set of options that are still alive once `option` is taken.
    #[inline]
    fn write_alive_after(&self, option: usize, next: &mut [u64]) {
        let words = self.later.iter().zip(self.compatible_with(option));
        for (word, (alive, compatible)) in next.iter_mut().zip(words) {
            *word = alive & compatible;
        }
    }

    /// The ways to choose an option here and one in the next layer, where that is the last.
    #[inline]
    fn count_pairs(&self) -> u32 {
        self.options()
            .map(|option| bits::count_common(self.later, self.compatible_with(option)))
            .sum()
    }
}
