//! Tests on a whole row or network: runs, connection, loops and paths.

use super::bounds::{Bounds, Span};
use super::{Broken, Tactic, runs};
use crate::engine::logic::{Term, TermId};

/// A test that a pattern settles.
pub struct Forced {
    pub test: TermId,
    pub truth: Span,
    pub tactic: Option<Tactic>,
}

/// What is known of a pattern's tests, and what more its being true would force.
pub struct Tests<'a> {
    terms: &'a [TermId],
    pub truths: Vec<Span>,
    pub forced: Vec<Forced>,
}

impl Tests<'_> {
    #[inline(always)]
    pub fn is_true(&self, index: usize) -> bool {
        self.truths[index].least > 0
    }

    #[inline(always)]
    pub fn may_be_true(&self, index: usize) -> bool {
        self.truths[index].most > 0
    }

    /// One that is settled already is left alone.
    pub fn force(&mut self, index: usize, truth: Span, tactic: Option<Tactic>) {
        if !self.truths[index].is_fixed() {
            self.forced.push(Forced { test: self.terms[index], truth, tactic });
        }
    }

    fn fit_runs(&mut self, lengths: &[usize]) -> (usize, Result<(), Broken>) {
        let mut needs = self.truths.clone();
        let outcome = runs::fit(lengths, &mut needs);
        for (index, need) in needs.iter().enumerate() {
            if need.is_fixed() {
                self.force(index, *need, None);
            }
        }
        outcome
    }
}

impl Bounds<'_> {
    /// The span of such a test. It leaves in `forced` what its truth would force.
    pub(super) fn pattern(&mut self, term: TermId) -> Span {
        let model = self.model;
        let terms = match &model.terms[term] {
            Term::Runs { tests, .. } => tests,
            Term::Connected { chosen: list, .. } | Term::Lines { drawn: list, .. } => {
                &model.lists[*list]
            }
            _ => return Span::EITHER,
        };
        let mut tests =
            Tests { terms, truths: Vec::with_capacity(terms.len()), forced: Vec::new() };
        let mut is_settled = true;
        for &test in terms {
            let truth = self.truth(test);
            is_settled &= truth.is_fixed();
            tests.truths.push(truth);
        }
        let (steps, outcome) = match &model.terms[term] {
            Term::Runs { lengths, .. } => tests.fit_runs(lengths),
            Term::Connected { network, .. } => self.webs[*network].connect(&mut tests),
            Term::Lines { shape, network, .. } => {
                self.webs[*network].form(*shape, &model.networks[*network], &mut tests)
            }
            _ => (0, Ok(())),
        };
        self.spend(steps);
        self.last_pattern = Some(term);
        self.forced = tests.forced;
        if outcome.is_ok() { Span::of_test(is_settled, true) } else { Span::FALSE }
    }

    pub(super) fn require_pattern(&mut self, term: TermId) -> Result<(), Broken> {
        if self.last_pattern != Some(term) && self.pattern(term) == Span::FALSE {
            return Err(Broken);
        }
        self.last_pattern = None;
        for forced in std::mem::take(&mut self.forced) {
            self.require_by(forced.tactic, forced.test, forced.truth)?;
        }
        Ok(())
    }

    /// Whatever this rules out is put down to the tactic.
    pub(super) fn require_by(
        &mut self,
        tactic: Option<Tactic>,
        test: TermId,
        truth: Span,
    ) -> Result<(), Broken> {
        self.options.cause.tactic = tactic;
        let outcome = self.require(test, truth);
        self.options.cause.tactic = None;
        outcome
    }
}
