//! Works out terms on one position.

use std::cmp::Ordering;
use std::mem;

use super::failure::blaming;
use super::{Clause, Comparison, Datum, Outcome, Pattern, Problem, Program, Sort, Term, TermId};
use crate::base::limits::MAX_NESTING;

/// For all the work on one position. That is about a tenth of a second's.
const MAX_STEPS: u64 = 10_000_000;

/// Hears of each binding, and says whether to go on.
pub type Visit<'v, 'a> = dyn FnMut(&mut Machine<'a>) -> Outcome<bool> + 'v;

pub struct Machine<'a> {
    pub(super) terms: &'a [Term],
    pub(super) position: &'a [Datum],
    pub variables: Vec<Datum>,
    pub(super) steps: u64,
}

impl<'a> Machine<'a> {
    pub fn new(program: &'a Program, position: &'a [Datum]) -> Self {
        let variables = vec![Datum::None; program.variables];
        Self { terms: &program.terms, position, variables, steps: 0 }
    }

    pub(super) fn spend(&mut self, steps: usize) -> Outcome<()> {
        self.steps += steps as u64;
        if self.steps > MAX_STEPS { Problem::TooLarge.fail() } else { Ok(()) }
    }

    /// What a place holds. Anything else stands for itself.
    #[inline(always)]
    pub(super) fn content<'d>(&self, datum: &'d Datum) -> Outcome<&'d Datum>
    where
        'a: 'd,
    {
        let Datum::Part(part) = *datum else { return Ok(datum) };
        match self.position.get(part) {
            Some(held) => Ok(held),
            None => Problem::NoValue(part).fail(),
        }
    }

    /// The same, for all the places inside it.
    pub fn settled(&mut self, datum: &Datum) -> Outcome {
        self.settled_within(datum, MAX_NESTING)
    }

    fn settled_within(&mut self, datum: &Datum, depth: usize) -> Outcome {
        let content = self.content(datum)?;
        let Datum::List(items) = content else { return Ok(content.clone()) };
        self.spend(items.len())?;
        if depth == 0 {
            return Problem::TooLarge.fail();
        }
        if !items.iter().any(|item| matches!(item, Datum::Part(_) | Datum::List(_))) {
            return Ok(content.clone());
        }
        let mut settled = Vec::with_capacity(items.len());
        for item in items.iter() {
            settled.push(self.settled_within(item, depth - 1)?);
        }
        Ok(Datum::list(settled))
    }

    /// The value of a term. One that is only looked at is borrowed, and any other is put in `room`.
    #[inline(always)]
    pub(super) fn look<'d>(&mut self, term: TermId, room: &'d mut Datum) -> Outcome<&'d Datum>
    where
        'a: 'd,
    {
        if let Term::Constant(datum) = &self.terms[term] {
            return Ok(datum);
        }
        *room = self.value(term)?;
        Ok(room)
    }

    pub fn value(&mut self, term: TermId) -> Outcome {
        let outcome = self.value_of(term);
        blaming(term, outcome)
    }

    #[inline(always)]
    fn value_of(&mut self, id: TermId) -> Outcome {
        self.spend(1)?;
        match &self.terms[id] {
            Term::Constant(datum) => Ok(datum.clone()),
            Term::Variable(variable) => Ok(self.variables[*variable].clone()),
            Term::List(_) | Term::Gather(_) => {
                let mut items = Vec::new();
                self.each_item(id, &mut |_, item| {
                    items.push(item.clone());
                    Ok(true)
                })?;
                Ok(Datum::list(items))
            }
            Term::Not(_) | Term::All(_) | Term::Any(_) | Term::Compare(..) => {
                self.test(id).map(Datum::Flag)
            }
            &Term::Choice { test, then, otherwise } => {
                let chosen = if self.test(test)? { then } else { otherwise };
                self.value(chosen)
            }
            &Term::Arithmetic(operation, left, right) => {
                let mut rooms = <[Datum; 2]>::default();
                let [left_room, right_room] = &mut rooms;
                let left = self.look(left, left_room)?;
                let right = self.look(right, right_room)?;
                self.calculate(operation, left, right)
            }
            Term::Call(function, arguments) => self.call(*function, arguments),
            Term::Fail(fault) => Problem::Foreseen(*fault).fail(),
        }
    }

    pub fn test(&mut self, term: TermId) -> Outcome<bool> {
        let outcome = self.truth_of(term);
        blaming(term, outcome)
    }

    #[inline(always)]
    fn truth_of(&mut self, id: TermId) -> Outcome<bool> {
        self.spend(1)?;
        match &self.terms[id] {
            Term::Not(test) => Ok(!self.test(*test)?),
            Term::All(tests) => Ok(!self.finds(false, tests)?),
            Term::Any(tests) => self.finds(true, tests),
            &Term::Compare(comparison, left, right) => {
                let mut rooms = <[Datum; 2]>::default();
                let [left_room, right_room] = &mut rooms;
                let left = self.look(left, left_room)?;
                let right = self.look(right, right_room)?;
                self.compare(comparison, left, right)
            }
            _ => {
                let mut room = Datum::None;
                let value = self.look(id, &mut room)?;
                Ok(self.content(value)?.is_true())
            }
        }
    }

    /// Whether any test comes out as `wanted`. Those after it are not worked out.
    fn finds(&mut self, wanted: bool, tests: &[TermId]) -> Outcome<bool> {
        for test in tests {
            if self.test(*test)? == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn compare(&mut self, comparison: Comparison, left: &Datum, right: &Datum) -> Outcome<bool> {
        match comparison {
            Comparison::Equal => self.equal(left, right),
            Comparison::Less => Ok(self.order(left, right)?.is_lt()),
            Comparison::AtMost => Ok(self.order(left, right)?.is_le()),
            Comparison::In => self.contains(right, left),
            Comparison::Is => Ok(left.equals(right)),
        }
    }

    #[inline(always)]
    pub(super) fn equal(&mut self, left: &Datum, right: &Datum) -> Outcome<bool> {
        match (self.content(left)?, self.content(right)?) {
            (Datum::List(left), Datum::List(right)) => self.are_equal(left, right),
            (left, right) => Ok(left.equals(right)),
        }
    }

    fn are_equal(&mut self, left: &[Datum], right: &[Datum]) -> Outcome<bool> {
        if left.len() != right.len() {
            return Ok(false);
        }
        for (left, right) in left.iter().zip(right) {
            self.spend(1)?;
            if !self.equal(left, right)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Lists are ordered as words are in a dictionary.
    pub(super) fn order(&mut self, left: &Datum, right: &Datum) -> Outcome<Ordering> {
        let left = self.content(left)?;
        let right = self.content(right)?;
        match (left, right) {
            (Datum::Whole(left), Datum::Whole(right)) => Ok(left.cmp(right)),
            (Datum::Text(left), Datum::Text(right)) => Ok(left.cmp(right)),
            (Datum::List(left), Datum::List(right)) => {
                for (left, right) in left.iter().zip(right.iter()) {
                    self.spend(1)?;
                    if !self.equal(left, right)? {
                        return self.order(left, right);
                    }
                }
                Ok(left.len().cmp(&right.len()))
            }
            _ => match (left.number(), right.number()) {
                (Some(left), Some(right)) => Ok(left.cmp(&right)),
                _ => Problem::NoOrder(left.clone(), right.clone()).fail(),
            },
        }
    }

    /// Visits each binding of the clauses. It gives false if `visit` stopped it.
    #[inline(always)]
    pub(super) fn each(&mut self, clauses: &[Clause], visit: &mut Visit<'_, 'a>) -> Outcome<bool> {
        for (index, clause) in clauses.iter().enumerate() {
            self.steps += 1;
            let passes = match clause {
                Clause::Holds { place, value, is_wanted } => {
                    self.position[*place].equals(value) == *is_wanted
                }
                Clause::If(test) => self.test(*test)?,
                Clause::For(pattern, list) => {
                    return self.each_bound(pattern, *list, &clauses[index + 1..], visit);
                }
            };
            if !passes {
                return Ok(true);
            }
        }
        visit(self)
    }

    fn each_bound(
        &mut self,
        pattern: &Pattern,
        list: TermId,
        rest: &[Clause],
        visit: &mut Visit<'_, 'a>,
    ) -> Outcome<bool> {
        let mut room = Datum::None;
        let whole = self.look(list, &mut room)?;
        for item in blaming(list, self.items(whole))? {
            // A function's body may use the same variables as an argument that is worked out in it.
            let mut outer = item.clone();
            blaming(list, self.exchange(pattern, &mut outer))?;
            let goes_on = self.each(rest, visit)?;
            self.exchange(pattern, &mut outer)?;
            if !goes_on {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Binds the pattern to `value`, which gets what its variables held before.
    fn exchange(&mut self, pattern: &Pattern, value: &mut Datum) -> Outcome<()> {
        self.spend(1)?;
        match pattern {
            Pattern::Variable(variable) => mem::swap(&mut self.variables[*variable], value),
            Pattern::List(patterns) => {
                let content = self.content(value)?;
                let Some(items) = content.items().filter(|items| items.len() == patterns.len())
                else {
                    return Sort::ListOf(patterns.len()).missed(content);
                };
                let mut items = items.to_vec();
                for (pattern, item) in patterns.iter().zip(&mut items) {
                    self.exchange(pattern, item)?;
                }
                *value = Datum::list(items);
            }
        }
        Ok(())
    }

    /// Visits the items of a term that is a list, without making that list if it is written out.
    pub(super) fn each_item(
        &mut self,
        list: TermId,
        visit: &mut dyn FnMut(&mut Self, &Datum) -> Outcome<bool>,
    ) -> Outcome<bool> {
        let mut visit_term = |machine: &mut Self, item: TermId| {
            let mut room = Datum::None;
            let item = machine.look(item, &mut room)?;
            machine.spend(1)?;
            visit(machine, item)
        };
        match &self.terms[list] {
            Term::List(items) => {
                for item in items {
                    if !visit_term(self, *item)? {
                        return Ok(false);
                    }
                }
            }
            Term::Gather(cases) => {
                for (clauses, item) in cases {
                    if !self.each(clauses, &mut |machine| visit_term(machine, *item))? {
                        return Ok(false);
                    }
                }
            }
            _ => {
                let mut room = Datum::None;
                let whole = self.look(list, &mut room)?;
                for item in self.items(whole)? {
                    self.spend(1)?;
                    if !visit(self, item)? {
                        return Ok(false);
                    }
                }
            }
        }
        Ok(true)
    }
}
