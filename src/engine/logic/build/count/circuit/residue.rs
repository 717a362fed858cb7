//! Writes down all that the decided places still mean to a circuit, and no more.

use super::super::bits::{bit_if, has_several, lowest};
use super::super::memo::Key;
use super::{Circuit, Node, Op, Sheet};

impl Circuit {
    /// Returns what the root's known parts add up to, if it is a sum or is known. That is left out
    /// of the key. Two equal keys and equal open values mean equal functions, but for that.
    pub fn residue(&self, sheet: &mut Sheet, key: &mut Key) -> i64 {
        let root = self.nodes.len() - 1;
        let span = self.bounds(sheet);
        key.count(span.is_known().into());
        if span.is_known() {
            return span.least;
        }
        sheet.pieces.iter_mut().for_each(|pieces| pieces.forget_labels());
        sheet.is_relevant[root] = true;
        let mut offset = 0;
        for (index, node) in self.nodes.iter().enumerate().rev() {
            if !std::mem::take(&mut sheet.is_relevant[index]) {
                continue;
            }
            self.mark_open_parts(node, sheet, key);
            match &node.op {
                Op::Sum { factors, .. } if index == root => {
                    offset = known_sum(node, factors, sheet)
                }
                _ => self.write(node, sheet, key),
            }
        }
        offset
    }

    fn mark_open_parts(&self, node: &Node, sheet: &mut Sheet, key: &mut Key) {
        for chunk in node.parts.chunks(7) {
            let mut flags = 0;
            for part in chunk {
                let is_open = !sheet.spans[*part].is_known();
                // A leaf's open values are in the key already.
                let is_leaf = matches!(self.nodes[*part].op, Op::Leaf { .. });
                sheet.is_relevant[*part] |= is_open & !is_leaf;
                flags = flags << 1 | bit_if(is_open, 0);
            }
            key.count(flags);
        }
    }

    fn write(&self, node: &Node, sheet: &mut Sheet, key: &mut Key) {
        let spans = &sheet.spans;
        let all = node.parts.iter().map(|part| spans[*part]);
        let known = all.clone().filter(|span| span.is_known()).map(|span| span.least);
        match &node.op {
            // The known parts of an open `All` or `Any` can only be one thing.
            Op::All | Op::Any => {}
            Op::Same(slots) => {
                for values in slots.map(|slot| sheet.domains[slot]) {
                    key.count(if has_several(values) { 0 } else { lowest(values) as u64 });
                }
            }
            Op::Pair(pair) => pair.residue(&sheet.domains, key),
            Op::Sum { factors, .. } => key.number(known_sum(node, factors, sheet)),
            Op::Least => key.number(known.min().unwrap_or(0)),
            Op::Greatest => key.number(known.max().unwrap_or(0)),
            Op::Distinct => {
                let mut taken: Vec<_> = known.collect();
                taken.sort_unstable();
                taken.into_iter().for_each(|value| key.number(value));
            }
            Op::Runs(runs) => runs.residue(all, key),
            Op::Whole { shape, store, .. } => sheet.pieces[*store].residue(*shape, key),
            Op::Joins { store, .. } => sheet.pieces[*store].write_frontier(key),
            Op::Totals { pieces, store } => {
                let weight = |vertex: usize| spans[node.parts[vertex]];
                sheet.totals[*store].residue(&mut sheet.pieces[*pieces], weight, key);
            }
            Op::Patch { from, pieces, .. } => key.count(sheet.pieces[*pieces].label(*from)),
            _ => known.for_each(|value| key.number(value)),
        }
    }
}

fn known_sum(node: &Node, factors: &[i64], sheet: &Sheet) -> i64 {
    let parts = node.parts.iter().map(|part| sheet.spans[*part]).zip(factors);
    let known = parts.filter(|(span, _)| span.is_known());
    known.fold(0, |sum, (span, factor)| sum.saturating_add(span.least.saturating_mul(*factor)))
}
