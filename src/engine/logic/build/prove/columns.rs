//! An equation with large factors, such as a cryptarithm, column by column with carries. A limit
//! reasons only from the leading digits, and this adds what follows from the last ones.

use batsat::Lit;

use super::circuit::Circuit;
use super::listed::Listed;
use super::sum::Sum;

const MAX_BASE: i128 = 16;

/// The last digit, which is as near 0 as it can be, and the number that the other digits make.
fn split(number: i128, base: i128) -> (i128, i128) {
    let half = (base - 1) / 2;
    let digit = (number + half).rem_euclid(base) - half;
    (digit, (number - digit) / base)
}

/// Of a number that is not negative.
fn nonzero_digits(mut number: i128, base: i128) -> usize {
    let mut count = 0;
    while number != 0 {
        let (digit, rest) = split(number, base);
        if digit != 0 {
            count += 1;
        }
        number = rest;
    }
    count
}

/// A part as a factor, and a number whose values have no factor in common.
fn factored(part: &Listed) -> (i128, Listed) {
    let factor = part.stride();
    let values = part.values.iter().map(|value| value / factor).collect();
    (factor, Listed { values, ..part.clone() })
}

impl Circuit {
    /// While `guard` holds the listed parts and the constant come to `total`. This says as much of
    /// that as small columns can.
    pub fn add_columns_of(&mut self, guard: Lit, sum: &Sum, total: i128) {
        let mut parts: Vec<_> = sum.listed.iter().map(factored).collect();
        let digits =
            |base: &i128| parts.iter().map(|part| nonzero_digits(part.0, *base)).sum::<usize>();
        let base = (2..=MAX_BASE).min_by_key(digits).expect("there are bases");
        if parts.iter().all(|part| part.0 < base * base) {
            return;
        }
        let mut total = total - sum.constant;
        let mut carry = self.listed_constant(0);
        while parts.iter().any(|part| part.0 != 0) {
            let (wanted, rest) = split(total, base);
            total = rest;
            let mut column = Sum { constant: -wanted, ..Sum::default() };
            column.add_listed(1, &carry);
            for (factor, part) in &mut parts {
                let (digit, rest) = split(*factor, base);
                *factor = rest;
                column.add_listed(digit, part);
            }
            let Some(column) = self.tree_total(&column, column.range()) else { return };
            carry = self.exact_quotient(guard, &column, base);
        }
        let is_right = self.listed_equals(&carry, total);
        self.sat.clause([!guard, is_right]);
    }

    /// While `guard` holds, there is no remainder.
    fn exact_quotient(&mut self, guard: Lit, number: &Listed, divisor: i128) -> Listed {
        let mut values = Vec::new();
        let mut order = Vec::new();
        for &value in number.values.iter() {
            let [reaches, passes] =
                [value, value + 1].map(|bound| self.listed_at_least(number, bound));
            if value % divisor == 0 {
                order.push(if values.is_empty() { self.sat.yes } else { reaches });
                values.push(value / divisor);
            } else {
                self.sat.clause([!guard, !reaches, passes]);
            }
        }
        if values.is_empty() { self.listed_constant(0) } else { self.ladder(values, order) }
    }
}
