//! Multiplying, dividing and printing long numbers.
//!
//! `num_bigint` has fast methods for thousands of digits, and they would be a seventh of the
//! question checker. A learner's numbers are short, so the browser works by the `schoolbook`.

use num_bigint::BigInt;

const IS_IN_BROWSER: bool = cfg!(target_arch = "wasm32");

pub fn product(first: &BigInt, second: &BigInt) -> BigInt {
    if IS_IN_BROWSER { schoolbook::product(first, second) } else { first * second }
}

pub fn power(base: &BigInt, exponent: u32) -> BigInt {
    if IS_IN_BROWSER { schoolbook::power(base, exponent) } else { base.pow(exponent) }
}

/// Rounded towards zero. The divisor is not zero.
pub fn quotient(dividend: &BigInt, divisor: &BigInt) -> BigInt {
    if IS_IN_BROWSER { schoolbook::divide(dividend, divisor).0 } else { dividend / divisor }
}

/// It has the sign of the dividend.
pub fn remainder(dividend: &BigInt, divisor: &BigInt) -> BigInt {
    if IS_IN_BROWSER { schoolbook::divide(dividend, divisor).1 } else { dividend % divisor }
}

pub fn to_text(number: &BigInt) -> String {
    if IS_IN_BROWSER { schoolbook::to_text(number) } else { number.to_string() }
}

mod schoolbook {
    use num_bigint::{BigInt, BigUint, Sign};

    pub fn product(first: &BigInt, second: &BigInt) -> BigInt {
        let mut size = BigUint::ZERO;
        for digit in second.iter_u32_digits().rev() {
            size <<= u64::from(u32::BITS);
            size += &(first.magnitude().clone() * digit);
        }
        BigInt::from_biguint(first.sign() * second.sign(), size)
    }

    pub fn power(base: &BigInt, exponent: u32) -> BigInt {
        if exponent == 0 {
            return BigInt::from(1);
        }
        let root = power(base, exponent / 2);
        let square = product(&root, &root);
        if exponent.is_multiple_of(2) { square } else { product(&square, base) }
    }

    /// The quotient and the remainder, by long division in binary.
    pub fn divide(dividend: &BigInt, divisor: &BigInt) -> (BigInt, BigInt) {
        let mut quotient = BigUint::ZERO;
        let mut rest = dividend.magnitude().clone();
        for place in (0..=dividend.bits().saturating_sub(divisor.bits())).rev() {
            let mut multiple = divisor.magnitude().clone();
            multiple <<= place;
            if rest >= multiple {
                rest -= &multiple;
                quotient.set_bit(place, true);
            }
        }
        let quotient = BigInt::from_biguint(dividend.sign() * divisor.sign(), quotient);
        (quotient, BigInt::from_biguint(dividend.sign(), rest))
    }

    pub fn to_text(number: &BigInt) -> String {
        // From the last digit to the first. Each bit doubles them, and is added.
        let mut digits = vec![0];
        for place in (0..number.bits()).rev() {
            let mut carry = u8::from(number.magnitude().bit(place));
            for digit in &mut digits {
                let doubled = *digit * 2 + carry;
                *digit = doubled % 10;
                carry = doubled / 10;
            }
            if carry > 0 {
                digits.push(carry);
            }
        }
        let mut text = String::from(if number.sign() == Sign::Minus { "-" } else { "" });
        text.extend(digits.iter().rev().map(|digit| char::from(b'0' + digit)));
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_schoolbook_agrees_with_the_library() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut number = || {
            let byte = |random: &mut fastrand::Rng| [0, 255, random.u8(..)][random.usize(..3)];
            let bytes: Vec<_> = (0..random.usize(..30)).map(|_| byte(&mut random)).collect();
            BigInt::from_signed_bytes_le(&bytes)
        };
        for exponent in (0..10).cycle().take(3000) {
            let first = number();
            let second = number();
            assert_eq!(schoolbook::product(&first, &second), &first * &second);
            assert_eq!(schoolbook::power(&first, exponent), first.pow(exponent));
            assert_eq!(schoolbook::to_text(&first), first.to_string());
            if second != BigInt::ZERO {
                let both = (&first / &second, &first % &second);
                assert_eq!(schoolbook::divide(&first, &second), both);
            }
        }
    }
}
