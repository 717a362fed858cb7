//! An exact-cover problem on bit sets, and the positions that taking its options leads to.
//!
//! A solution is a set of *options* that covers each required *item* exactly as often as it is
//! needed, and each optional item at most once.

use super::bits::{self, Matrix};

/// What a position takes from a budget however small the problem is, mostly for copying it.
const FIXED_STEPS_PER_POSITION: usize = 64;

/// With more, a table of clashes would pass 50 MB.
const MAX_TABLED_OPTIONS: usize = 20_000;

#[derive(Clone, Debug)]
pub struct Cover {
    /// How often each required item is needed.
    pub(super) needs: Vec<u32>,
    /// For each option, the items that it covers, required ones first.
    pub(super) items_of: Vec<Vec<usize>>,
    /// For each item, the options that cover it.
    pub(super) options_of: Matrix,
    /// For each option, itself and those that can never be chosen with it. It has no rows if there
    /// are very many options.
    pub(super) clashes: Matrix,
}

/// What is left of a problem after some options were taken.
#[derive(Clone, Debug)]
pub struct Position {
    /// The options that can still be taken.
    pub(super) alive: Vec<u64>,
    /// How often each required item is still needed.
    pub(super) needs: Vec<u32>,
}

impl Cover {
    /// Items below `needs.len()` are required, and the `optional` ones follow them. Each option
    /// lists its items, and must cover a required one.
    pub fn new(needs: Vec<u32>, optional: usize, mut options: Vec<Vec<usize>>) -> Self {
        for items in &mut options {
            put_required_first(items, needs.len());
        }
        let options_of = options_by_item(&options, needs.len() + optional);
        let tabled = if options.len() <= MAX_TABLED_OPTIONS { &options[..] } else { &[] };
        let clashes = clashes_by_option(tabled, &options_of, &needs);
        Self { needs, items_of: options, options_of, clashes }
    }

    /// The position before any option is taken.
    pub fn start(&self) -> Position {
        let mut alive = bits::empty(self.option_count());
        for option in 0..self.option_count() {
            bits::insert(&mut alive, option);
        }
        for (item, &need) in self.needs.iter().enumerate() {
            if need == 0 {
                bits::remove_all(&mut alive, self.options_of.row(item));
            }
        }
        Position { alive, needs: self.needs.clone() }
    }

    /// The position after taking all of `options`, unless they clash.
    pub fn after(&self, options: &[usize]) -> Option<Position> {
        let mut position = self.start();
        for &option in options {
            if option >= self.option_count() || !position.allows(option) {
                return None;
            }
            self.take(&mut position, option);
        }
        Some(position)
    }

    /// Takes an option that `position` allows.
    pub fn take(&self, position: &mut Position, option: usize) {
        if self.option_count() <= MAX_TABLED_OPTIONS {
            bits::remove_all(&mut position.alive, self.clashes.row(option));
        } else {
            position.rule_out(option);
            for &item in self.items_of[option].iter().filter(|it| is_for_one(**it, &self.needs)) {
                bits::remove_all(&mut position.alive, self.options_of.row(item));
            }
        }
        for &item in self.required_items(option) {
            position.needs[item] -= 1;
            // The options of an item that is needed only once went with the clashes.
            if position.needs[item] == 0 && self.needs[item] > 1 {
                bits::remove_all(&mut position.alive, self.options_of.row(item));
            }
        }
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
        let mut tightest = None;
        let mut fewest_ways = usize::MAX;
        for (item, &need) in position.needs.iter().enumerate() {
            if need == 0 {
                continue;
            }
            let choices = bits::count_common(&position.alive, self.options_of.row(item));
            let ways = (choices + 1).saturating_sub(need) as usize;
            if ways < fewest_ways {
                tightest = Some(item);
                fewest_ways = ways;
                if ways == 0 {
                    break;
                }
            }
        }
        tightest.map(|item| (item, fewest_ways))
    }

    pub(super) fn option_count(&self) -> usize {
        self.items_of.len()
    }

    /// The required items that `option` covers.
    pub(super) fn required_items(&self, option: usize) -> &[usize] {
        let items = &self.items_of[option];
        let required = items.partition_point(|&item| item < self.needs.len());
        &items[..required]
    }

    /// What looking at one position takes from a budget.
    pub(super) fn steps_per_position(&self) -> usize {
        let steps_per_item = 1 + bits::words_for(self.option_count());
        FIXED_STEPS_PER_POSITION + self.needs.len() * steps_per_item
    }
}

impl Position {
    /// Whether `option` can still be taken.
    pub fn allows(&self, option: usize) -> bool {
        bits::contains(&self.alive, option)
    }

    pub(super) fn rule_out(&mut self, option: usize) {
        bits::remove(&mut self.alive, option);
    }
}

/// Moves the items below `required` to the front, in the order that they had.
fn put_required_first(items: &mut [usize], required: usize) {
    let mut front = 0;
    for index in 0..items.len() {
        if items[index] < required {
            items.swap(front, index);
            front += 1;
        }
    }
}

/// For each item, the options that cover it.
fn options_by_item(options: &[Vec<usize>], item_count: usize) -> Matrix {
    let mut options_of = Matrix::new(item_count, options.len());
    for (option, items) in options.iter().enumerate() {
        for &item in items {
            bits::insert(options_of.row_mut(item), option);
        }
    }
    options_of
}

/// For each option, itself and the others that want an item which can be covered only once.
fn clashes_by_option(options: &[Vec<usize>], options_of: &Matrix, needs: &[u32]) -> Matrix {
    let mut clashes = Matrix::new(options.len(), options.len());
    for (option, items) in options.iter().enumerate() {
        let own_clashes = clashes.row_mut(option);
        bits::insert(own_clashes, option);
        for &item in items {
            if is_for_one(item, needs) {
                bits::insert_all(own_clashes, options_of.row(item));
            }
        }
    }
    clashes
}

/// Whether an item is optional, or needed once.
fn is_for_one(item: usize, needs: &[u32]) -> bool {
    needs.get(item).is_none_or(|need| *need == 1)
}
