//! Writes a genre's inputs as a person would type them.

use super::recipe::Recipe;
use super::sheet::Sheet;
use crate::expr::build::{Value, equal, lists};
use crate::fixture::Size;
use crate::fixture::board::drawing::BLANK;

/// The input that starts as a blank drawing of the size that is wanted.
const GRID: &str = "grid";
/// A table that is longer than this gets a line for each key.
const MAX_LINE: usize = 100;

/// What the generator needs of an entry of `[input]`. The genre's reader checks the rest.
pub struct Input {
    sort: Sort,
    default: Value,
    is_optional: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Drawing,
    Row,
    Other,
}

impl Input {
    pub const GRID: Self = Self { sort: Sort::Drawing, default: Value::None, is_optional: false };
    pub const GIVENS: Self = Self { sort: Sort::Other, default: Value::None, is_optional: true };

    pub fn of(keys: &Value) -> Self {
        let entry = |key| match keys {
            Value::Table(table) => lists::entry(table, key).unwrap_or(Value::None),
            _ => Value::None,
        };
        let sort = match entry("type").text() {
            Some("drawing") => Sort::Drawing,
            Some("row") => Sort::Row,
            _ => Sort::Other,
        };
        Self {
            sort,
            default: entry("default"),
            is_optional: entry("optional").truth() == Some(true),
        }
    }

    /// Its name, and its value before any step.
    pub fn at_first(&self, name: &str, size: Size) -> (String, Value) {
        if name != GRID || self.sort != Sort::Drawing {
            return (name.to_owned(), self.default.clone());
        }
        let list =
            |item, length| Value::list(vec![item; length as usize]).expect("a grid is small");
        (name.to_owned(), list(list(Value::None, size.width), size.height))
    }
}

/// All of a fixture but its `genre`.
pub fn keys(sheet: &Sheet, recipe: &Recipe) -> String {
    let mut typed = Vec::new();
    for (name, input) in &recipe.inputs {
        let value = sheet.get(name).expect("each input has a value from the start");
        if equal(value, &input.default) != Some(true) && !matches!(value, Value::None) {
            typed.push((name, input, value));
        }
    }
    // With nothing else, a blank one still tells the size.
    if typed.iter().any(|(_, input, value)| input.sort != Sort::Other && !is_blank(value)) {
        typed.retain(|(_, input, value)| !(input.is_optional && is_blank(value)));
    }
    let mut keys = String::new();
    let mut tables = String::new();
    for (name, input, value) in typed {
        let line = format!("{} = {}\n", key(name), written(value, input.sort));
        match value {
            Value::Table(table) if line.len() > MAX_LINE => {
                tables += &format!("\n[{}]\n{}\n", key(name), entries(table).join("\n"));
            }
            _ => keys += &line,
        }
    }
    keys + &tables
}

fn is_blank(value: &Value) -> bool {
    value.items().map_or(matches!(value, Value::None), |items| items.iter().all(is_blank))
}

fn written(value: &Value, sort: Sort) -> String {
    let rows = value.items().and_then(|rows| rows.iter().map(tokens).collect::<Option<Vec<_>>>());
    match (sort, rows, tokens(value)) {
        (Sort::Drawing, Some(rows), _) => quoted(&drawing(&rows)),
        (Sort::Row, _, Some(tokens)) => quoted(&tokens.join(" ")),
        _ => match value.text() {
            Some(text) if text.contains('\n') => quoted(
                &text.lines().map(|line| line.trim_end().to_owned() + "\n").collect::<String>(),
            ),
            _ => plain(value),
        },
    }
}

fn tokens(list: &Value) -> Option<Vec<String>> {
    let token = |item: &Value| match item {
        Value::None => BLANK.to_owned(),
        _ => item.to_string(),
    };
    Some(list.items()?.iter().map(token).collect())
}

/// Its columns are lined up.
fn drawing(rows: &[Vec<String>]) -> String {
    let width = rows.iter().flatten().map(|token| token.chars().count()).max().unwrap_or(1);
    let mut text = String::new();
    for row in rows {
        let padded: Vec<_> = row.iter().map(|token| format!("{token:width$}")).collect();
        text += padded.join(" ").trim_end();
        text.push('\n');
    }
    text
}

fn plain(value: &Value) -> String {
    match (value, value.items()) {
        (_, Some(items)) => format!("[{}]", items.iter().map(plain).collect::<Vec<_>>().join(", ")),
        (Value::Table(table), _) => format!("{{ {} }}", entries(table).join(", ")),
        (Value::None, _) => quoted(""),
        (Value::Bool(_) | Value::Decimal(_), _) => value.to_string(),
        (Value::Number(number), _) if number.is_whole() => value.to_string(),
        _ => quoted(&value.to_string()),
    }
}

/// An entry that is `none` is left out.
fn entries(table: &[(String, Value)]) -> Vec<String> {
    let present = table.iter().filter(|(_, value)| !matches!(value, Value::None));
    present.map(|(name, value)| format!("{} = {}", key(name), plain(value))).collect()
}

fn key(name: &str) -> String {
    let is_bare = |letter: char| letter.is_ascii_alphanumeric() || "_-".contains(letter);
    if !name.is_empty() && name.chars().all(is_bare) { name.to_owned() } else { quoted(name) }
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}
