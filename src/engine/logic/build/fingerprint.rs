//! Tells whether two models have the same constraint, however their terms are numbered.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;
use xxhash_rust::xxh3::xxh3_64;

use crate::engine::logic::{Model, Term, TermId};

fn hash(what: impl Hash) -> u64 {
    // Fingerprints get added up, so each must be well mixed.
    xxh3_64(&FxBuildHasher.hash_one(what).to_le_bytes())
}

fn in_any_order(prints: impl Iterator<Item = u64>) -> u64 {
    prints.fold(0, u64::wrapping_add)
}

impl Model {
    /// A hash of each constraint. The models that are compared must be of the same board.
    pub fn fingerprints(&self) -> Vec<u64> {
        let mut prints = Vec::with_capacity(self.terms.len());
        for term in &self.terms {
            let print = hash((std::mem::discriminant(term), self.fingerprint(term, &prints)));
            prints.push(print);
        }
        self.constraints.iter().map(|test| prints[*test]).collect()
    }

    fn fingerprint(&self, term: &Term, earlier: &[u64]) -> u64 {
        let of = |part: &TermId| earlier[*part];
        let parts = || self.parts_of(term).iter().map(of).collect::<Vec<_>>();
        match term {
            Term::Constant(value) => hash(value),
            Term::Of { place, table } => hash((place, &self.tables[*table])),
            Term::Sum { constant, parts } => {
                let parts = parts.iter().map(|(factor, part)| hash((factor, of(part))));
                hash((constant, in_any_order(parts)))
            }
            Term::Product(..)
            | Term::Least(_)
            | Term::Greatest(_)
            | Term::All(_)
            | Term::Any(_) => in_any_order(parts().into_iter()),
            Term::Quotient(part, divisor) | Term::Remainder(part, divisor) => {
                hash((of(part), divisor))
            }
            Term::Mapped { term, first, table } => hash((of(term), first, &self.tables[*table])),
            Term::Within { term, least, most } => match &self.terms[*term] {
                // Which way round `a < b` is stated depends on how its terms are numbered.
                Term::Sum { constant, parts } => {
                    in_any_order([1, -1].into_iter().map(|sign: i64| {
                        let parts =
                            parts.iter().map(|(factor, part)| hash((sign * factor, of(part))));
                        let ends = [least, most].map(|end| hash(sign * end.max(&-i64::MAX)));
                        hash((sign * constant, in_any_order(parts), in_any_order(ends.into_iter())))
                    }))
                }
                _ => hash((of(term), least, most)),
            },
            Term::Patch { from, .. } => hash((from, parts())),
            Term::Runs { lengths, .. } => hash((lengths, parts())),
            Term::Lines { shape, .. } => hash((shape, parts())),
            Term::Abs(_)
            | Term::Gcd(..)
            | Term::If { .. }
            | Term::Not(_)
            | Term::Distinct(_)
            | Term::Connected { .. } => hash(parts()),
        }
    }
}
