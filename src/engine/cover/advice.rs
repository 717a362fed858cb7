//! Advice for a learner, worked out from their own position.

use super::reasoning::LookAhead;
use crate::engine::Budget;
use crate::engine::cover::Cover;
use crate::engine::cover::Ending;

/// Small enough that a hint on a hard board still comes at once on a phone.
const HINT_STEPS: u64 = 40_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    /// The puzzle has no solution at all.
    Impossible,
    /// The position cannot be completed. Without these options it can, if `certain`.
    TakeBack { options: Vec<usize>, certain: bool },
    /// This item has the fewest choices left. If it has several, looking ahead may settle a move.
    Fewest {
        item: usize,
        choices: Vec<usize>,
        sure_step: Option<LookAhead>,
        /// Whether the position is known to have a completion.
        is_alive: bool,
    },
}

impl Advice {
    /// The item to point at.
    pub fn item(&self) -> Option<usize> {
        let Self::Fewest { item, sure_step, .. } = self else { return None };
        Some(sure_step.as_ref().map_or(*item, |step| step.item))
    }
}

/// Works out one hint.
struct Adviser<'a> {
    cover: &'a Cover,
    is_hopeless: &'a dyn Fn(&[usize]) -> bool,
    budget: Budget,
}

impl Cover {
    /// `taken` is in the order played. There is no hint for a solution or for clashing options.
    /// `is_hopeless` may know, with no search, that some options have no completion.
    pub fn hint(&self, taken: &[usize], is_hopeless: &dyn Fn(&[usize]) -> bool) -> Option<Advice> {
        let position = self.after(taken)?;
        let (item, ways) = self.tightest(&position)?;
        let mut adviser = Adviser { cover: self, is_hopeless, budget: Budget::new(HINT_STEPS) };
        Some(match adviser.can_complete(taken) {
            Some(false) if adviser.can_complete(&[]) == Some(false) => Advice::Impossible,
            Some(false) => adviser.what_to_take_back(taken),
            known => {
                let look_ahead = || self.look_ahead(&position, &mut Budget::new(HINT_STEPS));
                let sure_step = (ways > 1).then(look_ahead).flatten();
                Advice::Fewest {
                    item,
                    choices: self.choices(&position, item),
                    sure_step,
                    is_alive: known.is_some(),
                }
            }
        })
    }
}

impl Adviser<'_> {
    /// One option if that is enough, the latest first. Otherwise keeps the early ones that it can.
    fn what_to_take_back(&mut self, taken: &[usize]) -> Advice {
        for &suspect in taken.iter().rev() {
            let others: Vec<_> = taken.iter().copied().filter(|&each| each != suspect).collect();
            if self.can_complete(&others) == Some(true) {
                return Advice::TakeBack { options: vec![suspect], certain: true };
            }
        }
        let (mut kept, mut options) = (Vec::new(), Vec::new());
        for &option in taken {
            kept.push(option);
            match self.can_complete(&kept) {
                Some(true) => {}
                Some(false) => options.extend(kept.pop()),
                None => {
                    let options = taken.last().copied().into_iter().collect();
                    return Advice::TakeBack { options, certain: false };
                }
            }
        }
        Advice::TakeBack { options, certain: true }
    }

    /// `None` when the budget runs out first.
    fn can_complete(&mut self, taken: &[usize]) -> Option<bool> {
        if (self.is_hopeless)(taken) {
            return Some(false);
        }
        let (found, ending) = self.cover.solutions(&self.cover.after(taken)?, 1, &mut self.budget);
        (ending != Ending::OutOfBudget).then_some(!found.is_empty())
    }
}
