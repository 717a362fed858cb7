//! Works out `[item for pattern in list if test]`.

use super::evaluation::{Outcome, at};
use super::syntax::Clause;
use super::value::{MAX_LIST_ITEMS, too_many_items};
use super::{Evaluation, Expression, Value};
use crate::base::fault::Span;

/// The items so far.
struct Gathered {
    items: Vec<Value>,
    /// Whether it is known which items there are.
    is_settled: bool,
}

impl Evaluation<'_> {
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
