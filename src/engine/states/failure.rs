//! Why a term has no value.

use super::{Datum, TermId};
use crate::expr::Undefined;

pub type Outcome<T = Datum> = Result<T, Box<Failure>>;

#[derive(Debug)]
pub struct Failure {
    /// The innermost one that was being worked out.
    pub term: Option<TermId>,
    pub problem: Problem,
}

#[derive(Debug)]
pub enum Problem {
    Expected(Sort, Datum),
    NoOrder(Datum, Datum),
    /// The index, and the length of the list.
    NoItem(Datum, usize),
    /// A member or a key, and what lacks it.
    NoMember(Datum, Datum),
    EmptyList,
    Undefined(Undefined),
    /// A part that is no place, such as a wall.
    NoValue(usize),
    /// Two values for one place.
    Conflict(usize, Datum, Datum),
    /// The build worked the term out, and kept its fault.
    Foreseen(usize),
    /// One position takes too many steps, or a list is too long or too deep.
    TooLarge,
}

/// What an operation wanted.
#[derive(Clone, Copy, Debug)]
pub enum Sort {
    Number,
    Whole,
    Natural,
    Digit,
    Text,
    List,
    ListOf(usize),
    Place,
    Line,
    Holdable,
    Cost,
}

impl Problem {
    #[cold]
    pub fn fail<T>(self) -> Outcome<T> {
        Err(Box::new(Failure { term: None, problem: self }))
    }

    /// Whether the rules are sound, and only lead further than there is room for.
    pub fn is_a_limit(&self) -> bool {
        matches!(self, Self::TooLarge | Self::Undefined(Undefined::TooLarge))
    }
}

impl Sort {
    #[cold]
    pub fn missed<T>(self, found: &Datum) -> Outcome<T> {
        Problem::Expected(self, found.clone()).fail()
    }
}

impl From<Undefined> for Box<Failure> {
    fn from(undefined: Undefined) -> Self {
        Self::new(Failure { term: None, problem: Problem::Undefined(undefined) })
    }
}

/// Gives a failure that has no term yet this one.
#[inline(always)]
pub fn blaming<T>(term: TermId, outcome: Outcome<T>) -> Outcome<T> {
    outcome.map_err(|mut failure| {
        failure.term.get_or_insert(term);
        failure
    })
}
