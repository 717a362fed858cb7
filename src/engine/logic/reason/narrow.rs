//! From what a term must be, down to the values that its places cannot have.

use super::Broken;
use super::bounds::{Bounds, HUGE, MAX_DEPTH, Span};
use crate::engine::logic::{Term, TermId};

/// Which side of a span a place's entries must be on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Inside,
    Outside,
}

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
            Term::Of { place, table } => {
                self.filter(*place, &model.tables[*table], need, Side::Inside)
            }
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
                let keys = self.look_up(*term, *first, &model.tables[*table], need).keys;
                self.require(*term, keys)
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
                self.require_pattern(term)
            }
            _ => Ok(()),
        }
    }

    /// Keeps the place's values whose entries are on that side of the span.
    fn filter(
        &mut self,
        place: usize,
        table: &[i64],
        span: Span,
        side: Side,
    ) -> Result<(), Broken> {
        self.spend(self.options.count(place));
        let mut values = self.options.cursor(place);
        while let Some(value) = values.next(&self.options) {
            if span.has(table[value]) != (side == Side::Inside) {
                self.options.remove(place, value)?;
            }
        }
        Ok(())
    }

    /// The term must not be in the gap.
    pub(super) fn forbid(&mut self, mut term: TermId, gap: Span) -> Result<(), Broken> {
        let model = self.model;
        let mut gap = gap.meet(Span::ANY);
        loop {
            let span = self.span(term);
            if gap.least > gap.most || gap.misses(span) {
                return Ok(());
            }
            match &model.terms[term] {
                Term::Of { place, table } => {
                    return self.filter(*place, &model.tables[*table], gap, Side::Outside);
                }
                _ if gap.has(span.least) => {
                    return self.require(term, Span::new(gap.most + 1, HUGE));
                }
                _ if gap.has(span.most) => {
                    return self.require(term, Span::new(-HUGE, gap.least - 1));
                }
                Term::Sum { constant, parts } => {
                    // With just one part still open, the gap becomes a gap in that part.
                    let mut open = None;
                    let mut rest = i128::from(*constant);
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
                    term = part;
                    gap = left.over(factor);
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
            self.require(factor, need.over(other.least).join(need.over(other.most)))?;
        }
        if need.has(0) { Ok(()) } else { self.forbid(factor, Span::FALSE) }
    }

    /// Every part must be in `each`, and some part in `one`.
    fn require_extreme(&mut self, parts: &[TermId], each: Span, one: Span) -> Result<(), Broken> {
        let mut able_parts = 0;
        let mut last_able = 0;
        for &part in parts {
            self.require(part, each)?;
            if !self.span(part).misses(one) {
                able_parts += 1;
                last_able = part;
            }
        }
        match able_parts {
            0 => Err(Broken),
            1 => self.require(last_able, one),
            _ => Ok(()),
        }
    }
}
