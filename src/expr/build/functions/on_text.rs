//! The built-in functions that take text apart and put it together, drawings included.

use crate::base::fault::Fault;
use crate::expr::Number;
use crate::expr::build::operators::Budget;
use crate::expr::build::{Value, problem};

type Outcome = Result<Value, Fault>;

const BLANK: &str = ".";

fn require_text(value: &Value) -> Result<&str, Fault> {
    value.text().ok_or_else(|| value.mismatch("text"))
}

fn list_of_texts(texts: Vec<&str>, budget: &mut Budget) -> Outcome {
    budget.spend(texts.len() as u64)?;
    Value::list(texts.into_iter().map(|text| text.to_owned().into()).collect())
}

/// A number, a word or a flag as it is typed.
fn typed(value: &Value) -> Result<String, Fault> {
    match value {
        Value::List(_) | Value::Table(_) | Value::Object(_) => {
            Err(value.mismatch("a number or text"))
        }
        _ => Ok(value.to_string()),
    }
}

pub fn text(arguments: &[Value], _: &mut Budget) -> Outcome {
    Ok(typed(&arguments[0])?.into())
}

/// `none` if the text is no number.
pub fn read_number(text: &str) -> Value {
    Number::from_decimal(text.trim()).map_or(Value::None, Value::decimal)
}

pub fn letters(arguments: &[Value], budget: &mut Budget) -> Outcome {
    list_of_texts(require_text(&arguments[0])?.split_inclusive(|_| true).collect(), budget)
}

pub fn lines(arguments: &[Value], budget: &mut Budget) -> Outcome {
    list_of_texts(require_text(&arguments[0])?.lines().collect(), budget)
}

/// With no separator it splits at spaces, and gives no empty words.
pub fn split(arguments: &[Value], budget: &mut Budget) -> Outcome {
    let whole = require_text(&arguments[0])?;
    let parts = match arguments.get(1) {
        Some(separator) => whole.split(require_filled(separator)?).collect(),
        None => whole.split_whitespace().collect(),
    };
    list_of_texts(parts, budget)
}

fn require_filled(value: &Value) -> Result<&str, Fault> {
    match require_text(value)? {
        "" => Err(problem("the text to look for is empty")),
        text => Ok(text),
    }
}

pub fn join(arguments: &[Value], budget: &mut Budget) -> Outcome {
    let separator = arguments.get(1).map_or(Ok(""), require_text)?;
    let items = arguments[0].require_items()?;
    let parts = items.iter().map(typed).collect::<Result<Vec<_>, _>>()?;
    budget.spend((parts.len() * separator.len()) as u64)?;
    Ok(parts.join(separator).into())
}

pub fn replace(arguments: &[Value], budget: &mut Budget) -> Outcome {
    let whole = require_text(&arguments[0])?;
    let old = require_filled(&arguments[1])?;
    let new = require_text(&arguments[2])?;
    budget.spend((whole.matches(old).count() * new.len()) as u64)?;
    Ok(whole.replace(old, new).into())
}

/// A list of rows as an author would draw it. `none` is the drawing with nothing in it.
pub fn drawing(arguments: &[Value], _: &mut Budget) -> Outcome {
    if matches!(arguments[0], Value::None) {
        return Ok(String::new().into());
    }
    let mut rows = Vec::new();
    for row in arguments[0].require_items()? {
        rows.push(row.require_items()?.iter().map(token).collect::<Result<Vec<_>, _>>()?);
    }
    let is_spaced = rows.iter().flatten().any(|token| token.chars().count() > 1);
    if is_spaced && rows.iter().all(|row| row.len() == 1) {
        return Err(problem("a drawing that is one cell wide has one character in each cell"));
    }
    let separator = if is_spaced { " " } else { "" };
    Ok(rows.iter().map(|row| row.join(separator) + "\n").collect::<String>().into())
}

fn token(value: &Value) -> Result<String, Fault> {
    if matches!(value, Value::None) {
        return Ok(BLANK.to_owned());
    }
    let token = typed(value)?;
    if token.is_empty() || token.contains(char::is_whitespace) {
        return Err(value.mismatch("a token with no spaces"));
    }
    Ok(token)
}

/// Each item of a list of rows, as a table of its `x`, `y` and `token`.
pub fn squares(arguments: &[Value], budget: &mut Budget) -> Outcome {
    if matches!(arguments[0], Value::None) {
        return Value::list(Vec::new());
    }
    let mut squares = Vec::new();
    for (y, row) in arguments[0].require_items()?.iter().enumerate() {
        for (x, token) in row.require_items()?.iter().enumerate() {
            let entries =
                [("x", Value::count(x)), ("y", Value::count(y)), ("token", token.clone())];
            budget.spend(entries.len() as u64)?;
            squares.push(Value::Table(entries.map(|(key, value)| (key.to_owned(), value)).into()));
        }
    }
    Value::list(squares)
}
