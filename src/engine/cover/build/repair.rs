//! Finds a solution by mending clashes, where a solution is one option for each item.
//!
//! Every item always has an option. One that clashes moves to its cheapest other. When none can do
//! better, the items that clash come to cost more, until the others make room for them.

use std::collections::BTreeSet;

use crate::engine::Budget;
use crate::engine::build::Dice;
use crate::engine::cover::{Cover, bits};

const STEPS_PER_CLASH: usize = 3;
const STEPS_PER_START: usize = 300_000;
/// A try that takes much longer than usual is stuck, and a fresh one does better.
const FIRST_TRY_STEPS: u64 = 4_000_000;

struct Repair<'a> {
    cover: &'a Cover,
    /// By item.
    choices: Vec<Vec<usize>>,
    chosen: Vec<usize>,
    /// By pair of items: what a clash between them costs.
    weights: Vec<Vec<u32>>,
    /// By option: its item, and what it would cost beside the other items' options.
    item_of: Vec<usize>,
    costs: Vec<u32>,
    /// By option: those of other items that it clashes with, once they have been needed.
    rivals: Vec<Option<Vec<u16>>>,
}

impl Cover {
    /// Up to `most` solutions. Each item must be needed once, and each option must cover just one.
    pub(super) fn find_by_repair(&self, most: usize, budget: &mut Budget) -> Vec<Vec<usize>> {
        let mut dice = Dice::new(0);
        let mut found = BTreeSet::new();
        let mut steps = FIRST_TRY_STEPS;
        loop {
            match budget.lend(steps, |loan| self.try_repair(loan, &mut dice)) {
                Some(solution) => found.extend([solution]),
                None => steps += steps / 16,
            }
            if found.len() >= most || !budget.spend(STEPS_PER_START) {
                break;
            }
        }
        found.into_iter().collect()
    }

    fn try_repair(&self, budget: &mut Budget, dice: &mut Dice) -> Option<Vec<usize>> {
        let mut repair = Repair::new(self, dice)?;
        loop {
            let clashing: Vec<_> =
                (0..repair.chosen.len()).filter(|item| repair.cost_of(*item) > 0).collect();
            if clashing.is_empty() {
                return Some(repair.chosen);
            }
            let work = repair.step(&clashing, dice);
            if !budget.spend(repair.chosen.len() + STEPS_PER_CLASH * work) {
                return None;
            }
        }
    }
}

impl<'a> Repair<'a> {
    /// `None` if an item has no option.
    fn new(cover: &'a Cover, dice: &mut Dice) -> Option<Self> {
        let (start, items) = (cover.start(), cover.needs.len());
        let mut repair = Self {
            cover,
            choices: (0..items).map(|item| dice.shuffled(cover.choices(&start, item))).collect(),
            chosen: Vec::new(),
            weights: vec![vec![1; items]; items],
            item_of: cover.items_of.iter().map(|items| items[0]).collect(),
            costs: vec![0; cover.option_count()],
            rivals: vec![None; cover.option_count()],
        };
        for item in 0..items {
            let smallest =
                *repair.choices[item].iter().min_by_key(|it| cover.items_of[**it].len())?;
            repair.chosen.push(smallest);
            repair.charge(smallest, u32::wrapping_add);
        }
        Some(repair)
    }

    fn cost_of(&self, item: usize) -> u32 {
        self.costs[self.chosen[item]]
    }

    /// Makes the best move, or else raises the weights. Returns how many options it has looked at.
    fn step(&mut self, clashing: &[usize], dice: &mut Dice) -> usize {
        let mut best = (0, Vec::new());
        for &item in clashing {
            for &option in &self.choices[item] {
                let gain = self.cost_of(item).saturating_sub(self.costs[option]);
                let is_other =
                    option != self.chosen[item] && self.costs[option] <= self.cost_of(item);
                if gain > best.0 {
                    best = (gain, Vec::new());
                }
                best.1.extend((gain == best.0 && is_other).then_some(option));
            }
        }
        let looked_at: usize = clashing.iter().map(|item| self.choices[*item].len()).sum();
        let is_stuck = best.0 == 0 && (best.1.is_empty() || dice.below(4) == 0);
        if is_stuck {
            return looked_at + self.raise_weights(clashing);
        }
        let option = dice.pick(&best.1);
        let earlier = std::mem::replace(&mut self.chosen[self.item_of[option]], option);
        looked_at + self.charge(earlier, u32::wrapping_sub) + self.charge(option, u32::wrapping_add)
    }

    /// Changes the cost of each of the option's rivals by their weight. Returns how many it has.
    fn charge(&mut self, option: usize, change: impl Fn(u32, u32) -> u32) -> usize {
        let (row, item) = (self.cover.clashes.row(option), self.item_of[option]);
        let rivals = self.rivals[option].get_or_insert_with(|| {
            bits::common(row, row)
                .filter(|it| self.item_of[*it] != item)
                .map(|it| it as u16)
                .collect()
        });
        for rival in rivals.iter().map(|it| usize::from(*it)) {
            self.costs[rival] = change(self.costs[rival], self.weights[item][self.item_of[rival]]);
        }
        rivals.len()
    }

    fn raise_weights(&mut self, clashing: &[usize]) -> usize {
        let mut work = 0;
        for &item in clashing {
            let row = self.cover.clashes.row(self.chosen[item]);
            for &other in
                clashing.iter().filter(|it| **it != item && bits::contains(row, self.chosen[**it]))
            {
                self.weights[item][other] += 1;
                for &option in self.choices[other].iter().filter(|it| bits::contains(row, **it)) {
                    self.costs[option] += 1;
                }
                work += self.choices[other].len();
            }
        }
        work
    }
}
