//! Finds a few constraints and givens that cannot all hold.

use batsat::Lit;

use super::budget;
use super::circuit::Circuit;
use super::encoder::Encoder;
use super::sat::{MAX_ROOM, Meter, Verdict};
use crate::engine::logic::Model;
use crate::engine::logic::build::Clash;

/// Different orders lead to different clashes, and this many are tried.
const ORDERS: u64 = 8;
/// The steps for trying whether one constraint clashes with the givens.
const GLANCE: u64 = 5000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    /// An index in `Model::givens`.
    Given(usize),
    /// An index in `Model::constraints`.
    Constraint(usize),
}

/// For a model that is known to have no solution, the smallest clash that was found, which at worst
/// is all of the model. It is `None` if a solution turns up after all.
pub fn clash(model: &Model, effort: u64) -> Option<Clash> {
    let meter = Meter::default();
    let givens = (0..model.givens.len()).map(Part::Given);
    let mut parts: Vec<_> =
        givens.chain((0..model.constraints.len()).map(Part::Constraint)).collect();
    let mut smallest = parts.clone();
    for order in 0..ORDERS {
        // Other orders only get what the first has left of a small share.
        let limit = if order == 0 { budget(effort) } else { budget(effort) / 8 };
        if meter.spent() >= limit {
            break;
        }
        let mut trial = Trial::new(model, &parts, &meter);
        let glimpsed = if order == 0 { trial.lone_constraint(limit / 16) } else { None };
        let blamed = match glimpsed {
            Some(blamed) => blamed,
            None => match trial.solve(&trial.switches.clone(), limit) {
                Verdict::Possible => return None,
                Verdict::Unknown => break,
                Verdict::Impossible => trial.blamed(&trial.switches),
            },
        };
        drop(trial);
        let blamed: Vec<_> = blamed.iter().map(|switch| switch.part).collect();
        let found = Trial::new(model, &blamed, &meter).shrink(limit);
        if found.len() < smallest.len() {
            smallest = found;
        }
        fastrand::Rng::with_seed(order).shuffle(&mut parts);
    }
    smallest.sort_unstable();
    let mut clash = Clash { constraints: Vec::new(), givens: Vec::new() };
    for part in smallest {
        match part {
            Part::Given(index) => clash.givens.push(model.givens[index].0),
            Part::Constraint(index) => clash.constraints.push(index),
        }
    }
    Some(clash)
}

/// A part, and the literal that makes it hold.
#[derive(Clone, Copy)]
struct Switch {
    part: Part,
    lit: Lit,
}

/// Some parts of a model, each of which can be switched off.
struct Trial<'a> {
    encoder: Encoder<'a>,
    switches: Vec<Switch>,
}

impl<'a> Trial<'a> {
    fn new(model: &'a Model, parts: &[Part], meter: &Meter) -> Self {
        let mut encoder = Encoder::new(model, &[], Circuit::new(meter, MAX_ROOM));
        encoder.prepare(parts.iter().filter_map(|part| match part {
            Part::Constraint(index) => Some(model.constraints[*index]),
            Part::Given(_) => None,
        }));
        let mut switches = Vec::new();
        for &part in parts {
            let switch = encoder.circuit.sat.fresh();
            match part {
                Part::Constraint(index) => encoder.require(switch, model.constraints[index], true),
                Part::Given(index) => {
                    let (place, value) = model.givens[index];
                    encoder.circuit.sat.clause([!switch, encoder.places[place][value]]);
                }
            }
            switches.push(Switch { part, lit: switch });
        }
        Self { encoder, switches }
    }

    fn solve(&mut self, on: &[Switch], limit: u64) -> Verdict {
        self.encoder.circuit.solve(&on.iter().map(|switch| switch.lit).collect::<Vec<_>>(), limit)
    }

    fn blamed(&self, on: &[Switch]) -> Vec<Switch> {
        on.iter().copied().filter(|switch| self.encoder.circuit.sat.blames(switch.lit)).collect()
    }

    /// A clash with only one constraint, as a slip in the givens often makes.
    fn lone_constraint(&mut self, limit: u64) -> Option<Vec<Switch>> {
        let meter = self.encoder.circuit.sat.meter.clone();
        let (givens, constraints): (Vec<_>, Vec<_>) =
            self.switches.iter().partition(|switch| matches!(switch.part, Part::Given(_)));
        for constraint in constraints {
            if meter.spent() >= limit {
                break;
            }
            let on = [&[constraint], &givens[..]].concat();
            if self.solve(&on, meter.spent() + GLANCE) == Verdict::Impossible {
                return Some(self.blamed(&on));
            }
        }
        None
    }

    /// Leaves out each part in turn, for good if the rest still clash. All of them together do.
    fn shrink(mut self, limit: u64) -> Vec<Part> {
        let meter = self.encoder.circuit.sat.meter.clone();
        let mut kept = Vec::new();
        let mut untried = std::mem::take(&mut self.switches);
        while let Some(Switch { part, lit }) = untried.pop() {
            // One hard question must leave steps for the others.
            let share = limit.saturating_sub(meter.spent()) / (untried.len() as u64 + 1).min(4);
            let is_needless =
                share > 0 && self.solve(&untried, meter.spent() + share) == Verdict::Impossible;
            if is_needless {
                untried = self.blamed(&untried);
            } else {
                kept.push(part);
            }
            self.encoder.circuit.sat.clause([lit.apply_sign(!is_needless)]);
        }
        kept
    }
}
