//! Restates a model so that it is easier to count. Each filling stays one filling.
//!
//! - A place with more values than a word has bits becomes two digits.
//! - Each part of an all-different rule gets a place of its own.
//! - A loop or a path gets a rule for the lines at each vertex.

use std::cell::{Cell, LazyCell};
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::bits::Span;
use crate::engine::logic::build::Range;
use crate::engine::logic::{Lines, Model, Term, TermId};

pub const MAX_VALUES: usize = 64;
/// Of the two digits of a place with more values than that.
pub const BASE: usize = 32;
/// No more are added past this many.
const MAX_PLACES: usize = 30_000;
const MAX_MAGNITUDE: i128 = 1 << 61;
/// Sums that are nested more deeply go by the general route.
const MAX_NESTING: usize = 8;
/// The most steps that go into a model before its search.
const MAX_STEPS: usize = 600_000_000;

/// A model and what was added to it. An added term may come after one that uses it.
pub struct Plain<'a> {
    pub model: &'a Model,
    pub sizes: Vec<usize>,
    pub given: Vec<Option<usize>>,
    /// Each test, and the truth that it must have.
    pub tests: Vec<(TermId, bool)>,
    /// For each place that became two digits, the place of the higher one.
    pub high_digits: FxHashMap<usize, usize>,
    /// The places from here on follow from the others.
    pub first_derived: usize,
    added_terms: Vec<Term>,
    added_tables: Vec<Vec<i64>>,
    replaced: FxHashMap<TermId, TermId>,
    /// What has gone into reading the model so far.
    steps: Cell<usize>,
}

/// A constant, plus a weight for the value of each of some places.
#[derive(Default)]
pub struct Weights {
    pub constant: i64,
    pub places: BTreeMap<usize, Vec<i64>>,
}

impl Weights {
    /// The least that the sum can be, and what each place that matters adds to that.
    pub fn above_floor(self) -> (i64, Vec<(usize, Vec<i64>)>) {
        let mut floor = self.constant;
        let mut parts = Vec::new();
        for (place, mut table) in self.places {
            let own = Span::spanning(table.iter().copied());
            floor += own.least;
            if !own.is_known() {
                table.iter_mut().for_each(|weight| *weight -= own.least);
                parts.push((place, table));
            }
        }
        (floor, parts)
    }
}

impl<'a> Plain<'a> {
    pub fn new(model: &'a Model) -> Self {
        let mut plain = Self {
            model,
            sizes: model.sizes.clone(),
            given: model.sizes.iter().map(|size| (*size == 1).then_some(0)).collect(),
            tests: Vec::new(),
            high_digits: FxHashMap::default(),
            first_derived: 0,
            added_terms: Vec::new(),
            added_tables: Vec::new(),
            replaced: FxHashMap::default(),
            steps: Cell::new(0),
        };
        for &(place, value) in &model.givens {
            if plain.given[place].replace(value).is_some_and(|earlier| earlier != value) {
                plain.require(Term::Constant(0));
            }
        }
        plain.split_wide_places();
        plain.first_derived = plain.sizes.len();
        plain.take_constraints();
        plain
    }

    pub fn spend(&self, steps: usize) {
        self.steps.set(self.steps.get().saturating_add(steps));
    }

    /// From then on no sum has weights, and the model is not counted.
    pub fn is_spent(&self) -> bool {
        self.steps.get() > MAX_STEPS
    }

    pub fn term(&self, id: TermId) -> &Term {
        let id = self.replaced.get(&id).copied().unwrap_or(id);
        self.model.terms.get(id).unwrap_or_else(|| &self.added_terms[id - self.model.terms.len()])
    }

    pub fn table(&self, id: usize) -> &[i64] {
        let own = &self.model.tables;
        own.get(id).unwrap_or_else(|| &self.added_tables[id - own.len()])
    }

    pub fn add(&mut self, term: Term) -> TermId {
        self.added_terms.push(term);
        self.model.terms.len() + self.added_terms.len() - 1
    }

    /// The sum of these factors times these terms, if each place adds to it on its own.
    pub fn weights(&self, parts: impl IntoIterator<Item = (i64, TermId)>) -> Option<Weights> {
        let mut weights = Weights::default();
        for (factor, term) in parts {
            self.add_weights(&mut weights, factor, term, 0)?;
        }
        let size = |weight: &i64| i128::from(*weight).abs();
        let sizes = weights.places.values().filter_map(|table| table.iter().map(size).max());
        (sizes.sum::<i128>() + size(&weights.constant) <= MAX_MAGNITUDE).then_some(weights)
    }

    fn add_weights(&self, sum: &mut Weights, factor: i64, id: TermId, depth: usize) -> Option<()> {
        let plus = |sum: i64, value: i64| sum.checked_add(factor.checked_mul(value)?);
        self.spend(10);
        match self.term(id) {
            _ if self.is_spent() => return None,
            Term::Constant(value) => sum.constant = plus(sum.constant, *value)?,
            Term::Of { place, table } => {
                let table = self.table(*table);
                if let Some(value) = self.given[*place] {
                    sum.constant = plus(sum.constant, table[value])?;
                    return Some(());
                }
                self.spend(40 + 3 * table.len());
                let weights = sum.places.entry(*place).or_insert_with(|| vec![0; table.len()]);
                for (weight, entry) in weights.iter_mut().zip(table) {
                    *weight = plus(*weight, *entry)?;
                }
            }
            Term::Not(test) if depth < MAX_NESTING => {
                sum.constant = plus(sum.constant, 1)?;
                self.add_weights(sum, factor.checked_neg()?, *test, depth + 1)?;
            }
            Term::Sum { constant, parts } if depth < MAX_NESTING => {
                sum.constant = plus(sum.constant, *constant)?;
                for (inner, part) in parts {
                    self.add_weights(sum, factor.checked_mul(*inner)?, *part, depth + 1)?;
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn require(&mut self, test: Term) {
        let test = self.add(test);
        self.tests.push((test, true));
    }

    fn add_table(&mut self, entries: Vec<i64>) -> usize {
        self.added_tables.push(entries);
        self.model.tables.len() + self.added_tables.len() - 1
    }

    fn add_place(&mut self, size: usize) -> usize {
        self.sizes.push(size);
        self.given.push((size == 1).then_some(0));
        self.sizes.len() - 1
    }

    /// A term for the place's value, counted from `first`.
    fn counted_from(&mut self, first: i64, place: usize) -> TermId {
        let table = self.add_table((first..).take(self.sizes[place]).collect());
        self.add(Term::Of { place, table })
    }

    fn split_wide_places(&mut self) {
        let model = self.model;
        let mut indexes = FxHashMap::default();
        for (place, &size) in model.sizes.iter().enumerate() {
            if size > MAX_VALUES && self.given[place].is_none() {
                indexes.insert(place, self.split_in_two(place, size));
            }
        }
        let mut steps = FxHashMap::default();
        for (id, term) in model.terms.iter().enumerate() {
            let &Term::Of { place, table } = term else { continue };
            let Some(&index) = indexes.get(&place) else { continue };
            let entries = &model.tables[table];
            let reading = match *steps.entry(table).or_insert_with(|| common_step(entries)) {
                Some(step) => Term::Sum { constant: entries[0], parts: vec![(step, index)] },
                None => Term::Mapped { term: index, first: 0, table },
            };
            let reading = self.add(reading);
            self.replaced.insert(id, reading);
        }
    }

    /// The place becomes the lower digit. It returns a term for the index of its value.
    fn split_in_two(&mut self, place: usize, size: usize) -> TermId {
        self.sizes[place] = BASE;
        let high = self.add_place(size.div_ceil(BASE));
        self.high_digits.insert(place, high);
        let [high, low] = [high, place].map(|digit| self.counted_from(0, digit));
        let term = self.add(Term::Sum { constant: 0, parts: vec![(BASE as i64, high), (1, low)] });
        self.require(Term::Within { term, least: 0, most: size as i64 - 1 });
        term
    }

    fn take_constraints(&mut self) {
        let model = self.model;
        let mut waiting: Vec<_> = model.constraints.iter().rev().map(|id| (*id, true)).collect();
        let mut taken = FxHashSet::default();
        let ranges = LazyCell::new(|| model.ranges());
        let mut names = FxHashMap::default();
        while let Some((test, truth)) = waiting.pop() {
            if !taken.insert((test, truth)) {
                continue;
            }
            match (&model.terms[test], truth) {
                (Term::Not(inner), _) => waiting.push((*inner, !truth)),
                (Term::All(parts), true) | (Term::Any(parts), false) => {
                    waiting.extend(parts.iter().rev().map(|part| (*part, truth)));
                }
                (Term::Distinct(parts), true)
                    if !parts.iter().all(|part| self.is_leaf(*part))
                        && self.can_name(parts, &ranges) =>
                {
                    let name = |part: &TermId| {
                        *names.entry(*part).or_insert_with(|| self.name(*part, ranges[*part]))
                    };
                    let parts = parts.iter().map(name).collect();
                    self.require(Term::Distinct(parts));
                }
                (&Term::Lines { shape, network, drawn }, true) if shape != Lines::Connected => {
                    self.limit_degrees(shape, network, drawn);
                    self.tests.push((test, truth));
                }
                _ => self.tests.push((test, truth)),
            }
        }
    }

    /// Whether a place could hold each of these.
    fn can_name(&self, parts: &[TermId], ranges: &[Range]) -> bool {
        let is_narrow = |range: Range| range.most - range.least < MAX_VALUES as i128;
        self.sizes.len() + parts.len() <= MAX_PLACES
            && parts.iter().all(|part| self.is_leaf(*part) || is_narrow(ranges[*part]))
    }

    fn is_leaf(&self, term: TermId) -> bool {
        matches!(self.term(term), Term::Constant(_) | Term::Of { .. })
    }

    /// A leaf that equals the term.
    fn name(&mut self, term: TermId, range: Range) -> TermId {
        if self.is_leaf(term) {
            return term;
        }
        let place = self.add_place((range.most - range.least + 1) as usize);
        let name = self.counted_from(range.least as i64, place);
        let gap = self.add(Term::Sum { constant: 0, parts: vec![(1, term), (-1, name)] });
        self.require(Term::Within { term: gap, least: 0, most: 0 });
        name
    }

    fn limit_degrees(&mut self, shape: Lines, network: usize, drawn: usize) {
        let network = &self.model.networks[network];
        let mut stars = vec![Vec::new(); network.vertices];
        for (ends, test) in network.edges.iter().zip(&self.model.lists[drawn]) {
            ends.iter().for_each(|end| stars[*end].push((1, *test)));
        }
        for parts in stars {
            let degree = self.add(Term::Sum { constant: 0, parts });
            self.require(Term::Within { term: degree, least: 0, most: 2 });
            if shape == Lines::Loop {
                let is_end = self.add(Term::Within { term: degree, least: 1, most: 1 });
                self.tests.push((is_end, false));
            }
        }
    }
}

/// The difference between each two neighbours, if it is always the same.
fn common_step(entries: &[i64]) -> Option<i64> {
    let step = entries[1] - entries[0];
    entries.windows(2).all(|pair| pair[1] - pair[0] == step).then_some(step)
}
