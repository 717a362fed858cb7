//! Works out `[item for pattern in list if test]`.

use super::evaluation::{Outcome, at};
use super::syntax::{Clause, Node};
use super::value::{MAX_LIST_ITEMS, too_many_items};
use super::{Bindings, Evaluation, Expression, Value};
use crate::base::fault::Span;

type Visit<'v, 'a> = dyn FnMut(&mut Evaluation<'a>) -> Outcome<()> + 'v;

impl<'a> Evaluation<'a> {
    /// For `all(test for …)`: that test, and the first binding for which it is not true.
    pub fn counterexample<'e>(
        &mut self,
        claim: &'e Expression,
    ) -> Option<(&'e Expression, Bindings)> {
        let Node::Call(function, arguments) = &claim.node else {
            return None;
        };
        match (function.text.as_str(), &arguments.first()?.value.node) {
            ("all", Node::Comprehension(test, clauses)) => {
                Some((test, self.first_failure(test, clauses)?))
            }
            _ => None,
        }
    }

    fn first_failure(&mut self, test: &Expression, clauses: &[Clause]) -> Option<Bindings> {
        match clauses {
            [] => (self.value(test).ok()?.truth() != Some(true)).then(|| self.bound.clone()),
            [Clause::If(filter), rest @ ..] => {
                self.value(filter).ok()?.truth()?.then(|| self.first_failure(test, rest))?
            }
            [Clause::For(pattern, source), rest @ ..] => {
                let outer_names = self.bound.len();
                self.value(source).ok()?.items()?.iter().find_map(|value| {
                    self.bound.truncate(outer_names);
                    pattern.bind(value, &mut self.bound).ok()?;
                    self.first_failure(test, rest)
                })
            }
        }
    }

    pub(super) fn comprehension(
        &mut self,
        item: &Expression,
        clauses: &[Clause],
        span: &Span,
    ) -> Outcome {
        let mut items = Vec::new();
        let is_settled = self.each(clauses, &mut |inner| {
            if items.len() as u64 == MAX_LIST_ITEMS {
                return at(&item.span, Err(too_many_items()));
            }
            items.push(inner.value(item)?);
            Ok(())
        })?;
        if is_settled { at(span, Value::list(items)) } else { Ok(Value::Unknown) }
    }

    /// The names that the clauses bind, for each way in which they do.
    pub fn bindings(&mut self, clauses: &[Clause]) -> Outcome<Vec<Bindings>> {
        let mut all = Vec::new();
        self.each(clauses, &mut |inner| {
            inner.budget.spend(inner.bound.len() as u64)?;
            all.push(inner.bound.clone());
            Ok(())
        })?;
        Ok(all)
    }

    /// Visits each binding, and says whether it is known which there are.
    fn each(&mut self, clauses: &[Clause], visit: &mut Visit<'_, 'a>) -> Outcome<bool> {
        match clauses {
            [] => visit(self).map(|()| true),
            [Clause::If(test), rest @ ..] => match self.value(test)?.truth() {
                Some(true) => self.each(rest, visit),
                Some(false) => Ok(true),
                None => Ok(false),
            },
            [Clause::For(pattern, source), rest @ ..] => {
                let list = self.value(source)?;
                if matches!(list, Value::Unknown) {
                    return Ok(false);
                }
                let outer_names = self.bound.len();
                let mut is_settled = true;
                for value in at(&source.span, list.require_items())? {
                    pattern.bind(value, &mut self.bound)?;
                    is_settled &= self.deeper(&source.span, |inner| inner.each(rest, visit))?;
                    self.bound.truncate(outer_names);
                }
                Ok(is_settled)
            }
        }
    }
}
