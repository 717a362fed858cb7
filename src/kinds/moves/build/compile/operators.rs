//! Arithmetic, comparisons and tests.

use super::{Compiler, Outcome, Partial, Within};
use crate::base::fault::{Fault, Span};
use crate::engine::states::{self, Operation, Term};
use crate::expr::Operator;
use crate::expr::build::operators::{self, Budget};
use crate::expr::build::syntax::{Binary, Comparison};
use crate::expr::build::{Expression, Value, compare};

fn operation(operator: Binary) -> Operation {
    match operator {
        Binary::Plain(Operator::Add) => Operation::Add,
        Binary::Plain(Operator::Subtract) => Operation::Subtract,
        Binary::Plain(Operator::Multiply) => Operation::Multiply,
        Binary::Plain(Operator::Divide) => Operation::Divide,
        Binary::FloorDivide => Operation::FloorDivide,
        Binary::Modulo => Operation::Modulo,
        Binary::Power => Operation::Power,
    }
}

impl Compiler<'_> {
    pub(super) fn chain(
        &mut self,
        within: Within,
        first: &Expression,
        rest: &[(Binary, Expression)],
    ) -> Outcome {
        let mut value = self.value(within, first)?;
        for (operator, operand) in rest {
            let right = self.value(within, operand)?;
            let so_far = within.span(&(first.span.start..operand.span.end));
            value = self.operate(*operator, &value, &right, &so_far);
        }
        Ok(value)
    }

    pub(super) fn operate(
        &mut self,
        operator: Binary,
        left: &Partial,
        right: &Partial,
        span: &Span,
    ) -> Partial {
        if let (Some(left), Some(right)) = (left.shape(), right.shape()) {
            let result = operators::apply(operator, left, right, &mut Budget::default());
            return self.folded(result, span);
        }
        let [left, right] = [left, right].map(|side| self.term_of(side, span));
        self.open(Term::Arithmetic(operation(operator), left, right), span)
    }

    pub(super) fn not(&mut self, test: &Partial, span: &Span) -> Partial {
        match test.truth() {
            Some(is_true) => Partial::Known((!is_true).into()),
            None => {
                let test = self.term_of(test, span);
                self.open(Term::Not(test), span)
            }
        }
    }

    pub(super) fn comparisons(
        &mut self,
        within: Within,
        first: &Expression,
        rest: &[(Comparison, Expression)],
        span: &Span,
    ) -> Outcome {
        let mut left = self.value(within, first)?;
        let mut tests = Vec::new();
        for (comparison, operand) in rest {
            let right = self.value(within, operand)?;
            let test = self.compare(*comparison, &left, &right, span);
            if rest.len() == 1 {
                return Ok(test);
            }
            let is_false = test.truth() == Some(false);
            tests.push(test);
            if is_false {
                break;
            }
            left = right;
        }
        Ok(self.join_tests(false, &tests, span))
    }

    pub(super) fn compare(
        &mut self,
        comparison: Comparison,
        left: &Partial,
        right: &Partial,
        span: &Span,
    ) -> Partial {
        if let (Some(left), Some(right)) = (left.plain(), right.plain()) {
            self.steps += left.weight() + right.weight();
            return self.folded(compare::test(comparison, left, right).map(Value::from), span);
        }
        let (plain, sides) = match comparison {
            Comparison::Equal | Comparison::NotEqual => (states::Comparison::Equal, [left, right]),
            Comparison::Less => (states::Comparison::Less, [left, right]),
            Comparison::AtMost => (states::Comparison::AtMost, [left, right]),
            Comparison::Greater => (states::Comparison::Less, [right, left]),
            Comparison::AtLeast => (states::Comparison::AtMost, [right, left]),
            Comparison::In | Comparison::NotIn => (states::Comparison::In, [left, right]),
            Comparison::Is | Comparison::IsNot => (states::Comparison::Is, [left, right]),
        };
        let test = match (plain, sides) {
            (states::Comparison::Is, [Partial::Known(left), Partial::Known(right)]) => {
                Partial::Known(self.parts.datum(left).equals(&self.parts.datum(right)).into())
            }
            _ => {
                self.warn_of_places_on_both_sides(plain, sides, span);
                let [left, right] = sides.map(|side| self.term_of(side, span));
                self.open(Term::Compare(plain, left, right), span)
            }
        };
        match comparison {
            Comparison::NotEqual | Comparison::NotIn | Comparison::IsNot => self.not(&test, span),
            _ => test,
        }
    }

    fn warn_of_places_on_both_sides(
        &mut self,
        comparison: states::Comparison,
        sides: [&Partial; 2],
        span: &Span,
    ) {
        let (states::Comparison::In, [Partial::Known(one), Partial::Known(all)]) =
            (comparison, sides)
        else {
            return;
        };
        let has_places =
            all.items().is_some_and(|items| items.iter().any(|it| it.spot().is_some()));
        if one.spot().is_some()
            && has_places
            && self.warnings.iter().all(|known| known.span != *span)
        {
            self.warnings.push(Fault::of_places_on_both_sides(span.clone()));
        }
    }

    /// `and` and `or`: the first test that is `decisive` settles it.
    pub(super) fn until(
        &mut self,
        within: Within,
        decisive: bool,
        parts: &[Expression],
        span: &Span,
    ) -> Outcome {
        let mut tests = Vec::new();
        for part in parts {
            let test = self.value(within, part)?;
            let is_settled = test.truth() == Some(decisive);
            tests.push(test);
            if is_settled {
                break;
            }
        }
        Ok(self.join_tests(decisive, &tests, span))
    }

    pub(super) fn join_tests(&mut self, decisive: bool, tests: &[Partial], span: &Span) -> Partial {
        if tests.iter().any(|test| test.truth() == Some(decisive)) {
            return Partial::Known(decisive.into());
        }
        let open = tests.iter().filter(|test| test.truth().is_none());
        let terms: Vec<_> = open.map(|test| self.term_of(test, span)).collect();
        match terms[..] {
            [] => Partial::Known((!decisive).into()),
            [only] if self.is_a_test(only) => Partial::Open(only),
            _ if decisive => self.open(Term::Any(terms), span),
            _ => self.open(Term::All(terms), span),
        }
    }

    fn is_a_test(&self, term: usize) -> bool {
        matches!(self.terms[term], Term::Not(_) | Term::All(_) | Term::Any(_) | Term::Compare(..))
    }

    pub(super) fn conditional(
        &mut self,
        within: Within,
        [test, then, otherwise]: [&Expression; 3],
        span: &Span,
    ) -> Outcome {
        let test = self.value(within, test)?;
        if let Some(is_true) = test.truth() {
            return self.value(within, if is_true { then } else { otherwise });
        }
        let test = self.term_of(&test, span);
        let then = self.term(within, then)?;
        let otherwise = self.term(within, otherwise)?;
        Ok(self.open(Term::Choice { test, then, otherwise }, span))
    }
}
