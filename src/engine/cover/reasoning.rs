//! The steps that a person can take without guessing. Grades and hints both come from them.

use crate::engine::Budget;
use crate::engine::cover::Cover;
use crate::engine::cover::Position;

/// Every choice for `item` but `option` would at once leave nothing for one of `starved`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LookAhead {
    pub item: usize,
    pub option: usize,
    pub starved: Vec<usize>,
}

impl Cover {
    /// The sure step at the item with the fewest choices that has one.
    pub(in crate::engine) fn look_ahead(
        &self,
        position: &Position,
        budget: &mut Budget,
    ) -> Option<LookAhead> {
        let mut best: Option<(usize, LookAhead)> = None;
        for item in (0..self.needs.len()).filter(|item| position.needs[*item] == 1) {
            let choices = self.choices(position, item);
            if best.as_ref().is_none_or(|(fewest, _)| choices.len() < *fewest)
                && let Some(step) = self.sole_survivor(position, item, &choices, budget)
            {
                best = Some((choices.len(), step));
            }
        }
        best.map(|(_, step)| step)
    }

    fn sole_survivor(
        &self,
        position: &Position,
        item: usize,
        choices: &[usize],
        budget: &mut Budget,
    ) -> Option<LookAhead> {
        let (mut survivor, mut starved) = (None, Vec::new());
        for &option in choices {
            budget.spend(self.steps_per_position()).then_some(())?;
            let mut next = position.clone();
            self.take(&mut next, option);
            match self.tightest(&next) {
                Some((other, 0)) if starved.contains(&other) => {}
                Some((other, 0)) => starved.push(other),
                _ if survivor.is_some() => return None,
                _ => survivor = Some(option),
            }
        }
        survivor.map(|option| LookAhead { item, option, starved })
    }
}
