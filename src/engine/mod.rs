//! Search engines that kinds share. Every search has a budget in steps, never in seconds, so its
//! result is the same on any machine.

#[cfg(feature = "site")]
pub mod build;
pub mod cover;
pub mod logic;
pub mod states;

/// Steps that a search may still take. A step is about one operation on a machine word.
#[derive(Debug)]
pub struct Budget {
    steps_left: u64,
}

impl Budget {
    pub fn new(steps: u64) -> Self {
        Self { steps_left: steps }
    }

    /// Takes `steps` from the budget, and says whether any are left to go on with.
    pub fn spend(&mut self, steps: usize) -> bool {
        self.steps_left = self.steps_left.saturating_sub(steps as u64);
        self.steps_left > 0
    }
}
