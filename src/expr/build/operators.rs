//! The operators of arithmetic on values, and the budget that they are charged to.

use super::syntax::Binary;
use super::value::{MAX_LIST_ITEMS, too_many_items};
use super::{Value, inexact, problem};
use crate::base::fault::Fault;
use crate::expr::{Number, Operator};

/// For one expression. That is about a tenth of a second's work.
const MAX_STEPS: u64 = 5_000_000;
/// Multiplying this many pairs of machine words takes about as long as a step.
const WORD_PRODUCTS_PER_STEP: u64 = 32;
/// Euclid's way to lowest terms takes about this many steps for each word of its numbers.
const STEPS_TO_REDUCE_A_WORD: u64 = 64;
/// Even a small fraction is worked out in big numbers.
const STEPS_PER_FRACTION: u64 = 8;

#[derive(Default)]
pub struct Budget {
    spent: u64,
}

impl Budget {
    pub fn spend(&mut self, steps: u64) -> Result<(), Fault> {
        self.spent = self.spent.saturating_add(steps);
        if self.spent > MAX_STEPS {
            return Err(problem(format!("this takes more than the limit of {MAX_STEPS} steps")));
        }
        Ok(())
    }

    /// For a list that is yet to be made.
    pub fn spend_on_items(&mut self, count: &Number) -> Result<usize, Fault> {
        match count.to_i64().map(|count| count.max(0).unsigned_abs()) {
            Some(count) if count <= MAX_LIST_ITEMS => self.spend(count).map(|()| count as usize),
            None if count.is_negative() => Ok(0),
            _ => Err(too_many_items()),
        }
    }

    /// Finding a letter of a text means reading those before it.
    pub fn spend_on_reading(&mut self, whole: &Value) -> Result<(), Fault> {
        self.spend(whole.text().map_or(0, str::len) as u64)
    }

    pub fn spend_on_product(&mut self, left: &Number, right: &Number) -> Result<(), Fault> {
        self.spend(left.words() * right.words() / WORD_PRODUCTS_PER_STEP + left.words())
    }

    pub fn spend_on_comparing(&mut self, left: &Value, right: &Value) -> Result<(), Fault> {
        match (left.number(), right.number()) {
            (Some(left), Some(right)) => self.spend_on_product(&left, &right),
            _ => self.spend(left.weight() + right.weight()),
        }
    }

    pub fn spend_on_reducing(&mut self, left: &Number, right: &Number) -> Result<(), Fault> {
        let shorter = left.words().min(right.words());
        let longer = left.words().max(right.words());
        self.spend((shorter - 1) * STEPS_TO_REDUCE_A_WORD + shorter * longer)
    }
}

pub fn apply(
    operator: Binary,
    left: &Value,
    right: &Value,
    budget: &mut Budget,
) -> Result<Value, Fault> {
    if left.is_unsettled() || right.is_unsettled() {
        budget.spend(left.weight() * right.weight())?;
        return inexact::apply(operator, left, right);
    }
    let (Some(one), Some(other)) = (left.number(), right.number()) else {
        return join(operator, left, right, budget);
    };
    let result = calculate(operator, &one, &other, budget)?;
    // The difference of two measured lengths should read as they do.
    if matches!(left, Value::Decimal(_)) || matches!(right, Value::Decimal(_)) {
        return Ok(Value::decimal(result));
    }
    Ok(result.into())
}

pub fn calculate(
    operator: Binary,
    left: &Number,
    right: &Number,
    budget: &mut Budget,
) -> Result<Number, Fault> {
    charge(operator, left, right, budget)?;
    Ok(match operator {
        Binary::Plain(operator) => operator.apply(left, right)?,
        Binary::FloorDivide => left.floor_over(right)?,
        Binary::Modulo => left.modulo(right)?,
        Binary::Power => {
            let power = left.power(right)?;
            budget.spend_on_product(&power, &power)?;
            power
        }
    })
}

fn charge(
    operator: Binary,
    left: &Number,
    right: &Number,
    budget: &mut Budget,
) -> Result<(), Fault> {
    if !left.is_whole() || !right.is_whole() {
        // Either number's parts may be the two that are reduced.
        let longer = if left.words() > right.words() { left } else { right };
        budget.spend(STEPS_PER_FRACTION)?;
        return budget.spend_on_reducing(longer, longer);
    }
    match operator {
        Binary::Plain(Operator::Add | Operator::Subtract) => {
            budget.spend(left.words().max(right.words()))
        }
        Binary::Plain(Operator::Multiply) | Binary::Power => budget.spend_on_product(left, right),
        Binary::Plain(Operator::Divide) | Binary::FloorDivide | Binary::Modulo => {
            budget.spend_on_reducing(left, right)
        }
    }
}

/// `+` on two lists or two texts, and `*` on a list and a whole number.
fn join(
    operator: Binary,
    left: &Value,
    right: &Value,
    budget: &mut Budget,
) -> Result<Value, Fault> {
    budget.spend(left.weight() + right.weight())?;
    match operator {
        Binary::Plain(Operator::Add) => {
            if let (Some(left), Some(right)) = (left.items(), right.items()) {
                return Value::list([left, right].concat());
            }
            if let (Some(left), Some(right)) = (left.text(), right.text()) {
                return Ok([left, right].concat().into());
            }
            let (left, right) = (left.described(), right.described());
            Err(problem(format!("cannot add {left} and {right}")))
        }
        Binary::Plain(Operator::Multiply) if left.items().is_some() => repeat(left, right, budget),
        Binary::Plain(Operator::Multiply) if right.items().is_some() => repeat(right, left, budget),
        _ if left.number().is_none() => Err(left.mismatch("a number")),
        _ => Err(right.mismatch("a number")),
    }
}

fn repeat(list: &Value, times: &Value, budget: &mut Budget) -> Result<Value, Fault> {
    let items = list.require_items()?;
    let length = times.require_whole()?.times(&(items.len() as i64).into())?;
    let length = budget.spend_on_items(&length)?;
    Value::list(items.iter().cycle().take(length).cloned().collect())
}

pub fn signed(sign: Operator, value: &Value) -> Result<Value, Fault> {
    match (sign, value) {
        (Operator::Subtract, _) if value.is_unsettled() => inexact::negated(value),
        (Operator::Subtract, Value::Decimal(number)) => Ok(Value::Decimal(number.negated())),
        (Operator::Subtract, _) => Ok(value.require_number()?.negated().into()),
        (_, Value::Decimal(_)) => Ok(value.clone()),
        _ if value.is_unsettled() => Ok(value.clone()),
        _ => Ok(value.require_number()?.into()),
    }
}
