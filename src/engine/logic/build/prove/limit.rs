//! Keeps a sum within a bound while the solver searches.

use batsat::{Lit, TheoryArg, lbool};

use super::circuit::Circuit;
use super::listed::Listed;
use super::sat::Meter;
use super::sum::Sum;
use super::theory::{Inference, value};
use crate::engine::logic::build::Range;

/// While `guard` holds, the slack may not fall below 0.
pub struct Limit {
    pub guard: Lit,
    /// In the order code, and from 0. The widest is first.
    pub parts: Vec<Listed>,
    /// The bound, less the least that the parts can now be.
    pub slack: i128,
}

impl Limit {
    pub fn infer(&self, solver: &TheoryArg, meter: &Meter) -> Option<Inference> {
        if value(solver, self.guard) != lbool::TRUE {
            return None;
        }
        let lowest = |part: &Listed| {
            part.lits[1..].partition_point(|lit| value(solver, *lit) == lbool::TRUE)
        };
        let mut ruled_out = Vec::new();
        // How much more slack there could be, with the same result.
        let mut margin = i128::MAX;
        if self.slack < 0 {
            ruled_out.push(self.guard);
            margin = -self.slack - 1;
        } else {
            let wide = &self.parts[..self.parts.partition_point(|part| part.most() > self.slack)];
            meter.spend(wide.len() as u64 / 8);
            for part in wide {
                let most = part.values[lowest(part)] + self.slack;
                let beyond = part.values.partition_point(|value| *value <= most);
                if part.lits.get(beyond).is_some_and(|lit| value(solver, *lit) != lbool::FALSE) {
                    ruled_out.push(part.lits[beyond]);
                    margin = margin.min(part.values[beyond] - most - 1);
                }
            }
        }
        if ruled_out.is_empty() {
            return None;
        }
        // The reason leaves out as much of each part as the margin allows.
        let mut reason = vec![self.guard];
        for part in self.parts.iter().rev() {
            let least = part.values[lowest(part)];
            let enough = part.values.partition_point(|value| *value < least - margin);
            margin -= least - part.values[enough];
            if enough > 0 {
                reason.push(part.lits[enough]);
            }
        }
        meter.spend((self.parts.len() / 16 + reason.len() / 2) as u64);
        Some(Inference { reason: reason.into(), ruled_out })
    }
}

impl Circuit {
    /// While `guard` holds, `truth` says whether the sum is in the range. It has no wide parts.
    pub fn require_by_limits(&mut self, guard: Lit, sum: &Sum, range: Range, truth: bool) {
        if truth {
            self.require_at_most(guard, sum, 1, range.most);
            self.require_at_most(guard, sum, -1, -range.least);
        } else {
            let is_below = self.sat.fresh();
            let is_above = self.sat.fresh();
            self.require_any(guard, [is_below, is_above]);
            self.require_at_most(is_below, sum, 1, range.least - 1);
            self.require_at_most(is_above, sum, -1, -range.most - 1);
        }
    }

    /// While `guard` holds, the sum times `sign` is at most `bound`. It has no wide parts.
    pub fn require_at_most(&mut self, guard: Lit, sum: &Sum, sign: i128, bound: i128) {
        let mut signed = Sum { constant: sign * sum.constant, ..Sum::default() };
        sum.listed.iter().for_each(|part| signed.add_listed(sign, part));
        if signed.range().most <= bound {
            return;
        }
        let mut parts: Vec<_> = signed.listed.iter().map(|part| self.ordered(part)).collect();
        parts.sort_by_key(|part| -part.most());
        self.sat.limit(Limit { guard, parts, slack: bound - signed.constant });
    }
}
