//! The `for` and `if` clauses of a comprehension, and of a rule.

use super::lists::list_of;
use super::pending::{Guard, Item, not_known};
use super::{Expander, Outcome, Within, locate};
use crate::base::fault::Span;
use crate::expr::build::syntax::Clause;
use crate::expr::build::{Expression, Value};
use crate::source::At;

const DEPENDENT_FOR_HELP: &str = "`==`, `!=` and `in` compare values. To compare places, write `is`, \
    `is not` or `among(a, places)`\na test of values goes in `must`, as in `not test or …`";

/// Whether the clauses may depend on the filling.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    List,
    Rule,
}

type Visit<'v, 'a> = dyn FnMut(&mut Expander<'a>, Guard) -> Outcome<()> + 'v;

impl<'a> Expander<'a> {
    pub(super) fn comprehension(
        &mut self,
        within: Within,
        item: &Expression,
        clauses: &[Clause],
        span: &Span,
    ) -> Outcome {
        let mut items = Vec::new();
        self.each(within, Owner::List, clauses, Guard::default(), &mut |inner, guard| {
            items.push(Item { guard, value: inner.value(within, item)? });
            Ok(())
        })?;
        within.at(span, list_of(items))
    }

    /// Calls `visit` for each binding of a rule's `for`, with its names in `self.bound`.
    pub fn each_binding(
        &mut self,
        text: &At<String>,
        mut visit: impl FnMut(&mut Self) -> Outcome<()>,
    ) -> Outcome<()> {
        let clauses = Clause::parse_all(&text.value).map_err(|fault| locate(text, fault))?;
        self.each(Within { text }, Owner::Rule, &clauses, Guard::default(), &mut |inner, _| {
            visit(inner)
        })
    }

    /// After a fault, `self.bound` still has the names of the binding that failed.
    fn each(
        &mut self,
        within: Within,
        owner: Owner,
        clauses: &[Clause],
        guard: Guard,
        visit: &mut Visit<'_, 'a>,
    ) -> Outcome<()> {
        let Some((clause, rest)) = clauses.split_first() else {
            return visit(self, guard);
        };
        let (pattern, source, cases) = match clause {
            Clause::If(test) => (None, test, self.passing(within, test)?),
            Clause::For(pattern, source) => {
                let list = self.value(within, source)?;
                (Some(pattern), source, within.at(&source.span, self.algebra.items(&list))?)
            }
        };
        within.at(&source.span, self.spend(cases.len() as u64))?;
        let outer_names = self.bound.len();
        for Item { guard: own, value } in cases {
            if owner == Owner::Rule && !own.is_sure() {
                let fault = not_known("a rule's `for`");
                return within.at(&source.span, Err(fault.help(DEPENDENT_FOR_HELP)));
            }
            if let Some(pattern) = pattern {
                pattern
                    .bind(&value, &mut self.bound)
                    .map_err(|fault| locate(within.text, fault))?;
            }
            let both = within.at(&source.span, self.algebra.both(guard, own))?;
            self.assuming(own.test, |inner| inner.each(within, owner, rest, both, visit))?;
            self.bound.truncate(outer_names);
        }
        Ok(())
    }

    /// An `if` is a list with one item, which is there where its test holds.
    fn passing(&mut self, within: Within, test: &Expression) -> Outcome<Vec<Item>> {
        let test = self.test(within, test)?;
        Ok(match self.algebra.terms.known(test) {
            Some(0) => Vec::new(),
            Some(_) => vec![Item::sure(Value::None)],
            None => {
                vec![Item { guard: Guard { test: Some(test), reach: None }, value: Value::None }]
            }
        })
    }
}
