//! The operators, and the functions on numbers.

use super::{Datum, Function, Machine, Operation, Outcome, Problem, Sort};
use crate::expr::Number;

/// Arithmetic on a fraction or a long number takes about this many steps for each of its words.
const STEPS_PER_WORD: u64 = 32;

/// `None` if the result is no small whole number, or there is none.
#[inline(always)]
fn calculate_small(operation: Operation, left: i64, right: i64) -> Option<i64> {
    match operation {
        Operation::Add => left.checked_add(right),
        Operation::Subtract => left.checked_sub(right),
        Operation::Multiply => left.checked_mul(right),
        Operation::Divide if left.checked_rem(right) == Some(0) => left.checked_div(right),
        Operation::FloorDivide if right > 0 => Some(left.div_euclid(right)),
        Operation::Modulo if right > 0 => Some(left.rem_euclid(right)),
        Operation::Power => left.checked_pow(right.try_into().ok()?),
        _ => None,
    }
}

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn calculate(
        &mut self,
        operation: Operation,
        left: &Datum,
        right: &Datum,
    ) -> Outcome {
        let left = self.content(left)?;
        let right = self.content(right)?;
        if let (Some(left), Some(right)) = (left.whole(), right.whole())
            && let Some(result) = calculate_small(operation, left, right)
        {
            return Ok(Datum::Whole(result));
        }
        self.calculate_slowly(operation, left, right)
    }

    fn calculate_slowly(&mut self, operation: Operation, left: &Datum, right: &Datum) -> Outcome {
        match (operation, left, right) {
            (Operation::Add, Datum::List(left), _) => {
                let right = self.items(right)?;
                self.spend(left.len() + right.len())?;
                return Ok(Datum::list([left, right].concat()));
            }
            (Operation::Add, Datum::Text(left), _) => {
                let Datum::Text(right) = right else { return Sort::Text.missed(right) };
                self.spend(left.len() + right.len())?;
                return Ok(Datum::text(String::clone(left) + right));
            }
            (Operation::Multiply, Datum::List(items), times)
            | (Operation::Multiply, times, Datum::List(items)) => return self.repeat(items, times),
            _ => {}
        }
        let left = self.number(left)?;
        let right = self.number(right)?;
        let words = |number: &Number| number.bits() / 64 + 1;
        self.spend((words(&left) * words(&right) + STEPS_PER_WORD * words(&left)) as usize)?;
        let result = match operation {
            Operation::Add => left.plus(&right),
            Operation::Subtract => left.minus(&right),
            Operation::Multiply => left.times(&right),
            Operation::Divide => left.over(&right),
            Operation::FloorDivide => left.floor_over(&right),
            Operation::Modulo => left.modulo(&right),
            Operation::Power => left.power(&right),
        }?;
        self.spend((STEPS_PER_WORD * words(&result)) as usize)?;
        Ok(result.into())
    }

    fn repeat(&mut self, items: &[Datum], times: &Datum) -> Outcome {
        let length = self.whole(times)?.saturating_mul(items.len() as i64);
        let length = self.spend_on_items(length)?;
        Ok(Datum::list(items.iter().cycle().take(length).cloned().collect()))
    }

    fn number(&self, datum: &Datum) -> Outcome<Number> {
        let content = self.content(datum)?;
        content.number().map_or_else(|| Sort::Number.missed(content), Ok)
    }

    fn whole_number(&self, datum: &Datum) -> Outcome<Number> {
        let number = self.number(datum)?;
        if number.is_whole() { Ok(number) } else { Sort::Whole.missed(&number.into()) }
    }

    /// One that is too large for an index or a length is brought nearer, and stays too large.
    pub(super) fn whole(&self, datum: &Datum) -> Outcome<i64> {
        const FAR: i64 = 1 << 62;
        match self.content(datum)?.whole() {
            Some(small) => Ok(small),
            None => Ok(if self.whole_number(datum)?.is_negative() { -FAR } else { FAR }),
        }
    }

    pub(super) fn natural(&self, datum: &Datum) -> Outcome<i64> {
        match self.whole(datum)? {
            natural @ 0.. => Ok(natural),
            _ => Sort::Natural.missed(self.content(datum)?),
        }
    }

    /// Adds one more item to a sum, a product, or a number that is read from its digits.
    pub(super) fn accumulate(
        &mut self,
        function: Function,
        total: &Datum,
        item: &Datum,
    ) -> Outcome {
        let item = self.content(item)?;
        if item.whole().is_none() {
            self.number(item)?;
        }
        match function {
            Function::Sum => self.calculate(Operation::Add, total, item),
            Function::Product => self.calculate(Operation::Multiply, total, item),
            Function::Number if matches!(item.whole(), Some(0..=9)) => {
                let shifted = self.calculate(Operation::Multiply, total, &Datum::Whole(10))?;
                self.calculate(Operation::Add, &shifted, item)
            }
            Function::Number => Sort::Digit.missed(item),
            Function::Gcd => self.gcd(total, item),
            _ => self.lcm(total, item),
        }
    }

    fn gcd(&mut self, one: &Datum, other: &Datum) -> Outcome {
        self.whole_number(other)?;
        let mut larger = self.abs(one)?;
        let mut smaller = self.abs(other)?;
        while smaller.is_true() {
            self.spend(1)?;
            let remainder = self.calculate(Operation::Modulo, &larger, &smaller)?;
            larger = smaller;
            smaller = remainder;
        }
        Ok(larger)
    }

    fn lcm(&mut self, one: &Datum, other: &Datum) -> Outcome {
        let divisor = self.gcd(one, other)?;
        if !divisor.is_true() {
            return Ok(divisor);
        }
        let missing = self.calculate(Operation::Divide, other, &divisor)?;
        let multiple = self.calculate(Operation::Multiply, one, &missing)?;
        self.abs(&multiple)
    }

    pub(super) fn abs(&mut self, datum: &Datum) -> Outcome {
        let is_negative = self.number(datum)?.is_negative();
        let sign = if is_negative { Operation::Subtract } else { Operation::Add };
        self.calculate(sign, &Datum::Whole(0), datum)
    }

    pub(super) fn floor(&mut self, datum: &Datum) -> Outcome {
        self.calculate(Operation::FloorDivide, datum, &Datum::Whole(1))
    }

    pub(super) fn ceil(&mut self, datum: &Datum) -> Outcome {
        let below = self.calculate(Operation::FloorDivide, datum, &Datum::Whole(-1))?;
        self.calculate(Operation::Subtract, &Datum::Whole(0), &below)
    }

    pub(super) fn factorial(&mut self, datum: &Datum) -> Outcome {
        let mut product = Datum::Whole(1);
        for factor in 2..=self.natural(datum)? {
            product = self.calculate(Operation::Multiply, &product, &Datum::Whole(factor))?;
        }
        Ok(product)
    }

    /// There is no way to choose more than there are, or fewer than none.
    pub(super) fn choose(&mut self, all: &Datum, chosen: &Datum) -> Outcome {
        let count = self.natural(all)?;
        let chosen = self.whole(chosen)?;
        if self.content(all)?.whole().is_none() {
            return Problem::TooLarge.fail();
        }
        let mut ways = Datum::Whole((0..=count).contains(&chosen).into());
        for taken in 0..chosen.min(count.saturating_sub(chosen)) {
            ways = self.calculate(Operation::Multiply, &ways, &Datum::Whole(count - taken))?;
            ways = self.calculate(Operation::Divide, &ways, &Datum::Whole(taken + 1))?;
        }
        Ok(ways)
    }
}
