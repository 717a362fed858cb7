//! Why a TOML value does not fit its Rust type, as data, and then in an author's words.

use std::fmt::{self, Display};

use serde::de::{self, Expected, Unexpected};
use toml::Spanned;
use toml::de::DeValue;

use crate::base::fault::{Fault, Span};

/// serde raises an error with no place. The reader of the innermost value then gives it one.
#[derive(Debug)]
pub struct Error {
    pub problem: Problem,
    span: Option<Span>,
}

#[derive(Debug)]
pub enum Problem {
    UnknownKey { name: String, valid: Vec<String> },
    UnknownVariant { name: String, valid: &'static [&'static str] },
    MissingKey(&'static str),
    WrongType { expected: String, found: String },
    WrongLength { expected: String, length: usize },
    NumberTooLarge,
    Other(String),
}

/// The sort of value that a type asked for. serde's own words name Rust types.
#[derive(Clone, Copy)]
pub enum Wanted {
    Text,
    WholeNumber,
    Number,
    Boolean,
    List,
    Table,
}

impl Wanted {
    fn in_words(self) -> &'static str {
        match self {
            Self::Text => "text in quotes",
            Self::WholeNumber => "a whole number",
            Self::Number => "a number",
            Self::Boolean => "true or false",
            Self::List => "a list in [brackets]",
            Self::Table => "a table of keys",
        }
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self { problem, span: None }
    }
}

impl Error {
    pub fn at(span: Span, problem: Problem) -> Self {
        Self { problem, span: Some(span) }
    }

    /// Says what was wanted, unless the error belongs to a value further in.
    pub fn wanting(mut self, wanted: Wanted) -> Self {
        if self.span.is_none()
            && let Problem::WrongType { expected, .. } | Problem::WrongLength { expected, .. } =
                &mut self.problem
        {
            *expected = wanted.in_words().to_owned();
        }
        self
    }

    /// Blames `value`, unless the error belongs to a value further in.
    pub fn blaming(mut self, value: &Spanned<DeValue>) -> Self {
        if self.span.is_some() {
            return self;
        }
        if let Problem::WrongType { found, .. } = &mut self.problem {
            *found = describe(value.get_ref());
        }
        Self::at(value.span(), self.problem)
    }

    pub fn into_fault(self) -> Fault {
        let span = self.span.expect("the outermost reader blames its value");
        match &self.problem {
            Problem::UnknownKey { name, valid } => Fault::unknown(span, "key", name, valid),
            Problem::UnknownVariant { name, valid } => Fault::unknown(span, "value", name, valid),
            problem => Fault::new(span, problem.to_string()),
        }
    }
}

pub fn owned(keys: &[&str]) -> Vec<String> {
    keys.iter().copied().map(str::to_owned).collect()
}

/// A value as the end of the sentence "expected this, but found ...".
fn describe(value: &DeValue) -> String {
    match value {
        DeValue::String(text) => format!("the text {text:?}"),
        DeValue::Integer(number) => format!("the number `{number}`"),
        DeValue::Float(number) => format!("the number `{number}`"),
        DeValue::Boolean(flag) => format!("boolean `{flag}`"),
        DeValue::Datetime(date) => format!("the date `{date}`"),
        DeValue::Array(_) => "a list".to_owned(),
        DeValue::Table(_) => "a table".to_owned(),
    }
}

impl Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::UnknownKey { name, .. } => write!(out, "unknown key `{name}`"),
            Self::UnknownVariant { name, .. } => write!(out, "unknown value `{name}`"),
            Self::MissingKey(key) => write!(out, "the key `{key}` is missing"),
            Self::WrongType { expected, found } => {
                write!(out, "expected {expected}, but found {found}")
            }
            Self::WrongLength { expected, length } => {
                write!(out, "expected {expected}, but found a list of length {length}")
            }
            Self::NumberTooLarge => out.write_str("this number is too large"),
            Self::Other(message) => out.write_str(message),
        }
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.problem.fmt(out)
    }
}

impl std::error::Error for Error {}

impl de::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Problem::Other(message.to_string()).into()
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        Problem::WrongType { expected: expected.to_string(), found: found.to_string() }.into()
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn invalid_length(length: usize, expected: &dyn Expected) -> Self {
        Problem::WrongLength { expected: expected.to_string(), length }.into()
    }

    fn unknown_variant(name: &str, valid: &'static [&'static str]) -> Self {
        Problem::UnknownVariant { name: name.to_owned(), valid }.into()
    }

    fn unknown_field(name: &str, valid: &'static [&'static str]) -> Self {
        Problem::UnknownKey { name: name.to_owned(), valid: owned(valid) }.into()
    }

    fn missing_field(key: &'static str) -> Self {
        Problem::MissingKey(key).into()
    }
}
