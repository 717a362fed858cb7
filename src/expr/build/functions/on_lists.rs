//! The built-in functions that look through or rearrange lists.

use std::cmp::Ordering;

use crate::base::fault::Fault;
use crate::expr::Number;
use crate::expr::build::operators::Budget;
use crate::expr::build::{Value, compare, problem};

use super::on_numbers;

type Outcome = Result<Value, Fault>;

pub fn len(arguments: &[Value], budget: &mut Budget) -> Outcome {
    let whole = &arguments[0];
    if let Some(text) = whole.text() {
        budget.spend(whole.weight())?;
        return Ok(Value::count(text.chars().count()));
    }
    match whole {
        Value::Table(table) => Ok(Value::count(table.len())),
        _ => Ok(Value::count(whole.require_items()?.len())),
    }
}

fn truths(list: &Value) -> Result<impl Iterator<Item = Option<bool>>, Fault> {
    Ok(list.require_items()?.iter().map(Value::truth))
}

pub fn all(arguments: &[Value], _: &mut Budget) -> Outcome {
    Ok(compare::all(truths(&arguments[0])?).into())
}

pub fn any(arguments: &[Value], _: &mut Budget) -> Outcome {
    Ok(compare::any(truths(&arguments[0])?).into())
}

pub fn count(arguments: &[Value], _: &mut Budget) -> Outcome {
    let count = truths(&arguments[0])?.filter(|truth| *truth == Some(true)).count();
    if truths(&arguments[0])?.any(|truth| truth.is_none()) {
        return Ok(Value::AtLeast((count as i64).into()));
    }
    Ok(Value::count(count))
}

pub fn distinct(arguments: &[Value], budget: &mut Budget) -> Outcome {
    let items = arguments[0].require_items()?;
    let numbers: Option<Vec<Number>> = items.iter().map(Value::number).collect();
    if let Some(numbers) = numbers {
        let different: std::collections::HashSet<_> = numbers.iter().collect();
        return Ok((different.len() == numbers.len()).into());
    }
    for (index, item) in items.iter().enumerate() {
        if position(&items[..index], item, budget)?.is_some() {
            return Ok(false.into());
        }
    }
    Ok(true.into())
}

fn position(items: &[Value], wanted: &Value, budget: &mut Budget) -> Result<Option<usize>, Fault> {
    for (index, item) in items.iter().enumerate() {
        budget.spend(wanted.weight())?;
        if compare::equal(item, wanted) == Some(true) {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

pub fn pairs(arguments: &[Value], budget: &mut Budget) -> Outcome {
    subsets(&[arguments[0].clone(), Value::count(2)], budget)
}

/// In the order of their items' positions.
pub fn subsets(arguments: &[Value], budget: &mut Budget) -> Outcome {
    let items = arguments[0].require_items()?;
    let size = on_numbers::natural(&arguments[1])?;
    let count = on_numbers::choose(&[Value::count(items.len()), size.clone().into()], budget)?;
    let count = count.require_number()?;
    budget.spend_on_items(&count.times(&size)?)?;
    if count == Number::ZERO {
        return Value::list(Vec::new());
    }
    let size = size.to_i64().expect("it is at most the list's length") as usize;
    let mut chosen: Vec<usize> = (0..size).collect();
    let mut subsets = Vec::new();
    loop {
        subsets.push(Value::list(chosen.iter().map(|index| items[*index].clone()).collect())?);
        // The last position that has room to move on does so, and those after it close up.
        let Some(slot) = (0..size).rfind(|slot| chosen[*slot] < items.len() - size + slot) else {
            return Value::list(subsets);
        };
        let first = chosen[slot] + 1;
        for (offset, position) in chosen[slot..].iter_mut().enumerate() {
            *position = first + offset;
        }
    }
}

pub fn zip(arguments: &[Value], _: &mut Budget) -> Outcome {
    let lists = arguments.iter().map(Value::require_items).collect::<Result<Vec<_>, _>>()?;
    let length = lists.iter().map(|list| list.len()).min().expect("there is an argument");
    let mut rows = Vec::new();
    for index in 0..length {
        rows.push(Value::list(lists.iter().map(|list| list[index].clone()).collect())?);
    }
    Value::list(rows)
}

pub fn enumerate(arguments: &[Value], budget: &mut Budget) -> Outcome {
    let mut number = arguments.get(1).map_or(Ok(Number::ZERO), Value::require_whole)?;
    let mut rows = Vec::new();
    for item in arguments[0].require_items()? {
        budget.spend(number.words())?;
        rows.push(Value::list(vec![number.clone().into(), item.clone()])?);
        number = number.plus(&Number::ONE)?;
    }
    Value::list(rows)
}

pub fn reversed(arguments: &[Value], _: &mut Budget) -> Outcome {
    Value::list(arguments[0].require_items()?.iter().rev().cloned().collect())
}

pub fn sorted(arguments: &[Value], budget: &mut Budget) -> Outcome {
    Value::list(merge_sort(arguments[0].require_items()?, budget)?)
}

/// The library's sort cannot stop at two items that have no order, nor at the end of a budget.
fn merge_sort(items: &[Value], budget: &mut Budget) -> Result<Vec<Value>, Fault> {
    if items.len() <= 1 {
        return Ok(items.to_vec());
    }
    let (early, late) = items.split_at(items.len() / 2);
    let mut early = merge_sort(early, budget)?.into_iter().peekable();
    let mut late = merge_sort(late, budget)?.into_iter().peekable();
    let mut merged = Vec::with_capacity(items.len());
    while let (Some(one), Some(other)) = (early.peek(), late.peek()) {
        budget.spend_on_comparing(one, other)?;
        let is_late_less = compare::order(one, other)? == Ordering::Greater;
        merged.extend(if is_late_less { late.next() } else { early.next() });
    }
    merged.extend(early.chain(late));
    Ok(merged)
}

pub fn without(arguments: &[Value], budget: &mut Budget) -> Outcome {
    let mut kept = arguments[0].require_items()?.to_vec();
    for item in arguments[1].require_items()? {
        if let Some(index) = position(&kept, item, budget)? {
            budget.spend((kept.len() - index) as u64 / 16)?;
            kept.remove(index);
        }
    }
    Value::list(kept)
}

pub fn runs(arguments: &[Value], _: &mut Budget) -> Outcome {
    let runs = arguments[0].require_items()?.split(|item| item.truth() != Some(true));
    Value::list(runs.filter(|run| !run.is_empty()).map(|run| Value::count(run.len())).collect())
}

/// The first of each item.
pub fn unique(arguments: &[Value], budget: &mut Budget) -> Outcome {
    let mut kept = Vec::new();
    for item in arguments[0].require_items()? {
        if position(&kept, item, budget)?.is_none() {
            kept.push(item.clone());
        }
    }
    Value::list(kept)
}

/// From a list of `[key, value]`.
pub fn table(arguments: &[Value], _: &mut Budget) -> Outcome {
    let mut entries = Vec::new();
    let mut keys = std::collections::HashSet::new();
    for pair in arguments[0].require_items()? {
        let Some([key @ (Value::Text(_) | Value::Number(_)), value]) = pair.items() else {
            return Err(pair.mismatch("a name and a value, as in `['a', 1]`"));
        };
        if !keys.insert(key.to_string()) {
            return Err(problem(format!("the key `{key}` comes twice")));
        }
        entries.push((key.to_string(), value.clone()));
    }
    Value::table(entries)
}

/// A table's entries, each as `[key, value]`.
pub fn items(arguments: &[Value], _: &mut Budget) -> Outcome {
    let Value::Table(table) = &arguments[0] else {
        return Err(arguments[0].mismatch("a table"));
    };
    let pairs =
        table.iter().map(|(key, value)| Value::list(vec![key.clone().into(), value.clone()]));
    Value::list(pairs.collect::<Result<_, _>>()?)
}
