//! Passes what the root has to be down to the slots.

use super::super::bits::{Span, has_several, those};
use super::bounds::MAX_SCAN;
use super::{Circuit, Node, Op, Sheet};

impl Circuit {
    /// Strikes out values that put the root outside `need`. Returns false if it cannot be inside.
    pub fn narrow(&self, sheet: &mut Sheet, need: Span) -> bool {
        let root = self.bounds(sheet).meet(need);
        sheet.needs.copy_from_slice(&sheet.spans);
        sheet.needs[self.nodes.len() - 1] = root;
        for (index, node) in self.nodes.iter().enumerate().rev() {
            let need = sheet.needs[index];
            if need != sheet.spans[index] {
                if need.is_empty() {
                    return false;
                }
                self.pass_down(node, need, sheet.spans[index], sheet);
            }
        }
        !sheet.domains.contains(&0)
    }

    fn pass_down(&self, Node { op, parts }: &Node, need: Span, own: Span, sheet: &mut Sheet) {
        let is_true = need == Span::TRUE;
        match op {
            Op::Constant(_) | Op::Remainder(_) | Op::Gcd | Op::Joins { .. } => {}
            Op::Leaf { slot, table } => {
                sheet.set(*slot, those(sheet.domains[*slot], |value| need.has(table[value])));
            }
            &Op::Same([one, other]) => {
                for (slot, values) in [(one, sheet.domains[other]), (other, sheet.domains[one])] {
                    if is_true {
                        sheet.keep(slot, values);
                    } else if !has_several(values) {
                        sheet.keep(slot, !values);
                    }
                }
            }
            Op::Pair(pair) => {
                for (side, slot) in pair.slots.into_iter().enumerate() {
                    sheet.keep(slot, pair.supported(side, is_true, &sheet.domains));
                }
            }
            Op::Sum { factors, .. } => sheet.require_sum(parts, factors, own, need),
            Op::Product => {
                for (part, other) in [(parts[0], parts[1]), (parts[1], parts[0])] {
                    let by = sheet.spans[other];
                    if !by.has(0) {
                        sheet.require(part, need.over(by.least).hull(need.over(by.most)));
                    }
                }
            }
            Op::Quotient(by) => sheet.require(parts[0], need.times(*by).plus(Span::new(0, by - 1))),
            Op::Abs => {
                sheet.require(parts[0], Span::new(-need.most, need.most));
                self.forbid(parts[0], Span::new(1 - need.least, need.least - 1), sheet);
            }
            Op::Mapped { first, table, .. } => {
                let covered = Span::new(*first, first + table.len() as i64 - 1);
                let Span { least, most } = sheet.spans[parts[0]].meet(covered);
                if most.saturating_sub(least) < MAX_SCAN {
                    let fits = |value: &i64| need.has(table[(value - first) as usize]);
                    sheet.require(parts[0], Span::spanning((least..=most).filter(fits)));
                }
            }
            Op::Least | Op::All => {
                sheet.require_extreme(parts, Span::from(need.least), Span::up_to(need.most));
            }
            Op::Greatest | Op::Any => {
                sheet.require_extreme(parts, Span::up_to(need.most), Span::from(need.least));
                if is_true && matches!(op, Op::Any) {
                    self.narrow_shared_slots(parts, sheet);
                }
            }
            Op::If => {
                for (truth, taken, other) in [(Span::TRUE, 1, 2), (Span::FALSE, 2, 1)] {
                    let is_forced = sheet.spans[parts[other]].meet(need).is_empty();
                    if is_forced || sheet.spans[parts[0]] == truth {
                        sheet.require(parts[0], truth);
                        sheet.require(parts[taken], need);
                    }
                }
            }
            Op::Within(span) if is_true => sheet.require(parts[0], *span),
            Op::Within(span) => self.forbid(parts[0], *span, sheet),
            Op::Not => sheet.require(parts[0], Span::at(1 - need.least)),
            Op::Distinct if is_true => self.keep_apart(parts, sheet),
            Op::Runs(runs) if is_true => {
                let Sheet { spans, needs, .. } = sheet;
                runs.narrow(parts.len(), |index| spans[parts[index]], forcing(parts, needs));
            }
            Op::Whole { shape, network, store } if is_true => {
                sheet.pieces[*store].narrow(*shape, network, forcing(parts, &mut sheet.needs));
            }
            Op::Distinct | Op::Runs(_) | Op::Whole { .. } => {}
            Op::Patch { from, pieces, totals } => {
                sheet.totals[*totals].require(&sheet.pieces[*pieces], *from, need);
                // Any change has the totals looked at.
                sheet.needs[parts[0]] = Span::TRUE;
            }
            Op::Totals { pieces, store } => {
                let joins = &self.nodes[parts[parts.len() - 1]];
                let Op::Joins { network, .. } = &joins.op else { unreachable!("it comes last") };
                let force = forcing(&joins.parts, &mut sheet.needs);
                sheet.totals[*store].narrow(&sheet.pieces[*pieces], network, force);
            }
        }
    }

    fn keep_apart(&self, parts: &[usize], sheet: &mut Sheet) {
        for part in parts {
            let taken = sheet.spans[*part];
            if taken.is_known() {
                for other in parts.iter().filter(|other| *other != part) {
                    self.forbid(*other, taken, sheet);
                }
            }
        }
    }

    /// If each test that can still pass reads the same slot, that has to suit one of them.
    fn narrow_shared_slots(&self, tests: &[usize], sheet: &mut Sheet) {
        let may_pass = tests.iter().filter(|test| sheet.spans[**test].most == 1);
        let Some(slots) = may_pass.rev().find_map(|test| self.compared_slots(*test)) else {
            return;
        };
        for slot in slots {
            let own = sheet.domains[slot];
            let mut suited = 0;
            for test in tests.iter().filter(|test| sheet.spans[**test].most == 1) {
                suited |= self.suited(*test, slot, &sheet.domains);
                if own & !suited == 0 {
                    break;
                }
            }
            sheet.set(slot, own & suited);
        }
    }

    /// The values of a slot with which a test can pass, as far as is plain.
    pub(super) fn suited(&self, test: usize, slot: usize, domains: &[u64]) -> u64 {
        let side = |slots: &[usize; 2]| slots.iter().position(|own| *own == slot);
        let values = match &self.nodes[test].op {
            Op::Leaf { slot: own, table } if *own == slot => {
                Some(those(domains[slot], |value| table[value] == 1))
            }
            Op::Same(slots) => side(slots).map(|side| domains[slots[1 - side]]),
            Op::Pair(pair) => side(&pair.slots).map(|side| pair.supported(side, true, domains)),
            _ => None,
        };
        values.unwrap_or(u64::MAX)
    }

    /// Keeps a node out of a span, as far as its own span or its slot can say so.
    fn forbid(&self, node: usize, gap: Span, sheet: &mut Sheet) {
        let need = sheet.needs[node];
        if gap.meet(need).is_empty() {
            return;
        }
        if let Op::Leaf { slot, table } = &self.nodes[node].op {
            sheet.set(*slot, those(sheet.domains[*slot], |value| !gap.has(table[value])));
        } else if gap.has(need.least) {
            sheet.require(node, Span::from(gap.most.saturating_add(1)));
        } else if gap.has(need.most) {
            sheet.require(node, Span::up_to(gap.least.saturating_sub(1)));
        }
    }
}

impl Sheet {
    fn keep(&mut self, slot: usize, values: u64) {
        self.set(slot, self.domains[slot] & values);
    }

    /// `own` is the span of the sum.
    fn require_sum(&mut self, parts: &[usize], factors: &[i64], own: Span, need: Span) {
        // How far one part may be below its most, and above its least.
        let fall = own.most.saturating_sub(need.least);
        let rise = need.most.saturating_sub(own.least);
        for (part, factor) in parts.iter().zip(factors) {
            let Span { least, most } = self.spans[*part].times(*factor);
            if most.saturating_sub(least) > fall.min(rise) {
                let room = Span::new(most.saturating_sub(fall), least.saturating_add(rise));
                self.require(*part, room.over(*factor));
            }
        }
    }

    fn require(&mut self, node: usize, need: Span) {
        self.needs[node] = self.needs[node].meet(need);
    }

    /// All of the parts must be in one span, and some part in another.
    fn require_extreme(&mut self, parts: &[usize], of_all: Span, of_some: Span) {
        parts.iter().for_each(|part| self.require(*part, of_all));
        let mut able = parts.iter().filter(|part| !self.spans[**part].meet(of_some).is_empty());
        if let (Some(only), None) = (able.next(), able.next()) {
            self.require(*only, of_some);
        }
    }
}

/// Gives a truth to one of the tests, by its position.
fn forcing(tests: &[usize], needs: &mut [Span]) -> impl FnMut(usize, bool) {
    |index, truth| needs[tests[index]] = needs[tests[index]].meet(Span::at(truth.into()))
}
