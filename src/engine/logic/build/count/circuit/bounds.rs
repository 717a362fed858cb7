//! Works out the span of each node. It is exact once each slot has one value.

use super::super::bits::{Span, has_several, ones};
use super::{Circuit, Node, Op, Sheet};
use crate::engine::logic::evaluate::gcd;

/// The most entries of a table that are looked through for their span.
pub const MAX_SCAN: i64 = 128;

impl Circuit {
    /// The root's span.
    pub fn bounds(&self, sheet: &mut Sheet) -> Span {
        if !sheet.is_current {
            sheet.is_current = true;
            for (index, node) in self.nodes.iter().enumerate() {
                sheet.spans[index] = match &node.op {
                    Op::Leaf { slot, table } => leaf_span(table, sheet.domains[*slot]),
                    _ => span_of(node, sheet),
                };
            }
        }
        sheet.spans[self.nodes.len() - 1]
    }
}

#[inline]
fn leaf_span(table: &[i64], values: u64) -> Span {
    if let [first, second] = *table {
        let one = if values & 1 != 0 { first } else { second };
        let other = if values & 2 != 0 { second } else { first };
        return Span::new(one.min(other), one.max(other));
    }
    Span::spanning(ones(values).map(|value| table[value]))
}

fn span_of(Node { op, parts }: &Node, sheet: &mut Sheet) -> Span {
    let Sheet { spans, domains, pieces, totals, .. } = sheet;
    let part = |index: usize| spans[parts[index]];
    let all = parts.iter().map(|part| spans[*part]);
    match op {
        Op::Constant(value) => Span::at(*value),
        Op::Leaf { slot, table } => leaf_span(table, domains[*slot]),
        Op::Same(slots) => {
            let [one, other] = slots.map(|slot| domains[slot]);
            Span::truth(!has_several(one | other), one & other != 0)
        }
        Op::Pair(pair) => pair.truth(domains),
        Op::Sum { constant, factors } => {
            let scaled = all.zip(factors).map(|(span, factor)| span.times(*factor));
            scaled.fold(Span::at(*constant), Span::plus)
        }
        Op::Product => part(0).times(part(1).least).hull(part(0).times(part(1).most)),
        Op::Quotient(divisor) => {
            Span::new(part(0).least.div_euclid(*divisor), part(0).most.div_euclid(*divisor))
        }
        Op::Remainder(divisor) => {
            let Span { least, most } = part(0);
            if least.div_euclid(*divisor) == most.div_euclid(*divisor) {
                Span::new(least.rem_euclid(*divisor), most.rem_euclid(*divisor))
            } else {
                Span::new(0, divisor - 1)
            }
        }
        Op::Abs => {
            Span::new(part(0).least.max(part(0).most.saturating_neg()).max(0), part(0).size())
        }
        Op::Gcd if part(0).is_known() && part(1).is_known() => {
            Span::at(gcd(part(0).size(), part(1).size()))
        }
        Op::Gcd => Span::new(0, part(0).size().max(part(1).size())),
        Op::Mapped { first, table, whole } => {
            // A span can be wider than the table, though no filling gets there.
            let index = |end: i64| end.saturating_sub(*first).clamp(0, table.len() as i64 - 1);
            let [from, to] = [part(0).least, part(0).most].map(index);
            if to - from < MAX_SCAN {
                Span::spanning(table[from as usize..=to as usize].iter().copied())
            } else {
                *whole
            }
        }
        Op::Least => extreme(all, i64::MAX, i64::min),
        Op::Greatest => extreme(all, i64::MIN, i64::max),
        Op::All => extreme(all, 1, i64::min),
        Op::Any => extreme(all, 0, i64::max),
        Op::If => match part(0) {
            Span::TRUE => part(1),
            Span::FALSE => part(2),
            _ => part(1).hull(part(2)),
        },
        Op::Within(span) => Span::truth(span.covers(part(0)), !span.meet(part(0)).is_empty()),
        Op::Not => Span::new(1 - part(0).most, 1 - part(0).least),
        Op::Distinct => all_differ(all),
        Op::Runs(runs) => runs.truth(all),
        Op::Whole { shape, network, store } => pieces[*store].judge(*shape, network, part),
        Op::Joins { network, store } => {
            pieces[*store].join(network, part);
            Span::EITHER
        }
        Op::Totals { pieces: joins, store } => {
            totals[*store].add_up(&pieces[*joins], part);
            Span::EITHER
        }
        Op::Patch { from, pieces: joins, totals: store } => {
            totals[*store].of_patch(&pieces[*joins], *from)
        }
    }
}

fn all_differ(spans: impl Iterator<Item = Span> + Clone) -> Span {
    let mut is_sure = true;
    for (index, one) in spans.clone().enumerate() {
        for other in spans.clone().take(index) {
            if one == other && one.is_known() {
                return Span::FALSE;
            }
            is_sure &= one.meet(other).is_empty();
        }
    }
    Span::truth(is_sure, true)
}

fn extreme(spans: impl Iterator<Item = Span>, start: i64, pick: impl Fn(i64, i64) -> i64) -> Span {
    spans.fold(Span::at(start), |so_far, span| {
        Span::new(pick(so_far.least, span.least), pick(so_far.most, span.most))
    })
}
