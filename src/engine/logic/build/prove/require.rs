//! Turns tests into clauses. Each is required under a guard, to be true or to be false, so that a
//! test costs only the direction that is used.

use batsat::Lit;

use super::circuit::Circuit;
use super::encoder::{Encoder, TERM_SIZE, is_test};
use super::listed::{Listed, values_of};
use super::number::Number;
use super::sum::Sum;
use crate::engine::logic::build::Range;
use crate::engine::logic::{Term, TermId};

impl Encoder<'_> {
    /// While `guard` holds, the test has this truth.
    pub fn require(&mut self, guard: Lit, id: TermId, truth: bool) {
        if !self.circuit.sat.may_hold(guard) || self.circuit.sat.is_full() {
            return;
        }
        if let Some(lit) = self.literals.get(&id) {
            return self.circuit.sat.clause([!guard, lit.apply_sign(truth)]);
        }
        let term = &self.model.terms[id];
        match term {
            Term::Not(test) => self.require(guard, *test, !truth),
            Term::All(tests) | Term::Any(tests) if matches!(term, Term::All(_)) == truth => {
                for &test in tests {
                    self.require_once(guard, test, truth);
                }
            }
            Term::All(tests) | Term::Any(tests) => self.require_one_of(guard, tests, truth),
            Term::Within { term, least, most } => {
                let range = Range { least: (*least).into(), most: (*most).into() };
                self.require_within(guard, *term, range, truth);
            }
            Term::Distinct(parts) => self.require_distinct(guard, parts, truth),
            Term::Connected { network, chosen } => {
                self.require_connected(guard, *network, *chosen, truth)
            }
            Term::Lines { shape, network, drawn } => {
                self.require_lines(guard, *shape, *network, *drawn, truth)
            }
            _ => {
                let lit = self.literal(id);
                self.circuit.sat.clause([!guard, lit.apply_sign(truth)]);
            }
        }
    }

    fn require_distinct(&mut self, guard: Lit, parts: &[TermId], truth: bool) {
        let numbers = self.numbers_of(parts);
        self.circuit.require_distinct(guard, &numbers, truth);
        let always_differ = truth && self.circuit.sat.must_hold(guard);
        if always_differ && let Some(listed) = Number::all_listed(&numbers) {
            self.cages.add_group(parts, &values_of(listed));
        }
    }

    /// As `require`, but a test that several others share is not encoded again for each.
    pub fn require_once(&mut self, guard: Lit, id: TermId, truth: bool) {
        if self.circuit.sat.must_hold(guard) && !self.guards.contains_key(&(id, truth)) {
            self.require(guard, id, truth);
            self.circuit.sat.take_room(TERM_SIZE / 4);
            self.guards.insert((id, truth), guard);
        } else {
            let own = self.guard(id, truth);
            self.circuit.sat.clause([!guard, own]);
        }
    }

    fn require_one_of(&mut self, guard: Lit, tests: &[TermId], truth: bool) {
        // The plain ones come first, since a given may make the rest needless.
        let (plain, rest): (Vec<_>, Vec<_>) =
            tests.iter().partition(|test| !is_test(&self.model.terms[**test]));
        let mut lits: Vec<_> = plain.into_iter().map(|test| self.guard(test, truth)).collect();
        if lits.iter().any(|lit| self.circuit.sat.must_hold(*lit)) {
            return;
        }
        lits.extend(rest.into_iter().map(|test| self.guard(test, truth)));
        self.circuit.require_option(guard, &lits);
    }

    /// A literal that makes the test have this truth, and may be true whenever it has.
    pub fn guard(&mut self, id: TermId, truth: bool) -> Lit {
        let term = &self.model.terms[id];
        if !is_test(term) || matches!(term, Term::Runs { .. }) || self.literals.contains_key(&id) {
            return self.literal(id).apply_sign(truth);
        }
        if let Term::Not(test) = term {
            return self.guard(*test, !truth);
        }
        if let Some(guard) = self.guards.get(&(id, truth)) {
            return *guard;
        }
        let guard = self.circuit.sat.fresh();
        self.require(guard, id, truth);
        self.guards.insert((id, truth), guard);
        guard
    }

    /// A literal that is true exactly when the test is.
    pub fn literal(&mut self, id: TermId) -> Lit {
        if let Some(lit) = self.literals.get(&id) {
            return *lit;
        }
        if self.circuit.sat.is_full() {
            return self.circuit.sat.yes;
        }
        let lit = match &self.model.terms[id] {
            Term::Not(test) => !self.literal(*test),
            Term::All(tests) => {
                let lits = self.literals_of(tests);
                self.circuit.all(lits)
            }
            Term::Any(tests) => {
                let lits = self.literals_of(tests);
                self.circuit.any(lits)
            }
            Term::Runs { tests, lengths } => {
                let lits = self.literals_of(tests);
                self.circuit.has_runs(&lits, lengths)
            }
            term if is_test(term) => {
                let lit = self.circuit.sat.fresh();
                self.require(lit, id, true);
                self.require(!lit, id, false);
                lit
            }
            _ => {
                let number = self.number(id);
                self.circuit.at_least(&number, 1)
            }
        };
        self.circuit.sat.take_room(TERM_SIZE / 4);
        self.literals.insert(id, lit);
        lit
    }

    pub fn literals_of(&mut self, tests: &[TermId]) -> Vec<Lit> {
        tests.iter().map(|test| self.literal(*test)).collect()
    }

    fn require_within(&mut self, guard: Lit, id: TermId, range: Range, truth: bool) {
        if range.least > range.most {
            return self.circuit.require_all(guard, &[self.circuit.constant(false)], truth);
        }
        if let Term::Abs(part) = self.model.terms[id]
            && let Term::Sum { parts, .. } = &self.model.terms[part]
            && parts.len() == 2
        {
            return self.require_distance(guard, part, range, truth);
        }
        if matches!(self.model.terms[id], Term::Sum { .. } | Term::Patch { .. }) {
            return self.require_sum(guard, id, range, truth);
        }
        let number = self.number(id);
        self.circuit.require_within(guard, &number, range, truth);
    }

    /// As `require_within`, in the first of several ways that suits the sum.
    fn require_sum(&mut self, guard: Lit, id: TermId, range: Range, truth: bool) {
        if truth {
            self.limit_patches(guard, id, range.most);
        }
        let is_equation = truth && range.least == range.most;
        if is_equation && self.require_cage(guard, id, range.least) {
            return;
        }
        let sum = self.sum(id);
        if self.circuit.require_small(guard, &sum, range, truth) {
            return;
        }
        if self.circuit.suits_limits(&sum, sum.window(range)) {
            if is_equation {
                self.circuit.add_columns_of(guard, &sum, range.least);
            }
            return self.circuit.require_by_limits(guard, &sum, range, truth);
        }
        let total = self.total(id, &sum, range);
        self.circuit.require_within(guard, &total, range, truth);
    }

    /// As `require_within`, of the term's distance from 0, which need not be worked out.
    fn require_distance(&mut self, guard: Lit, id: TermId, range: Range, truth: bool) {
        let Range { least, most } = range;
        if least <= 0 {
            return self.require_within(guard, id, Range { least: -most, most }, truth);
        }
        let guards = if truth { self.circuit.fresh(2) } else { vec![guard; 2] };
        self.require_within(guards[0], id, range, truth);
        self.require_within(guards[1], id, Range { least: -most, most: -least }, truth);
        if truth {
            self.circuit.require_option(guard, &guards);
        }
    }

    /// A number that is in the range exactly when the term's sum is.
    fn total(&mut self, id: TermId, sum: &Sum, range: Range) -> Number {
        let mut window = sum.window(range);
        if window.least == window.most {
            return Number::Listed(self.circuit.listed_constant(window.least));
        }
        if let Some((known, total)) = self.totals.get(&id) {
            if known.least <= window.least && window.most <= known.most {
                return total.clone();
            }
            window = sum.range();
        }
        let total = self.circuit.total(sum, window);
        self.totals.insert(id, (window, total.clone()));
        total
    }
}

impl Circuit {
    fn require_within(&mut self, guard: Lit, number: &Number, range: Range, truth: bool) {
        let lits = self.within(number, range);
        self.require_all(guard, &lits, truth);
    }

    fn require_distinct(&mut self, guard: Lit, parts: &[Number], truth: bool) {
        let listed: Vec<_> = parts.iter().filter_map(Number::listed).collect();
        let holders = self.holders(&listed);
        let mut repeats = self.wide_repeats(parts);
        if !truth {
            repeats.extend(holders.iter().map(|(_, lits)| self.several(lits)));
            return self.require_any(guard, repeats);
        }
        for repeat in repeats {
            self.sat.clause([!guard, !repeat]);
        }
        let values = holders.len();
        if values < listed.len() {
            return self.sat.clause([!guard]);
        }
        for (_, lits) in holders {
            if values == listed.len() {
                self.require_any(guard, lits.iter().copied());
            }
            self.at_most_one(guard, lits);
        }
    }

    /// Each value that some part may have, with the literals that say which do.
    pub fn holders(&mut self, parts: &[&Listed]) -> Vec<(i128, Vec<Lit>)> {
        let mut cases: Vec<_> = parts.iter().flat_map(|part| self.cases(part)).collect();
        cases.retain(|case| self.sat.may_hold(case.1));
        cases.sort_by_key(|case| case.0);
        let groups = cases.chunk_by(|one, other| one.0 == other.0);
        groups.map(|group| (group[0].0, group.iter().map(|case| case.1).collect())).collect()
    }

    /// For each pair that is not both listed, whether the two are equal.
    fn wide_repeats(&mut self, parts: &[Number]) -> Vec<Lit> {
        let mut repeats = Vec::new();
        for (index, wide) in parts.iter().enumerate().filter(|(_, part)| part.listed().is_none()) {
            let later_listed = parts[index..].iter().filter(|part| part.listed().is_some());
            for other in parts[..index].iter().chain(later_listed) {
                if self.sat.is_full() {
                    return repeats;
                }
                let difference = self.difference(wide, other);
                repeats.push(self.binary_equals(&difference, 0));
            }
        }
        repeats
    }
}
