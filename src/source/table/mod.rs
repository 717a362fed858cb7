//! A TOML table whose keys are taken one by one, or all at once into a struct. A key that nobody
//! takes is an error, and every error has a place and plain words.
//!
//! `syntax` explains text that does not parse. `reader` turns a parsed value into a Rust type, and
//! `error` explains one that does not fit. `edit` changes a table before it is read. `yaml` makes
//! one from YAML.

mod edit;
mod error;
mod reader;
mod syntax;
#[cfg(test)]
mod tests;
mod yaml;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(super) use reader::TEXT_OR;

use super::{At, nearest};
use crate::base::fault::{Fault, Span};
use error::Problem;

/// Values as text, each after its dotted name.
pub type Flat = Vec<(At<String>, At<String>)>;

#[derive(Clone)]
pub struct Table<'a> {
    entries: DeTable<'a>,
    /// Where a missing key is reported.
    span: Span,
    /// The keys that were looked for, to suggest in place of an unknown one.
    asked: Vec<String>,
}

impl<'a> Table<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Fault> {
        let entries = DeTable::parse(text).map_err(|error| syntax::explain(text, &error))?;
        let start = text.len() - text.trim_start().len();
        Ok(Self { entries: entries.into_inner(), span: start..text.len(), asked: Vec::new() })
    }

    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(self.span.clone(), message)
    }

    pub fn has(&self, key: &str) -> bool {
        self.entries.contains_key(key)
    }

    pub fn take<T: DeserializeOwned>(&mut self, key: &str) -> Result<Option<T>, Vec<Fault>> {
        self.asked.push(key.to_owned());
        match self.entries.remove(key) {
            Some(value) => reader::read(&value, &[]).map(Some),
            None => Ok(None),
        }
    }

    pub fn require<T: DeserializeOwned>(&mut self, key: &'static str) -> Result<T, Vec<Fault>> {
        if let Some(value) = self.take(key)? {
            return Ok(value);
        }
        match self.misspelt(&[key]) {
            Some(slip) => Err(slip.into()),
            None => Err(self.fault(Problem::MissingKey(key).to_string()).into()),
        }
    }

    /// A key that is probably a slip for one of `wanted`. It explains why that one is missing.
    pub fn misspelt(&self, wanted: &[&str]) -> Option<Fault> {
        let name = self.entries.keys().find(|name| nearest(name.get_ref(), wanted).is_some())?;
        Some(Fault::unknown(name.span(), "key", name.get_ref(), wanted))
    }

    /// The name of each table or `[[list]]` of them that has this key, with the place of that key.
    pub fn tables_with(&self, key: &str) -> impl Iterator<Item = At<&str>> {
        self.entries.iter().filter_map(move |(name, value)| {
            let value = value.get_ref();
            let last = value.as_array().and_then(|items| items.last()).map(Spanned::get_ref);
            let (inner, _) = last.unwrap_or(value).as_table()?.get_key_value(key)?;
            Some(At { value: name.get_ref().as_ref(), span: inner.span() })
        })
    }

    /// The values in and under the table `key`, by dotted name and as text.
    pub fn take_flat(&mut self, key: &'static str, lists: Lists) -> Result<Flat, Vec<Fault>> {
        self.asked.push(key.to_owned());
        let Some(value) = self.entries.remove(key) else {
            return Ok(Vec::new());
        };
        match value.get_ref() {
            DeValue::Table(table) => flatten(table, "", lists),
            _ => Err(Fault::new(value.span(), format!("`{key}` must be a table")).into()),
        }
    }

    /// All values by dotted name and as text.
    pub fn into_flat(self) -> Result<Flat, Vec<Fault>> {
        flatten(&self.entries, "", Lists::Refused)
    }

    /// The keys that are left, as a struct. Each key that is no field of it is an error.
    pub fn into_struct<T: DeserializeOwned>(self) -> Result<T, Vec<Fault>> {
        let table = Spanned::new(self.span, DeValue::Table(self.entries));
        reader::read(&table, &self.asked)
    }

    /// Fails if any key is left.
    pub fn finish(self) -> Result<(), Vec<Fault>> {
        if self.entries.is_empty() {
            return Ok(());
        }
        let keys = self.entries.keys();
        Err(keys.map(|key| Fault::unknown(key.span(), "key", key.get_ref(), &self.asked)).collect())
    }
}

/// What becomes of a list, in a table whose values are read as text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lists {
    Refused,
    /// It is written as one whole `{{ }}`.
    AsExpressions,
}

fn expression_of(value: &DeValue) -> Option<String> {
    Some(match value {
        DeValue::String(text) if text.contains('\'') => format!("\"{text}\""),
        DeValue::String(text) => format!("'{text}'"),
        DeValue::Boolean(flag) => flag.to_string(),
        DeValue::Integer(number) => number.to_string(),
        DeValue::Float(number) => number.to_string(),
        DeValue::Array(items) => {
            let items = items.iter().map(|item| expression_of(item.get_ref()));
            format!("[{}]", items.collect::<Option<Vec<_>>>()?.join(", "))
        }
        DeValue::Datetime(_) | DeValue::Table(_) => return None,
    })
}

fn flatten(table: &DeTable, prefix: &str, lists: Lists) -> Result<Flat, Vec<Fault>> {
    let mut values = Vec::new();
    for (key, value) in table {
        let name = format!("{prefix}{}", key.get_ref());
        let text = match value.get_ref() {
            DeValue::Table(inner) => {
                values.extend(flatten(inner, &format!("{name}."), lists)?);
                continue;
            }
            DeValue::String(text) => text.to_string(),
            DeValue::Boolean(flag) => flag.to_string(),
            DeValue::Integer(number) => number.to_string(),
            DeValue::Float(number) => number.to_string(),
            list if lists == Lists::AsExpressions
                && let Some(expression) = expression_of(list) =>
            {
                format!("{{{{ {expression} }}}}")
            }
            DeValue::Datetime(_) | DeValue::Array(_) => {
                let message = format!("`{name}` must be text, a number, true or false");
                return Err(Fault::new(value.span(), message).into());
            }
        };
        values.push((At { value: name, span: key.span() }, At { value: text, span: value.span() }));
    }
    Ok(values)
}
