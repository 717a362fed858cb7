//! Shares one budget among several searches.

use crate::engine::Budget;

impl Budget {
    /// Runs `search` on at most `steps` of this budget, and takes back what it leaves.
    pub fn lend<T>(&mut self, steps: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let mut loan = Self::new(steps.min(self.steps_left));
        self.steps_left -= loan.steps_left;
        let result = search(&mut loan);
        self.steps_left += loan.steps_left;
        result
    }

    pub fn left(&self) -> u64 {
        self.steps_left
    }

    /// Whether no step is left.
    pub fn is_spent(&self) -> bool {
        self.steps_left == 0
    }
}
