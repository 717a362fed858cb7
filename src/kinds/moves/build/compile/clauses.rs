//! The `for` and `if` clauses of a comprehension, a move, an assignment or a rule.
//!
//! Each binding that is known before play becomes a *case*, with the clauses that are left for play.

use super::{Compiler, Outcome, Partial, Within};
use crate::base::fault::{Fault, Span};
use crate::engine::states::{self, Comparison, Datum, Term, TermId};
use crate::expr::build::syntax::{Clause, Pattern};
use crate::expr::build::{Bindings, Expression, Value};
use crate::fixture::authored::locate;
use crate::source::At;

/// What a case counts for, against the steps of its statement. A page has to carry it.
const STEPS_PER_CASE: u64 = 100;

/// Hears of each case, with its names in `Compiler::bound`.
type Visit<'v, 'a> = dyn FnMut(&mut Compiler<'a>, &[states::Clause]) -> Outcome<()> + 'v;

/// Clauses, and the string that they were read from.
pub struct Tail {
    pub text: At<String>,
    pub clauses: Vec<Clause>,
}

impl Tail {
    /// With no text there is just one case.
    pub fn parse(text: Option<&At<String>>) -> Result<Self, Fault> {
        let Some(text) = text else {
            return Ok(Self { text: At { value: String::new(), span: 0..0 }, clauses: Vec::new() });
        };
        let clauses = Clause::parse_all(&text.value).map_err(|fault| locate(text, fault))?;
        Ok(Self { text: text.clone(), clauses })
    }

    /// In the order in which they are bound.
    pub fn names(&self) -> Vec<String> {
        fn gather(pattern: &Pattern, names: &mut Vec<String>) {
            match pattern {
                Pattern::Name(name) => names.push(name.clone()),
                Pattern::List(patterns, _) => {
                    patterns.iter().for_each(|inner| gather(inner, names))
                }
            }
        }
        let mut names = Vec::new();
        for clause in &self.clauses {
            if let Clause::For(pattern, _) = clause {
                gather(pattern, &mut names);
            }
        }
        names
    }
}

impl<'a> Compiler<'a> {
    pub fn each_case(&mut self, tail: &Tail, visit: &mut Visit<'_, 'a>) -> Outcome<()> {
        self.cases(Within { text: &tail.text }, &tail.clauses, &[], &mut |inner, left| {
            inner.spend(STEPS_PER_CASE, &tail.text.span)?;
            visit(inner, left)
        })
    }

    pub(super) fn comprehension(
        &mut self,
        within: Within,
        item: &Expression,
        clauses: &[Clause],
        span: &Span,
    ) -> Outcome {
        let mut lefts = Vec::new();
        let mut items = Vec::new();
        self.cases(within, clauses, &[], &mut |inner, left| {
            lefts.push(left.to_vec());
            items.push(inner.value(within, item)?);
            Ok(())
        })?;
        if lefts.iter().all(Vec::is_empty) {
            return Ok(self.list(&items, span));
        }
        let item_span = within.span(&item.span);
        let items = items.iter().map(|item| self.term_of(item, &item_span));
        let cases = lefts.into_iter().zip(items).collect();
        Ok(self.open(Term::Gather(cases), span))
    }

    /// `left` has the clauses that those before these have left for play.
    fn cases(
        &mut self,
        within: Within,
        clauses: &[Clause],
        left: &[states::Clause],
        visit: &mut Visit<'_, 'a>,
    ) -> Outcome<()> {
        let Some((clause, rest)) = clauses.split_first() else { return visit(self, left) };
        let mut left = left.to_vec();
        let (pattern, source) = match clause {
            Clause::For(pattern, source) => (pattern, source),
            Clause::If(test) => {
                let value = self.value(within, test)?;
                match value.truth() {
                    Some(false) => return Ok(()),
                    Some(true) => {}
                    None => {
                        let term = self.term_of(&value, &within.span(&test.span));
                        self.add_tests(term, &mut left);
                    }
                }
                return self.cases(within, rest, &left, visit);
            }
        };
        let list = self.value(within, source)?;
        let span = within.span(&source.span);
        let outer_names = self.bound.len();
        // Inside a loop that is left for play, writing one out would change the order.
        let is_in_loop = left.iter().any(|clause| matches!(clause, states::Clause::For(..)));
        if let Some(all) = bindings(pattern, &list).filter(|_| self.writes_loops_out && !is_in_loop)
        {
            self.spend(all.len() as u64, &span)?;
            for binding in all {
                self.bound.extend(binding.into_iter().map(|(name, it)| (name, Partial::Known(it))));
                self.cases(within, rest, &left, visit)?;
                self.bound.truncate(outer_names);
            }
            return Ok(());
        }
        let outer_variables = self.live_variables;
        let list = self.term_of(&list, &span);
        left.push(states::Clause::For(self.bind_in_play(pattern, &span), list));
        self.cases(within, rest, &left, visit)?;
        self.bound.truncate(outer_names);
        self.live_variables = outer_variables;
        Ok(())
    }

    fn bind_in_play(&mut self, pattern: &Pattern, span: &Span) -> states::Pattern {
        match pattern {
            Pattern::List(patterns, _) => states::Pattern::List(
                patterns.iter().map(|it| self.bind_in_play(it, span)).collect(),
            ),
            Pattern::Name(name) => {
                let variable = self.live_variables;
                let value = self.new_variable(span);
                self.bound.push((name.clone(), value));
                states::Pattern::Variable(variable)
            }
        }
    }

    pub fn new_variable(&mut self, span: &Span) -> Partial {
        let variable = self.open(Term::Variable(self.live_variables), span);
        self.live_variables += 1;
        self.variables = self.variables.max(self.live_variables);
        variable
    }

    fn add_tests(&self, test: TermId, clauses: &mut Vec<states::Clause>) {
        let holding = match &self.terms[test] {
            Term::All(tests) => {
                return tests.iter().for_each(|test| self.add_tests(*test, clauses));
            }
            Term::Not(opposite) => self.as_holding(*opposite, false),
            _ => self.as_holding(test, true),
        };
        clauses.push(holding.unwrap_or(states::Clause::If(test)));
    }

    /// If the test is whether a place holds a constant.
    fn as_holding(&self, test: TermId, is_wanted: bool) -> Option<states::Clause> {
        let Term::Compare(Comparison::Equal, left, right) = self.terms[test] else { return None };
        match (&self.terms[left], &self.terms[right]) {
            (_, Term::Constant(Datum::Part(_) | Datum::List(_))) => None,
            (&Term::Constant(Datum::Part(place)), Term::Constant(value))
                if place < self.parts.place_count() =>
            {
                Some(states::Clause::Holds { place, value: value.clone(), is_wanted })
            }
            _ => None,
        }
    }
}

/// What a pattern binds for each item of a list, if that is known.
fn bindings(pattern: &Pattern, list: &Partial) -> Option<Vec<Bindings>> {
    let Partial::Known(Value::List(items)) = list else { return None };
    let bind = |item| {
        let mut bound = Bindings::new();
        pattern.bind(item, &mut bound).ok().map(|()| bound)
    };
    items.iter().map(bind).collect()
}
