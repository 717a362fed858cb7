//! Types for TOML values: one that remembers its place, and one that may be text or a structure.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::{self, Deserialize, Deserializer, IgnoredAny, Visitor};

use super::table::TEXT_OR;
use super::{limits, paths};
use crate::base::fault::{Fault, Span};

/// The ways to open and close a TOML string. A line end after three quotes is not part of it.
const QUOTINGS: [(&str, &str); 3] = [("'", "'"), ("'''", "'''"), ("'''\n", "'''")];

/// A value, and where it is written.
#[derive(Clone, Debug)]
pub struct At<T> {
    pub value: T,
    pub span: Span,
}

impl<T> At<T> {
    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(self.span.clone(), message)
    }

    /// Another value at the same place.
    pub fn with<U>(&self, value: U) -> At<U> {
        At { value, span: self.span.clone() }
    }
}

impl At<i64> {
    /// The number as an `N`, if it is in `range`. `what` names it in the error.
    pub fn within<N: Copy + Display + PartialOrd + TryFrom<i64>>(
        &self,
        what: &str,
        range: RangeInclusive<N>,
    ) -> Result<N, Fault> {
        if let Ok(number) = N::try_from(self.value)
            && range.contains(&number)
        {
            return Ok(number);
        }
        let (least, most) = range.into_inner();
        Err(self.fault(format!("{what} must be from {least} to {most}, but is {}", self.value)))
    }
}

impl At<String> {
    /// Where a part of the text is in the TOML. Escapes hide that, and then it is the whole value.
    pub fn locate(&self, inner: &Span) -> Span {
        for (opening, closing) in QUOTINGS {
            if opening.len() + self.value.len() + closing.len() == self.span.len() {
                let text_start = self.span.start + opening.len();
                return text_start + inner.start..text_start + inner.end;
            }
        }
        self.span.clone()
    }

    /// Which of `valid` it is, whatever its letter case.
    pub fn keyword<S: AsRef<str>>(&self, what: &str, valid: &[S]) -> Result<usize, Fault> {
        let name = self.value.trim();
        let exact = valid.iter().position(|word| word.as_ref() == name);
        exact
            .or_else(|| valid.iter().position(|word| word.as_ref().eq_ignore_ascii_case(name)))
            .ok_or_else(|| Fault::unknown(self.span.clone(), what, name, valid))
    }

    /// A short name on one line.
    pub fn name(&self, what: &str) -> Result<String, Fault> {
        let name = self.value.trim();
        let most = limits::MAX_NAME_CHARS;
        if name.is_empty() || name.chars().count() > most || name.contains(char::is_control) {
            return Err(self.fault(format!("{what} must be 1 to {most} characters on one line")));
        }
        Ok(paths::composed(name))
    }

    /// A name that becomes one part of a dotted fact name.
    pub fn fact_name(&self, what: &str) -> Result<String, Fault> {
        if self.value.contains('.') {
            return Err(
                self.fault(format!("{what} cannot have a dot, as facts are named after it"))
            );
        }
        self.name(what)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for At<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let spanned = toml::Spanned::<T>::deserialize(deserializer)?;
        Ok(Self { span: spanned.span(), value: spanned.into_inner() })
    }
}

impl<T: JsonSchema> JsonSchema for At<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(schemas: &mut SchemaGenerator) -> Schema {
        schemas.subschema_for::<T>()
    }
}

/// A string, number, date or boolean as text, or else a list or table as `T`. serde's untagged
/// enums would lose the places inside `T`.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(untagged, inline)]
pub enum TextOr<T> {
    Text(String),
    Other(T),
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for TextOr<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(TEXT_OR, TextOrVisitor(PhantomData))
    }
}

/// Text, which may be written as a bare number, date, true or false.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(inline, extend("type" = ["string", "number", "boolean"]))]
pub struct Scalar(pub At<String>);

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let At { value, span } = At::<TextOr<IgnoredAny>>::deserialize(deserializer)?;
        match value {
            TextOr::Text(value) => Ok(Self(At { value, span })),
            TextOr::Other(_) => Err(de::Error::custom("expected text or a number")),
        }
    }
}

struct TextOrVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for TextOrVisitor<T> {
    type Value = TextOr<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("text in quotes")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(TextOr::Text(text.to_owned()))
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Self::Value, E> {
        Ok(TextOr::Text(value.to_string()))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Self::Value, E> {
        Ok(TextOr::Text(value.to_string()))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Self::Value, E> {
        Ok(TextOr::Text(value.to_string()))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, other: D) -> Result<Self::Value, D::Error> {
        T::deserialize(other).map(TextOr::Other)
    }
}

impl At<TextOr<Vec<At<String>>>> {
    /// For a key that takes one string or a list of them.
    pub fn into_list(self) -> At<Vec<At<String>>> {
        let value = match self.value {
            TextOr::Text(value) => vec![At { value, span: self.span.clone() }],
            TextOr::Other(items) => items,
        };
        At { value, span: self.span }
    }
}
