//! Splits a rule such as "some neighbour has the next number" by the value of its own place.

use super::super::bits::{Span, below};
use super::{Circuit, Op};

/// A value of the hub, and slots of which one must then have one of some values.
pub type Case = (usize, Vec<(usize, u64)>);

impl Circuit {
    /// The hub and its cases, if the root is an `Any` whose tests on two slots all read the hub.
    /// A value with which the root is sure to pass has no case.
    pub fn cases(&self) -> Option<(usize, Vec<Case>)> {
        let root = self.nodes.last().filter(|root| root.op == Op::Any)?;
        let slots_of = |test: &usize| match &self.nodes[*test].op {
            Op::Same(slots) => Some(*slots),
            Op::Pair(pair) => Some(pair.slots),
            _ => None,
        };
        let pairs: Vec<_> = root.parts.iter().filter_map(slots_of).collect();
        let hub = *pairs.first()?.iter().find(|slot| pairs.iter().all(|it| it.contains(slot)))?;
        let mut sheet = self.sheet();
        self.sizes.iter().enumerate().for_each(|(slot, size)| sheet.set(slot, below(*size)));
        let mut cases = Vec::new();
        for value in 0..self.sizes[hub] {
            sheet.set(hub, 1 << value);
            if self.bounds(&mut sheet) == Span::TRUE {
                continue;
            }
            let mut choices = Vec::new();
            for test in root.parts.iter().filter(|test| sheet.spans[**test] != Span::FALSE) {
                let slot = match self.nodes[*test].op {
                    Op::Leaf { slot, .. } => slot,
                    _ => slots_of(test)?.into_iter().find(|slot| *slot != hub)?,
                };
                choices.push((slot, self.suited(*test, slot, &sheet.domains)));
            }
            cases.push((value, choices));
        }
        Some((hub, cases))
    }
}
