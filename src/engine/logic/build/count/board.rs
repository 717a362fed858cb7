//! The state of a search at one node.

use super::bits::bit_if;
use super::layout::{Bits, Field};
use super::problem::Problem;

/// A view of a run of words, which is copied whole at each choice.
pub struct Board<'a> {
    /// The literals that are not struck out.
    pub alive: &'a mut [u64],
    /// Those of them that were of undecided places, when their word was last looked at.
    pub open: &'a mut [u64],
    /// The groups that have not had their choice, and the rules that could still break.
    pub groups: &'a mut [u64],
    pub rules: &'a mut [u64],
    /// The rules with a place that has changed since the search began.
    pub touched: &'a mut [u64],
    /// The words that have changed. A bit stands for every 64th word.
    pub changed: u64,
    pub steps: usize,
}

impl<'a> Board<'a> {
    pub fn words(problem: &Problem) -> usize {
        2 * problem.literal_words() + problem.group_words() + 2 * problem.rule_words()
    }

    #[inline]
    pub fn new(problem: &Problem, state: &'a mut [u64]) -> Self {
        let (alive, rest) = state.split_at_mut(problem.literal_words());
        let (open, rest) = rest.split_at_mut(problem.literal_words());
        let (groups, rest) = rest.split_at_mut(problem.group_words());
        let (rules, touched) = rest.split_at_mut(problem.rule_words());
        Self { alive, open, groups, rules, touched, changed: 0, steps: 0 }
    }

    #[inline]
    pub fn values(&self, field: Field) -> u64 {
        field.read(self.alive)
    }

    #[inline]
    pub fn strike(&mut self, Bits { word, mask }: Bits) {
        let alive = &mut self.alive[word];
        self.changed |= bit_if(*alive & mask != 0, word % 64);
        *alive &= !mask;
    }

    #[inline]
    pub fn keep(&mut self, field: Field, values: u64) {
        self.strike(field.bits(field.full & !values));
    }
}
