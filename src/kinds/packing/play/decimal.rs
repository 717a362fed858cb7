//! Exact decimals of at most nine places.

use std::fmt;

use serde::{Deserialize, Serialize};

const PLACES: u32 = 9;
pub const ONE: i64 = 10i64.pow(PLACES);
/// The largest size of any value, in whole units.
pub const MAX_UNITS: i64 = 1_000_000;

/// Any exponent beyond this makes a number too large or too precise.
const MAX_EXPONENT: i64 = 1000;

/// A number of billionths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Decimal(pub i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    NotDecimal,
    TooPrecise,
    TooLarge,
}

impl Decimal {
    pub fn whole(units: impl Into<i64>) -> Self {
        Self(units.into() * ONE)
    }

    /// The nearest value that is within the limit.
    pub fn bounded(billionths: i64) -> Self {
        Self(billionths.clamp(-MAX_UNITS * ONE, MAX_UNITS * ONE))
    }

    /// Reads `-12.5`.
    pub fn parse(text: &str) -> Result<Self, Unreadable> {
        Self::scaled(text, 0)
    }

    /// Reads a JSON number, which may also have an exponent.
    pub fn parse_json(text: &str) -> Result<Self, Unreadable> {
        let Some((digits, exponent)) = text.split_once(['e', 'E']) else {
            return Self::parse(text);
        };
        let extreme = if exponent.starts_with('-') { -MAX_EXPONENT } else { MAX_EXPONENT };
        let exponent = exponent.parse().unwrap_or(extreme);
        Self::scaled(digits, exponent.clamp(-MAX_EXPONENT, MAX_EXPONENT))
    }

    fn scaled(text: &str, exponent: i64) -> Result<Self, Unreadable> {
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = whole.bytes().chain(fraction.bytes());
        if whole.is_empty()
            || unsigned.ends_with('.')
            || !digits.clone().all(|digit| digit.is_ascii_digit())
        {
            return Err(Unreadable::NotDecimal);
        }
        let zeros = usize::try_from(i64::from(PLACES) + exponent - fraction.len() as i64)
            .or(Err(Unreadable::TooPrecise))?;
        let mut value = 0;
        for digit in digits.chain(std::iter::repeat_n(b'0', zeros)) {
            value = value * 10 + i64::from(digit - b'0');
            if value > MAX_UNITS * ONE {
                return Err(Unreadable::TooLarge);
            }
        }
        Ok(Self(if unsigned.len() < text.len() { -value } else { value }))
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let size = self.0.abs();
        let text = format!("{sign}{}.{:09}", size / ONE, size % ONE);
        formatter.write_str(text.trim_end_matches('0').trim_end_matches('.'))
    }
}
