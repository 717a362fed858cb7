//! Splits a rule such as "some neighbour has the next number" by the value of its own place.

use super::super::bits::{Span, below, those};
use super::{Circuit, Node, Op};

/// A value of the hub, and slots of which one must then have one of some values.
type Case = (usize, Vec<(usize, u64)>);

impl Circuit {
    /// The hub and its cases, if the root is an `Any` whose tests on two slots all read the hub.
    /// A value with which the root is sure to pass has no case.
    pub fn cases(&self) -> Option<(usize, Vec<Case>)> {
        let root = self.nodes.last().filter(|root| root.op == Op::Any)?;
        let pairs: Vec<_> =
            root.parts.iter().filter_map(|test| self.compared_slots(*test)).collect();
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
                    _ => self.compared_slots(*test)?.into_iter().find(|slot| *slot != hub)?,
                };
                choices.push((slot, self.suited(*test, slot, &sheet.domains)));
            }
            cases.push((value, choices));
        }
        Some((hub, cases))
    }

    /// If the root is an `Any` of tests that two slots each have one of some values: those pairs.
    pub fn pairs_of_choices(&self) -> Option<Vec<[(usize, u64); 2]>> {
        let root = self.nodes.last().filter(|root| root.op == Op::Any)?;
        let choice = |test: usize| match &self.nodes[test].op {
            Op::Leaf { slot, table } => {
                Some((*slot, those(below(table.len()), |value| table[value] == 1)))
            }
            _ => None,
        };
        let is_false = |test: &usize| self.nodes[*test].op == Op::Constant(0);
        let mut pairs = Vec::new();
        for option in &root.parts {
            let Node { op: Op::All, parts } = &self.nodes[*option] else { return None };
            if !parts.iter().any(is_false) {
                let &[one, other] = &parts[..] else { return None };
                pairs.push([choice(one)?, choice(other)?]);
            }
        }
        Some(pairs)
    }
}
