//! A count that says how far it is known.

use serde::{Deserialize, Serialize};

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
