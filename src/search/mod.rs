//! Search engines that kinds share. Every search has a budget in steps, never in seconds, so its
//! result is the same on any machine.

mod bits;
#[cfg(feature = "site")]
mod count;
mod cover;
mod hint;
#[cfg(feature = "site")]
mod layers;
mod reasoning;
#[cfg(feature = "site")]
mod sweep;
#[cfg(feature = "site")]
mod symmetry;
#[cfg(feature = "site")]
mod tasks;
#[cfg(test)]
mod tests;
mod walk;

pub use cover::{Cover, Position};
pub use hint::Hint;
pub use reasoning::Grade;
#[cfg(feature = "site")]
pub use symmetry::{Survey, Symmetric};
#[cfg(feature = "site")]
pub use tasks::{Meter, run_in_order};
pub use walk::{Ending, Step};

use serde::{Deserialize, Serialize};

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

/// A count that says how far it is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Count {
    Exactly(u128),
    /// The budget ran out, or the count would overflow.
    AtLeast(u128),
}

impl Count {
    pub fn new(count: u128, is_exact: bool) -> Self {
        if is_exact { Self::Exactly(count) } else { Self::AtLeast(count) }
    }

    pub fn plus(self, other: Self) -> Self {
        let sum = self.known().checked_add(other.known());
        Self::new(sum.unwrap_or(u128::MAX), sum.is_some() && self.is_exact() && other.is_exact())
    }

    pub fn known(self) -> u128 {
        let (Self::Exactly(count) | Self::AtLeast(count)) = self;
        count
    }

    pub fn is_exact(self) -> bool {
        matches!(self, Self::Exactly(_))
    }

    /// Whether it is exactly one, when that is settled.
    pub fn is_one(self) -> Option<bool> {
        match self {
            Self::Exactly(count) => Some(count == 1),
            Self::AtLeast(count) => (count > 1).then_some(false),
        }
    }
}
