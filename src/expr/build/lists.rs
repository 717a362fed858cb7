//! Ranges, indexes, slices and the entries of tables.

use super::operators::Budget;
use super::{Value, problem};
use crate::base::fault::Fault;
use crate::expr::Number;

/// Both ends are included.
pub fn range(first: &Value, last: &Value, budget: &mut Budget) -> Result<Value, Fault> {
    if first.is_unsettled() || last.is_unsettled() {
        return Ok(Value::Unknown);
    }
    let mut next = first.require_whole()?;
    let length = budget.spend_on_items(&last.require_whole()?.minus(&next)?.plus(&Number::ONE)?)?;
    budget.spend(length as u64 * (next.words() - 1))?;
    let mut items = Vec::with_capacity(length);
    for _ in 0..length {
        items.push(next.clone().into());
        next = next.plus(&Number::ONE)?;
    }
    Value::list(items)
}

pub fn index(whole: &Value, key: &Value) -> Result<Value, Fault> {
    match whole {
        Value::Unknown => Ok(Value::Unknown),
        Value::List(_) | Value::Table(_) if key.is_unsettled() => Ok(Value::Unknown),
        Value::List(list) => {
            let position = from_start(&key.require_whole()?, list.len());
            match usize::try_from(position).ok().and_then(|position| list.get(position)) {
                Some(item) => Ok(item.clone()),
                None => Err(past_the_end(key, list.len())),
            }
        }
        Value::Table(table) => entry(table, &key.text().map_or(key.to_string(), str::to_owned)),
        Value::Text(text) => index(&characters(text)?, key),
        _ => Err(not_a_list(whole)),
    }
}

fn characters(text: &str) -> Result<Value, Fault> {
    Value::list(text.chars().map(|character| character.to_string().into()).collect())
}

fn past_the_end(index: &Value, length: usize) -> Fault {
    let fault = problem(format!("there is no item {index} in this list of {length}"));
    if length == 0 {
        return fault;
    }
    fault.help(format!("its items are numbered from 0 to {}", length - 1))
}

/// A family is not indexed, since `strip[3]` would be taken for `strip(3)`.
fn not_a_list(value: &Value) -> Fault {
    let fault = value.mismatch("a list or a table");
    if value.items().is_none() {
        return fault;
    }
    fault.help("name one member with round brackets, as in `strip(4)`")
}

pub fn entry(table: &[(String, Value)], key: &str) -> Result<Value, Fault> {
    match table.iter().find(|(known, _)| known == key) {
        Some((_, value)) => Ok(value.clone()),
        None => {
            let keys: Vec<_> = table.iter().map(|(key, _)| key).collect();
            Err(Fault::unknown(0..0, "key", key, &keys))
        }
    }
}

/// An end that is left out is `Value::None`.
pub fn slice(whole: &Value, start: &Value, end: &Value) -> Result<Value, Fault> {
    if [whole, start, end].iter().any(|value| value.is_unsettled()) {
        return Ok(Value::Unknown);
    }
    if let Value::Text(text) = whole {
        let kept = slice(&characters(text)?, start, end)?;
        return Ok(kept.require_items()?.iter().map(Value::to_string).collect::<String>().into());
    }
    let Value::List(list) = whole else {
        return Err(not_a_list(whole));
    };
    let start = slice_end(start, list.len())?.unwrap_or(0);
    let end = slice_end(end, list.len())?.unwrap_or(list.len());
    Value::list(list[start..end.max(start)].to_vec())
}

fn slice_end(end: &Value, length: usize) -> Result<Option<usize>, Fault> {
    if matches!(end, Value::None) {
        return Ok(None);
    }
    let position = from_start(&end.require_whole()?, length);
    Ok(Some(position.clamp(0, length as i64) as usize))
}

/// A negative index counts from the end. The result may lie outside the list.
fn from_start(index: &Number, length: usize) -> i64 {
    match index.to_i64() {
        Some(index) if index < 0 => index + length as i64,
        Some(index) => index,
        None if index.is_negative() => i64::MIN,
        None => i64::MAX,
    }
}
