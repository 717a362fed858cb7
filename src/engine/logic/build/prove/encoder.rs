//! Turns the terms of a model into numbers, each once and only when it is needed.

use batsat::Lit;
use rustc_hash::FxHashMap;

use super::cages::Cages;
use super::circuit::Circuit;
use super::networks::Networks;
use super::number::Number;
use super::sum::Sum;
use crate::engine::logic::build::Range;
use crate::engine::logic::{Filling, Model, Term, TermId};

/// Terms nested deeper than this are encoded from the inside out, to spare the stack.
const MAX_DEPTH: u8 = 48;
/// About the bytes that remembering a term takes, and each of its values.
pub const TERM_SIZE: usize = 200;
const VALUE_SIZE: usize = 20;

pub struct Encoder<'a> {
    pub model: &'a Model,
    pub circuit: Circuit,
    /// For each place, a literal for each value.
    pub places: Vec<Vec<Lit>>,
    pub numbers: FxHashMap<TermId, Number>,
    pub literals: FxHashMap<TermId, Lit>,
    /// For a test and a truth, a literal that makes the test have that truth.
    pub guards: FxHashMap<(TermId, bool), Lit>,
    /// For a sum that has been compared: the window in which its total is right, and that total.
    pub totals: FxHashMap<TermId, (Range, Number)>,
    pub networks: Networks,
    pub cages: Cages,
}

impl<'a> Encoder<'a> {
    /// The `givens` hold for good.
    pub fn new(model: &'a Model, givens: &[(usize, usize)], mut circuit: Circuit) -> Self {
        let given: FxHashMap<_, _> = givens.iter().copied().collect();
        let mut places = Vec::new();
        for (place, &size) in model.sizes.iter().enumerate() {
            circuit.sat.take_room(4 * size);
            places.push(place_literals(&mut circuit, size, given.get(&place).copied()));
        }
        for &(place, value) in givens {
            circuit.sat.clause([places[place][value]]);
        }
        Self {
            model,
            circuit,
            places,
            numbers: FxHashMap::default(),
            literals: FxHashMap::default(),
            guards: FxHashMap::default(),
            totals: FxHashMap::default(),
            networks: Networks::new(model),
            cages: Cages::default(),
        }
    }

    /// Encodes enough of the deepest terms under these that no recursion goes far.
    pub fn prepare(&mut self, roots: impl IntoIterator<Item = TermId>) {
        let model = self.model;
        self.circuit.sat.meter.spend(model.terms.len() as u64 / 4);
        let mut is_used = vec![false; model.terms.len()];
        roots.into_iter().for_each(|root| is_used[root] = true);
        let mut depths = vec![0; model.terms.len()];
        for id in (0..model.terms.len()).rev() {
            if is_used[id] {
                let depth = depths[id] % MAX_DEPTH + 1;
                for part in model.parts_of(&model.terms[id]) {
                    is_used[part] = true;
                    depths[part] = depths[part].max(depth);
                }
            }
        }
        for id in (0..model.terms.len()).filter(|id| depths[*id] == MAX_DEPTH) {
            self.number(id);
        }
    }

    /// Of the last solution.
    pub fn filling(&self) -> Filling {
        let value = |lits: &Vec<Lit>| lits.iter().position(|lit| self.circuit.sat.holds(*lit));
        self.places.iter().map(|lits| value(lits).expect("a clause gives it a value")).collect()
    }

    pub fn number(&mut self, id: TermId) -> Number {
        if let Some(number) = self.numbers.get(&id) {
            return number.clone();
        }
        if self.circuit.sat.is_full() {
            return Number::Listed(self.circuit.listed_constant(0));
        }
        let number = self.encode(id);
        let values = number.listed().map_or(0, |listed| listed.len());
        self.circuit.sat.take_room(TERM_SIZE + VALUE_SIZE * values);
        self.numbers.insert(id, number.clone());
        number
    }

    pub fn numbers_of(&mut self, ids: &[TermId]) -> Vec<Number> {
        ids.iter().map(|id| self.number(*id)).collect()
    }

    fn encode(&mut self, id: TermId) -> Number {
        let model = self.model;
        let term = &model.terms[id];
        match term {
            Term::Constant(value) => Number::Listed(self.circuit.listed_constant((*value).into())),
            Term::Of { place, table } => {
                let values = model.tables[*table].iter().map(|value| i128::from(*value));
                Number::Listed(
                    self.circuit.by_cases(values.zip(self.places[*place].clone()).collect()),
                )
            }
            Term::Sum { .. } | Term::Patch { .. } => {
                let sum = self.sum(id);
                self.circuit.whole_total(&sum)
            }
            Term::If { test, then, otherwise } => {
                let test = self.literal(*test);
                let then = self.number(*then);
                let otherwise = self.number(*otherwise);
                self.circuit.choose(test, &then, &otherwise)
            }
            _ if is_test(term) => {
                let lit = self.literal(id);
                Number::Listed(self.circuit.indicator(lit))
            }
            _ => {
                let parts = self.numbers_of(&model.parts_of(term));
                self.apply(term, &parts)
            }
        }
    }

    fn apply(&mut self, function: &Term, parts: &[Number]) -> Number {
        let circuit = &mut self.circuit;
        match *function {
            Term::Product(..) => circuit.product(&parts[0], &parts[1]),
            Term::Quotient(_, divisor) => circuit.quotient(&parts[0], divisor.into()),
            Term::Remainder(_, divisor) => circuit.remainder(&parts[0], divisor.into()),
            Term::Abs(_) => circuit.abs(&parts[0]),
            Term::Mapped { first, table, .. } => {
                circuit.look_up(&parts[0], first.into(), &self.model.tables[table])
            }
            Term::Least(_) => circuit.least(parts),
            Term::Greatest(_) => circuit.greatest(parts),
            Term::Gcd(..) => circuit.common_divisor(&parts[0], &parts[1]),
            _ => unreachable!("`encode` has dealt with the other terms"),
        }
    }

    /// Any term as a sum, with the sums in it opened up.
    pub fn sum(&mut self, id: TermId) -> Sum {
        let mut sum = Sum::default();
        self.add_term(&mut sum, 1, id);
        self.circuit.sat.spend(sum.listed.iter().map(|part| 2 + part.len() / 8).sum());
        sum
    }

    pub fn add_term(&mut self, sum: &mut Sum, factor: i128, id: TermId) {
        match &self.model.terms[id] {
            _ if factor == 0 => {}
            _ if self.numbers.contains_key(&id) => sum.add(factor, &self.numbers[&id]),
            Term::Sum { constant, parts } => {
                sum.constant += factor * i128::from(*constant);
                for &(own, part) in parts {
                    let factor = factor * i128::from(own);
                    if matches!(self.model.terms[part], Term::Patch { .. }) {
                        self.add_term(sum, factor, part);
                    } else {
                        sum.add(factor, &self.number(part));
                    }
                }
            }
            Term::Patch { .. } => {
                self.patch_parts(id).iter().for_each(|part| sum.add(factor, part))
            }
            _ => sum.add(factor, &self.number(id)),
        }
    }
}

/// One for each value.
fn place_literals(circuit: &mut Circuit, size: usize, given: Option<usize>) -> Vec<Lit> {
    if let Some(given) = given {
        return (0..size).map(|value| circuit.constant(value == given)).collect();
    }
    if size == 2 {
        let is_second = circuit.sat.fresh();
        return vec![!is_second, is_second];
    }
    let lits = circuit.fresh(size);
    circuit.exactly_one(&lits);
    lits
}

pub fn is_test(term: &Term) -> bool {
    matches!(
        term,
        Term::Within { .. }
            | Term::Not(_)
            | Term::All(_)
            | Term::Any(_)
            | Term::Distinct(_)
            | Term::Runs { .. }
            | Term::Connected { .. }
            | Term::Lines { .. }
    )
}
