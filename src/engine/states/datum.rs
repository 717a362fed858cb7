//! A value of the author's language, as it is while moves are made.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::expr::Number;

/// An odd number with no pattern in its bits.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
const BYTES_PER_ITEM: u64 = 16;
/// What the allocator and the counts of owners add to a list, a text or a fraction.
const BYTES_PER_ALLOCATION: u64 = 64;

/// `==` on these tells `true` from 1. The language's own equality is the machine's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Datum {
    #[default]
    None,
    Flag(bool),
    Whole(i64),
    /// A fraction, or a whole number that is too large for `Whole`.
    Exact(Arc<Number>),
    Text(Arc<String>),
    List(Arc<Vec<Datum>>),
    Table(Arc<Vec<(String, Datum)>>),
    /// A part of the board. One that is a place stands for what it holds.
    Part(usize),
}

pub fn mix(hash: u64, word: u64) -> u64 {
    let mixed = (hash ^ word).wrapping_mul(SPREAD);
    mixed ^ (mixed >> 29)
}

impl Datum {
    pub fn list(items: Vec<Self>) -> Self {
        Self::List(Arc::new(items))
    }

    pub fn text(text: String) -> Self {
        Self::Text(Arc::new(text))
    }

    pub fn count(count: usize) -> Self {
        Self::Whole(count as i64)
    }

    /// `true` counts as 1.
    #[inline(always)]
    pub fn whole(&self) -> Option<i64> {
        match *self {
            Self::Whole(number) => Some(number),
            Self::Flag(flag) => Some(flag.into()),
            _ => None,
        }
    }

    pub fn number(&self) -> Option<Number> {
        match self {
            Self::Exact(number) => Some(Number::clone(number)),
            _ => self.whole().map(Number::from),
        }
    }

    pub fn items(&self) -> Option<&[Self]> {
        match self {
            Self::List(items) => Some(items),
            _ => None,
        }
    }

    /// Of one that is no part.
    #[inline(always)]
    pub fn is_true(&self) -> bool {
        match self {
            Self::None => false,
            Self::Flag(flag) => *flag,
            Self::Whole(number) => *number != 0,
            Self::Text(text) => !text.is_empty(),
            Self::List(items) => !items.is_empty(),
            Self::Table(entries) => !entries.is_empty(),
            Self::Exact(_) | Self::Part(_) => true,
        }
    }

    /// The language's equality, for two that have no parts inside them.
    #[inline(always)]
    pub fn equals(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Whole(one), Self::Whole(other)) => one == other,
            (Self::None, _) | (_, Self::None) => {
                matches!((self, other), (Self::None, Self::None))
            }
            _ => self.equals_slowly(other),
        }
    }

    /// Of two positions, or any two lists.
    pub fn are_alike(one: &[Self], other: &[Self]) -> bool {
        one.len() == other.len() && one.iter().zip(other).all(|(one, other)| one.equals(other))
    }

    fn equals_slowly(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::List(one), Self::List(other)) => Self::are_alike(one, other),
            (Self::Table(one), Self::Table(other)) => {
                let is_in_other = |(key, value): &(String, Self)| {
                    other.iter().any(|(known, found)| known == key && found.equals(value))
                };
                one.len() == other.len() && one.iter().all(is_in_other)
            }
            _ => match self.whole() {
                Some(number) => other.whole() == Some(number),
                None => self == other,
            },
        }
    }

    /// The same for two that are equal, on any machine.
    pub fn fingerprint(&self) -> u64 {
        match self {
            Self::None => SPREAD,
            Self::Flag(flag) => mix(1, u64::from(*flag)),
            Self::Whole(number) => mix(1, *number as u64),
            Self::Exact(number) => {
                let (top, bottom) = number.parts();
                let digits = top.iter_u32_digits().chain(bottom.iter_u32_digits());
                digits.fold(2, |hash, digit| mix(hash, digit.into()))
            }
            Self::Text(text) => text.bytes().fold(3, |hash, byte| mix(hash, byte.into())),
            Self::List(items) => items.iter().fold(4, |hash, item| mix(hash, item.fingerprint())),
            Self::Table(entries) => mix(5, entries.len() as u64),
            Self::Part(part) => mix(6, *part as u64),
        }
    }

    /// About the memory that it takes. It is reckoned, so that every machine agrees.
    pub fn bytes(&self) -> u64 {
        let inside = match self {
            Self::Exact(number) => 2 * BYTES_PER_ALLOCATION + number.bits() / 4,
            Self::Text(text) => BYTES_PER_ALLOCATION + text.len() as u64,
            Self::List(items) => BYTES_PER_ALLOCATION + items.iter().map(Self::bytes).sum::<u64>(),
            _ => 0,
        };
        BYTES_PER_ITEM + inside
    }
}

impl From<Number> for Datum {
    fn from(number: Number) -> Self {
        match number.to_i64() {
            Some(small) => Self::Whole(small),
            None => Self::Exact(Arc::new(number)),
        }
    }
}
