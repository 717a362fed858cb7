//! The one type of every fact, answer and result.

use std::any::Any;
use std::ops::Deref;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};

use super::Object;
use crate::base::fault::Fault;
use crate::base::limits::MAX_NESTING;
use crate::expr::Number;

/// The items of a list, with those of the lists inside it.
pub const MAX_LIST_ITEMS: u64 = 1_000_000;
const BYTES_PER_WEIGHT: u64 = 8;

#[derive(Clone)]
pub enum Value {
    None,
    Bool(bool),
    /// A claim that may yet be true. It counts as false, and never reads as "no".
    NotProved,
    Number(Number),
    /// A fraction that is written with a decimal point. Its digits end.
    Decimal(Number),
    Text(Arc<str>),
    Word(Word),
    /// Names that are all right. The first stands for them.
    Tie(Arc<[String]>),
    List(Arc<List>),
    Table(Arc<[(String, Value)]>),
    /// Something of the scope's own, such as a fixture.
    Object(Arc<dyn Object>),
    /// A count that was cut short, or a result of one. It never prints as a plain number.
    AtLeast(Number),
    AtMost(Number),
    /// A budget ran out before it was settled.
    Unknown,
}

/// One of the few words that a fact can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word {
    /// As expressions, audits and JSON have it.
    pub name: &'static str,
    /// Of the string that a learner reads.
    pub key: &'static str,
}

/// Lists share their items, so a short expression could make one that is vast. Each knows its size.
pub struct List {
    items: Vec<Value>,
    weight: u64,
    depth: usize,
    is_exact: bool,
}

impl Deref for List {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.items
    }
}

/// A fault with no place yet. The evaluation gives it that of the part that it is working out.
pub fn problem(message: impl Into<String>) -> Fault {
    Fault::new(0..0, message)
}

pub fn too_many_items() -> Fault {
    problem(format!("this list is larger than the limit of {MAX_LIST_ITEMS} items"))
}

impl Value {
    pub fn list(items: Vec<Self>) -> Result<Self, Fault> {
        let mut list = List { items: Vec::new(), weight: 0, depth: 1, is_exact: true };
        for item in &items {
            list.weight += item.weight();
            list.is_exact &= item.is_exact();
            list.depth = list.depth.max(item.depth() + 1);
        }
        if list.weight > MAX_LIST_ITEMS {
            return Err(too_many_items());
        }
        if list.depth > MAX_NESTING {
            return Err(problem(format!(
                "this list is nested deeper than the limit of {MAX_NESTING}"
            )));
        }
        Ok(Self::List(Arc::new(List { items, ..list })))
    }

    /// It has the limits of a list of its values.
    pub fn table(entries: Vec<(String, Self)>) -> Result<Self, Fault> {
        Self::list(entries.iter().map(|(_, value)| value.clone()).collect())?;
        Ok(Self::Table(entries.into()))
    }

    /// How many lists and tables it has inside each other.
    fn depth(&self) -> usize {
        match self {
            Self::List(list) => list.depth,
            Self::Table(table) => 1 + table.iter().map(|(_, it)| it.depth()).max().unwrap_or(0),
            _ => 0,
        }
    }

    pub fn count(count: usize) -> Self {
        BigUint::from(count).into()
    }

    /// Written with a decimal point, if its digits end.
    pub fn decimal(number: Number) -> Self {
        if number.is_whole() || number.to_decimal().is_none() {
            return Self::Number(number);
        }
        Self::Decimal(number)
    }

    /// `true` counts as 1.
    pub fn number(&self) -> Option<Number> {
        match self {
            Self::Number(number) | Self::Decimal(number) => Some(number.clone()),
            Self::NotProved => Some(Number::ZERO),
            Self::Bool(flag) => Some(i64::from(*flag).into()),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Word(word) => Some(word.name),
            Self::Tie(names) => Some(&names[0]),
            _ => None,
        }
    }

    /// The items of a list, or of something that stands for one.
    pub fn items(&self) -> Option<&[Self]> {
        match self {
            Self::List(list) => Some(list),
            Self::Object(object) => object.items(),
            _ => None,
        }
    }

    pub fn object<T: Object>(&self) -> Option<Arc<T>> {
        let Self::Object(object) = self else { return None };
        (Arc::clone(object) as Arc<dyn Any + Send + Sync>).downcast().ok()
    }

    /// Whether it passes a test. `None` if that is not known.
    pub fn truth(&self) -> Option<bool> {
        match self {
            Self::None | Self::NotProved => Some(false),
            Self::Bool(flag) => Some(*flag),
            Self::Number(number) | Self::Decimal(number) => Some(*number != Number::ZERO),
            Self::Text(text) => Some(!text.is_empty()),
            Self::List(list) => Some(!list.is_empty()),
            Self::Table(table) => Some(!table.is_empty()),
            Self::Word(_) | Self::Tie(_) | Self::Object(_) => Some(true),
            Self::AtLeast(least) => (*least > Number::ZERO).then_some(true),
            Self::AtMost(most) => most.is_negative().then_some(true),
            Self::Unknown => None,
        }
    }

    /// Whether all of it is known.
    pub fn is_exact(&self) -> bool {
        match self {
            Self::List(list) => list.is_exact,
            Self::Table(table) => table.iter().all(|(_, value)| value.is_exact()),
            _ => !self.is_unsettled(),
        }
    }

    /// Whether it is itself a bound, or not known. A list that holds such a value is not.
    pub fn is_unsettled(&self) -> bool {
        matches!(self, Self::AtLeast(_) | Self::AtMost(_) | Self::Unknown)
    }

    /// About how many steps it takes to look at all of it.
    pub fn weight(&self) -> u64 {
        match self {
            Self::Number(number) | Self::AtLeast(number) | Self::AtMost(number) => number.words(),
            Self::Decimal(number) => number.words(),
            Self::Text(text) => text.len() as u64 / BYTES_PER_WEIGHT + 1,
            Self::List(list) => list.weight.max(1),
            Self::Table(table) => table.iter().map(|(_, value)| value.weight()).sum(),
            Self::Object(object) => object.items().map_or(1, |items| items.len() as u64),
            _ => 1,
        }
    }

    /// Its sort, to end the sentence "this is ...".
    pub fn sort(&self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Bool(_) | Self::NotProved => "true or false",
            Self::Number(_) | Self::Decimal(_) | Self::AtLeast(_) | Self::AtMost(_) => "a number",
            Self::Text(_) | Self::Word(_) | Self::Tie(_) => "text",
            Self::List(_) => "a list",
            Self::Table(_) => "a table",
            Self::Object(object) => object.sort(),
            Self::Unknown => "not known",
        }
    }

    /// The fault of a value that is not of the `wanted` sort.
    pub fn mismatch(&self, wanted: &str) -> Fault {
        problem(format!("expected {wanted}, but found {}", self.described()))
    }

    pub fn require_number(&self) -> Result<Number, Fault> {
        self.number().ok_or_else(|| self.mismatch("a number"))
    }

    pub fn require_whole(&self) -> Result<Number, Fault> {
        self.number().filter(Number::is_whole).ok_or_else(|| self.mismatch("a whole number"))
    }

    pub fn require_items(&self) -> Result<&[Self], Fault> {
        self.items().ok_or_else(|| self.mismatch("a list"))
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}

impl From<BigUint> for Value {
    fn from(number: BigUint) -> Self {
        Self::Number(BigInt::from(number).into())
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(known: Option<T>) -> Self {
        known.map_or(Self::Unknown, Into::into)
    }
}
