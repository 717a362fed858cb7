//! An exact-cover problem on bit sets.
//!
//! A solution is a set of *options* that covers each required *item* exactly as often as it is
//! needed, and each optional item at most once.

use crate::engine::cover::bits::{self, Matrix};

#[derive(Clone, Debug)]
pub struct Cover {
    /// How often each required item is needed.
    pub(in crate::engine) needs: Vec<u32>,
    /// For each option, the items that it covers, required ones first.
    pub(in crate::engine) items_of: Vec<Vec<usize>>,
    /// For each item, the options that cover it.
    pub(in crate::engine) options_of: Matrix,
    /// For each option, itself and those that can never be chosen with it.
    pub(in crate::engine) clashes: Matrix,
}

/// What is left of a problem after some options were taken.
#[derive(Clone, Debug)]
pub struct Position {
    /// The options that can still be taken.
    pub(in crate::engine) alive: Vec<u64>,
    /// How often each required item is still needed.
    pub(in crate::engine) needs: Vec<u32>,
}

impl Cover {
    /// Items below `needs.len()` are required, and the `optional` ones follow them. Each option
    /// lists its items, and must cover a required one.
    pub fn new(needs: Vec<u32>, optional: usize, mut options: Vec<Vec<usize>>) -> Self {
        let mut options_of = Matrix::new(needs.len() + optional, options.len());
        for (option, items) in options.iter_mut().enumerate() {
            let (required, rest): (Vec<_>, Vec<_>) = items.iter().partition(|&&i| i < needs.len());
            *items = [required, rest].concat();
            items.iter().for_each(|&item| bits::insert(options_of.row_mut(item), option));
        }
        let mut clashes = Matrix::new(options.len(), options.len());
        for (option, items) in options.iter().enumerate() {
            bits::insert(clashes.row_mut(option), option);
            for &item in items.iter().filter(|&&item| needs.get(item).is_none_or(|n| *n == 1)) {
                bits::insert_all(clashes.row_mut(option), options_of.row(item));
            }
        }
        Self { needs, items_of: options, options_of, clashes }
    }

    pub fn start(&self) -> Position {
        let mut alive = vec![0; bits::words_for(self.items_of.len())];
        (0..self.items_of.len()).for_each(|option| bits::insert(&mut alive, option));
        for item in (0..self.needs.len()).filter(|&item| self.needs[item] == 0) {
            bits::remove_all(&mut alive, self.options_of.row(item));
        }
        Position { alive, needs: self.needs.clone() }
    }

    /// The position after taking all of `options`, unless they clash.
    pub fn after(&self, options: &[usize]) -> Option<Position> {
        let mut position = self.start();
        for &option in options {
            if option >= self.items_of.len() || !position.allows(option) {
                return None;
            }
            self.take(&mut position, option);
        }
        Some(position)
    }

    pub fn take(&self, position: &mut Position, option: usize) {
        bits::remove_all(&mut position.alive, self.clashes.row(option));
        for &item in self.required_items(option) {
            position.needs[item] -= 1;
            if position.needs[item] == 0 && self.needs[item] > 1 {
                bits::remove_all(&mut position.alive, self.options_of.row(item));
            }
        }
    }

    pub(in crate::engine) fn required_items(&self, option: usize) -> &[usize] {
        let items = &self.items_of[option];
        &items[..items.partition_point(|&item| item < self.needs.len())]
    }

    /// The options that could still cover `item`.
    pub fn choices(&self, position: &Position, item: usize) -> Vec<usize> {
        bits::common(&position.alive, self.options_of.row(item)).collect()
    }

    /// The first open item with the fewest ways to go on, and their number. `None` at a solution.
    ///
    /// An item that is needed k more times and has m options has m - k + 1 ways to choose the
    /// first of them. Branching so finds each set of options once, and not in every order.
    pub fn tightest(&self, position: &Position) -> Option<(usize, usize)> {
        let mut best: Option<(usize, usize)> = None;
        for (item, &need) in position.needs.iter().enumerate().filter(|(_, need)| **need > 0) {
            let alive = bits::count_common(&position.alive, self.options_of.row(item));
            let ways = (alive + 1).saturating_sub(need) as usize;
            if best.is_none_or(|(_, fewest)| ways < fewest) {
                best = Some((item, ways));
                if ways == 0 {
                    break;
                }
            }
        }
        best
    }

    /// What looking at one position takes from a budget.
    pub(in crate::engine) fn steps_per_position(&self) -> usize {
        64 + self.needs.len() * (1 + bits::words_for(self.items_of.len()))
    }
}

impl Position {
    pub fn allows(&self, option: usize) -> bool {
        bits::contains(&self.alive, option)
    }

    pub(in crate::engine) fn rule_out(&mut self, option: usize) {
        bits::remove(&mut self.alive, option);
    }
}
