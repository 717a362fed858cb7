//! The steps that a person can take without guessing. Grades and hints both come from them.
//!
//! To *look ahead* at an item is to try each of its choices, and see whether some other item is
//! then left with none. If all but one fail so, that one is sure.

use super::{Cover, Position};
use crate::engine::Budget;

/// Every choice for `item` but `option` would at once leave nothing for one of `starved`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LookAhead {
    pub item: usize,
    pub option: usize,
    pub starved: Vec<usize>,
}

impl Cover {
    /// The sure step at the item with the fewest choices that has one.
    pub(super) fn look_ahead(&self, position: &Position, budget: &mut Budget) -> Option<LookAhead> {
        let mut best = None;
        let mut fewest_choices = usize::MAX;
        for (item, &need) in position.needs.iter().enumerate() {
            if need != 1 {
                continue;
            }
            let choices = self.choices(position, item);
            if choices.len() < fewest_choices
                && let Some(step) = self.sole_survivor(position, item, &choices, budget)
            {
                best = Some(step);
                fewest_choices = choices.len();
            }
        }
        best
    }

    /// The sure step at `item`, if just one of its `choices` starves no other item.
    fn sole_survivor(
        &self,
        position: &Position,
        item: usize,
        choices: &[usize],
        budget: &mut Budget,
    ) -> Option<LookAhead> {
        let mut survivor = None;
        let mut starved = Vec::new();
        for &option in choices {
            if !budget.spend(self.steps_per_position()) {
                return None;
            }
            if let Some(other) = self.starved_by(position, option) {
                if !starved.contains(&other) {
                    starved.push(other);
                }
            } else if survivor.is_none() {
                survivor = Some(option);
            } else {
                return None;
            }
        }
        survivor.map(|option| LookAhead { item, option, starved })
    }

    /// The first item that could no longer be covered once `option` was taken.
    fn starved_by(&self, position: &Position, option: usize) -> Option<usize> {
        let mut next = position.clone();
        self.take(&mut next, option);
        let (item, ways) = self.tightest(&next)?;
        if ways == 0 { Some(item) } else { None }
    }
}
