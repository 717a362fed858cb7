//! Changes a parsed table before it is read, as families and genres need. Every value keeps a
//! place in the file, so that errors still point at what the author wrote.

use std::borrow::Cow;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use typed_arena::Arena;

use super::Table;
use crate::base::fault::{Fault, Span};
use crate::expr::Number;
use crate::expr::build::Value;
use crate::source::At;

/// The words of a rule, which are filled in for each of its bindings.
const SAY: &str = "say";
/// What a table in a list goes by.
const NAME: &str = "name";

/// Gives the value that a string stands for and its place, or `None` to leave it as it is.
type Replace<'r> = dyn FnMut(&At<String>) -> Result<Option<At<Value>>, Vec<Fault>> + 'r;
/// Gets the keys that lead to a string, and may change it.
type Edit<'e> = dyn FnMut(&[&str], &mut String) + 'e;

impl<'a> Table<'a> {
    /// Takes the table `key`, to be read on its own.
    pub fn take_table(&mut self, key: &'static str) -> Result<Option<Self>, Fault> {
        self.asked.push(key.to_owned());
        self.entries.remove(key).map(|value| Self::of(key, value)).transpose()
    }

    /// For a table whose values are all tables.
    pub fn into_tables(self) -> Result<Vec<(At<String>, Self)>, Fault> {
        let mut tables = Vec::new();
        for (key, value) in self.entries {
            let table = Self::of(key.get_ref(), value)?;
            tables.push((At { span: key.span(), value: key.into_inner().into_owned() }, table));
        }
        Ok(tables)
    }

    fn of(key: &str, value: Spanned<DeValue<'a>>) -> Result<Self, Fault> {
        let span = value.span();
        match value.into_inner() {
            DeValue::Table(entries) => Ok(Self { entries, span, asked: Vec::new() }),
            _ => Err(Fault::new(span, format!("`{key}` must be a table"))),
        }
    }

    /// Adds the keys of `other`, in place of any that it shares. Tables are merged in turn.
    pub fn merge(&mut self, other: Self) {
        merge(&mut self.entries, other.entries);
    }

    /// These keys, with those of `base` that they lack. A list of `[[rule]]` or `[[move]]` follows
    /// that of `base`.
    pub fn laid_over(mut self, mut base: Self) -> Self {
        for (key, value) in self.entries.iter_mut() {
            if let DeValue::Array(own) = value.get_mut()
                && let Some(DeValue::Array(shared)) = base.entries.get(key).map(Spanned::get_ref)
                && shared.iter().all(|item| item.get_ref().is_table())
            {
                *own = shared.iter().chain(own.iter()).cloned().collect();
            }
        }
        merge(&mut base.entries, self.entries);
        Self { entries: base.entries, ..self }
    }

    /// Visits the strings in tables at any depth. A table in a list is reached by its `name`.
    pub fn edit_texts(&mut self, edit: &mut Edit) {
        edit_texts(&mut self.entries, &[], edit);
    }

    /// Replaces strings at any depth, but not under the key `except`, nor any `say`. A key whose value becomes
    /// `none` is dropped. A parsed number borrows its text, and `digits` keeps that.
    pub fn replace_strings(
        &mut self,
        except: &str,
        digits: &'a Arena<String>,
        replace: &mut Replace,
    ) -> Result<(), Vec<Fault>> {
        let kept = self.entries.remove_entry(except);
        Replacer { digits, replace }.in_table(&mut self.entries)?;
        self.entries.extend(kept);
        Ok(())
    }
}

/// A key that is replaced keeps its turn, and takes the place in the file of the new one.
fn merge<'a>(table: &mut DeTable<'a>, mut other: DeTable<'a>) {
    let turns: Vec<_> = other.keys().cloned().collect();
    for (key, mut value) in std::mem::take(table) {
        let Some((new_key, mut new_value)) = other.remove_entry(&key) else {
            table.insert(key, value);
            continue;
        };
        if let (DeValue::Table(inner), DeValue::Table(new)) = (value.get_mut(), new_value.get_mut())
        {
            merge(inner, std::mem::take(new));
            std::mem::swap(inner, new);
        }
        table.insert(new_key, new_value);
    }
    table.extend(turns.iter().filter_map(|key| other.remove_entry(key)));
}

fn edit_texts(table: &mut DeTable, outer: &[&str], edit: &mut Edit) {
    for (key, value) in table.iter_mut() {
        let path = [outer, &[key.get_ref()]].concat();
        match value.get_mut() {
            DeValue::String(text) => edit(&path, text.to_mut()),
            DeValue::Table(inner) => edit_texts(inner, &path, edit),
            DeValue::Array(items) => {
                for item in items.iter_mut() {
                    edit_named(item.get_mut(), &path, edit);
                }
            }
            _ => {}
        }
    }
}

fn edit_named(item: &mut DeValue, outer: &[&str], edit: &mut Edit) {
    let DeValue::Table(table) = item else { return };
    let name = table.get(NAME).and_then(|name| name.get_ref().as_str()).map(str::to_owned);
    if let Some(name) = name {
        edit_texts(table, &[outer, &[&name]].concat(), edit);
    }
}

/// What became of a value.
#[derive(PartialEq, Eq)]
enum Fate {
    Kept,
    Dropped,
}

struct Replacer<'a, 'r, 's> {
    digits: &'a Arena<String>,
    replace: &'r mut Replace<'s>,
}

impl<'a> Replacer<'a, '_, '_> {
    fn in_table(&mut self, table: &mut DeTable<'a>) -> Result<(), Vec<Fault>> {
        for (key, mut value) in std::mem::take(table) {
            if key.get_ref() == SAY || self.in_value(&mut value)? == Fate::Kept {
                table.insert(key, value);
            }
        }
        Ok(())
    }

    fn in_value(&mut self, place: &mut Spanned<DeValue<'a>>) -> Result<Fate, Vec<Fault>> {
        let span = place.span();
        match place.get_mut() {
            DeValue::Table(table) => self.in_table(table)?,
            DeValue::Array(items) => {
                for item in items.iter_mut() {
                    if self.in_value(item)? == Fate::Dropped {
                        return Err(cannot_be_written(&Value::None, item.span()).into());
                    }
                }
            }
            DeValue::String(text) => match (self.replace)(&At { value: text.to_string(), span })? {
                Some(At { value: Value::None, .. }) => return Ok(Fate::Dropped),
                Some(At { value, span }) => *place = self.as_toml(&value, &span)?,
                None => {}
            },
            _ => {}
        }
        Ok(Fate::Kept)
    }

    fn as_toml(&self, value: &Value, span: &Span) -> Result<Spanned<DeValue<'a>>, Fault> {
        let toml = match (value, value.text()) {
            (_, Some(text)) => DeValue::String(text.to_owned().into()),
            (Value::Bool(flag), _) => DeValue::Boolean(*flag),
            (Value::Number(number) | Value::Decimal(number), _) => self.number_as_toml(number),
            (Value::List(items), _) => {
                let items = items.iter().map(|item| self.as_toml(item, span));
                DeValue::Array(items.collect::<Result<_, _>>()?)
            }
            (Value::Table(entries), _) => {
                let mut table = DeTable::new();
                for (key, value) in entries.iter() {
                    let key = Spanned::new(span.clone(), key.clone().into());
                    table.insert(key, self.as_toml(value, span)?);
                }
                DeValue::Table(table)
            }
            _ => return Err(cannot_be_written(value, span.clone())),
        };
        Ok(Spanned::new(span.clone(), toml))
    }

    /// TOML has no fractions, so one whose digits never end becomes text, such as `"1/3"`.
    fn number_as_toml(&self, number: &Number) -> DeValue<'a> {
        let digits = number.to_decimal().map(|digits| &*self.digits.alloc(digits));
        match digits.and_then(|digits| DeValue::parse(digits).ok()) {
            Some(parsed) => parsed.into_inner(),
            None => DeValue::String(Cow::Owned(number.to_string())),
        }
    }
}

fn cannot_be_written(value: &Value, span: Span) -> Fault {
    Fault::new(span, format!("this gives {}, which a fixture cannot hold here", value.described()))
}
