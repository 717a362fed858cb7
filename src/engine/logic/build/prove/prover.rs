//! Many searches of one model, with parts that are switched on and off. Each keeps what the earlier
//! ones have learnt.

use batsat::Lit;

use super::sat::Meter;
use super::session::Session;
use crate::engine::Budget;
use crate::engine::logic::build::Search;
use crate::engine::logic::{Model, TermId};

/// One of the prover's steps takes about as long as this many of a [`Budget`]'s.
const STEP_COST: u64 = 20;

#[derive(Clone, Copy)]
pub struct Switch(Lit);

pub struct Prover<'a> {
    session: Session<'a>,
    meter: Meter,
    /// How much of the meter a budget has paid for.
    paid: u64,
}

impl<'a> Prover<'a> {
    pub fn new(model: &'a Model) -> Self {
        let meter = Meter::default();
        Self { session: Session::new(model, &meter), meter, paid: 0 }
    }

    pub fn rule_out(&mut self, filling: &[usize]) {
        self.session.rule_out(&filling.to_vec());
    }

    /// While it is on, these places have these values, and these tests hold.
    pub fn switch(&mut self, givens: &[(usize, usize)], tests: &[TermId]) -> Switch {
        let encoder = &mut self.session.encoder;
        let switch = encoder.circuit.sat.fresh();
        for &(place, value) in givens {
            encoder.circuit.sat.clause([!switch, encoder.places[place][value]]);
        }
        for &test in tests {
            encoder.prepare([test]);
            encoder.require(switch, test, true);
        }
        Switch(switch)
    }

    /// It takes at most so many of its own `steps`.
    pub fn search(&mut self, on: &[Switch], steps: u64, budget: &mut Budget) -> Search {
        let assumptions: Vec<_> = on.iter().map(|switch| switch.0).collect();
        let limit = self.meter.spent() + steps.min(budget.left() / STEP_COST);
        let search = self.session.search(&assumptions, limit);
        budget.spend(((self.meter.spent() - self.paid) * STEP_COST) as usize);
        self.paid = self.meter.spent();
        search
    }
}

impl Search {
    pub fn found(self) -> Option<Vec<usize>> {
        if let Self::Found(filling) = self { Some(filling) } else { None }
    }
}
