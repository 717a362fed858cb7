//! Exact numbers: whole ones of any size, and fractions.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint, Sign};
use serde::{Deserialize, Serialize};

use super::long::{self, product};
use crate::base::limits::MAX_NUMBER_BITS;
use crate::base::number::Exact;
use crate::base::words::Words;

/// A hyphen is too short to pass for a minus sign, and a line may break after it.
pub(super) const MINUS: &str = "−";

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Number(Form);

/// A number has only one form, so that equal numbers compare and hash alike.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Form {
    Small(i64),
    /// In lowest terms, with a positive denominator.
    Ratio(Arc<(BigInt, BigInt)>),
}

/// Why some arithmetic has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undefined {
    DivisionByZero,
    TooLarge,
    ExponentNotWhole,
    /// Of a factorial, which needs a whole number that is not negative.
    NotNatural,
}

type Outcome = Result<Number, Undefined>;

impl Number {
    pub const ZERO: Self = Self(Form::Small(0));
    pub const ONE: Self = Self(Form::Small(1));

    pub fn ratio(mut numerator: BigInt, mut denominator: BigInt) -> Outcome {
        match denominator.sign() {
            Sign::NoSign => return Err(Undefined::DivisionByZero),
            Sign::Minus => {
                numerator = -numerator;
                denominator = -denominator;
            }
            Sign::Plus => {}
        }
        if !is_one(&denominator) {
            let divisor = greatest_common_divisor(numerator.clone(), denominator.clone());
            numerator = long::quotient(&numerator, &divisor);
            denominator = long::quotient(&denominator, &divisor);
        }
        if numerator.bits().max(denominator.bits()) > MAX_NUMBER_BITS {
            return Err(Undefined::TooLarge);
        }
        Ok(Self::in_lowest_terms(numerator, denominator))
    }

    fn in_lowest_terms(numerator: BigInt, denominator: BigInt) -> Self {
        match i64::try_from(&numerator) {
            Ok(small) if is_one(&denominator) => Self(Form::Small(small)),
            _ => Self(Form::Ratio(Arc::new((numerator, denominator)))),
        }
    }

    /// From the ASCII digits before and after a decimal point. Either run may be empty.
    pub fn from_digits(whole: &str, places: &str) -> Outcome {
        let mut numerator = BigUint::ZERO;
        for digit in whole.bytes().chain(places.bytes()) {
            numerator = numerator * 10u32 + u32::from(digit - b'0');
        }
        Self::ratio(numerator.into(), long::power(&10.into(), places.len() as u32))
    }

    /// The numerator, and the denominator, which is positive.
    pub fn parts(&self) -> (BigInt, BigInt) {
        match &self.0 {
            Form::Small(small) => (BigInt::from(*small), BigInt::from(1)),
            Form::Ratio(ratio) => (**ratio).clone(),
        }
    }

    /// `None` for a fraction, and for a whole number that does not fit.
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Form::Small(small) => Some(small),
            Form::Ratio(_) => None,
        }
    }

    pub fn is_whole(&self) -> bool {
        match &self.0 {
            Form::Small(_) => true,
            Form::Ratio(ratio) => is_one(&ratio.1),
        }
    }

    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Form::Small(small) => *small < 0,
            Form::Ratio(ratio) => ratio.0.sign() == Sign::Minus,
        }
    }

    /// The length in binary of the longer of its parts.
    pub fn bits(&self) -> u64 {
        match &self.0 {
            Form::Small(small) => (u64::BITS - small.unsigned_abs().leading_zeros()).into(),
            Form::Ratio(ratio) => ratio.0.bits().max(ratio.1.bits()),
        }
    }

    pub fn negated(&self) -> Self {
        let (numerator, denominator) = self.parts();
        Self::in_lowest_terms(-numerator, denominator)
    }

    pub fn abs(&self) -> Self {
        if self.is_negative() { self.negated() } else { self.clone() }
    }

    pub fn plus(&self, other: &Self) -> Outcome {
        if let Some(sum) = self.if_small(other, i64::checked_add) {
            return Ok(sum);
        }
        let (top, bottom) = self.parts();
        let (other_top, other_bottom) = other.parts();
        let sum = product(&top, &other_bottom) + product(&other_top, &bottom);
        Self::ratio(sum, product(&bottom, &other_bottom))
    }

    pub fn minus(&self, other: &Self) -> Outcome {
        match self.if_small(other, i64::checked_sub) {
            Some(difference) => Ok(difference),
            None => self.plus(&other.negated()),
        }
    }

    pub fn times(&self, other: &Self) -> Outcome {
        if let Some(small) = self.if_small(other, i64::checked_mul) {
            return Ok(small);
        }
        let (top, bottom) = self.parts();
        let (other_top, other_bottom) = other.parts();
        Self::ratio(product(&top, &other_top), product(&bottom, &other_bottom))
    }

    pub fn over(&self, other: &Self) -> Outcome {
        let (top, bottom) = self.parts();
        let (other_top, other_bottom) = other.parts();
        Self::ratio(product(&top, &other_bottom), product(&bottom, &other_top))
    }

    pub fn floor(&self) -> Self {
        let (top, bottom) = self.parts();
        let is_cut_upwards = top.sign() == Sign::Minus && !self.is_whole();
        (long::quotient(&top, &bottom) - BigInt::from(u8::from(is_cut_upwards))).into()
    }

    pub fn floor_over(&self, other: &Self) -> Result<Self, Undefined> {
        if !other.is_negative()
            && let Some(quotient) = self.if_small(other, i64::checked_div_euclid)
        {
            return Ok(quotient);
        }
        Ok(self.over(other)?.floor())
    }

    /// It has the sign of `other`, as in Python.
    pub fn modulo(&self, other: &Self) -> Result<Self, Undefined> {
        self.minus(&other.times(&self.floor_over(other)?)?)
    }

    /// A result that would be too large is refused before any of it is worked out.
    pub fn power(&self, exponent: &Self) -> Outcome {
        if !exponent.is_whole() {
            return Err(Undefined::ExponentNotWhole);
        }
        let base = if exponent.is_negative() { Self::ONE.over(self)? } else { self.clone() };
        let (times, _) = exponent.abs().parts();
        // The powers of 0, 1 and -1 repeat, so their exponent may be of any size.
        let times = if base.bits() <= 1 && times.bits() > 1 {
            2 + u32::from(times.magnitude().bit(0))
        } else {
            u32::try_from(&times).or(Err(Undefined::TooLarge))?
        };
        if base.bits().saturating_sub(1) * u64::from(times) >= MAX_NUMBER_BITS {
            return Err(Undefined::TooLarge);
        }
        let (top, bottom) = base.parts();
        let power = Self::in_lowest_terms(long::power(&top, times), long::power(&bottom, times));
        if power.bits() > MAX_NUMBER_BITS { Err(Undefined::TooLarge) } else { Ok(power) }
    }

    pub fn factorial(&self) -> Outcome {
        if !self.is_whole() || self.is_negative() {
            return Err(Undefined::NotNatural);
        }
        let mut result = Self::ONE;
        for factor in 2..=self.to_i64().ok_or(Undefined::TooLarge)? {
            result = result.times(&factor.into())?;
        }
        Ok(result)
    }

    /// Such as `−1,000,000` or `3/4`.
    pub fn in_words(&self, words: &Words) -> String {
        let (top, bottom) = self.abs().parts();
        let sign = if self.is_negative() { MINUS } else { "" };
        let top = words.number(long::to_text(&top));
        if self.is_whole() {
            return format!("{sign}{top}");
        }
        format!("{sign}{top}/{}", words.number(long::to_text(&bottom)))
    }

    /// The quick way, for two small numbers whose result is small too.
    fn if_small(&self, other: &Self, operation: fn(i64, i64) -> Option<i64>) -> Option<Self> {
        operation(self.to_i64()?, other.to_i64()?).map(Self::from)
    }
}

fn is_one(number: &BigInt) -> bool {
    number.bits() == 1 && number.sign() == Sign::Plus
}

/// Euclid's way, which is quick when either number is small. It is never negative.
pub(super) fn greatest_common_divisor(mut first: BigInt, mut second: BigInt) -> BigInt {
    while second.sign() != Sign::NoSign {
        let remainder = long::remainder(&first, &second);
        first = second;
        second = remainder;
    }
    if first.sign() == Sign::Minus { -first } else { first }
}

impl Exact for Number {
    fn mixed(whole: &str, part: &str, denominator: &str) -> Option<Self> {
        let read = |digits| Self::from_digits(digits, "").ok();
        read(part)?.over(&read(denominator)?).ok()?.plus(&read(whole)?).ok()
    }

    fn negative(self) -> Self {
        self.negated()
    }
}

impl From<i64> for Number {
    fn from(small: i64) -> Self {
        Self(Form::Small(small))
    }
}

impl From<BigInt> for Number {
    fn from(whole: BigInt) -> Self {
        Self::in_lowest_terms(whole, BigInt::from(1))
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        if let (Form::Small(one), Form::Small(other)) = (&self.0, &other.0) {
            return one.cmp(other);
        }
        let (top, bottom) = self.parts();
        let (other_top, other_bottom) = other.parts();
        product(&top, &other_bottom).cmp(&product(&other_top, &bottom))
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// As an author would type it: `-3` or `1/2`.
impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Form::Small(small) => write!(formatter, "{small}"),
            Form::Ratio(ratio) if is_one(&ratio.1) => write!(formatter, "{}", ratio.0),
            Form::Ratio(ratio) => write!(formatter, "{}/{}", ratio.0, ratio.1),
        }
    }
}

/// As a page carries it.
#[derive(Serialize, Deserialize)]
struct Stored {
    is_negative: bool,
    numerator: Vec<u32>,
    denominator: Vec<u32>,
}

impl From<Number> for Stored {
    fn from(number: Number) -> Self {
        let (numerator, denominator) = number.parts();
        Self {
            is_negative: number.is_negative(),
            numerator: numerator.magnitude().to_u32_digits(),
            denominator: denominator.magnitude().to_u32_digits(),
        }
    }
}

impl From<Stored> for Number {
    fn from(stored: Stored) -> Self {
        let sign = if stored.is_negative { Sign::Minus } else { Sign::Plus };
        let denominator = BigInt::new(Sign::Plus, stored.denominator);
        Self::in_lowest_terms(BigInt::new(sign, stored.numerator), denominator)
    }
}
