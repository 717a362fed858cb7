//! Searches for fillings of a whole model, and checks each one that it finds.

use batsat::Lit;

use super::encoder::Encoder;
use super::sat::{Meter, Verdict};
use crate::engine::logic::build::Search;
use crate::engine::logic::{Filling, Model, Term, TermId};

pub struct Session<'a> {
    pub encoder: Encoder<'a>,
    /// The constraints for which there was no room. Each is encoded once a filling breaks it.
    waiting: Vec<TermId>,
}

impl<'a> Session<'a> {
    pub fn new(model: &'a Model, meter: &Meter) -> Self {
        let mut encoder = Encoder::new(model, &model.givens, meter);
        encoder.prepare(
            model
                .constraints
                .iter()
                .copied()
                .chain(model.objective.map(|objective| objective.term)),
        );
        let mut session = Self { encoder, waiting: Vec::new() };
        for test in in_order(model) {
            if session.encoder.circuit.sat.is_half_full() {
                session.waiting.push(test);
            } else {
                session.require(test);
            }
        }
        session.encoder.add_implied_cages();
        session
    }

    fn require(&mut self, test: TermId) {
        self.encoder.require_once(self.encoder.circuit.sat.yes, test, true);
        self.encoder.circuit.sat.propagate();
    }

    /// It stops once the meter is at `limit`.
    pub fn search(&mut self, assumptions: &[Lit], limit: u64) -> Search {
        let model = self.encoder.model;
        loop {
            match self.encoder.circuit.solve(assumptions, limit) {
                Verdict::Impossible => return Search::NoneExists,
                Verdict::Unknown => return Search::OutOfBudget,
                Verdict::Possible => {}
            }
            let filling = self.encoder.filling();
            self.encoder.circuit.sat.meter.spend(model.terms.len() as u64 / 4);
            if model.allows(&filling) {
                return Search::Found(filling);
            }
            let values = model.evaluate(&filling);
            let broken: Vec<_> = self.waiting.extract_if(.., |test| values[*test] == 0).collect();
            debug_assert!(
                !broken.is_empty(),
                "the clauses allow a filling that the model does not"
            );
            if broken.is_empty() {
                return Search::OutOfBudget;
            }
            broken.into_iter().for_each(|test| self.require(test));
        }
    }

    pub fn rule_out(&mut self, filling: &Filling) {
        let Encoder { places, circuit, .. } = &mut self.encoder;
        circuit.sat.clause(places.iter().zip(filling).map(|(lits, value)| !lits[*value]));
    }
}

/// The tests that must hold, each once. Those that may rule out values, and so make the others
/// smaller, come first.
fn in_order(model: &Model) -> Vec<TermId> {
    let mut is_required = vec![false; model.terms.len()];
    model.constraints.iter().for_each(|test| is_required[*test] = true);
    let mut tests = Vec::new();
    for (id, term) in model.terms.iter().enumerate().rev() {
        match term {
            _ if !is_required[id] => {}
            Term::All(parts) => parts.iter().for_each(|part| is_required[*part] = true),
            _ => tests.push(id),
        }
    }
    tests.reverse();
    tests.sort_by_key(|test| match model.terms[*test] {
        Term::Constant(_) | Term::Of { .. } => 0,
        Term::Distinct(_) => 1,
        Term::Within { .. } => 2,
        _ => 3,
    });
    tests
}
