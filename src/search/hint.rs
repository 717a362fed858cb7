//! Advice for a learner, worked out from their own position.

use super::{Budget, Cover, Ending};

/// Small enough that a hint on a hard board still comes at once on a phone.
const HINT_STEPS: u64 = 40_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// The puzzle has no solution at all.
    Impossible,
    /// The position cannot be completed. Without these options it can, if `certain`.
    TakeBack { options: Vec<usize>, certain: bool },
    /// This item has the fewest choices left.
    Fewest { item: usize, choices: Vec<usize> },
}

impl Cover {
    /// `taken` is in the order played. There is no hint for a solution or for clashing options.
    pub fn hint(&self, taken: &[usize]) -> Option<Hint> {
        let position = self.after(taken)?;
        let (item, _) = self.tightest(&position)?;
        let mut budget = Budget::new(HINT_STEPS);
        if self.can_complete(taken, &mut budget) != Some(false) {
            return Some(Hint::Fewest { item, choices: self.choices(&position, item) });
        }
        if self.can_complete(&[], &mut budget) == Some(false) {
            return Some(Hint::Impossible);
        }
        Some(self.what_to_take_back(taken, &mut budget))
    }

    /// One option if that is enough, the latest first. Otherwise keeps the early ones that it can.
    fn what_to_take_back(&self, taken: &[usize], budget: &mut Budget) -> Hint {
        for &suspect in taken.iter().rev() {
            let others: Vec<_> = taken.iter().copied().filter(|&each| each != suspect).collect();
            if self.can_complete(&others, budget) == Some(true) {
                return Hint::TakeBack { options: vec![suspect], certain: true };
            }
        }
        let (mut kept, mut options) = (Vec::new(), Vec::new());
        for &option in taken {
            kept.push(option);
            match self.can_complete(&kept, budget) {
                Some(true) => {}
                Some(false) => options.extend(kept.pop()),
                None => {
                    let options = taken.last().copied().into_iter().collect();
                    return Hint::TakeBack { options, certain: false };
                }
            }
        }
        Hint::TakeBack { options, certain: true }
    }

    /// `None` when the budget runs out first.
    fn can_complete(&self, taken: &[usize], budget: &mut Budget) -> Option<bool> {
        let (found, ending) = self.solutions(&self.after(taken)?, 1, budget);
        (ending != Ending::OutOfBudget).then_some(!found.is_empty())
    }
}
