//! Search engines that kinds share. Every search has a budget in steps, never in seconds, so its
//! result is the same on any machine.

#[cfg(feature = "site")]
pub mod build;
pub mod cover;

/// Steps that a search may still take. A step is about one operation on a machine word.
#[derive(Debug)]
pub struct Budget(u64);

impl Budget {
    pub fn new(steps: u64) -> Self {
        Self(steps)
    }

    /// Takes `steps` from the budget, and says whether they were there to take.
    pub fn spend(&mut self, steps: usize) -> bool {
        self.0 = self.0.saturating_sub(steps as u64);
        self.0 > 0
    }

    /// Runs `search` on at most `steps` of this budget.
    pub fn lend<T>(&mut self, steps: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let mut part = Self(steps.min(self.0));
        self.0 -= part.0;
        let result = search(&mut part);
        self.0 += part.0;
        result
    }
}
