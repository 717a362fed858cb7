//! Arithmetic, on listed values where there are few, and else on bits.

use batsat::Lit;

use super::binary::Binary;
use super::circuit::Circuit;
use super::listed::{Code, Listed, gcd};
use crate::engine::logic::build::Range;

/// The most pairs of values that a function of two numbers gets clauses for.
const MAX_PAIRS: usize = 12_000;
/// A number in bits is listed again if it has no more values than this.
const MAX_RELISTED: i128 = 64;

#[derive(Clone)]
pub enum Number {
    Listed(Listed),
    Binary(Binary),
}

impl Number {
    pub fn range(&self) -> Range {
        match self {
            Self::Listed(number) => Range { least: number.least(), most: number.most() },
            Self::Binary(number) => number.range,
        }
    }

    pub fn listed(&self) -> Option<&Listed> {
        if let Self::Listed(number) = self { Some(number) } else { None }
    }

    pub fn all_listed(numbers: &[Self]) -> Option<Vec<&Listed>> {
        numbers.iter().map(Self::listed).collect()
    }
}

impl Circuit {
    /// Both, if they are listed and have few pairs of values.
    pub fn few_pairs<'a>(
        &self,
        one: &'a Number,
        other: &'a Number,
    ) -> Option<(&'a Listed, &'a Listed)> {
        one.listed().zip(other.listed()).filter(|(one, other)| self.has_few_pairs(one, other))
    }

    pub fn has_few_pairs(&self, one: &Listed, other: &Listed) -> bool {
        one.len() * other.len() <= MAX_PAIRS.min(self.sat.room() / 100)
    }

    pub fn binary(&mut self, number: &Number) -> Binary {
        match number {
            Number::Listed(number) => self.bits_of(number),
            Number::Binary(number) => number.clone(),
        }
    }

    pub fn narrowed(&mut self, number: Binary) -> Number {
        if number.range.most - number.range.least < MAX_RELISTED {
            Number::Listed(self.list(&number, number.range))
        } else {
            Number::Binary(number)
        }
    }

    pub fn at_least(&mut self, number: &Number, bound: i128) -> Lit {
        match number {
            Number::Listed(number) => self.listed_at_least(number, bound),
            Number::Binary(number) => self.binary_at_least(number, bound),
        }
    }

    /// Literals that are all true exactly when the number is in the range.
    pub fn within(&mut self, number: &Number, Range { least, most }: Range) -> Vec<Lit> {
        match number {
            Number::Binary(number) if least == most => vec![self.binary_equals(number, least)],
            Number::Listed(number) if number.code == Code::Direct => {
                let is_within = self.map(number, |value| (least..=most).contains(&value).into());
                vec![self.listed_equals(&is_within, 1)]
            }
            _ => vec![self.at_least(number, least), !self.at_least(number, most + 1)],
        }
    }

    pub fn negative(&mut self, number: &Number) -> Number {
        match number {
            Number::Listed(number) => Number::Listed(number.scaled(-1, 0)),
            Number::Binary(number) => {
                let range = Range { least: -number.range.most, most: -number.range.least };
                Number::Binary(self.add_up(self.weights(number, -1), range))
            }
        }
    }

    pub fn product(&mut self, one: &Number, other: &Number) -> Number {
        if let Some((one, other)) = self.few_pairs(one, other) {
            return Number::Listed(self.combine(one, other, |one, other| one * other));
        }
        let [one, other] = [one, other].map(|part| self.binary(part));
        Number::Binary(self.without_guessing(|circuit| circuit.binary_product(&one, &other)))
    }

    pub fn quotient(&mut self, number: &Number, divisor: i128) -> Number {
        match number {
            Number::Listed(number) => {
                Number::Listed(self.map(number, |value| value.div_euclid(divisor)))
            }
            Number::Binary(number) => {
                let (quotient, _) =
                    self.without_guessing(|circuit| circuit.divide(number, divisor));
                self.narrowed(quotient)
            }
        }
    }

    pub fn remainder(&mut self, number: &Number, divisor: i128) -> Number {
        match number {
            Number::Listed(number) => {
                Number::Listed(self.map(number, |value| value.rem_euclid(divisor)))
            }
            Number::Binary(number) => {
                let (_, remainder) =
                    self.without_guessing(|circuit| circuit.divide(number, divisor));
                self.narrowed(remainder)
            }
        }
    }

    pub fn abs(&mut self, number: &Number) -> Number {
        match number {
            Number::Listed(number) => Number::Listed(self.map(number, i128::abs)),
            Number::Binary(_) => Number::Binary(self.size(number)),
        }
    }

    /// The distance from 0, in a range that starts there.
    fn size(&mut self, number: &Number) -> Binary {
        let is_kept = self.at_least(number, 0);
        let negative = self.negative(number);
        let size = self.choose(is_kept, number, &negative);
        let size = self.binary(&size);
        self.add_up(self.weights(&size, 1), Range { least: 0, most: number.range().size() })
    }

    pub fn common_divisor(&mut self, one: &Number, other: &Number) -> Number {
        if let Some((one, other)) = self.few_pairs(one, other) {
            return Number::Listed(self.combine(one, other, gcd));
        }
        let [one, other] = [one, other].map(|part| self.size(part));
        Number::Binary(self.without_guessing(|circuit| circuit.binary_gcd(&one, &other)))
    }

    /// The entry of a table whose first is for `first`.
    pub fn look_up(&mut self, number: &Number, first: i128, table: &[i64]) -> Number {
        let last = first + table.len() as i128 - 1;
        let listed = match number {
            Number::Listed(number) => number.clone(),
            Number::Binary(number) => self.list(number, Range { least: first, most: last }),
        };
        // A listed value beyond the table is one that no filling gives.
        Number::Listed(
            self.map(&listed, |value| table[(value.clamp(first, last) - first) as usize].into()),
        )
    }

    pub fn choose(&mut self, test: Lit, then: &Number, otherwise: &Number) -> Number {
        match (self.sat.fixed(test), then, otherwise) {
            (Some(true), ..) => then.clone(),
            (Some(false), ..) => otherwise.clone(),
            (_, Number::Listed(then), Number::Listed(otherwise)) => {
                Number::Listed(self.listed_either(test, then, otherwise))
            }
            _ => {
                let [then, otherwise] = [then, otherwise].map(|part| self.binary(part));
                Number::Binary(
                    self.without_guessing(|circuit| circuit.binary_either(test, &then, &otherwise)),
                )
            }
        }
    }

    /// There is at least one part.
    pub fn greatest(&mut self, parts: &[Number]) -> Number {
        if let Some(listed) = Number::all_listed(parts) {
            return Number::Listed(self.listed_greatest(&listed));
        }
        let mut greatest = parts[0].clone();
        for part in &parts[1..] {
            let difference = self.difference(part, &greatest);
            let is_greater = self.binary_at_least(&difference, 1);
            greatest = self.choose(is_greater, part, &greatest);
        }
        greatest
    }

    pub fn least(&mut self, parts: &[Number]) -> Number {
        let negatives: Vec<_> = parts.iter().map(|part| self.negative(part)).collect();
        let greatest = self.greatest(&negatives);
        self.negative(&greatest)
    }

    pub fn difference(&mut self, one: &Number, other: &Number) -> Binary {
        let [one, other] = [one, other].map(|part| self.binary(part));
        let range = Range {
            least: one.range.least - other.range.most,
            most: one.range.most - other.range.least,
        };
        self.add_up([self.weights(&one, 1), self.weights(&other, -1)].concat(), range)
    }
}
