//! Counts solutions without listing them.
//!
//! A position's count depends only on the options still alive, so it is remembered by them. A
//! position whose open items fall into groups that cannot affect each other is their product.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{Budget, Count, Cover, Ending, Grade, Position, bits};

/// The memo starts again when its keys reach this many words (64 MiB).
const MEMO_WORDS: usize = 8 << 20;

/// About two seconds.
pub(super) const DEFAULT_STEPS: u64 = 3_000_000_000;

impl Cover {
    /// The number of solutions and the first `most` of them, in `effort` times the default budget.
    pub fn census(&self, most: usize, effort: u64) -> (Count, Vec<Vec<usize>>) {
        let (start, steps) = (self.start(), DEFAULT_STEPS * effort);
        // Most puzzles have few solutions, and a short walk settles them.
        let (mut found, ending) = self.solutions(&start, most, &mut Budget::new(steps / 1000));
        if ending == Ending::Finished {
            return (Count::Exactly(found.len() as u128), found);
        }
        let count = self.count(&start, &mut Budget::new(steps));
        if ending == Ending::OutOfBudget && count != Count::Exactly(0) {
            let wanted =
                if count.is_exact() { count.known().min(most as u128) as usize } else { most };
            found = self.solutions(&start, wanted, &mut Budget::new(steps / 2)).0;
        }
        match count {
            Count::AtLeast(known) => (Count::AtLeast(known.max(found.len() as u128)), found),
            exact => (exact, found),
        }
    }

    pub fn count(&self, from: &Position, budget: &mut Budget) -> Count {
        let mut counter = Counter { cover: self, budget, memo: Memo::default(), exact: true };
        let count = counter.product_of_parts(from);
        Count::new(count, counter.exact)
    }

    /// The grade of a problem with `count` solutions, if that is one.
    pub fn grade_if_unique(&self, count: Count, effort: u64) -> Option<Grade> {
        count.is_one().filter(|is_one| *is_one)?;
        self.grade(&mut Budget::new(DEFAULT_STEPS * effort))
    }

    /// The grade, if the budget is enough to find it and to prove that there is just one solution.
    pub fn grade_if_sole(&self, budget: &mut Budget) -> Option<Grade> {
        let (found, ending) = self.solutions(&self.start(), 2, budget);
        (found.len() == 1 && ending == Ending::Finished).then(|| self.grade(budget))?
    }
}

struct Counter<'a> {
    cover: &'a Cover,
    budget: &'a mut Budget,
    memo: Memo,
    /// Cleared when anything is left uncounted. Every total is then still a lower bound.
    exact: bool,
}

impl Counter<'_> {
    fn product_of_parts(&mut self, position: &Position) -> u128 {
        if !self.budget.spend(4 * self.cover.steps_per_position()) {
            self.exact = false;
            return 0;
        }
        match self.cover.tightest(position) {
            None => return 1,
            Some((_, 0)) => return 0,
            Some(_) => {}
        }
        let mut product: u128 = 1;
        for part in self.parts(position) {
            let count = self.count_part(part);
            product = self.or_saturated(product.checked_mul(count));
            if product == 0 {
                break;
            }
        }
        product
    }

    fn count_part(&mut self, mut part: Position) -> u128 {
        let mut key = part.alive.clone();
        let repeated = self.cover.needs.iter().zip(&part.needs).filter(|(need, _)| **need > 1);
        key.extend(repeated.map(|(_, left)| u64::from(*left)));
        if let Some(count) = self.memo.get(&key) {
            return count;
        }
        let Some((item, ways)) = self.cover.tightest(&part) else { return 1 };
        let mut sum: u128 = 0;
        for option in self.cover.choices(&part, item).into_iter().take(ways) {
            let mut next = part.clone();
            self.cover.take(&mut next, option);
            let count = self.product_of_parts(&next);
            sum = self.or_saturated(sum.checked_add(count));
            part.rule_out(option);
        }
        self.memo.insert(&key, sum);
        sum
    }

    fn or_saturated(&mut self, total: Option<u128>) -> u128 {
        self.exact &= total.is_some();
        total.unwrap_or(u128::MAX)
    }

    /// The independent parts of a position, smallest first, so that a budget ends in the last.
    fn parts(&mut self, position: &Position) -> Vec<Position> {
        let cover = self.cover;
        let mut open: Vec<usize> =
            (0..position.needs.len()).filter(|&item| position.needs[item] > 0).collect();
        let mut parts = Vec::new();
        while let Some(seed) = open.pop() {
            let mut part = Position {
                alive: vec![0; position.alive.len()],
                needs: vec![0; cover.needs.len()],
            };
            let mut reach = part.alive.clone();
            let mut waiting = vec![seed];
            while let Some(item) = waiting.pop() {
                part.needs[item] = position.needs[item];
                for option in bits::common(&position.alive, cover.options_of.row(item)) {
                    bits::insert(&mut part.alive, option);
                    if !open.is_empty() {
                        bits::insert_all(&mut reach, cover.clashes.row(option));
                        self.budget.spend(reach.len());
                    }
                }
                reach.iter_mut().zip(&position.alive).for_each(|(word, alive)| *word &= alive);
                waiting.extend(open.extract_if(.., |other| {
                    bits::count_common(&reach, cover.options_of.row(*other)) > 0
                }));
            }
            parts.push(part);
        }
        parts.sort_by_key(|part| part.needs.iter().sum::<u32>());
        parts
    }
}

/// Counts by key. Keys are equally long, and kept whole: a hash alone could make a count wrong.
#[derive(Default)]
struct Memo {
    keys: Vec<u64>,
    counts: HashTable<(usize, u128)>,
}

impl Memo {
    fn get(&self, key: &[u64]) -> Option<u128> {
        let same = |(start, _): &(usize, u128)| self.keys[*start..][..key.len()] == *key;
        self.counts.find(FxBuildHasher.hash_one(key), same).map(|(_, count)| *count)
    }

    fn insert(&mut self, key: &[u64], count: u128) {
        if self.keys.len() + 4 * self.counts.len() >= MEMO_WORDS {
            self.keys.clear();
            self.counts.clear();
        }
        let entry = (self.keys.len(), count);
        self.keys.extend_from_slice(key);
        let rehash =
            |(start, _): &(usize, u128)| FxBuildHasher.hash_one(&self.keys[*start..][..key.len()]);
        self.counts.insert_unique(FxBuildHasher.hash_one(key), entry, rehash);
    }
}
