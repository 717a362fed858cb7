//! How small and how large a term can be, with the values that its places still have.

use super::Broken;
use super::options::Options;
use super::shapes::Web;
use crate::engine::logic::evaluate::gcd;
use crate::engine::logic::{Model, Term, TermId};

/// No term is beyond this in size.
pub const HUGE: i64 = 1 << 61;
/// What lies deeper in a term is taken to be anything, so that the stack cannot overflow.
pub const MAX_DEPTH: usize = 200;

/// Both ends are included.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Span {
    pub least: i64,
    pub most: i64,
}

impl Span {
    pub const ANY: Self = Self { least: -HUGE, most: HUGE };
    pub const EMPTY: Self = Self { least: HUGE, most: -HUGE };
    pub const FALSE: Self = Self::at(0);
    pub const TRUE: Self = Self::at(1);
    pub const EITHER: Self = Self::new(0, 1);

    #[inline(always)]
    pub const fn new(least: i64, most: i64) -> Self {
        Self { least, most }
    }

    #[inline(always)]
    pub const fn at(value: i64) -> Self {
        Self::new(value, value)
    }

    /// An end that is out of all reach is brought in, to where it is still out of reach.
    pub fn clamped(least: i128, most: i128) -> Self {
        const FAR: i128 = 2 * HUGE as i128;
        Self::new(least.clamp(-FAR, FAR) as i64, most.clamp(-FAR, FAR) as i64)
    }

    #[inline(always)]
    pub fn is_fixed(self) -> bool {
        self.least == self.most
    }

    #[inline(always)]
    pub fn has(self, value: i64) -> bool {
        self.least <= value && value <= self.most
    }

    #[inline(always)]
    pub fn covers(self, other: Self) -> bool {
        self.least <= other.least && other.most <= self.most
    }

    #[inline(always)]
    pub fn misses(self, other: Self) -> bool {
        self.most < other.least || other.most < self.least
    }

    /// What the two share.
    #[inline(always)]
    pub fn meet(self, other: Self) -> Self {
        Self::new(
            if self.least > other.least { self.least } else { other.least },
            if self.most < other.most { self.most } else { other.most },
        )
    }

    /// The narrowest that covers both.
    #[inline(always)]
    pub fn join(self, other: Self) -> Self {
        Self::new(
            if self.least < other.least { self.least } else { other.least },
            if self.most > other.most { self.most } else { other.most },
        )
    }

    #[inline(always)]
    pub fn negated(self) -> Self {
        Self::new(-self.most, -self.least)
    }

    pub fn times(self, factor: i64) -> Self {
        if factor == 1 {
            return self;
        }
        let (span, size) =
            (if factor < 0 { self.negated() } else { self }, i128::from(factor.abs()));
        Self::clamped(i128::from(span.least) * size, i128::from(span.most) * size)
    }

    /// The numbers whose product with the factor, which is not 0, is in this span.
    pub fn over(self, factor: i64) -> Self {
        let (span, size) = (if factor < 0 { self.negated() } else { self }, factor.abs());
        Self::new(-(-span.least).div_euclid(size), span.most.div_euclid(size))
    }

    #[inline(always)]
    fn as_truth(self) -> Self {
        Self::new((self.least > 0) as i64, (self.most > 0) as i64)
    }

    fn abs(self) -> Self {
        let both = self.join(self.negated());
        Self::new(self.least.max(-self.most).max(0), both.most)
    }
}

/// The spans of terms. They last for one pass over one rule, so no rule learns from another unseen.
pub struct Bounds<'a> {
    pub model: &'a Model,
    pub options: Options,
    /// A step is about one term worked out, or one value looked at.
    pub steps_left: i64,
    /// How far beyond the sure part of a patch to look for its edge, in vertices.
    pub horizon: usize,
    /// The places with several values that this pass has read. One may be there twice.
    pub open: Vec<usize>,
    pub(super) depth: usize,
    /// The last term that `runs` or `shapes` looked at, and what its being true would force.
    pub(super) forced: (Option<TermId>, Vec<(TermId, Span)>),
    pub(super) webs: Vec<Web>,
    /// For each list of weights, once it is known, whether none of them can be negative.
    pub(super) only_gains: Vec<Option<bool>>,
    spans: Vec<(u64, Span)>,
    pass: u64,
}

impl<'a> Bounds<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self {
            model,
            options: Options::new(&model.sizes),
            steps_left: 0,
            horizon: usize::MAX,
            open: Vec::new(),
            depth: 0,
            forced: (None, Vec::new()),
            webs: model.networks.iter().map(Web::new).collect(),
            only_gains: vec![None; model.lists.len()],
            spans: vec![(0, Span::ANY); model.terms.len()],
            pass: 0,
        }
    }

    #[inline(always)]
    pub fn spend(&mut self, steps: usize) {
        self.steps_left -= steps as i64;
    }

    pub fn start_pass(&mut self) {
        self.pass += 1;
        self.open.clear();
        self.forced.0 = None;
    }

    /// Whether this is the first visit to the term in this pass. It spoils the pass for `span`.
    pub fn visit(&mut self, term: TermId) -> bool {
        std::mem::replace(&mut self.spans[term].0, self.pass) != self.pass
    }

    /// Keeps the term to what it shares with `need`, which it gives if that is news.
    pub(super) fn tighten(&mut self, term: TermId, need: Span) -> Result<Option<Span>, Broken> {
        let span = self.span(term);
        let shared = span.meet(need);
        if shared.least > shared.most {
            return Err(Broken);
        }
        self.spans[term].1 = shared;
        Ok(if need.covers(span) { None } else { Some(shared) })
    }

    pub fn span(&mut self, term: TermId) -> Span {
        self.steps_left -= 1;
        let (pass, span) = self.spans[term];
        if pass == self.pass {
            return span;
        }
        let model = self.model;
        let span = match &model.terms[term] {
            Term::Constant(value) => Span::at(*value),
            _ if self.depth == MAX_DEPTH || self.steps_left < 0 => Span::ANY,
            Term::Of { place, table } => self.span_of_place(*place, &model.tables[*table]),
            _ => {
                self.depth += 1;
                let span = self.work_out(term);
                self.depth -= 1;
                if span.least <= span.most { span.meet(Span::ANY) } else { Span::ANY }
            }
        };
        self.spans[term] = (self.pass, span);
        span
    }

    /// The span of a test: true, false or either.
    #[inline(always)]
    pub fn truth(&mut self, test: TermId) -> Span {
        self.span(test).as_truth()
    }

    #[inline(always)]
    fn span_of_place(&mut self, place: usize, table: &[i64]) -> Span {
        let count = self.options.count(place);
        if count > 1 {
            self.open.push(place);
        }
        self.spend(1 + count / 2);
        let (mut span, mut values) = (Span::EMPTY, self.options.cursor(place));
        while let Some(value) = values.next(&self.options) {
            span = span.join(Span::at(table[value]));
        }
        span
    }

    fn work_out(&mut self, term: TermId) -> Span {
        let model = self.model;
        self.spend(2);
        match &model.terms[term] {
            Term::Constant(_) | Term::Of { .. } => self.span(term),
            Term::Sum { constant, parts } => {
                let (least, most) = self.total(*constant, parts);
                Span::clamped(least, most)
            }
            Term::Product(one, other) => {
                let (one, other) = (self.span(*one), self.span(*other));
                one.times(other.least).join(one.times(other.most))
            }
            Term::Quotient(part, divisor) => {
                let Span { least, most } = self.span(*part);
                Span::new(least.div_euclid(*divisor), most.div_euclid(*divisor))
            }
            Term::Remainder(part, divisor) => {
                let Span { least, most } = self.span(*part);
                let first = least.rem_euclid(*divisor);
                let wraps = most - least >= divisor - first;
                if wraps {
                    Span::new(0, divisor - 1)
                } else {
                    Span::new(first, first + most - least)
                }
            }
            Term::Abs(part) => self.span(*part).abs(),
            Term::Gcd(one, other) => {
                let (one, other) = (self.span(*one).abs(), self.span(*other).abs());
                if one.is_fixed() && other.is_fixed() {
                    return Span::at(gcd(one.least, other.least));
                }
                Span::new((one.least > 0 || other.least > 0).into(), one.join(other).most)
            }
            Term::Mapped { term, first, table } => {
                self.map(*term, *first, &model.tables[*table], Span::ANY).1
            }
            Term::Least(parts) => self.least(parts, 1, -HUGE),
            Term::Greatest(parts) => self.least(parts, -1, -HUGE).negated(),
            Term::All(tests) => self.least(tests, 1, 0).as_truth(),
            Term::Any(tests) => self.least(tests, -1, -1).negated().as_truth(),
            Term::If { test, then, otherwise } => match self.truth(*test) {
                Span::TRUE => self.span(*then),
                Span::FALSE => self.span(*otherwise),
                _ => self.span(*then).join(self.span(*otherwise)),
            },
            Term::Patch { .. } => self.patch(term).span,
            Term::Within { term, least, most } => {
                let (span, allowed) = (self.span(*term), Span::new(*least, *most));
                Span::new(allowed.covers(span).into(), (!allowed.misses(span)).into())
            }
            Term::Not(test) => {
                let truth = self.truth(*test);
                Span::new(1 - truth.most, 1 - truth.least)
            }
            Term::Distinct(parts) => self.are_distinct(parts),
            Term::Runs { .. } | Term::Connected { .. } | Term::Lines { .. } => self.pattern(term),
        }
    }

    pub(super) fn total(&mut self, constant: i64, parts: &[(i64, TermId)]) -> (i128, i128) {
        let (mut least, mut most) = (i128::from(constant), i128::from(constant));
        for &(factor, part) in parts {
            let span = self.span(part).times(factor);
            least += i128::from(span.least);
            most += i128::from(span.most);
        }
        (least, most)
    }

    /// Of the least of the parts, each times `sign`. It stops at one that is surely at the `floor`.
    fn least(&mut self, parts: &[TermId], sign: i64, floor: i64) -> Span {
        let mut least = Span::at(HUGE);
        for &part in parts {
            let span = self.span(part);
            let span = if sign < 0 { span.negated() } else { span };
            least = Span::new(least.join(span).least, least.meet(span).most);
            if span.most <= floor {
                break;
            }
        }
        least
    }

    /// The spans of the term's values whose entries are `wanted`, and of those entries.
    pub(super) fn map(
        &mut self,
        term: TermId,
        first: i64,
        table: &[i64],
        wanted: Span,
    ) -> (Span, Span) {
        let span = self.span(term).meet(Span::new(first, first + table.len() as i64 - 1));
        let (mut values, mut entries) = (Span::EMPTY, Span::EMPTY);
        for value in span.least..span.most + 1 {
            let entry = table[(value - first) as usize];
            if wanted.has(entry) {
                (values, entries) = (values.join(Span::at(value)), entries.join(Span::at(entry)));
            }
            self.spend(1);
        }
        (values, entries)
    }

    fn are_distinct(&mut self, parts: &[TermId]) -> Span {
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
        Span::new((fixed.len() == parts.len()).into(), 1)
    }

    /// Of a test on a whole row or network. It leaves in `forced` what its truth would force.
    pub(super) fn pattern(&mut self, term: TermId) -> Span {
        let model = self.model;
        let tests = match &model.terms[term] {
            Term::Runs { tests, .. } => tests,
            Term::Connected { chosen: list, .. } | Term::Lines { drawn: list, .. } => {
                &model.lists[*list]
            }
            _ => return Span::EITHER,
        };
        let mut truths = Vec::with_capacity(tests.len());
        let mut is_settled = true;
        for &test in tests {
            let truth = self.truth(test);
            is_settled &= truth.is_fixed();
            truths.push(truth);
        }
        let mut needs = truths.clone();
        let (steps, outcome) = match &model.terms[term] {
            Term::Runs { lengths, .. } => super::runs::fit(lengths, &mut needs),
            Term::Connected { network, .. } => self.webs[*network].connect(&mut needs),
            Term::Lines { shape, network, .. } => {
                self.webs[*network].form(*shape, &model.networks[*network], &mut needs)
            }
            _ => (0, Ok(())),
        };
        self.spend(steps);
        self.forced.0 = Some(term);
        self.forced.1.clear();
        for index in 0..tests.len() {
            if needs[index].is_fixed() && !truths[index].is_fixed() {
                self.forced.1.push((tests[index], needs[index]));
            }
        }
        if outcome.is_ok() { Span::new(is_settled.into(), 1) } else { Span::FALSE }
    }
}
