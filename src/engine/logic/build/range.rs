//! The least and the most that each term can be, whatever the filling.

use crate::engine::logic::{Model, Term, TermId};

/// Both ends are included. They are wide, so that a term that is too large can be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub least: i128,
    pub most: i128,
}

impl Range {
    pub const TEST: Self = Self { least: 0, most: 1 };

    pub fn spanning(values: impl IntoIterator<Item = i128>) -> Self {
        let mut range = Self { least: i128::MAX, most: i128::MIN };
        for value in values {
            range = Self { least: range.least.min(value), most: range.most.max(value) };
        }
        range
    }

    /// The greatest distance from 0.
    pub fn size(self) -> i128 {
        self.least.abs().max(self.most.abs())
    }

    fn times(self, other: Self) -> Self {
        let ends = [self.least, self.most].into_iter();
        Self::spanning(ends.flat_map(|end| [end * other.least, end * other.most]))
    }

    fn plus(self, other: Self) -> Self {
        Self {
            least: self.least.saturating_add(other.least),
            most: self.most.saturating_add(other.most),
        }
    }

    fn of(value: i64) -> Self {
        Self { least: value.into(), most: value.into() }
    }
}

impl Model {
    /// Of each term. A term may not reach all of its range.
    pub fn ranges(&self) -> Vec<Range> {
        let mut ranges = Vec::with_capacity(self.terms.len());
        for term in &self.terms {
            ranges.push(self.range_of(term, &ranges));
        }
        ranges
    }

    /// `earlier` has the ranges of the terms that it uses.
    pub fn range_of(&self, term: &Term, earlier: &[Range]) -> Range {
        let range = |term: &TermId| earlier[*term];
        let extreme = |parts: &[TermId], pick: fn(i128, i128) -> i128| {
            let ranges = parts.iter().map(range);
            let both = |a: Range, b: Range| Range {
                least: pick(a.least, b.least),
                most: pick(a.most, b.most),
            };
            ranges.reduce(both).expect("it has at least two terms")
        };
        match term {
            Term::Constant(value) => Range::of(*value),
            Term::Of { table, .. } | Term::Mapped { table, .. } => {
                Range::spanning(self.tables[*table].iter().map(|entry| i128::from(*entry)))
            }
            Term::Sum { constant, parts } => {
                let parts =
                    parts.iter().map(|(factor, part)| Range::of(*factor).times(range(part)));
                parts.fold(Range::of(*constant), Range::plus)
            }
            Term::Product(one, other) => range(one).times(range(other)),
            Term::Quotient(part, divisor) => {
                let Range { least, most } = range(part);
                Range::spanning([least, most].map(|end| end.div_euclid((*divisor).into())))
            }
            Term::Remainder(_, divisor) => Range { least: 0, most: (divisor - 1).into() },
            Term::Abs(part) => Range { least: 0, most: range(part).size() },
            Term::Gcd(one, other) => {
                Range { least: 0, most: range(one).size().max(range(other).size()) }
            }
            Term::Least(parts) => extreme(parts, i128::min),
            Term::Greatest(parts) => extreme(parts, i128::max),
            Term::If { then, otherwise, .. } => Range::spanning(
                [then, otherwise]
                    .into_iter()
                    .flat_map(|part| [range(part).least, range(part).most]),
            ),
            Term::Patch { from, weights, .. } => {
                let mut sum = Range::of(0);
                for (vertex, weight) in self.lists[*weights].iter().enumerate() {
                    let Range { least, most } = range(weight);
                    let is_sure = vertex == *from;
                    sum = sum.plus(if is_sure {
                        range(weight)
                    } else {
                        Range::spanning([least, most, 0])
                    });
                }
                sum
            }
            _ => Range::TEST,
        }
    }
}
