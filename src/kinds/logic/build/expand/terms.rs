//! Makes a model's terms. Equal terms are one, and what is constant or depends on one place alone
//! is worked out at once.

use std::collections::BTreeMap;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::base::fault::Fault;
use crate::engine::logic::build::Range;
use crate::engine::logic::{Model, Network, Term, TermId};
use crate::expr::build::problem;

/// Of all that a model holds: terms, their parts, and the entries of tables and lists.
const MAX_MODEL_SIZE: usize = 4_000_000;
const MAX_NUMBER: i128 = 1 << 61;

pub type Made = Result<TermId, Fault>;

#[derive(Clone, Default)]
pub struct Terms {
    pub model: Model,
    ranges: Vec<Range>,
    size: usize,
    term_ids: FxHashMap<Term, usize>,
    table_ids: FxHashMap<Vec<i64>, usize>,
    list_ids: FxHashMap<Vec<TermId>, usize>,
    network_ids: FxHashMap<Network, usize>,
}

pub fn too_large() -> Fault {
    problem("before it is solved, this could be a number beyond the limit of 2^61")
}

/// The number, if a term may be that large.
pub fn small(number: i128) -> Result<i64, Fault> {
    if number.abs() > MAX_NUMBER { Err(too_large()) } else { Ok(number as i64) }
}

/// The index of an item, which is added if it is new.
fn intern<T: Clone + Eq + Hash>(
    item: T,
    items: &mut Vec<T>,
    ids: &mut FxHashMap<T, usize>,
) -> usize {
    *ids.entry(item).or_insert_with_key(|item| {
        items.push(item.clone());
        items.len() - 1
    })
}

impl Terms {
    pub fn range(&self, term: TermId) -> Range {
        self.ranges[term]
    }

    pub fn known(&self, term: TermId) -> Option<i64> {
        if let Term::Constant(value) = self.model.terms[term] { Some(value) } else { None }
    }

    /// The place and the table of a term that depends on one place.
    pub fn table_of(&self, term: TermId) -> Option<(usize, &[i64])> {
        let Term::Of { place, table } = self.model.terms[term] else {
            return None;
        };
        Some((place, &self.model.tables[table]))
    }

    pub fn table(&mut self, entries: Vec<i64>) -> usize {
        if !self.table_ids.contains_key(&entries) {
            self.size += entries.len();
        }
        intern(entries, &mut self.model.tables, &mut self.table_ids)
    }

    pub fn list(&mut self, terms: Vec<TermId>) -> usize {
        if !self.list_ids.contains_key(&terms) {
            self.size += terms.len();
        }
        intern(terms, &mut self.model.lists, &mut self.list_ids)
    }

    pub fn network(&mut self, network: Network) -> usize {
        intern(network, &mut self.model.networks, &mut self.network_ids)
    }

    /// Adds a term as it is, unless it can have only one value.
    pub fn add(&mut self, term: Term) -> Made {
        if let Some(known) = self.term_ids.get(&term) {
            return Ok(*known);
        }
        let range = self.model.range_of(&term, &self.ranges);
        small(range.size())?;
        if range.least == range.most && !matches!(term, Term::Constant(_)) {
            return self.constant(range.least as i64);
        }
        let shares_its_lists = matches!(term, Term::Patch { .. });
        self.size += 1 + if shares_its_lists { 0 } else { self.model.parts_of(&term).len() };
        if self.size > MAX_MODEL_SIZE {
            let message =
                format!("the rules expand to more than the limit of {MAX_MODEL_SIZE} parts");
            return Err(problem(message));
        }
        self.ranges.push(range);
        Ok(intern(term, &mut self.model.terms, &mut self.term_ids))
    }

    pub fn constant(&mut self, value: i64) -> Made {
        self.add(Term::Constant(value))
    }

    pub fn of(&mut self, place: usize, entries: Vec<i64>) -> Made {
        let table = self.table(entries);
        self.add(Term::Of { place, table })
    }

    /// Adds `term`, whose value is `work` of its `parts`. If those depend on at most one place, it
    /// becomes a table.
    pub fn derive(&mut self, term: Term, parts: &[TermId], work: impl Fn(&[i128]) -> i128) -> Made {
        let mut varying = parts.iter().filter(|part| self.known(**part).is_none());
        let place =
            varying.clone().next().and_then(|part| self.table_of(*part)).map(|(place, _)| place);
        if !varying.all(|part| place.is_some() && self.table_of(*part).map(|(own, _)| own) == place)
        {
            return self.add(term);
        }
        let mut entries = Vec::new();
        for index in 0..place.map_or(1, |place| self.model.sizes[place]) {
            let entry = |part: &TermId| {
                self.table_of(*part)
                    .map_or(self.ranges[*part].least, |(_, table)| table[index].into())
            };
            entries.push(small(work(&parts.iter().map(entry).collect::<Vec<_>>()))?);
        }
        match place {
            Some(place) => self.of(place, entries),
            None => self.constant(entries[0]),
        }
    }

    /// Each part is a factor and a term.
    pub fn sum(&mut self, constant: i64, parts: impl IntoIterator<Item = (i64, TermId)>) -> Made {
        let mut constant = i128::from(constant);
        let mut factors: BTreeMap<TermId, i128> = BTreeMap::new();
        for (factor, part) in parts {
            let factor = i128::from(factor);
            match &self.model.terms[part] {
                Term::Constant(value) => constant += factor * i128::from(*value),
                Term::Sum { constant: own, parts } => {
                    constant += factor * i128::from(*own);
                    for (inner_factor, inner) in parts {
                        *factors.entry(*inner).or_default() +=
                            i128::from(small(factor * i128::from(*inner_factor))?);
                    }
                }
                _ => *factors.entry(part).or_default() += factor,
            }
            small(constant)?;
        }
        let mut parts = Vec::new();
        let mut largest_total = constant.abs();
        for (part, factor) in factors.into_iter().filter(|(_, factor)| *factor != 0) {
            parts.push((small(factor)?, part));
            largest_total = small(largest_total + factor.abs() * self.ranges[part].size())?.into();
        }
        if let ([(1, only)], 0) = (&parts[..], constant) {
            return Ok(*only);
        }
        let terms: Vec<_> = parts.iter().map(|(_, part)| *part).collect();
        let term = Term::Sum { constant: constant as i64, parts: parts.clone() };
        self.derive(term, &terms, |values| {
            constant
                + parts
                    .iter()
                    .zip(values)
                    .map(|((factor, _), value)| i128::from(*factor) * value)
                    .sum::<i128>()
        })
    }

    pub fn product(&mut self, one: TermId, other: TermId) -> Made {
        match (self.known(one), self.known(other)) {
            (Some(factor), _) => self.sum(0, [(factor, other)]),
            (_, Some(factor)) => self.sum(0, [(factor, one)]),
            _ => {
                self.derive(Term::Product(one.min(other), one.max(other)), &[one, other], |both| {
                    both[0] * both[1]
                })
            }
        }
    }

    /// It rounds down. The divisor is positive.
    pub fn quotient(&mut self, term: TermId, divisor: i64) -> Made {
        if divisor == 1 {
            return Ok(term);
        }
        self.derive(Term::Quotient(term, divisor), &[term], |value| {
            value[0].div_euclid(divisor.into())
        })
    }

    pub fn choose(&mut self, test: TermId, then: TermId, otherwise: TermId) -> Made {
        match (self.known(test), self.known(then), self.known(otherwise)) {
            (Some(0), ..) => Ok(otherwise),
            (Some(_), ..) => Ok(then),
            _ if then == otherwise => Ok(then),
            (_, Some(then), Some(otherwise)) => self.sum(otherwise, [(then - otherwise, test)]),
            _ => self.derive(
                Term::If { test, then, otherwise },
                &[test, then, otherwise],
                |values| {
                    if values[0] != 0 { values[1] } else { values[2] }
                },
            ),
        }
    }

    /// The test that a term is from `least` to `most`. Either end may be left open.
    pub fn within(&mut self, term: TermId, least: Option<i64>, most: Option<i64>) -> Made {
        let range = self.ranges[term];
        let least = least.map_or(range.least, |least| range.least.max(least.into()));
        let most = most.map_or(range.most, |most| range.most.min(most.into()));
        if least > most || (Range { least, most }) == range {
            return self.constant((least <= most).into());
        }
        if range == Range::TEST && self.is_test(term) {
            return if least == 1 { Ok(term) } else { self.not(term) };
        }
        if let Term::Sum { constant, parts } = self.model.terms[term].clone()
            && (constant != 0 || parts[0].0 < 0)
        {
            // One form for `a == b` and `b == a`, and for `a + 1 <= 3` and `a <= 2`.
            let sign = parts[0].0.signum();
            let plain =
                self.sum(0, parts.into_iter().map(|(factor, part)| (sign * factor, part)))?;
            let [one, other] = [least, most].map(|end| sign * (end as i64 - constant));
            return self.within(plain, Some(one.min(other)), Some(one.max(other)));
        }
        let is_exact = least == most;
        let lower = if least > range.least || is_exact { least as i64 } else { i64::MIN };
        let upper = if most < range.most || is_exact { most as i64 } else { i64::MAX };
        let test = Term::Within { term, least: lower, most: upper };
        self.derive(test, &[term], |value| (least..=most).contains(&value[0]).into())
    }

    fn is_test(&self, term: TermId) -> bool {
        !matches!(self.model.terms[term], Term::Sum { .. } | Term::Patch { .. })
    }

    pub fn is_equal_to(&mut self, term: TermId, value: i64) -> Made {
        self.within(term, Some(value), Some(value))
    }

    pub fn not(&mut self, test: TermId) -> Made {
        match self.model.terms[test] {
            Term::Not(inner) => Ok(inner),
            _ => self.derive(Term::Not(test), &[test], |value| 1 - value[0]),
        }
    }

    pub fn all(&mut self, tests: impl IntoIterator<Item = TermId>) -> Made {
        self.join(tests, 0)
    }

    pub fn any(&mut self, tests: impl IntoIterator<Item = TermId>) -> Made {
        self.join(tests, 1)
    }

    /// One test that has the `decisive` value settles it: 0 for `all`, and 1 for `any`.
    fn join(&mut self, tests: impl IntoIterator<Item = TermId>, decisive: i64) -> Made {
        let mut open = Vec::new();
        for test in tests {
            match (&self.model.terms[test], decisive) {
                (Term::Constant(value), _) if *value == decisive => return Ok(test),
                (Term::Constant(_), _) => {}
                (Term::All(inner), 0) | (Term::Any(inner), 1) => open.extend(inner),
                _ => open.push(test),
            }
        }
        open.sort_unstable();
        open.dedup();
        if let [only] = open[..] {
            return Ok(only);
        }
        let term = if decisive == 0 { Term::All(open.clone()) } else { Term::Any(open.clone()) };
        let decisive = i128::from(decisive);
        self.derive(
            term,
            &open,
            |values| if values.contains(&decisive) { decisive } else { 1 - decisive },
        )
    }

    /// The test `then` where `test` holds, and else `otherwise`.
    pub fn either(&mut self, test: TermId, then: TermId, otherwise: TermId) -> Made {
        let opposite = self.not(test)?;
        let cases = [self.all([test, then])?, self.all([opposite, otherwise])?];
        self.any(cases)
    }
}
