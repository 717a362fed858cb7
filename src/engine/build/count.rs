//! A count that says how far it is known.

use num_bigint::BigUint;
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

/// A count of any size.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(Vec<u32>, bool)", into = "(Vec<u32>, bool)")]
pub struct Total {
    pub number: BigUint,
    pub is_exact: bool,
}

impl Total {
    pub fn exactly(number: BigUint) -> Self {
        Self { number, is_exact: true }
    }

    /// One that is too large becomes a lower bound.
    pub fn as_count(&self) -> Count {
        u128::try_from(&self.number)
            .map_or(Count::AtLeast(u128::MAX), |it| Count::new(it, self.is_exact))
    }
}

impl From<Count> for Total {
    fn from(count: Count) -> Self {
        Self { number: count.known().into(), is_exact: count.is_exact() }
    }
}

impl From<(Vec<u32>, bool)> for Total {
    fn from((digits, is_exact): (Vec<u32>, bool)) -> Self {
        Self { number: BigUint::new(digits), is_exact }
    }
}

impl From<Total> for (Vec<u32>, bool) {
    fn from(total: Total) -> Self {
        (total.number.to_u32_digits(), total.is_exact)
    }
}
