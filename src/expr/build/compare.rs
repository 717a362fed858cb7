//! Equality and order. An answer of `None` means that it is not known.

use std::cmp::Ordering;
use std::ptr;
use std::sync::Arc;

use super::syntax::Comparison;
use super::{Value, inexact, problem};
use crate::base::fault::Fault;

pub fn test(comparison: Comparison, left: &Value, right: &Value) -> Result<Option<bool>, Fault> {
    let holds_for: fn(Ordering) -> bool = match comparison {
        Comparison::Equal | Comparison::Is => return Ok(equal(left, right)),
        Comparison::NotEqual | Comparison::IsNot => {
            return Ok(equal(left, right).map(|is_equal| !is_equal));
        }
        Comparison::In => return contains(right, left),
        Comparison::NotIn => return Ok(contains(right, left)?.map(|is_in| !is_in)),
        Comparison::Less => Ordering::is_lt,
        Comparison::AtMost => Ordering::is_le,
        Comparison::Greater => Ordering::is_gt,
        Comparison::AtLeast => Ordering::is_ge,
    };
    if left.is_unsettled() || right.is_unsettled() {
        return Ok(for_every_order(&inexact::possible_orders(left, right)?, holds_for));
    }
    if !left.is_exact() || !right.is_exact() {
        return Ok(None);
    }
    Ok(Some(holds_for(order(left, right)?)))
}

/// The outcome of a test, if it is the same in all of the `possible` orders.
fn for_every_order(possible: &[Ordering], holds_for: fn(Ordering) -> bool) -> Option<bool> {
    let first = holds_for(possible[0]);
    possible.iter().all(|order| holds_for(*order) == first).then_some(first)
}

/// Values of unlike sorts are unequal. A tie equals each of its names.
pub fn equal(left: &Value, right: &Value) -> Option<bool> {
    if left.is_unsettled() || right.is_unsettled() {
        return match inexact::possible_orders(left, right) {
            Ok(possible) => for_every_order(&possible, Ordering::is_eq),
            Err(_unlike_sorts) => Some(false),
        };
    }
    if let (Some(left), Some(right)) = (left.number(), right.number()) {
        return Some(left == right);
    }
    match (left, right) {
        (Value::None, Value::None) => Some(true),
        (Value::Tie(names), other) | (other, Value::Tie(names)) => {
            Some(names.iter().any(|name| is_named(other, name)))
        }
        (Value::List(left), Value::List(right)) if left.len() == right.len() => {
            all(left.iter().zip(right.iter()).map(|(left, right)| equal(left, right)))
        }
        (Value::Table(left), Value::Table(right)) if left.len() == right.len() => {
            all(left.iter().map(|(key, value)| has_entry(right, key, value)))
        }
        (Value::Object(left), Value::Object(right)) => {
            Some(ptr::addr_eq(Arc::as_ptr(left), Arc::as_ptr(right)))
        }
        _ => Some(left.text().is_some() && left.text() == right.text()),
    }
}

fn is_named(value: &Value, name: &str) -> bool {
    match value {
        Value::Tie(names) => names.iter().any(|known| known == name),
        _ => value.text() == Some(name),
    }
}

fn has_entry(table: &[(String, Value)], key: &str, value: &Value) -> Option<bool> {
    match table.iter().find(|(known, _)| known == key) {
        Some((_, found)) => equal(found, value),
        None => Some(false),
    }
}

fn contains(whole: &Value, part: &Value) -> Result<Option<bool>, Fault> {
    if let Some(items) = whole.items() {
        return Ok(any(items.iter().map(|item| equal(item, part))));
    }
    match (whole, whole.text(), part.text()) {
        (Value::Unknown, ..) => Ok(None),
        (Value::Table(_) | Value::Text(_), ..) if part.is_unsettled() => Ok(None),
        (Value::Table(table), _, key) => Ok(Some(table.iter().any(|(k, _)| Some(&k[..]) == key))),
        (Value::Tie(_), ..) => Ok(equal(whole, part)),
        (_, Some(whole), part) => Ok(Some(part.is_some_and(|part| whole.contains(part)))),
        _ => Err(whole.mismatch("a list after `in`")),
    }
}

/// Of two exact values. Lists are ordered as words are in a dictionary.
pub fn order(left: &Value, right: &Value) -> Result<Ordering, Fault> {
    if let (Some(left), Some(right)) = (left.number(), right.number()) {
        return Ok(left.cmp(&right));
    }
    if let (Some(left), Some(right)) = (left.text(), right.text()) {
        return Ok(left.cmp(right));
    }
    let (Value::List(left), Value::List(right)) = (left, right) else {
        let (left, right) = (left.described(), right.described());
        return Err(problem(format!("there is no order between {left} and {right}")));
    };
    match left.iter().zip(right.iter()).find(|(left, right)| equal(left, right) != Some(true)) {
        Some((left, right)) => order(left, right),
        None => Ok(left.len().cmp(&right.len())),
    }
}

/// One that is false settles it, whatever the others are.
pub fn all(truths: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut outcome = Some(true);
    for truth in truths {
        match truth {
            Some(false) => return Some(false),
            Some(true) => {}
            None => outcome = None,
        }
    }
    outcome
}

pub fn any(truths: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let are_all_false = all(truths.map(|truth| truth.map(|is_true| !is_true)))?;
    Some(!are_all_false)
}
