//! How small and how large a term can be, with the values that its places still have.

use super::Broken;
use super::options::Options;
use super::pattern::Forced;
pub use super::span::{HUGE, Span};
use super::web::Web;
use crate::engine::logic::evaluate::gcd;
use crate::engine::logic::{Model, Term, TermId};

/// What lies deeper in a term is taken to be anything, so that the stack cannot overflow.
pub const MAX_DEPTH: usize = 200;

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
    /// The pattern that this pass looked at last, and what its being true would force.
    pub(super) last_pattern: Option<TermId>,
    pub(super) forced: Vec<Forced>,
    pub(super) webs: Vec<Web>,
    /// For each list of weights, once it is known, whether none of them can be negative.
    pub(super) only_gains: Vec<Option<bool>>,
    /// Each term's, with the pass that it is from.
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
            last_pattern: None,
            forced: Vec::new(),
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
        self.last_pattern = None;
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
        let mut span = Span::EMPTY;
        let mut values = self.options.cursor(place);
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
            Term::Remainder(part, divisor) => self.span(*part).remainder(*divisor),
            Term::Abs(part) => self.span(*part).abs(),
            Term::Gcd(one, other) => {
                let (one, other) = (self.span(*one).abs(), self.span(*other).abs());
                if one.is_fixed() && other.is_fixed() {
                    return Span::at(gcd(one.least, other.least));
                }
                let least = if one.has(0) && other.has(0) { 0 } else { 1 };
                Span::new(least, one.join(other).most)
            }
            Term::Mapped { term, first, table } => {
                self.look_up(*term, *first, &model.tables[*table], Span::ANY).entries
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
                let span = self.span(*term);
                let allowed = Span::new(*least, *most);
                Span::of_test(allowed.covers(span), !allowed.misses(span))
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
        let mut least = i128::from(constant);
        let mut most = least;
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

    /// Looks the term up in a table whose first entry is for `first`, and keeps what is `wanted`.
    pub(super) fn look_up(
        &mut self,
        term: TermId,
        first: i64,
        table: &[i64],
        wanted: Span,
    ) -> LookedUp {
        let span = self.span(term).meet(Span::new(first, first + table.len() as i64 - 1));
        let mut found = LookedUp { keys: Span::EMPTY, entries: Span::EMPTY };
        for key in span.least..span.most + 1 {
            let entry = table[(key - first) as usize];
            if wanted.has(entry) {
                found.keys = found.keys.join(Span::at(key));
                found.entries = found.entries.join(Span::at(entry));
            }
            self.spend(1);
        }
        found
    }
}

pub(super) struct LookedUp {
    pub keys: Span,
    pub entries: Span,
}
