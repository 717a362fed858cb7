//! Arithmetic and order for numbers that are known only from one side.
//!
//! A result says how far it is known: 10 less "at least 3" is "at most 7". Where no such bound
//! follows, it is not known. It is never a plain number, even where that could be argued.

use std::cmp::Ordering;

use super::Value;
use super::syntax::Binary;
use crate::base::fault::Fault;
use crate::expr::{Number, Operator, Undefined};

/// The least and the most that a number can be.
struct Range {
    least: Option<Number>,
    most: Option<Number>,
}

impl Range {
    fn of(value: &Value) -> Result<Self, Fault> {
        Ok(match value {
            Value::AtLeast(least) => Self { least: Some(least.clone()), most: None },
            Value::AtMost(most) => Self { least: None, most: Some(most.clone()) },
            Value::Unknown => Self { least: None, most: None },
            _ => {
                let number = value.require_number()?;
                Self { least: Some(number.clone()), most: Some(number) }
            }
        })
    }

    fn negated(self) -> Self {
        Self {
            least: self.most.as_ref().map(Number::negated),
            most: self.least.as_ref().map(Number::negated),
        }
    }

    fn into_value(self) -> Value {
        match (self.least, self.most) {
            (Some(least), None) => Value::AtLeast(least),
            (None, Some(most)) => Value::AtMost(most),
            _ => Value::Unknown,
        }
    }

    /// The least of a number that cannot be negative.
    fn least_size(&self) -> Option<&Number> {
        self.least.as_ref().filter(|least| !least.is_negative())
    }
}

pub fn negated(value: &Value) -> Result<Value, Fault> {
    Ok(Range::of(value)?.negated().into_value())
}

/// One side at least is unsettled.
pub fn apply(operator: Binary, left: &Value, right: &Value) -> Result<Value, Fault> {
    // What is not known may be of any sort, such as a list.
    if matches!(left, Value::Unknown) || matches!(right, Value::Unknown) {
        return Ok(Value::Unknown);
    }
    let left_range = Range::of(left)?;
    let right_range = Range::of(right)?;
    match (operator, left.number(), right.number()) {
        (Binary::Plain(Operator::Add), ..) => add(left_range, right_range),
        (Binary::Plain(Operator::Subtract), ..) => add(left_range, right_range.negated()),
        (Binary::Plain(Operator::Multiply), Some(factor), _) => scale(right_range, &factor),
        (Binary::Plain(Operator::Multiply), _, Some(factor)) => scale(left_range, &factor),
        (Binary::Plain(Operator::Multiply), ..) => multiply(&left_range, &right_range),
        (Binary::Plain(Operator::Divide), _, Some(divisor)) => {
            scale(left_range, &Number::ONE.over(&divisor)?)
        }
        (Binary::FloorDivide, _, Some(divisor)) => {
            Ok(floor(scale(left_range, &Number::ONE.over(&divisor)?)?))
        }
        (Binary::Modulo, _, Some(divisor)) if divisor == Number::ZERO => {
            Err(Undefined::DivisionByZero.into())
        }
        _ => Ok(Value::Unknown),
    }
}

fn add(left: Range, right: Range) -> Result<Value, Fault> {
    let least = sum_of_both(left.least, right.least)?;
    let most = sum_of_both(left.most, right.most)?;
    Ok(Range { least, most }.into_value())
}

fn sum_of_both(left: Option<Number>, right: Option<Number>) -> Result<Option<Number>, Undefined> {
    left.zip(right).map(|(left, right)| left.plus(&right)).transpose()
}

fn scale(range: Range, factor: &Number) -> Result<Value, Fault> {
    if *factor == Number::ZERO {
        return Ok(Value::Unknown);
    }
    let size = factor.abs();
    let range = if factor.is_negative() { range.negated() } else { range };
    let least = range.least.map(|least| least.times(&size)).transpose()?;
    let most = range.most.map(|most| most.times(&size)).transpose()?;
    Ok(Range { least, most }.into_value())
}

fn multiply(left: &Range, right: &Range) -> Result<Value, Fault> {
    match (left.least_size(), right.least_size()) {
        (Some(left), Some(right)) => Ok(Value::AtLeast(left.times(right)?)),
        _ => Ok(Value::Unknown),
    }
}

fn floor(value: Value) -> Value {
    match value {
        Value::AtLeast(least) => Value::AtLeast(least.floor()),
        Value::AtMost(most) => Value::AtMost(most.floor()),
        other => other,
    }
}

/// The larger of two numbers, of which one at least is unsettled.
pub fn larger(left: &Value, right: &Value) -> Result<Value, Fault> {
    let left = Range::of(left)?;
    let right = Range::of(right)?;
    Ok(match left.most.zip(right.most) {
        Some((one, other)) => Value::AtMost(one.max(other)),
        None => Range { least: left.least.max(right.least), most: None }.into_value(),
    })
}

/// The ways in which two numbers may be ordered, where one at least is unsettled.
pub fn possible_orders(left: &Value, right: &Value) -> Result<Vec<Ordering>, Fault> {
    let mut possible = vec![Ordering::Less, Ordering::Equal, Ordering::Greater];
    if matches!(left, Value::Unknown) || matches!(right, Value::Unknown) {
        return Ok(possible);
    }
    let left = Range::of(left)?;
    let right = Range::of(right)?;
    if let (Some(least), Some(most)) = (&left.least, &right.most) {
        possible.retain(|order| *order >= least.cmp(most));
    }
    if let (Some(most), Some(least)) = (&left.most, &right.least) {
        possible.retain(|order| *order <= most.cmp(least));
    }
    Ok(possible)
}
