//! From what a term must be, down to the values that its places cannot have.

use super::Broken;
use super::bounds::{Bounds, HUGE, MAX_DEPTH, Span};
use crate::engine::logic::{Term, TermId};

/// The parts of a `Distinct` are tallied if their values lie within so many of each other.
const MAX_TALLY: i64 = 2048;

impl Bounds<'_> {
    /// The term must be in the span.
    pub fn require(&mut self, term: TermId, need: Span) -> Result<(), Broken> {
        let Some(need) = self.tighten(term, need)? else { return Ok(()) };
        if self.depth == MAX_DEPTH || self.steps_left <= 0 {
            return Ok(());
        }
        self.depth += 1;
        let outcome = self.pass_down(term, need);
        self.depth -= 1;
        outcome
    }

    fn pass_down(&mut self, term: TermId, need: Span) -> Result<(), Broken> {
        let model = self.model;
        let is_true = need.least > 0;
        self.spend(2);
        match &model.terms[term] {
            Term::Of { place, table } => self.filter(*place, &model.tables[*table], need, true),
            Term::Sum { constant, parts } => self.require_sum(*constant, parts, need),
            Term::Product(one, other) => {
                self.require_factor(*one, *other, need)?;
                self.require_factor(*other, *one, need)
            }
            Term::Quotient(part, divisor) => {
                let Span { least, most } = need.times(*divisor);
                self.require(*part, Span::new(least, most.saturating_add(divisor - 1)))
            }
            Term::Abs(part) => {
                self.require(*part, Span::new(-need.most, need.most))?;
                self.forbid(*part, Span::new(1 - need.least, need.least - 1))
            }
            Term::Mapped { term, first, table } => {
                let (values, _) = self.map(*term, *first, &model.tables[*table], need);
                self.require(*term, values)
            }
            Term::Least(parts) | Term::All(parts) => {
                self.require_extreme(parts, Span::new(need.least, HUGE), need)
            }
            Term::Greatest(parts) | Term::Any(parts) => {
                self.require_extreme(parts, Span::new(-HUGE, need.most), need)
            }
            Term::If { test, then, otherwise } => {
                if self.span(*then).misses(need) {
                    self.require(*test, Span::FALSE)?;
                } else if self.span(*otherwise).misses(need) {
                    self.require(*test, Span::TRUE)?;
                }
                match self.truth(*test) {
                    Span::TRUE => self.require(*then, need),
                    Span::FALSE => self.require(*otherwise, need),
                    _ => Ok(()),
                }
            }
            Term::Patch { .. } => self.require_patch(term, need),
            // What is left are tests, and terms that only trying values can narrow.
            _ if !need.is_fixed() => Ok(()),
            Term::Within { term, least, most } if is_true => {
                self.require(*term, Span::new(*least, *most))
            }
            Term::Within { term, least, most } => self.forbid(*term, Span::new(*least, *most)),
            Term::Not(test) => self.require(*test, Span::at(1 - need.least)),
            Term::Distinct(parts) if is_true => self.require_distinct(parts),
            Term::Runs { .. } | Term::Connected { .. } | Term::Lines { .. } if is_true => {
                if self.forced.0 != Some(term) && self.pattern(term) == Span::FALSE {
                    return Err(Broken);
                }
                for (test, truth) in std::mem::take(&mut self.forced).1 {
                    self.require(test, truth)?;
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Keeps the place's values whose entries are in the span, or those whose entries are not.
    fn filter(
        &mut self,
        place: usize,
        table: &[i64],
        span: Span,
        keeps_inside: bool,
    ) -> Result<(), Broken> {
        self.spend(self.options.count(place));
        let mut values = self.options.cursor(place);
        while let Some(value) = values.next(&self.options) {
            if span.has(table[value]) != keeps_inside {
                self.options.remove(place, value)?;
            }
        }
        Ok(())
    }

    /// The term must not be in the gap.
    fn forbid(&mut self, mut term: TermId, gap: Span) -> Result<(), Broken> {
        let model = self.model;
        let mut gap = gap.meet(Span::ANY);
        loop {
            let span = self.span(term);
            if gap.least > gap.most || gap.misses(span) {
                return Ok(());
            }
            match &model.terms[term] {
                Term::Of { place, table } => {
                    return self.filter(*place, &model.tables[*table], gap, false);
                }
                _ if gap.has(span.least) => {
                    return self.require(term, Span::new(gap.most + 1, HUGE));
                }
                _ if gap.has(span.most) => {
                    return self.require(term, Span::new(-HUGE, gap.least - 1));
                }
                Term::Sum { constant, parts } => {
                    let (mut open, mut rest) = (None, i128::from(*constant));
                    for &(factor, part) in parts {
                        let span = self.span(part).times(factor);
                        if span.is_fixed() {
                            rest += i128::from(span.least);
                        } else if open.replace((factor, part)).is_some() {
                            return Ok(());
                        }
                    }
                    let Some((factor, part)) = open else { return Ok(()) };
                    let left =
                        Span::clamped(i128::from(gap.least) - rest, i128::from(gap.most) - rest);
                    (term, gap) = (part, left.over(factor));
                }
                _ => return Ok(()),
            }
        }
    }

    fn require_sum(
        &mut self,
        constant: i64,
        parts: &[(i64, TermId)],
        need: Span,
    ) -> Result<(), Broken> {
        let (least, most) = self.total(constant, parts);
        // How far any one part may be from its own least, and from its own most.
        let room = Span::clamped(i128::from(need.least) - most, i128::from(need.most) - least);
        if !room.has(0) {
            return Err(Broken);
        }
        for &(factor, part) in parts {
            let span = self.span(part).times(factor);
            let is_exact = Span::ANY.covers(span) && Span::ANY.covers(room);
            let allowed = Span::new(
                span.most.saturating_add(room.least),
                span.least.saturating_add(room.most),
            );
            if is_exact && !allowed.covers(span) {
                // A part that has narrowed since the total only makes this looser.
                self.require(part, allowed.over(factor))?;
            }
        }
        Ok(())
    }

    fn require_factor(&mut self, factor: TermId, other: TermId, need: Span) -> Result<(), Broken> {
        let other = self.span(other);
        if !other.has(0) {
            let (one_end, other_end) = (need.over(other.least), need.over(other.most));
            self.require(factor, one_end.join(other_end))?;
        }
        if need.has(0) { Ok(()) } else { self.forbid(factor, Span::FALSE) }
    }

    /// Every part must be in `each`, and some part in `one`.
    fn require_extreme(&mut self, parts: &[TermId], each: Span, one: Span) -> Result<(), Broken> {
        let (mut able, mut last) = (0, 0);
        for &part in parts {
            self.require(part, each)?;
            if !self.span(part).misses(one) {
                (able, last) = (able + 1, part);
            }
        }
        match able {
            0 => Err(Broken),
            1 => self.require(last, one),
            _ => Ok(()),
        }
    }

    fn require_distinct(&mut self, parts: &[TermId]) -> Result<(), Broken> {
        let mut all = Span::EMPTY;
        for &part in parts {
            all = all.join(self.span(part));
        }
        if all.most - all.least < MAX_TALLY {
            return self.tally(parts, all);
        }
        for (index, &part) in parts.iter().enumerate() {
            let span = self.span(part);
            for other in (0..parts.len()).filter(|other| span.is_fixed() && *other != index) {
                self.forbid(parts[other], span)?;
            }
        }
        Ok(())
    }

    /// A number that one part has is ruled out for the rest. If the parts need every number that
    /// they can have, then one that fits only one part goes there.
    fn tally(&mut self, parts: &[TermId], all: Span) -> Result<(), Broken> {
        #[derive(Clone, Copy)]
        enum Use {
            None,
            Taken,
            Once(TermId),
            Often,
        }
        let model = self.model;
        let mut uses = vec![Use::None; (all.most - all.least + 1) as usize];
        let mut open = Vec::with_capacity(parts.len());
        for &part in parts {
            let span = self.span(part);
            if span.is_fixed() {
                uses[(span.least - all.least) as usize] = Use::Taken;
            } else {
                open.push((part, span));
            }
        }
        let mut numbers = 0;
        let mut is_free = |number: i64, part: TermId| {
            let slot = &mut uses[(number - all.least) as usize];
            *slot = match *slot {
                Use::Taken => return false,
                Use::None => {
                    numbers += 1;
                    Use::Once(part)
                }
                _ => Use::Often,
            };
            true
        };
        for &(part, span) in &open {
            if let Term::Of { place, table } = model.terms[part] {
                self.spend(self.options.count(place));
                let (table, mut values) = (&model.tables[table][..], self.options.cursor(place));
                while let Some(value) = values.next(&self.options) {
                    if !span.has(table[value]) || !is_free(table[value], part) {
                        self.options.remove(place, value)?;
                    }
                }
                continue;
            }
            for number in span.least..span.most + 1 {
                self.spend(1);
                if !is_free(number, part) {
                    self.forbid(part, Span::at(number))?;
                }
            }
        }
        self.spend(uses.len());
        if numbers < open.len() {
            return Err(Broken);
        }
        for (offset, slot) in uses.iter().enumerate() {
            if let (Use::Once(part), true) = (slot, numbers == open.len()) {
                self.require(*part, Span::at(all.least + offset as i64))?;
            }
        }
        Ok(())
    }
}
