//! Finds the best value of an objective, from both sides in turn: by better and better fillings,
//! and by sets of costs of which one must be paid.

use batsat::Lit;
use rustc_hash::FxHashMap;

use super::listed::Listed;
use super::number::Number;
use super::sat::Meter;
use super::session::Session;
use super::sum::Sum;
use super::{Optimum, budget};
use crate::engine::logic::build::{Objective, Range, Search};
use crate::engine::logic::{Filling, Model};

/// The steps of each side's first turn. Later turns are longer.
const FIRST_TURN: u64 = 50_000;

/// A model without an objective has no best value.
pub fn optimise(model: &Model, effort: u64) -> Optimum {
    let Some(objective) = model.objective else {
        return Optimum { best: None, is_settled: true };
    };
    let meter = Meter::default();
    let limit = budget(effort);
    let mut session = Session::new(model, &meter);
    let filling = match session.search(&[], limit) {
        Search::Found(filling) => filling,
        other => return Optimum { best: None, is_settled: matches!(other, Search::NoneExists) },
    };
    let mut bounds = Bounds::new(session, objective, filling);
    let mut turn = FIRST_TURN;
    while !bounds.is_over() && meter.spent() < limit {
        let start = meter.spent();
        bounds.raise_floor(limit.min(start + turn));
        bounds.improve(limit.min(meter.spent() + turn));
        meter.spend((start + turn).saturating_sub(meter.spent()));
        turn += turn / 2;
    }
    let value = model.evaluate(&bounds.best)[objective.term];
    Optimum { is_settled: bounds.have_met(), best: Some((value, bounds.best)) }
}

/// The cost is the objective, or its negative if that is to be large.
struct Bounds<'a> {
    session: Session<'a>,
    objective: Objective,
    cost: Sum,
    /// The cost as one number, once that has been needed.
    total: Option<Number>,
    /// Or else, for each target, the guard of a limit.
    limits: FxHashMap<i128, Lit>,
    best: Filling,
    ceiling: i128,
    /// No filling costs less.
    floor: i128,
    /// Every filling costs `paid`, and at least the weights of those of these that are true.
    charges: Vec<Charge>,
    paid: i128,
}

struct Charge {
    weight: i128,
    lit: Lit,
}

/// Charges of which at least one is paid, and the weight that has been taken from each.
struct Core {
    weight: i128,
    lits: Vec<Lit>,
}

impl<'a> Bounds<'a> {
    fn new(mut session: Session<'a>, objective: Objective, filling: Filling) -> Self {
        let encoder = &mut session.encoder;
        let mut cost = Sum::default();
        encoder.add_term(&mut cost, if objective.is_maximum { -1 } else { 1 }, objective.term);
        let parts: Vec<_> = cost.listed.iter().map(|part| encoder.circuit.ordered(part)).collect();
        let charges = parts
            .iter()
            .flat_map(Listed::steps)
            .map(|(weight, lit)| Charge { weight, lit })
            .collect();
        let floor = cost.range().least;
        let mut bounds = Self {
            session,
            objective,
            cost,
            total: None,
            limits: FxHashMap::default(),
            best: Vec::new(),
            ceiling: i128::MAX,
            floor,
            charges,
            paid: floor,
        };
        bounds.offer(filling);
        // Once it is full, what the encoder says of the cost means nothing.
        if bounds.session.encoder.circuit.sat.is_full() {
            bounds.floor = i64::MIN.into();
        }
        bounds
    }

    fn have_met(&self) -> bool {
        self.floor >= self.ceiling
    }

    fn offer(&mut self, filling: Filling) {
        let value = i128::from(self.session.encoder.model.evaluate(&filling)[self.objective.term]);
        let cost = if self.objective.is_maximum { -value } else { value };
        if cost < self.ceiling {
            self.ceiling = cost;
            self.best = filling;
        }
    }

    /// Whether there is nothing more to learn, or no room to learn it.
    fn is_over(&self) -> bool {
        self.have_met() || self.session.encoder.circuit.sat.is_full()
    }

    /// A literal that keeps the cost at or below a target between the floor and the ceiling.
    fn at_most(&mut self, target: i128) -> Lit {
        let circuit = &mut self.session.encoder.circuit;
        let window = Range { least: self.floor, most: self.ceiling };
        if self.total.is_none() && circuit.suits_limits(&self.cost, window) {
            return *self.limits.entry(target).or_insert_with(|| {
                let guard = circuit.sat.fresh();
                circuit.require_at_most(guard, &self.cost, 1, target);
                guard
            });
        }
        let total = self.total.get_or_insert_with(|| circuit.total(&self.cost, window));
        !circuit.at_least(total, target + 1)
    }

    /// Asks for better fillings, by longer leaps while it finds them.
    fn improve(&mut self, limit: u64) {
        let mut leap = 1;
        while !self.is_over() {
            let target = (self.ceiling - leap).max(self.floor.midpoint(self.ceiling - 1));
            let is_good = self.at_most(target);
            match self.session.search(&[is_good], limit) {
                Search::Found(filling) => {
                    self.offer(filling);
                    leap = (2 * leap).min(self.ceiling - self.floor);
                }
                Search::NoneExists => self.floor = target + 1,
                Search::OutOfBudget => return,
            }
        }
    }

    /// Supposes that no charge is paid. Where some cannot all be spared, one is counted as paid,
    /// and a second, a third and so on of them become charges. The heavy ones come first.
    fn raise_floor(&mut self, limit: u64) {
        let mut cores = Vec::new();
        let mut heavy = self.charges.iter().map(|charge| charge.weight).max().unwrap_or(0) / 2;
        while !self.is_over() {
            self.spare_the_dearest();
            let heaviest = self.charges.iter().filter(|charge| charge.weight > heavy);
            let spared: Vec<_> = heaviest.map(|charge| !charge.lit).collect();
            let is_all = spared.len() == self.charges.len();
            match self.session.search(&spared, limit) {
                Search::NoneExists => {
                    let core = self.smaller_core(spared, limit);
                    cores.extend(self.pay(core));
                }
                Search::Found(filling) => {
                    self.offer(filling);
                    if !cores.is_empty() {
                        self.charge_for_more(std::mem::take(&mut cores));
                    } else if is_all {
                        break;
                    } else {
                        heavy /= 2;
                    }
                }
                Search::OutOfBudget => break,
            }
        }
        self.charge_for_more(cores);
    }

    /// Rules out each charge that no better filling could pay.
    fn spare_the_dearest(&mut self) {
        let margin = self.ceiling - self.paid;
        for Charge { lit, .. } in self.charges.extract_if(.., |charge| charge.weight >= margin) {
            self.session.encoder.circuit.sat.clause([!lit]);
        }
    }

    /// The assumptions that the last search blamed, less those that are quickly seen to be needless.
    fn smaller_core(&mut self, mut core: Vec<Lit>, limit: u64) -> Vec<Lit> {
        const STEPS_EACH: u64 = 3000;
        let meter = self.session.encoder.circuit.sat.meter.clone();
        core.retain(|lit| self.session.encoder.circuit.sat.blames(*lit));
        for lit in core.clone() {
            if meter.spent() >= limit {
                break;
            }
            let mut rest = core.clone();
            rest.retain(|other| *other != lit);
            if rest.len() == core.len() || rest.is_empty() {
                continue;
            }
            match self.session.search(&rest, meter.spent() + STEPS_EACH) {
                Search::NoneExists => {
                    rest.retain(|lit| self.session.encoder.circuit.sat.blames(*lit));
                    core = rest;
                }
                Search::Found(filling) => self.offer(filling),
                Search::OutOfBudget => {}
            }
        }
        core
    }

    /// Takes the least weight of these spared charges from each of them.
    fn pay(&mut self, core: Vec<Lit>) -> Option<Core> {
        let mut blamed: Vec<_> =
            self.charges.iter_mut().filter(|charge| core.contains(&!charge.lit)).collect();
        let Some(weight) = blamed.iter().map(|charge| charge.weight).min() else {
            // Nothing is to blame, so there is no better filling at all.
            self.floor = self.ceiling;
            return None;
        };
        blamed.iter_mut().for_each(|charge| charge.weight -= weight);
        let lits = blamed.iter().map(|charge| charge.lit).collect();
        self.charges.retain(|charge| charge.weight > 0);
        self.paid += weight;
        self.floor = self.floor.max(self.paid);
        Some(Core { weight, lits })
    }

    fn charge_for_more(&mut self, cores: Vec<Core>) {
        let circuit = &mut self.session.encoder.circuit;
        for Core { weight, lits } in cores {
            // To pay for more than this would be no better than the best.
            let most = (2 + (self.ceiling - self.paid) / weight).min(lits.len() as i128);
            let count = circuit.count(&lits, most);
            circuit.sat.clause(lits);
            for bound in 2..=most {
                self.charges.push(Charge { weight, lit: circuit.at_least(&count, bound) });
            }
        }
    }
}
