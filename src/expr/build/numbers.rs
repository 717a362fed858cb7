//! What only authors need of exact numbers: rounding, divisors and decimal places.

use num_bigint::{BigInt, Sign};

use super::problem;
use crate::base::fault::Fault;
use crate::expr::number::greatest_common_divisor;
use crate::expr::{Number, Undefined};

/// A fraction that needs more decimal places than this is written as a fraction.
pub const MAX_DECIMAL_PLACES: usize = 40;
const BITS_PER_WORD: u64 = 64;

impl Number {
    /// Reads `-12` or `0.5`, and nothing else.
    pub fn from_decimal(text: &str) -> Option<Self> {
        let size = text.strip_prefix('-').unwrap_or(text);
        let (whole, places) = size.split_once('.').unwrap_or((size, ""));
        if whole.is_empty() || !whole.bytes().chain(places.bytes()).all(|b| b.is_ascii_digit()) {
            return None;
        }
        let number = Self::from_digits(whole, places).ok()?;
        Some(if text.starts_with('-') { number.negated() } else { number })
    }

    /// Of two whole numbers.
    pub(super) fn gcd(&self, other: &Self) -> Self {
        greatest_common_divisor(self.parts().0, other.parts().0).into()
    }

    /// A half goes away from zero, as it does at school.
    pub fn rounded(&self, places: usize) -> Result<Self, Undefined> {
        let scale = Self::from(BigInt::from(10).pow(places as u32));
        let half = Self::ONE.over(&2.into())?;
        let size = self.abs().times(&scale)?.plus(&half)?.floor().over(&scale)?;
        Ok(if self.is_negative() { size.negated() } else { size })
    }

    /// Such as `-0.25`. `None` if its digits never end, or are too many.
    pub fn to_decimal(&self) -> Option<String> {
        let (top, bottom) = self.abs().parts();
        let scaled = top * BigInt::from(10).pow(MAX_DECIMAL_PLACES as u32);
        if (&scaled % &bottom).sign() != Sign::NoSign {
            return None;
        }
        let digits = format!("{:0>width$}", scaled / bottom, width = MAX_DECIMAL_PLACES + 1);
        let (whole, places) = digits.split_at(digits.len() - MAX_DECIMAL_PLACES);
        let sign = if self.is_negative() { "-" } else { "" };
        Some(match places.trim_end_matches('0') {
            "" => format!("{sign}{whole}"),
            places => format!("{sign}{whole}.{places}"),
        })
    }

    /// Its length in machine words, by which arithmetic is charged.
    pub(super) fn words(&self) -> u64 {
        self.bits() / BITS_PER_WORD + 1
    }
}

impl From<Undefined> for Fault {
    fn from(undefined: Undefined) -> Self {
        match undefined {
            Undefined::DivisionByZero => problem("this divides by zero"),
            Undefined::TooLarge => {
                problem("this number is too large: the limit is about 30,000 digits")
            }
            Undefined::ExponentNotWhole => problem("an exponent must be a whole number")
                .help("arithmetic is exact, so there are no roots: `isqrt` gives a whole one"),
            Undefined::NotNatural => problem("this needs a whole number that is not negative"),
        }
    }
}
