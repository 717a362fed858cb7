//! Searches for fillings of a whole model, and checks each one that it finds.

use batsat::Lit;

use super::circuit::Circuit;
use super::encoder::Encoder;
use super::sat::{MAX_ROOM, Meter, Verdict};
use crate::engine::logic::build::Search;
use crate::engine::logic::{Filling, Model, Term, TermId};

/// Checking a filling reads about this many parts of terms in the time of a step.
const PARTS_PER_STEP: usize = 32;

pub struct Session<'a> {
    pub encoder: Encoder<'a>,
    /// The constraints for which there was no room. Each is encoded once a filling breaks it.
    pub(super) waiting: Vec<TermId>,
    /// What it takes to check one filling.
    checking_steps: u64,
}

impl<'a> Session<'a> {
    pub fn new(model: &'a Model, meter: &Meter) -> Self {
        Self::with_room(model, meter, MAX_ROOM)
    }

    /// Its clauses may take about this many bytes.
    pub fn with_room(model: &'a Model, meter: &Meter, room: usize) -> Self {
        Self::encoding_while(model, Circuit::new(meter, room), |circuit| {
            !circuit.sat.is_half_full()
        })
    }

    /// The constraints for which it no longer `has_room` are left waiting.
    pub(super) fn encoding_while(
        model: &'a Model,
        circuit: Circuit,
        mut has_room: impl FnMut(&Circuit) -> bool,
    ) -> Self {
        let mut encoder = Encoder::new(model, &model.givens, circuit);
        let objective = model.objective.map(|objective| objective.term);
        encoder.prepare(model.constraints.iter().copied().chain(objective));
        let checking_steps = checking_steps(model);
        let mut session = Self { encoder, waiting: Vec::new(), checking_steps };
        for test in in_order(model) {
            if has_room(&session.encoder.circuit) {
                session.require(test);
            } else {
                session.waiting.push(test);
            }
        }
        session.encoder.add_implied_cages();
        session
    }

    pub fn has_all_constraints(&self) -> bool {
        self.waiting.is_empty() && !self.encoder.circuit.sat.is_full()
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
            self.encoder.circuit.sat.meter.spend(self.checking_steps);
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

fn checking_steps(model: &Model) -> u64 {
    let parts_read = |term: &Term| match term {
        Term::Distinct(parts) => parts.len() * parts.len() / 2,
        Term::Patch { weights, .. } => model.lists[*weights].len(),
        _ => 4 + model.parts_of(term).len(),
    };
    (model.terms.iter().map(parts_read).sum::<usize>() / PARTS_PER_STEP) as u64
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
