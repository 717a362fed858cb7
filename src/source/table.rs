//! A TOML table whose keys are taken one by one, or all at once into a struct. A key that nobody
//! takes is an error, and every error has a place and plain words.

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::At;
use super::syntax::syntax_fault;
use crate::base::fault::{Fault, Span};
use crate::source::nearest;

/// Values as text, each with its dotted name.
pub type Flat = Vec<(At<String>, At<String>)>;

pub struct Table<'a> {
    entries: DeTable<'a>,
    /// Where a missing key is reported.
    span: Span,
    /// The keys that were looked for, to suggest in place of an unknown one.
    asked: Vec<&'static str>,
}

impl<'a> Table<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Fault> {
        let entries = DeTable::parse(text).map_err(|error| syntax_fault(text, &error))?;
        let start = text.len() - text.trim_start().len();
        Ok(Self { entries: entries.into_inner(), span: start..text.len(), asked: Vec::new() })
    }

    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(self.span.clone(), message)
    }

    pub fn has(&self, key: &str) -> bool {
        self.entries.contains_key(key)
    }

    pub fn take<T: DeserializeOwned>(
        &mut self,
        key: &'static str,
    ) -> Result<Option<T>, Vec<Fault>> {
        self.asked.push(key);
        self.entries.remove(key).map(|value| convert(value, &[])).transpose()
    }

    pub fn require<T: DeserializeOwned>(&mut self, key: &'static str) -> Result<T, Vec<Fault>> {
        let missing = |table: &Self| table.fault(format!("the key `{key}` is missing"));
        self.take(key)?.ok_or_else(|| self.misspelt(&[key]).unwrap_or_else(|| missing(self)).into())
    }

    /// A key that is probably a slip for one of `wanted`. It explains why that one is missing.
    pub fn misspelt(&self, wanted: &[&str]) -> Option<Fault> {
        let name = self.entries.keys().find(|name| nearest(name.get_ref(), wanted).is_some())?;
        Some(Fault::unknown(name.span(), "key", name.get_ref(), wanted))
    }

    /// The values in and under the table `key`, by dotted name and as text.
    pub fn take_flat(&mut self, key: &'static str) -> Result<Flat, Vec<Fault>> {
        self.asked.push(key);
        match self.entries.remove(key) {
            None => Ok(Vec::new()),
            Some(value) => match value.get_ref() {
                DeValue::Table(table) => flatten(table, ""),
                _ => Err(Fault::new(value.span(), format!("`{key}` must be a table")).into()),
            },
        }
    }

    /// All values by dotted name and as text.
    pub fn into_flat(self) -> Result<Flat, Vec<Fault>> {
        flatten(&self.entries, "")
    }

    /// The keys that are left, as a struct that denies unknown fields.
    pub fn into_struct<T: DeserializeOwned>(self) -> Result<T, Vec<Fault>> {
        convert(Spanned::new(self.span, DeValue::Table(self.entries)), &self.asked)
    }

    /// Fails if any key is left.
    pub fn finish(self) -> Result<(), Vec<Fault>> {
        let unknown = |key: &Spanned<_>| {
            Fault::unknown(key.span(), "key", AsRef::<str>::as_ref(key.get_ref()), &self.asked)
        };
        let faults: Vec<_> = self.entries.keys().map(unknown).collect();
        if faults.is_empty() { Ok(()) } else { Err(faults) }
    }
}

fn flatten(table: &DeTable, prefix: &str) -> Result<Flat, Vec<Fault>> {
    let mut values = Vec::new();
    for (key, value) in table {
        let name = format!("{prefix}{}", key.get_ref());
        let text = match value.get_ref() {
            DeValue::Table(inner) => {
                values.extend(flatten(inner, &format!("{name}."))?);
                continue;
            }
            DeValue::String(text) => text.to_string(),
            DeValue::Boolean(flag) => flag.to_string(),
            DeValue::Integer(number) => number.to_string(),
            DeValue::Float(number) => number.to_string(),
            _ => {
                let message = format!("`{name}` must be text, a number, true or false");
                return Err(Fault::new(value.span(), message).into());
            }
        };
        values.push((At { value: name, span: key.span() }, At { value: text, span: value.span() }));
    }
    Ok(values)
}

/// serde stops at the first unknown key, so this drops that key and tries again for the rest.
fn convert<T: DeserializeOwned>(
    mut value: Spanned<DeValue>,
    also_valid: &[&str],
) -> Result<T, Vec<Fault>> {
    let mut faults: Vec<Fault> = Vec::new();
    loop {
        let error = match T::deserialize(ValueDeserializer::from(value.clone())) {
            Ok(converted) => return if faults.is_empty() { Ok(converted) } else { Err(faults) },
            Err(error) => error,
        };
        let span = error.span().unwrap_or(value.span());
        let Some(rest) = error.message().strip_prefix("unknown field `") else {
            let missing = error.message().strip_prefix("missing field ");
            let is_explained =
                |key| faults.iter().any(|f| f.help == Some(format!("did you mean {key}?")));
            if !missing.is_some_and(is_explained) {
                faults.push(Fault::new(span, in_plain_words(error.message())));
            }
            return Err(faults);
        };
        let (name, expected) = rest.rsplit_once("`, expected ").unwrap_or((rest, ""));
        let mut valid: Vec<&str> = expected.split('`').skip(1).step_by(2).collect();
        if value.get_ref().as_table().is_some_and(|top| top.keys().any(|key| key.span() == span)) {
            valid.extend(also_valid);
        }
        faults.push(Fault::unknown(span.clone(), "key", name, &valid));
        if faults.len() >= 20 || !remove_key(value.get_mut(), &span) {
            return Err(faults);
        }
    }
}

fn remove_key(value: &mut DeValue, span: &Span) -> bool {
    match value {
        DeValue::Table(table) => {
            let key = table.keys().find(|key| key.span() == *span).cloned();
            key.is_some_and(|key| table.remove(&key).is_some())
                || table.iter_mut().any(|(_, inner)| remove_key(inner.get_mut(), span))
        }
        DeValue::Array(items) => items.iter_mut().any(|item| remove_key(item.get_mut(), span)),
        _ => false,
    }
}

/// serde's messages name Rust types, which mean nothing to an author.
fn in_plain_words(message: &str) -> String {
    if let Some(key) = message.strip_prefix("missing field ") {
        return format!("the key {key} is missing");
    }
    let Some((found, expected)) = message.rsplit_once(", expected ") else {
        return message.to_owned();
    };
    let expected = match expected {
        "i64" => "a whole number",
        "a string" => "text in quotes",
        "a boolean" => "true or false",
        "a sequence" => "a list in [brackets]",
        _ if expected == "a map" || expected.starts_with("struct ") => "a table of keys",
        _ => expected,
    };
    let found = found.trim_start_matches("invalid type: ").trim_start_matches("invalid value: ");
    let found = match found.split_once(' ').unwrap_or((found, "")) {
        ("string", text) => format!("the text {text}"),
        ("integer", number) => {
            format!("the number {}", number.split(" as ").next().unwrap_or(number))
        }
        ("floating", number) => format!("the number {}", number.trim_start_matches("point ")),
        ("invalid", length) => format!("a list of {length}"),
        ("sequence", _) => "a list".to_owned(),
        ("map", _) => "a table".to_owned(),
        _ => found.to_owned(),
    };
    format!("expected {expected}, but found {found}")
}
