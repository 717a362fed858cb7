//! Numbers with too many values to list, as bits that adders work out.

use std::collections::VecDeque;

use batsat::Lit;

use super::circuit::Circuit;
use super::listed::{Listed, Lits};
use crate::engine::logic::build::Range;

/// The least of its range, plus the number with these bits, of which the lowest is first.
#[derive(Clone)]
pub struct Binary {
    pub range: Range,
    pub bits: Lits,
}

/// The sum of the weights whose literals are true.
pub type Weights = Vec<(i128, Lit)>;

/// How many bits the numbers of this range need.
fn width(range: Range) -> usize {
    (i128::BITS - (range.most - range.least).leading_zeros()) as usize
}

impl Circuit {
    pub fn weights(&self, number: &Binary, factor: i128) -> Weights {
        let bits = number.bits.iter().enumerate().map(|(power, bit)| (factor << power, *bit));
        bits.chain([(factor * number.range.least, self.sat.yes)]).collect()
    }

    /// The sum always lies in `range`, so carries beyond its width are dropped.
    pub fn add_up(&mut self, weights: Weights, range: Range) -> Binary {
        let mut columns = vec![VecDeque::new(); width(range)];
        let mut put = |weight: i128, lit: Lit| {
            let set = columns.iter_mut().enumerate().filter(|(power, _)| weight >> power & 1 == 1);
            set.for_each(|(_, column)| column.push_back(lit));
        };
        let mut constant = -range.least;
        for (weight, lit) in weights {
            match self.sat.fixed(lit) {
                Some(true) => constant += weight,
                Some(false) => {}
                None => {
                    constant += weight.min(0);
                    put(weight.abs(), lit ^ (weight < 0));
                }
            }
        }
        put(constant, self.sat.yes);
        Binary { range, bits: self.without_guessing(|circuit| circuit.add_columns(columns)) }
    }

    fn add_columns(&mut self, columns: Vec<VecDeque<Lit>>) -> Lits {
        let no = self.constant(false);
        let mut bits = Vec::new();
        let mut carries = Vec::new();
        for mut column in columns {
            column.extend(carries.drain(..));
            while column.len() > 1 {
                let (sum, carry) =
                    self.add_bits([(); 3].map(|()| column.pop_front().unwrap_or(no)));
                column.push_back(sum);
                carries.push(carry);
            }
            bits.push(column.pop_front().unwrap_or(no));
        }
        bits.into()
    }

    /// The sum and the carry.
    fn add_bits(&mut self, bits: [Lit; 3]) -> (Lit, Lit) {
        for turn in 0..3 {
            let [first, one, other] = [0, 1, 2].map(|index| bits[(turn + index) % 3]);
            if let Some(truth) = self.sat.fixed(first) {
                let carry = self.all([one ^ truth, other ^ truth]) ^ truth;
                return (self.either(one, !other, other) ^ truth, carry);
            }
        }
        let sum = self.sat.fresh();
        let carry = self.sat.fresh();
        for flip in [false, true] {
            let [a, b, c, sum, carry] =
                [bits[0], bits[1], bits[2], sum, carry].map(|lit| lit ^ flip);
            self.sat.clause([a, b, c, !sum]);
            for [a, b, c] in [[a, b, c], [b, c, a], [c, a, b]] {
                self.sat.clause([!a, !b, carry]);
                self.sat.clause([!a, !b, c, !sum]);
                self.sat.clause([!sum, !carry, a]);
            }
        }
        (sum, carry)
    }

    pub fn binary_at_least(&mut self, number: &Binary, bound: i128) -> Lit {
        if bound <= number.range.least || bound > number.range.most {
            return self.constant(bound <= number.range.least);
        }
        let mut holds = self.sat.yes;
        for (power, &bit) in number.bits.iter().enumerate() {
            let is_needed = (bound - number.range.least) >> power & 1 == 1;
            holds = self.without_guessing(|circuit| {
                if is_needed { circuit.all([bit, holds]) } else { circuit.any([bit, holds]) }
            });
        }
        holds
    }

    pub fn binary_equals(&mut self, number: &Binary, value: i128) -> Lit {
        let Range { least, most } = number.range;
        if !(least..=most).contains(&value) {
            return self.constant(false);
        }
        let bits = number.bits.iter().enumerate();
        self.all(bits.map(|(power, bit)| bit.apply_sign((value - least) >> power & 1 == 1)))
    }

    /// The number is always in `range`.
    pub fn list(&mut self, number: &Binary, range: Range) -> Listed {
        let mut cases = Vec::new();
        for value in range.least.max(number.range.least)..=range.most.min(number.range.most) {
            if self.sat.is_full() {
                break;
            }
            cases.push((value, self.binary_equals(number, value)));
        }
        self.among(cases)
    }

    pub fn bits_of(&mut self, number: &Listed) -> Binary {
        let range = Range { least: number.least(), most: number.most() };
        let bits = (0..width(range)).map(|power| {
            let bit = self.map(number, |value| (value - range.least) >> power & 1);
            self.listed_equals(&bit, 1)
        });
        Binary { range, bits: bits.collect() }
    }

    pub fn binary_product(&mut self, one: &Binary, other: &Binary) -> Binary {
        let mut weights = Vec::new();
        for (factor, first) in self.weights(one, 1) {
            for (weight, second) in self.weights(other, factor) {
                weights.push((weight, self.all([first, second])));
            }
        }
        let [ones, others] = [one, other].map(|part| [part.range.least, part.range.most]);
        self.add_up(
            weights,
            Range::spanning(ones.iter().flat_map(|one| others.map(|other| one * other))),
        )
    }

    pub fn binary_either(&mut self, test: Lit, then: &Binary, otherwise: &Binary) -> Binary {
        let ends = [then, otherwise].map(|part| [part.range.least, part.range.most]);
        let range = Range::spanning(ends.concat());
        let [then, otherwise] =
            [then, otherwise].map(|part| self.add_up(self.weights(part, 1), range));
        let pairs = then.bits.iter().zip(otherwise.bits.iter());
        Binary {
            range,
            bits: pairs.map(|(then, otherwise)| self.either(test, *then, *otherwise)).collect(),
        }
    }

    /// The quotient and the remainder, by long division.
    pub fn divide(&mut self, number: &Binary, divisor: i128) -> (Binary, Binary) {
        let Range { least, most } = number.range;
        let range = Range { least: least.div_euclid(divisor), most: most.div_euclid(divisor) };
        let taken = range.least * divisor;
        let mut rest =
            Binary { range: Range { least: least - taken, most: most - taken }, ..number.clone() };
        let mut bits = Vec::new();
        for part in (0..width(range)).rev().map(|power| divisor << power) {
            let fits = self.binary_at_least(&rest, part);
            let weights = [self.weights(&rest, 1), vec![(-part, fits)]].concat();
            rest = self.add_up(weights, Range { least: 0, most: part - 1 });
            bits.push(fits);
        }
        (Binary { range, bits: bits.into_iter().rev().collect() }, rest)
    }

    /// Of two numbers whose ranges start at 0, by halving and subtracting. The twos that they share
    /// are kept, by calling a number odd if it has the lowest bit that either has.
    pub fn binary_gcd(&mut self, one: &Binary, other: &Binary) -> Binary {
        let range = Range { least: 0, most: one.range.most.max(other.range.most) };
        let [mut one, mut other] =
            [one, other].map(|part| self.add_up(self.weights(part, 1), range).bits.to_vec());
        let lowest = self.lowest_bit_of_either(&one, &other);
        // From here on `other` is odd.
        let is_even = !self.share_a_bit(&other, &lowest);
        self.swap_if(is_even, &mut one, &mut other);
        for _ in 0..2 * width(range) {
            let is_odd = self.share_a_bit(&one, &lowest);
            let is_less = self.is_less(&one, &other);
            let swaps = self.all([is_odd, is_less]);
            self.swap_if(swaps, &mut one, &mut other);
            self.subtract_if(is_odd, &mut one, &other);
            one = [&one[1..], &[self.constant(false)]].concat();
        }
        Binary { range, bits: other.into() }
    }

    /// The bits of a number that has only that one.
    fn lowest_bit_of_either(&mut self, one: &[Lit], other: &[Lit]) -> Vec<Lit> {
        let mut lowest = Vec::new();
        let mut has_lower = self.constant(false);
        for (&first, &second) in one.iter().zip(other) {
            let is_set = self.any([first, second]);
            lowest.push(self.all([is_set, !has_lower]));
            has_lower = self.any([is_set, has_lower]);
        }
        lowest
    }

    fn share_a_bit(&mut self, one: &[Lit], other: &[Lit]) -> Lit {
        let pairs = one.iter().zip(other);
        let shared: Vec<_> = pairs.map(|(first, second)| self.all([*first, *second])).collect();
        self.any(shared)
    }

    fn is_less(&mut self, one: &[Lit], other: &[Lit]) -> Lit {
        let mut is_less = self.constant(false);
        for (&first, &second) in one.iter().zip(other) {
            let differ = self.either(first, !second, second);
            is_less = self.either(differ, second, is_less);
        }
        is_less
    }

    fn subtract_if(&mut self, test: Lit, from: &mut [Lit], taken: &[Lit]) {
        let mut carry = self.sat.yes;
        for (bit, &taken) in from.iter_mut().zip(taken) {
            let taken = self.all([test, taken]);
            (*bit, carry) = self.add_bits([*bit, !taken, carry]);
        }
    }

    fn swap_if(&mut self, test: Lit, one: &mut [Lit], other: &mut [Lit]) {
        for (one, other) in one.iter_mut().zip(other) {
            (*one, *other) = (self.either(test, *other, *one), self.either(test, *one, *other));
        }
    }
}
