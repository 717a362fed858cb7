//! Expands an author's expressions into the terms of a model.
//!
//! The [`Expander`] walks an expression as the ordinary evaluation does, and `names` says what its
//! words mean. What is known is worked out at once. What depends on the filling is `pending`, and
//! `numbers`, `compare`, `lists`, `functions` and `shapes` turn operations on it into `terms`.
//! `slips` warns of what is valid, but is seldom meant.

mod compare;
mod comprehension;
mod functions;
mod lists;
mod names;
mod numbers;
mod pending;
mod shapes;
mod slips;
mod terms;

use rustc_hash::FxHashMap;

pub use functions::REARRANGING;
pub use names::{Extension, Group};
pub use pending::{Algebra, Pending, exact};

use crate::base::fault::{Fault, Span};
use crate::engine::logic::TermId;
use crate::expr::Operator;
use crate::expr::build::operators::{self, Budget};
use crate::expr::build::syntax::{Binary, Comparison, Node};
use crate::expr::build::{Bindings, Expression, Value, lists as plain_lists, problem};
use crate::fixture::authored::{Definition, Written, locate};
use crate::fixture::board::{Fill, Layout};
use crate::source::At;
use pending::not_known;

/// For all of a fixture's expressions together. That is a few seconds' work.
const MAX_STEPS: u64 = 30_000_000;
/// Parts inside each other, those of the definitions that are used included.
const MAX_DEPTH: usize = 300;

/// A fault's span is in the fixture's file.
pub type Outcome<T = Value> = Result<T, Fault>;

fn with_word_on_dividing(fault: Fault) -> Fault {
    match fault.help {
        Some(_) => fault,
        None => fault.help("multiply in its place: `a / b == 2` is `a == 2 * b`"),
    }
}

pub struct Expander<'a> {
    pub layout: Layout,
    pub fill: Fill,
    pub algebra: Algebra,
    /// The author's parameters, data, nodes and unknowns.
    pub own_names: Bindings,
    /// The values that are words. They hide nothing.
    pub words: Vec<Value>,
    pub warnings: Vec<Fault>,
    /// The names that `for` clauses and parameters bind, the innermost last.
    pub bound: Bindings,
    pub extension: Option<&'a dyn Extension>,
    /// Where the text of a built-in genre starts. An author cannot open that.
    pub sealed_from: Option<usize>,
    /// Those that the part being worked out may use.
    definitions: &'a [Definition],
    /// The board's names and the plain definitions that have been worked out.
    board_names: FxHashMap<&'static str, Value>,
    worked_out: FxHashMap<usize, Value>,
    steps: u64,
    depth: usize,
}

/// A part of an expression, with the string that places it.
#[derive(Clone, Copy)]
struct Within<'w> {
    text: &'w At<String>,
}

impl Within<'_> {
    /// Gives the fault of an operation the place of the part that asked for it.
    fn at<T>(self, span: &Span, result: Result<T, Fault>) -> Outcome<T> {
        result.map_err(|fault| fault.at(&self.text.locate(span)))
    }
}

impl<'a> Expander<'a> {
    pub fn new(
        layout: Layout,
        fill: Fill,
        own_names: Bindings,
        definitions: &'a [Definition],
    ) -> Self {
        Self {
            layout,
            fill,
            algebra: Algebra::default(),
            own_names,
            words: Vec::new(),
            warnings: Vec::new(),
            bound: Bindings::new(),
            extension: None,
            sealed_from: None,
            definitions,
            board_names: FxHashMap::default(),
            worked_out: FxHashMap::default(),
            steps: 0,
            depth: 0,
        }
    }

    pub fn expand(&mut self, written: &Written) -> Outcome {
        self.value(Within { text: &written.text }, &written.expression)
    }

    /// The value of an expression that must not depend on the filling. `what` names it in the error.
    pub fn expand_known(&mut self, written: &Written, what: &str) -> Outcome {
        self.known(Within { text: &written.text }, &written.expression, what)
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn is_spent(&self) -> bool {
        self.steps > MAX_STEPS
    }

    fn spend(&mut self, steps: u64) -> Result<(), Fault> {
        self.steps += steps;
        if self.is_spent() {
            return Err(problem(format!(
                "expanding the rules takes more than the limit of {MAX_STEPS} steps"
            )));
        }
        Ok(())
    }

    fn value(&mut self, within: Within, Expression { span, node }: &Expression) -> Outcome {
        within.at(span, self.spend(1))?;
        if self.depth == MAX_DEPTH {
            return within.at(
                span,
                Err(problem(format!("this is nested deeper than the limit of {MAX_DEPTH} parts"))),
            );
        }
        self.depth += 1;
        let value = self.value_of_node(within, node, span);
        self.depth -= 1;
        value
    }

    fn value_of_node(&mut self, within: Within, node: &Node, span: &Span) -> Outcome {
        match node {
            Node::Literal(value) => Ok(value.clone()),
            Node::Name(name) => self.name(within, name, span),
            Node::List(items) => {
                let items =
                    items.iter().map(|item| self.value(within, item)).collect::<Outcome<_>>()?;
                within.at(span, Value::list(items))
            }
            Node::Comprehension(item, clauses) => self.comprehension(within, item, clauses, span),
            Node::Signed(sign, operand) => {
                let operand = self.value(within, operand)?;
                within.at(span, self.operate(Binary::Plain(*sign), &Value::count(0), &operand))
            }
            Node::Chain(first, rest) => self.chain(within, first, rest),
            Node::Range(first, last) => {
                let first = self.known(within, first, "a range")?;
                let last = self.known(within, last, "a range")?;
                within.at(
                    span,
                    self.charged(plain_lists::range(&first, &last, &mut Budget::default())),
                )
            }
            Node::Comparisons(first, rest) => self.comparisons(within, first, rest),
            Node::Not(operand) => {
                let test = self.test(within, operand)?;
                let opposite = within.at(span, self.algebra.terms.not(test))?;
                Ok(self.algebra.test_value(opposite))
            }
            Node::And(tests) => self.until(within, false, tests, span),
            Node::Or(tests) => self.until(within, true, tests, span),
            Node::Conditional { test, then, otherwise } => {
                self.conditional(within, test, then, otherwise)
            }
            Node::Member(owner, name) => {
                let owner = self.value(within, owner)?;
                within.at(&name.span, self.member(&owner, &name.text))
            }
            Node::Index(whole, key) => {
                let whole = self.value(within, whole)?;
                let key = self.known(within, key, "an index")?;
                within.at(span, self.index(&whole, &key))
            }
            Node::Slice { whole, start, end } => {
                let whole = self.value(within, whole)?;
                let start = self.known(within, start, "an index")?;
                let end = self.known(within, end, "an index")?;
                within.at(span, self.charged(plain_lists::slice(&whole.as_list(), &start, &end)))
            }
            Node::Call(name, arguments) => self.call(within, name, arguments, span),
        }
    }

    /// A list costs a step for each of its items.
    fn charged(&mut self, result: Result<Value, Fault>) -> Result<Value, Fault> {
        let value = result?;
        self.spend(value.weight())?;
        Ok(value)
    }

    fn known(&mut self, within: Within, part: &Expression, what: &str) -> Outcome {
        let value = self.value(within, part)?;
        within.at(&part.span, self.algebra.known(&value, what))
    }

    fn test(&mut self, within: Within, part: &Expression) -> Outcome<TermId> {
        let value = self.value(within, part)?;
        within.at(&part.span, self.algebra.truth(&value))
    }

    fn chain(
        &mut self,
        within: Within,
        first: &Expression,
        rest: &[(Binary, Expression)],
    ) -> Outcome {
        let mut value = self.value(within, first)?;
        for (operator, operand) in rest {
            let right = match operator {
                Binary::Power => self.known(within, operand, "an exponent")?,
                Binary::Plain(Operator::Divide) | Binary::FloorDivide | Binary::Modulo => {
                    self.known(within, operand, "a divisor").map_err(with_word_on_dividing)?
                }
                Binary::Plain(_) => self.value(within, operand)?,
            };
            value = within.at(
                &(first.span.start..operand.span.end),
                self.operate(*operator, &value, &right),
            )?;
        }
        Ok(value)
    }

    fn operate(&mut self, operator: Binary, left: &Value, right: &Value) -> Result<Value, Fault> {
        let left = self.algebra.content(left)?;
        let right = self.algebra.content(right)?;
        if left.pending().is_none() && right.pending().is_none() {
            return self.charged(operators::apply(operator, &left, &right, &mut Budget::default()));
        }
        if operator == Binary::Plain(Operator::Add) && (left.is_list() || right.is_list()) {
            return lists::list_of(
                [self.algebra.items(&left)?, self.algebra.items(&right)?].concat(),
            );
        }
        let result = self.algebra.calculate(operator, &left, &right)?;
        Ok(self.algebra.number_value(result))
    }

    fn index(&mut self, whole: &Value, key: &Value) -> Result<Value, Fault> {
        if let (Some(group), Some(name)) = (whole.object::<Group>(), key.text()) {
            return group.place(name);
        }
        if whole.pending().is_none() {
            return plain_lists::index(&whole.as_list(), key);
        }
        let index = key.require_whole()?.to_i64().unwrap_or(i64::MAX);
        if index >= 0 {
            return self.algebra.item_at(whole, index as usize);
        }
        let reversed = self.algebra.call("reversed", std::slice::from_ref(whole))?;
        self.algebra.item_at(&reversed, (index + 1).unsigned_abs() as usize)
    }

    fn comparisons(
        &mut self,
        within: Within,
        first: &Expression,
        rest: &[(Comparison, Expression)],
    ) -> Outcome {
        let mut left = self.value(within, first)?;
        let mut left_part = first;
        let mut tests = Vec::new();
        for (comparison, operand) in rest {
            let right = self.value(within, operand)?;
            let span = first.span.start..operand.span.end;
            within.at(&span, self.spend(left.weight() + right.weight()))?;
            if matches!(comparison, Comparison::In | Comparison::NotIn) {
                self.warn_of_places_on_both_sides(&left, &right, within.text.locate(&span));
            }
            if matches!(comparison, Comparison::Equal | Comparison::NotEqual) {
                self.warn_of_stray_word(within, &left, &right, operand);
                self.warn_of_stray_word(within, &right, &left, left_part);
            }
            let test = within.at(&span, self.algebra.compare(*comparison, &left, &right))?;
            if self.algebra.terms.known(test) == Some(0) {
                return Ok(false.into());
            }
            tests.push(test);
            left = right;
            left_part = operand;
        }
        let test = within.at(&first.span, self.algebra.terms.all(tests))?;
        Ok(self.algebra.test_value(test))
    }

    /// `and` and `or`: a test that is `decisive` settles it, so the later ones assume that it is not.
    fn until(
        &mut self,
        within: Within,
        decisive: bool,
        parts: &[Expression],
        span: &Span,
    ) -> Outcome {
        let outer = self.algebra.assumed.len();
        let tests = self.tests_until(within, decisive, parts);
        self.algebra.assumed.truncate(outer);
        let terms = &mut self.algebra.terms;
        let test = within.at(span, if decisive { terms.any(tests?) } else { terms.all(tests?) })?;
        Ok(self.algebra.test_value(test))
    }

    fn tests_until(
        &mut self,
        within: Within,
        decisive: bool,
        parts: &[Expression],
    ) -> Outcome<Vec<TermId>> {
        let mut tests = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            let value = self.value(within, part)?;
            let follows_unknown =
                tests.iter().any(|test| self.algebra.terms.known(*test).is_none());
            if follows_unknown && index + 1 == parts.len() {
                self.warn_of_places_as_a_test(&value, within.text.locate(&part.span));
            }
            let test = within.at(&part.span, self.algebra.truth(&value))?;
            tests.push(test);
            if self.algebra.terms.known(test) == Some(decisive.into()) || index + 1 == parts.len() {
                break;
            }
            let goes_on =
                if decisive { within.at(&part.span, self.algebra.terms.not(test))? } else { test };
            self.algebra.assumed.push(goes_on);
        }
        Ok(tests)
    }

    fn conditional(
        &mut self,
        within: Within,
        test: &Expression,
        then: &Expression,
        otherwise: &Expression,
    ) -> Outcome {
        let span = &test.span;
        let test = self.test(within, test)?;
        if let Some(known) = self.algebra.terms.known(test) {
            return self.value(within, if known != 0 { then } else { otherwise });
        }
        let opposite = within.at(span, self.algebra.terms.not(test))?;
        let then = self.assuming(Some(test), |inner| inner.value(within, then))?;
        let otherwise = self.assuming(Some(opposite), |inner| inner.value(within, otherwise))?;
        Ok(self.algebra.choice(test, then, otherwise))
    }

    fn assuming<T>(&mut self, test: Option<TermId>, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.algebra.assumed.len();
        self.algebra.assumed.extend(test);
        let result = work(self);
        self.algebra.assumed.truncate(outer);
        result
    }
}

impl Algebra {
    /// What a value stands for, if that does not depend on the filling. `what` names it in the error.
    pub fn known(&self, value: &Value, what: &str) -> Result<Value, Fault> {
        if let Some(items) = value.items() {
            return Value::list(
                items.iter().map(|item| self.known(item, what)).collect::<Result<_, _>>()?,
            );
        }
        let content = self.content(value)?;
        if content.pending().is_some() { Err(not_known(what)) } else { Ok(content) }
    }
}

impl Value {
    /// A group of unknowns as the plain list that it stands for. Anything else stays as it is.
    fn as_list(&self) -> Self {
        match self.object::<Group>() {
            Some(group) => group.list.clone(),
            None => self.clone(),
        }
    }
}
