//! Works out `[item for pattern in list if test]`.

use super::evaluation::{Outcome, at};
use super::syntax::{Clause, Node};
use super::value::{MAX_LIST_ITEMS, too_many_items};
use super::{Bindings, Evaluation, Expression, Value};
use crate::base::fault::Span;

/// The items so far.
struct Gathered {
    items: Vec<Value>,
    /// Whether it is known which items there are.
    is_settled: bool,
}

impl Evaluation<'_> {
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
        let mut gathered = Gathered { items: Vec::new(), is_settled: true };
        self.gather(item, clauses, &mut gathered)?;
        if gathered.is_settled { at(span, Value::list(gathered.items)) } else { Ok(Value::Unknown) }
    }

    fn gather(
        &mut self,
        item: &Expression,
        clauses: &[Clause],
        into: &mut Gathered,
    ) -> Outcome<()> {
        match clauses {
            [] if into.items.len() as u64 == MAX_LIST_ITEMS => {
                return at(&item.span, Err(too_many_items()));
            }
            [] => into.items.push(self.value(item)?),
            [Clause::If(test), rest @ ..] => match self.value(test)?.truth() {
                Some(true) => self.gather(item, rest, into)?,
                Some(false) => {}
                None => into.is_settled = false,
            },
            [Clause::For(pattern, source), rest @ ..] => {
                let list = self.value(source)?;
                if matches!(list, Value::Unknown) {
                    into.is_settled = false;
                    return Ok(());
                }
                let outer_names = self.bound.len();
                for value in at(&source.span, list.require_items())? {
                    pattern.bind(value, &mut self.bound)?;
                    self.deeper(&source.span, |inner| inner.gather(item, rest, into))?;
                    self.bound.truncate(outer_names);
                }
            }
        }
        Ok(())
    }
}
