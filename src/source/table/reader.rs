//! Hands a parsed TOML value to serde.
//!
//! toml's own deserializer gives its errors only as English, and stops at the first unknown key.
//! This one raises a typed [`Error`], and notes each unknown key and reads on.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::{slice, vec};

use serde::de::value::MapAccessDeserializer;
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, SeqAccess,
    Unexpected, Visitor,
};
use serde_spanned::de::{SpannedDeserializer, is_spanned};
use toml::Spanned;
use toml::de::{DeFloat, DeInteger, DeString, DeTable, DeValue};

use super::error::{Error, Problem, Wanted, owned};
use crate::base::fault::Fault;
use crate::source::nearest;

/// The name by which a type asks for a date as text, and for a list or table as a newtype.
pub const TEXT_OR: &str = "$puzzlepress::TextOr";

/// `taken_keys` were valid in this table too, and are suggested along with the fields of `T`.
pub fn read<T: DeserializeOwned>(
    value: &Spanned<DeValue>,
    taken_keys: &[String],
) -> Result<T, Vec<Fault>> {
    let unknown_keys = RefCell::default();
    let outcome = Reader { value, taken_keys, unknown_keys: &unknown_keys }.feed(PhantomData::<T>);

    let mut errors = unknown_keys.into_inner();
    match outcome {
        Ok(converted) if errors.is_empty() => return Ok(converted),
        Err(error) if !is_explained_by_a_slip(&error, &errors) => errors.push(error),
        _ => {}
    }
    Err(errors.into_iter().map(Error::into_fault).collect())
}

/// A key that is missing because it was misspelt needs no error of its own.
fn is_explained_by_a_slip(error: &Error, unknown_keys: &[Error]) -> bool {
    let Problem::MissingKey(missing) = error.problem else {
        return false;
    };
    unknown_keys.iter().any(|unknown| match &unknown.problem {
        Problem::UnknownKey { name, valid } => nearest(name, valid) == Some(missing),
        _ => false,
    })
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    value: &'a Spanned<DeValue<'a>>,
    taken_keys: &'a [String],
    unknown_keys: &'a RefCell<Vec<Error>>,
}

impl<'a> Reader<'a> {
    /// A reader for a key or a value within this one.
    fn inner(self, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { value, taken_keys: &[], unknown_keys: self.unknown_keys }
    }

    /// Every value is read through here, so that every error gets a place.
    fn feed<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self).map_err(|error| error.blaming(self.value))
    }

    fn visit_as<'de, V: Visitor<'de>>(self, wanted: Wanted, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_any(visitor).map_err(|error| error.wanting(wanted))
    }

    /// The entries that are among `fields`. The others are noted as unknown.
    fn known_entries(self, table: &'a DeTable<'a>, fields: &[&'static str]) -> Entries<'a> {
        let mut known = Vec::with_capacity(fields.len());
        for (key, value) in table {
            let name: &str = key.get_ref();
            if fields.contains(&name) {
                known.push((key, value));
            } else {
                let mut valid = owned(fields);
                valid.extend_from_slice(self.taken_keys);
                let problem = Problem::UnknownKey { name: name.to_owned(), valid };
                self.unknown_keys.borrow_mut().push(Error::at(key.span(), problem));
            }
        }
        Entries::new(self, known)
    }
}

fn whole_number(number: &DeInteger) -> Result<i64, Problem> {
    i64::from_str_radix(number.as_str(), number.radix()).map_err(|_| Problem::NumberTooLarge)
}

/// Only a number that is written as `inf` may be infinite.
fn decimal_number(number: &DeFloat) -> Result<f64, Problem> {
    match number.as_str().parse::<f64>() {
        Ok(value) if !value.is_infinite() || number.as_str().contains("inf") => Ok(value),
        _ => Err(Problem::NumberTooLarge),
    }
}

/// Writes the methods that differ only in what their errors say was wanted.
macro_rules! methods_that_want {
    ($($wanted:ident: $($method:ident)+,)+) => {$($(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            self.visit_as(Wanted::$wanted, visitor)
        }
    )+)+};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value.get_ref() {
            DeValue::String(text) => visitor.visit_str(text),
            DeValue::Integer(number) => visitor.visit_i64(whole_number(number)?),
            DeValue::Float(number) => visitor.visit_f64(decimal_number(number)?),
            DeValue::Boolean(flag) => visitor.visit_bool(*flag),
            DeValue::Datetime(_) => {
                Err(de::Error::invalid_type(Unexpected::Other("a date"), &visitor))
            }
            DeValue::Array(items) => visitor.visit_seq(Items { list: self, rest: items.iter() }),
            DeValue::Table(table) => visitor.visit_map(Entries::new(self, table.iter().collect())),
        }
    }

    // TOML has no unit. It is asked for only by `TextOr<()>`, which takes nothing but text.
    methods_that_want! {
        Text: deserialize_str deserialize_string deserialize_char deserialize_unit,
        WholeNumber: deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64,
        WholeNumber: deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64,
        Number: deserialize_f32 deserialize_f64,
        Boolean: deserialize_bool,
        List: deserialize_seq,
        Table: deserialize_map,
    }

    /// A value that is there at all is `Some`.
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        if name != TEXT_OR {
            return visitor.visit_newtype_struct(self);
        }
        match self.value.get_ref() {
            DeValue::Array(_) | DeValue::Table(_) => visitor.visit_newtype_struct(self),
            DeValue::Datetime(date) => visitor.visit_string(date.to_string()),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        if is_spanned(name) {
            return visitor.visit_map(SpannedDeserializer::new(self, self.value.span()));
        }
        match self.value.get_ref() {
            DeValue::Table(table) => visitor.visit_map(self.known_entries(table, fields)),
            _ => self.visit_as(Wanted::Table, visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        _variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.value.get_ref() {
            DeValue::String(variant) => visitor.visit_enum(variant.as_ref().into_deserializer()),
            DeValue::Table(table) if table.len() == 1 => {
                let entry = Entries::new(self, table.iter().collect());
                visitor.visit_enum(MapAccessDeserializer::new(entry))
            }
            _ => self.visit_as(Wanted::Text, visitor),
        }
    }

    serde::forward_to_deserialize_any! {
        bytes byte_buf unit_struct tuple tuple_struct identifier
    }
}

impl IntoDeserializer<'_, Error> for Reader<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// The items of a list, one at a time.
struct Items<'a> {
    list: Reader<'a>,
    rest: slice::Iter<'a, Spanned<DeValue<'a>>>,
}

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        match self.rest.next() {
            Some(item) => self.list.inner(item).feed(seed).map(Some),
            None => Ok(None),
        }
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.rest.len())
    }
}

type KeyAndValue<'a> = (&'a Spanned<DeString<'a>>, &'a Spanned<DeValue<'a>>);

/// The entries of a table, one at a time.
struct Entries<'a> {
    table: Reader<'a>,
    rest: vec::IntoIter<KeyAndValue<'a>>,
    /// The value of the key that was read last.
    pending: Option<&'a Spanned<DeValue<'a>>>,
}

impl<'a> Entries<'a> {
    fn new(table: Reader<'a>, entries: Vec<KeyAndValue<'a>>) -> Self {
        Self { table, rest: entries.into_iter(), pending: None }
    }
}

impl<'de> MapAccess<'de> for Entries<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        let Some((key, value)) = self.rest.next() else {
            return Ok(None);
        };
        self.pending = Some(value);
        let key = Spanned::new(key.span(), DeValue::String(DeString::Borrowed(key.get_ref())));
        self.table.inner(&key).feed(seed).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        let value = self.pending.take().expect("serde asks for a key before its value");
        self.table.inner(value).feed(seed)
    }
}
