//! Counts without listing, where a solution is one option for each item, as with marks and squares.
//!
//! The items are taken in one fixed order. The count from there on depends only on which later
//! options are still alive, so it is remembered by them. A fixed order meets the same sets again far
//! more often than going to the tightest item does, and parts that do not touch cost only their sum.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::engine::Budget;
use crate::engine::build::Count;
use crate::engine::cover::Cover;
use crate::engine::cover::bits::{self, Matrix};

/// When the memos hold this many words (128 MiB), the largest starts again.
const MEMO_WORDS: usize = 16 << 20;

/// The options, numbered afresh: each item's are a run of bits, followed by one guard bit.
pub struct Layers {
    /// Where each item's run starts, and where the last one's guard ends.
    starts: Vec<usize>,
    /// For each option, the options of later items that can go with it.
    keeps: Matrix,
    /// For each item, the bits of its options.
    runs: Matrix,
    all: Vec<u64>,
    guards: Vec<u64>,
}

impl Layers {
    /// `None` unless each item is needed once, and each option covers just one.
    pub fn of(cover: &Cover) -> Option<Self> {
        let is_single = |option| cover.required_items(option).len() == 1;
        if cover.needs.iter().any(|need| *need != 1) || !(0..cover.items_of.len()).all(is_single) {
            return None;
        }
        let start = cover.start();
        let (mut starts, mut place) = (vec![0], vec![0; cover.items_of.len()]);
        for (layer, item) in order(cover).into_iter().enumerate() {
            let choices = cover.choices(&start, item);
            choices.iter().zip(starts[layer]..).for_each(|(option, bit)| place[*option] = bit);
            starts.push(starts[layer] + choices.len() + 1);
        }
        let size = starts[starts.len() - 1];
        let (mut all, mut guards) =
            (vec![0; bits::words_for(size)], vec![0; bits::words_for(size)]);
        let (mut keeps, mut runs) = (Matrix::new(size, size), Matrix::new(starts.len(), size));
        for (layer, ends) in starts.windows(2).enumerate().rev() {
            for bit in ends[0]..ends[1] - 1 {
                keeps.row_mut(bit).copy_from_slice(&all);
                bits::insert(runs.row_mut(layer), bit);
            }
            bits::insert_all(&mut all, runs.row(layer));
            bits::insert(&mut guards, ends[1] - 1);
        }
        for (option, bit) in place.iter().enumerate() {
            let clashes = bits::common(cover.clashes.row(option), &start.alive);
            clashes.for_each(|other| bits::remove(keeps.row_mut(*bit), place[other]));
        }
        Some(Self { starts, keeps, runs, all, guards })
    }

    pub fn count(&self, budget: &mut Budget) -> Count {
        let memos = self.starts.iter().map(|_| Memo::default()).collect();
        let mut counter = Counter { layers: self, budget, memos, stored: 0, exact: true };
        let count = counter.count(0, &self.all, &mut vec![0; self.starts.len() * self.all.len()]);
        Count::new(count, counter.exact)
    }

    /// Whether every item from `layer` on has an option in `alive`, which starts at that layer's
    /// first word. Adding a full run to a run that is not empty carries into its guard.
    fn is_open(&self, layer: usize, alive: &[u64]) -> bool {
        let (first, mut later) = (self.starts[layer] / 64, u64::MAX << (self.starts[layer] % 64));
        let (mut carry, mut missing) = (false, 0);
        for ((alive, all), guards) in
            alive.iter().zip(&self.all[first..]).zip(&self.guards[first..])
        {
            let sum;
            (sum, carry) = alive.carrying_add(*all, carry);
            missing |= !sum & guards & later;
            later = u64::MAX;
        }
        missing == 0
    }
}

/// Picks the last item first, always the one that adds least to the clashes between those picked
/// and the rest. Of nine orders tried on loose boards, this one was the most steadily good.
fn order(cover: &Cover) -> Vec<usize> {
    let (count, start) = (cover.needs.len(), cover.start());
    let choices: Vec<_> = (0..count).map(|item| cover.choices(&start, item)).collect();
    let share = |a: usize, b: usize| {
        let clashes = |option: &usize| {
            bits::count_common(cover.clashes.row(*option), cover.options_of.row(b))
        };
        let pairs = if a == b { 0 } else { choices[a].iter().map(clashes).sum() };
        (i64::from(pairs) << 24) / (choices[a].len() * choices[b].len()).max(1) as i64
    };
    let shares: Vec<Vec<_>> =
        (0..count).map(|a| (0..count).map(|b| share(a, b)).collect()).collect();
    let (mut rest, mut picked): (Vec<_>, Vec<usize>) = ((0..count).collect(), Vec::new());
    while !rest.is_empty() {
        let cost = |at: &usize| {
            let own = &shares[rest[*at]];
            let inward: i64 = picked.iter().map(|other| own[*other]).sum();
            (inward == 0, own.iter().sum::<i64>() - 2 * inward)
        };
        picked.push(rest.remove((0..rest.len()).min_by_key(cost).unwrap_or(0)));
    }
    picked.reverse();
    picked
}

struct Counter<'a> {
    layers: &'a Layers,
    budget: &'a mut Budget,
    /// By layer.
    memos: Vec<Memo>,
    stored: usize,
    /// Cleared when anything is left uncounted. Every total is then still a lower bound.
    exact: bool,
}

impl Counter<'_> {
    /// `alive` starts at this layer's first word. `room` holds the same for the layers below.
    fn count(&mut self, layer: usize, alive: &[u64], room: &mut [u64]) -> u128 {
        let Layers { starts, keeps, runs, .. } = self.layers;
        let left = starts.len() - 1 - layer;
        if left < 2 {
            return if left == 0 { 1 } else { bits::count_common(alive, alive).into() };
        }
        let (first, next_first) = (starts[layer] / 64, starts[layer + 1] / 64);
        let options =
            bits::common(alive, &runs.row(layer)[first..=next_first]).map(|bit| 64 * first + bit);
        let later = &alive[next_first - first..];
        if !self.budget.spend(150 + 8 * alive.len()) {
            self.exact = false;
            return 0;
        } else if left == 2 {
            return options
                .map(|option| bits::count_common(later, &keeps.row(option)[next_first..]))
                .sum::<u32>()
                .into();
        } else if let Some(known) = self.memos[layer].get(alive) {
            return known;
        }
        let ((next, room), mut total) = (room.split_at_mut(later.len()), 0u128);
        for option in options {
            let kept = later.iter().zip(&keeps.row(option)[next_first..]);
            next.iter_mut().zip(kept).for_each(|(word, (alive, keep))| *word = alive & keep);
            self.budget.spend(4 * next.len());
            if self.layers.is_open(layer + 1, next) {
                let sum = total.checked_add(self.count(layer + 1, next, room));
                self.exact &= sum.is_some();
                total = sum.unwrap_or(u128::MAX);
            }
        }
        self.remember(layer, alive, total);
        total
    }

    fn remember(&mut self, layer: usize, key: &[u64], count: u128) {
        if self.stored >= MEMO_WORDS
            && let Some(largest) = self.memos.iter_mut().max_by_key(|memo| memo.words())
        {
            self.stored -= std::mem::take(largest).words();
        }
        self.stored -= self.memos[layer].words();
        self.memos[layer].insert(key, count);
        self.stored += self.memos[layer].words();
    }
}

/// Counts by key. Keys are equally long, and kept whole: a hash alone could make a count wrong.
#[derive(Default)]
struct Memo {
    /// Each key, followed by the two halves of its count.
    entries: Vec<u64>,
    places: HashTable<u32>,
}

impl Memo {
    fn words(&self) -> usize {
        self.entries.len() + self.places.len()
    }

    fn get(&self, key: &[u64]) -> Option<u128> {
        let entry = |place: &u32| &self.entries[*place as usize..][..key.len() + 2];
        let place =
            self.places.find(FxBuildHasher.hash_one(key), |place| entry(place).starts_with(key))?;
        entry(place).last_chunk().map(|&[high, low]| u128::from(high) << 64 | u128::from(low))
    }

    fn insert(&mut self, key: &[u64], count: u128) {
        let place = self.entries.len() as u32;
        self.entries.extend(key.iter().chain(&[(count >> 64) as u64, count as u64]));
        let rehash =
            |place: &u32| FxBuildHasher.hash_one(&self.entries[*place as usize..][..key.len()]);
        self.places.insert_unique(FxBuildHasher.hash_one(key), place, rehash);
    }
}
