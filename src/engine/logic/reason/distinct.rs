//! Terms of any sort that must all differ. `apart` is quicker, for places that hold small numbers.

use super::Broken;
use super::bounds::{Bounds, Span};
use crate::engine::logic::{Term, TermId};

/// The parts are tallied if their values lie within so many of each other.
const MAX_TALLY: i64 = 2048;

/// Which parts can have a number.
#[derive(Clone, Copy)]
enum Use {
    None,
    Taken,
    Once(TermId),
    Often,
}

struct Tally {
    /// From the least number up.
    uses: Vec<Use>,
    least: i64,
    /// How many numbers some open part can have.
    free_numbers: usize,
}

impl Tally {
    fn slot(&mut self, number: i64) -> &mut Use {
        &mut self.uses[(number - self.least) as usize]
    }

    /// Counts the number for the part, and says whether it is still free.
    fn claim(&mut self, number: i64, part: TermId) -> bool {
        *self.slot(number) = match *self.slot(number) {
            Use::Taken => return false,
            Use::None => {
                self.free_numbers += 1;
                Use::Once(part)
            }
            Use::Once(_) | Use::Often => Use::Often,
        };
        true
    }
}

impl Bounds<'_> {
    pub(super) fn are_distinct(&mut self, parts: &[TermId]) -> Span {
        let mut fixed = Vec::with_capacity(parts.len());
        for &part in parts {
            let span = self.span(part);
            if span.is_fixed() {
                self.spend(fixed.len() / 4);
                if fixed.contains(&span.least) {
                    return Span::FALSE;
                }
                fixed.push(span.least);
            }
        }
        Span::of_test(fixed.len() == parts.len(), true)
    }

    pub(super) fn require_distinct(&mut self, parts: &[TermId]) -> Result<(), Broken> {
        let mut all = Span::EMPTY;
        for &part in parts {
            all = all.join(self.span(part));
        }
        if all.most - all.least < MAX_TALLY {
            return self.tally(parts, all);
        }
        for (index, &part) in parts.iter().enumerate() {
            let span = self.span(part);
            if !span.is_fixed() {
                continue;
            }
            for other in (0..parts.len()).filter(|other| *other != index) {
                self.forbid(parts[other], span)?;
            }
        }
        Ok(())
    }

    /// A number that one part has is ruled out for the rest. If the parts need every number that
    /// they can have, then one that fits only one part goes there.
    fn tally(&mut self, parts: &[TermId], all: Span) -> Result<(), Broken> {
        let uses = vec![Use::None; (all.most - all.least + 1) as usize];
        let mut tally = Tally { uses, least: all.least, free_numbers: 0 };
        let mut open = Vec::with_capacity(parts.len());
        for &part in parts {
            let span = self.span(part);
            if span.is_fixed() {
                *tally.slot(span.least) = Use::Taken;
            } else {
                open.push((part, span));
            }
        }
        for &(part, span) in &open {
            self.claim_numbers(part, span, &mut tally)?;
        }
        self.spend(tally.uses.len());
        if tally.free_numbers < open.len() {
            return Err(Broken);
        }
        if tally.free_numbers == open.len() {
            for number in all.least..all.most + 1 {
                if let Use::Once(part) = *tally.slot(number) {
                    self.require(part, Span::at(number))?;
                }
            }
        }
        Ok(())
    }

    /// Counts each number that the part can have, and rules out those that are taken.
    fn claim_numbers(&mut self, part: TermId, span: Span, tally: &mut Tally) -> Result<(), Broken> {
        let model = self.model;
        if let Term::Of { place, table } = model.terms[part] {
            self.spend(self.options.count(place));
            let mut values = self.options.cursor(place);
            while let Some(value) = values.next(&self.options) {
                let number = model.tables[table][value];
                if !span.has(number) || !tally.claim(number, part) {
                    self.options.remove(place, value)?;
                }
            }
            return Ok(());
        }
        for number in span.least..span.most + 1 {
            self.spend(1);
            if !tally.claim(number, part) {
                self.forbid(part, Span::at(number))?;
            }
        }
        Ok(())
    }
}
