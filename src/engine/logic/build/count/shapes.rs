//! The shapes that a constraint can have. Each is searched in its own way.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::bits::Span;
use super::circuit::Circuit;
use super::different::Item;
use super::table::Table;

/// No term is beyond half of this in size.
pub const FAR: i64 = 1 << 62;

/// A place and some of its values.
pub type Choice = (usize, u64);

pub enum Shape {
    /// How many of the choices are taken. They are sorted, and each is of another place.
    Count {
        choices: Vec<Choice>,
        span: Span,
    },
    /// The same, with a span of 0 to 1 or of just 1. A choice that is taken strikes out the others.
    Exclusive {
        choices: Vec<Choice>,
        span: Span,
    },
    /// The sum of a weight for each place's value is in the span, or else is outside it.
    Linear {
        parts: Vec<(usize, Vec<i64>)>,
        span: Span,
        is_inside: bool,
    },
    /// A `Linear` on places that all differ, with the sets of values that make the sum.
    Cage {
        parts: Vec<(usize, Vec<i64>)>,
        sets: Vec<u64>,
    },
    /// A value that is taken strikes out those of the other place that the table forbids.
    Pair {
        places: Vec<usize>,
        table: Arc<Table>,
    },
    Table {
        places: Vec<usize>,
        table: Arc<Table>,
    },
    /// No two are equal.
    Different(Vec<Item>),
    Circuit {
        places: Vec<usize>,
        circuit: Arc<Circuit>,
        truth: bool,
    },
}

impl Shape {
    pub fn places(&self) -> Vec<usize> {
        match self {
            Self::Count { choices, .. } | Self::Exclusive { choices, .. } => {
                choices.iter().map(|choice| choice.0).collect()
            }
            Self::Linear { parts, .. } | Self::Cage { parts, .. } => {
                parts.iter().map(|part| part.0).collect()
            }
            Self::Different(items) => {
                let parts = items.iter().flat_map(|item| &item.parts);
                let places: BTreeSet<_> = parts.map(|part| part.0).collect();
                places.into_iter().collect()
            }
            Self::Pair { places, .. }
            | Self::Table { places, .. }
            | Self::Circuit { places, .. } => places.clone(),
        }
    }

    /// A measure of the memory that it takes, in units of about 30 bytes. Circuits have their own.
    pub fn size(&self) -> usize {
        let of_weights = |(_, weights): &(usize, Vec<i64>)| 2 + weights.len() / 2;
        match self {
            Self::Cage { parts, sets } => 8 * parts.len() + sets.len() / 2,
            Self::Linear { parts, .. } => parts.iter().map(of_weights).sum(),
            Self::Different(items) => items.iter().flat_map(|it| &it.parts).map(of_weights).sum(),
            _ => 4 + self.places().len(),
        }
    }
}

/// All the constraints on the places that are not given.
pub struct Shapes {
    /// The values that each place may have. A given place has none.
    pub domains: Vec<u64>,
    pub list: Vec<Shape>,
    pub is_impossible: bool,
    /// What is to be least, as a `Linear` or a `Circuit`, and a constant to add to it.
    pub cost: Option<(Shape, i64)>,
}
