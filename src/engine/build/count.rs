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

    /// The sum, which is exact if both counts are and it does not overflow.
    pub fn plus(self, other: Self) -> Self {
        match self.known().checked_add(other.known()) {
            Some(sum) => Self::new(sum, self.is_exact() && other.is_exact()),
            None => Self::AtLeast(u128::MAX),
        }
    }

    /// How many there are known to be.
    pub fn known(self) -> u128 {
        match self {
            Self::Exactly(count) | Self::AtLeast(count) => count,
        }
    }

    pub fn is_exact(self) -> bool {
        matches!(self, Self::Exactly(_))
    }

    /// Whether it is exactly one, when that is settled.
    pub fn is_one(self) -> Option<bool> {
        match self {
            Self::Exactly(count) => Some(count == 1),
            Self::AtLeast(0 | 1) => None,
            Self::AtLeast(_) => Some(false),
        }
    }
}
