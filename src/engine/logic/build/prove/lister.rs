//! Finds a model's solutions one at a time, whatever its objective.

use super::sat::Meter;
use super::session::Session;
use super::{Settled, budget};
use crate::engine::logic::Model;
use crate::engine::logic::build::Search;

/// Up to `wanted` solutions. Once it has that many it looks no further.
pub fn settle(model: &Model, effort: u64, wanted: usize) -> Settled {
    let mut lister = Lister::new(Session::new(model, &Meter::default()));
    lister.run(wanted, budget(effort));
    lister.settled
}

/// A search that can stop and go on.
pub struct Lister<'a> {
    session: Session<'a>,
    pub settled: Settled,
}

impl<'a> Lister<'a> {
    pub(super) fn new(session: Session<'a>) -> Self {
        Self { session, settled: Settled::default() }
    }

    /// `None` unless all the clauses fit well within this many bytes.
    pub fn within(model: &'a Model, room: usize) -> Option<Self> {
        let session = Session::with_room(model, &Meter::default(), room);
        session.has_all_constraints().then(|| Self::new(session))
    }

    pub fn steps(&self) -> u64 {
        self.session.encoder.circuit.sat.meter.spent()
    }

    /// Goes on until it has `wanted` solutions, or has taken `limit` steps in all.
    pub fn run(&mut self, wanted: usize, limit: u64) {
        while self.settled.found.len() < wanted && !self.settled.is_exhaustive {
            match self.session.search(&[], limit) {
                Search::Found(filling) => {
                    self.session.rule_out(&filling);
                    self.settled.found.push(filling);
                }
                Search::NoneExists => self.settled.is_exhaustive = true,
                Search::OutOfBudget => return,
            }
        }
    }
}
