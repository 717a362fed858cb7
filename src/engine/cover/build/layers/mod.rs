//! Counts without listing, where a solution is one option for each item, as with marks and squares.
//!
//! The items are taken in one fixed order, and each is a *layer*. The count from a layer on depends
//! only on which later options are still alive, so it is remembered by them. A fixed order meets
//! the same sets again far more often than going to the tightest item does, and parts that do not
//! touch cost only their sum.
//!
//! 1. `order` chooses the order of the items.
//! 2. [`Layers`] numbers the options afresh, in that order.
//! 3. `counter` goes down the layers, with one `memo` for each.

mod counter;
mod memo;
mod order;

use std::ops::Range;

use crate::engine::Budget;
use crate::engine::build::Count;
use crate::engine::cover::Cover;
use crate::engine::cover::bits::{self, Matrix, WORD_BITS};

/// The options, numbered afresh: each layer's are a run of bits, followed by one guard bit.
pub struct Layers {
    /// Where each layer's run starts, and where the last one's guard ends.
    starts: Vec<usize>,
    /// For each option, the options of later layers that can go with it.
    compatible: Matrix,
    /// For each layer, the bits of its options.
    runs: Matrix,
    /// The bits of all options.
    options: Vec<u64>,
    /// The guard bits of all layers.
    guards: Vec<u64>,
    /// For each option of the cover, its new number.
    bit_of: Vec<usize>,
}

impl Layers {
    /// `None` unless each item is needed once, and each option covers just one.
    pub fn of(cover: &Cover) -> Option<Self> {
        if !is_one_option_per_item(cover) {
            return None;
        }
        let start = cover.start();
        let mut starts = vec![0];
        let mut bit_of = vec![0; cover.option_count()];
        let mut next_bit = 0;
        for item in order::of_items(cover) {
            for option in cover.choices(&start, item) {
                bit_of[option] = next_bit;
                next_bit += 1;
            }
            let guard = next_bit;
            next_bit = guard + 1;
            starts.push(next_bit);
        }

        let mut layers = Self::without_clashes(starts, next_bit);
        for (option, &bit) in bit_of.iter().enumerate() {
            for other in bits::common(cover.clashes.row(option), &start.alive) {
                bits::remove(layers.compatible.row_mut(bit), bit_of[other]);
            }
        }
        Some(Self { bit_of, ..layers })
    }

    /// Layers of `size` bits in all, in which each option goes with every later one.
    fn without_clashes(starts: Vec<usize>, size: usize) -> Self {
        let mut layers = Self {
            compatible: Matrix::new(size, size),
            runs: Matrix::new(starts.len(), size),
            options: bits::empty(size),
            guards: bits::empty(size),
            starts,
            bit_of: Vec::new(),
        };
        // Going backward, `options` holds just the later layers' options.
        for layer in (0..layers.depth()).rev() {
            let run = layers.run(layer);
            bits::insert(&mut layers.guards, run.end);
            for bit in run {
                layers.compatible.row_mut(bit).copy_from_slice(&layers.options);
                bits::insert(layers.runs.row_mut(layer), bit);
            }
            bits::insert_all(&mut layers.options, layers.runs.row(layer));
        }
        layers
    }

    /// The number of solutions, and all but the last two options of one of them.
    pub fn count(&self, budget: &mut Budget) -> (Count, Option<Vec<usize>>) {
        let (count, opening) = counter::count(self, budget);
        let option_of = |bit: usize| self.bit_of.iter().position(|known| *known == bit);
        (count, opening.and_then(|bits| bits.into_iter().map(option_of).collect()))
    }

    /// The number of layers.
    fn depth(&self) -> usize {
        self.starts.len() - 1
    }

    /// The bits of a layer's options. Its guard is at their end.
    fn run(&self, layer: usize) -> Range<usize> {
        self.starts[layer]..self.starts[layer + 1] - 1
    }

    /// The word in which a layer starts.
    #[inline]
    fn first_word(&self, layer: usize) -> usize {
        self.starts[layer] / WORD_BITS
    }

    /// Whether every layer from `layer` on has an option in `alive`, which starts at that layer's
    /// first word. Adding a full run to a run that is not empty carries into its guard.
    #[inline]
    fn each_has_an_option(&self, layer: usize, alive: &[u64]) -> bool {
        let first_word = self.first_word(layer);
        let options = &self.options[first_word..];
        let guards = &self.guards[first_word..];
        // The first word may also hold the guards of earlier layers.
        let mut relevant = u64::MAX << (self.starts[layer] % WORD_BITS);
        let mut carry = false;
        let mut unreached_guards = 0;
        for ((alive, options), guards) in alive.iter().zip(options).zip(guards) {
            let (sum, carry_out) = alive.carrying_add(*options, carry);
            unreached_guards |= !sum & guards & relevant;
            carry = carry_out;
            relevant = u64::MAX;
        }
        unreached_guards == 0
    }
}

/// Whether each item is needed once, and each option covers just one.
fn is_one_option_per_item(cover: &Cover) -> bool {
    cover.needs.iter().all(|&need| need == 1)
        && (0..cover.option_count()).all(|option| cover.required_items(option).len() == 1)
}
