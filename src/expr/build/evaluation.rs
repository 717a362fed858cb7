//! Works out an expression, within a budget.

use std::collections::HashMap;
use std::sync::Arc;
use std::{mem, ptr};

use super::definitions::Definition;
use super::operators::{self, Budget};
use super::syntax::{Binary, Comparison, Name, Node};
use super::{Bindings, Definitions, Expression, Object, Scope, Value, compare, lists, problem};
use crate::base::build::names::nearest;
use crate::base::fault::{Fault, Span};
use crate::expr::Operator;

/// Parts inside each other, those of the definitions that are used included.
const MAX_DEPTH: usize = 400;

/// An error with no faults comes from something that has reported its own.
pub type Outcome<T = Value> = Result<T, Vec<Fault>>;

pub struct Evaluation<'a> {
    pub(super) scope: &'a dyn Scope,
    /// Those that the part being worked out may use.
    pub(super) definitions: &'a [Definition],
    /// The names that `for` clauses and parameters bind, the innermost last.
    pub(super) bound: Bindings,
    pub(super) budget: Budget,
    /// The plain definitions that have been worked out, by index.
    pub worked_out: HashMap<usize, Value>,
    depth: usize,
    /// The objects whose members were read, in order and once each.
    pub consulted: Vec<Arc<dyn Object>>,
}

/// Gives the fault of an operation the place of the part that asked for it.
pub(super) fn at<T>(span: &Span, result: Result<T, impl Into<Vec<Fault>>>) -> Outcome<T> {
    result.map_err(|faults| {
        faults.into().into_iter().map(|fault| Fault { span: span.clone(), ..fault }).collect()
    })
}

/// `[0] * 3` repeats a list, as in Python. Whoever writes `strip.solutions * 2` means something else.
fn refuse_repeating(sides: [(&Expression, &Value); 2]) -> Result<(), Fault> {
    if sides
        .iter()
        .all(|(part, value)| value.items().is_none() || matches!(part.node, Node::List(_)))
    {
        return Ok(());
    }
    Err(problem("a list cannot be multiplied")
        .help("to multiply each item, write `[2 * x for x in …]`"))
}

impl<'a> Evaluation<'a> {
    pub fn new(scope: &'a dyn Scope, definitions: &'a Definitions) -> Self {
        Self {
            scope,
            definitions: definitions.all(),
            bound: Bindings::new(),
            budget: Budget::default(),
            worked_out: HashMap::new(),
            depth: 0,
            consulted: Vec::new(),
        }
    }

    /// With names that hide all others.
    pub fn binding(self, bound: Bindings) -> Self {
        Self { bound, ..self }
    }

    pub fn value(&mut self, expression: &Expression) -> Outcome {
        let Expression { span, node } = expression;
        self.deeper(span, |inner| inner.value_of_node(node, span))
    }

    /// Takes one step, one level deeper.
    pub(super) fn deeper<T>(
        &mut self,
        span: &Span,
        work: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        at(span, self.budget.spend(1))?;
        if self.depth == MAX_DEPTH {
            let message = format!("this is nested deeper than the limit of {MAX_DEPTH} parts");
            return Err(Fault::new(span.clone(), message).into());
        }
        self.depth += 1;
        let outcome = work(self);
        self.depth -= 1;
        outcome
    }

    fn value_of_node(&mut self, node: &Node, span: &Span) -> Outcome {
        match node {
            Node::Literal(value) => Ok(value.clone()),
            Node::Name(name) => at(span, self.name(name)),
            Node::List(items) => at(span, Value::list(self.values(items.iter())?)),
            Node::Comprehension(item, clauses) => self.comprehension(item, clauses, span),
            Node::Signed(sign, operand) => {
                at(span, operators::signed(*sign, &self.value(operand)?))
            }
            Node::Chain(first, rest) => self.chain(first, rest),
            Node::Range(first, last) => self.range(first, last, span),
            Node::Comparisons(first, rest) => self.comparisons(first, rest),
            Node::Not(test) => Ok(self.value(test)?.truth().map(|is_true| !is_true).into()),
            Node::And(tests) => self.until(false, tests),
            Node::Or(tests) => self.until(true, tests),
            Node::Conditional { test, then, otherwise } => match self.value(test)?.truth() {
                Some(true) => self.value(then),
                Some(false) => self.value(otherwise),
                None => Ok(Value::Unknown),
            },
            Node::Member(owner, Name { text, span }) => {
                let owner = self.value(owner)?;
                at(span, self.member(&owner, text))
            }
            Node::Index(whole, key) => {
                let whole = self.value(whole)?;
                at(span, self.budget.spend_on_reading(&whole))?;
                at(span, lists::index(&whole, &self.value(key)?))
            }
            Node::Slice { whole, start, end } => self.slice([whole, start, end], span),
            Node::Call(name, arguments) => self.call(name, arguments, span),
        }
    }

    fn values<'e>(&mut self, parts: impl Iterator<Item = &'e Expression>) -> Outcome<Vec<Value>> {
        parts.map(|part| self.value(part)).collect()
    }

    fn name(&mut self, name: &str) -> Outcome {
        if let Some((_, value)) = self.bound.iter().rfind(|(known, _)| known == name) {
            return Ok(value.clone());
        }
        if let Some(index) = self.definition(name) {
            return self.plain_definition(index);
        }
        match self.scope.value(name)? {
            Some(value) => Ok(value),
            None => Err(self.unknown_name(name).into()),
        }
    }

    pub(super) fn definition(&self, name: &str) -> Option<usize> {
        self.definitions.iter().position(|definition| definition.signature.name == name)
    }

    fn plain_definition(&mut self, index: usize) -> Outcome {
        let signature = &self.definitions[index].signature;
        if signature.parameters.is_some() {
            let fault = problem(format!("`{}` is a function", signature.name));
            return Err(fault.help("give it its arguments in brackets").into());
        }
        if let Some(value) = self.worked_out.get(&index) {
            return Ok(value.clone());
        }
        let value = self.enter_definition(index, Bindings::new())?;
        self.worked_out.insert(index, value.clone());
        Ok(value)
    }

    /// Its body sees its parameters and the definitions before it, and nothing of its caller's.
    pub(super) fn enter_definition(&mut self, index: usize, parameters: Bindings) -> Outcome {
        let all = self.definitions;
        let Definition { signature, body } = &all[index];
        let body = body.as_ref().ok_or_else(Vec::new)?;
        let outer = mem::replace(&mut self.bound, parameters);
        self.definitions = &all[..index];
        let mut value = self.value(body);
        self.definitions = all;
        self.bound = outer;
        for fault in value.as_mut().err().into_iter().flatten() {
            if !fault.message.starts_with("in `") {
                fault.message = format!("in `{}`: {}", signature.name, fault.message);
            }
        }
        value
    }

    pub(super) fn known_names(&self) -> Vec<String> {
        let mut names = self.bound.names();
        names.extend(self.definitions.iter().map(|definition| definition.signature.name.clone()));
        names.extend(self.scope.names());
        names
    }

    fn unknown_name(&self, name: &str) -> Fault {
        let fault = Fault::unknown(0..0, "name", name, &self.known_names());
        match name {
            "True" | "False" | "None" => fault.help(format!("write `{}`", name.to_lowercase())),
            _ if super::functions::exists(name) => {
                fault.help(format!("`{name}` is a function: write `{name}(…)`"))
            }
            _ if nearest(name, &self.known_names()).is_none() => {
                let choices = fault.help.clone().map_or(String::new(), |help| help + "\n");
                fault.help(format!("{choices}text needs quotes of its own, as in `'{name}'`"))
            }
            _ => fault,
        }
    }

    fn chain(&mut self, first: &Expression, rest: &[(Binary, Expression)]) -> Outcome {
        let mut value = self.value(first)?;
        for (operator, operand) in rest {
            let right = self.value(operand)?;
            let so_far = first.span.start..operand.span.end;
            if *operator == Binary::Plain(Operator::Multiply) {
                at(&so_far, refuse_repeating([(first, &value), (operand, &right)]))?;
            }
            value = at(&so_far, operators::apply(*operator, &value, &right, &mut self.budget))?;
        }
        Ok(value)
    }

    fn range(&mut self, first: &Expression, last: &Expression, span: &Span) -> Outcome {
        let first = self.value(first)?;
        let last = self.value(last)?;
        at(span, lists::range(&first, &last, &mut self.budget))
    }

    fn slice(&mut self, parts: [&Expression; 3], span: &Span) -> Outcome {
        let values = self.values(parts.into_iter())?;
        at(span, self.budget.spend_on_reading(&values[0]))?;
        let slice = at(span, lists::slice(&values[0], &values[1], &values[2]))?;
        at(span, self.budget.spend(slice.weight()))?;
        Ok(slice)
    }

    fn comparisons(&mut self, first: &Expression, rest: &[(Comparison, Expression)]) -> Outcome {
        let mut left = self.value(first)?;
        let mut outcome = Value::Bool(true);
        for (comparison, operand) in rest {
            let right = self.value(operand)?;
            let span = first.span.start..operand.span.end;
            at(&span, self.budget.spend_on_comparing(&left, &right))?;
            match at(&span, compare::test(*comparison, &left, &right))? {
                Some(false) => return Ok(Value::Bool(false)),
                Some(true) => {}
                None => outcome = Value::Unknown,
            }
            left = right;
        }
        Ok(outcome)
    }

    /// `and` and `or`: the first test that is `decisive` settles it.
    fn until(&mut self, decisive: bool, tests: &[Expression]) -> Outcome {
        let mut outcome = Value::Bool(!decisive);
        for test in tests {
            match self.value(test)?.truth() {
                Some(truth) if truth == decisive => return Ok(Value::Bool(decisive)),
                Some(_) => {}
                None => outcome = Value::Unknown,
            }
        }
        Ok(outcome)
    }

    fn member(&mut self, owner: &Value, name: &str) -> Result<Value, Fault> {
        if let Some(items) = owner.items() {
            self.budget.spend(items.len() as u64)?;
            let members = items.iter().map(|item| self.member(item, name));
            return Value::list(members.collect::<Result<_, _>>()?);
        }
        match owner {
            Value::Unknown => Ok(Value::Unknown),
            Value::Table(table) => lists::entry(table, name),
            Value::Object(object) => {
                self.consult(object)?;
                object.member(name)
            }
            _ => Err(problem(format!("{} has no `{name}`", owner.described()))),
        }
    }

    fn consult(&mut self, object: &Arc<dyn Object>) -> Result<(), Fault> {
        /// An object finds a member by looking through their names.
        const STEPS_PER_LOOKUP: u64 = 50;
        self.budget.spend(STEPS_PER_LOOKUP)?;
        let address = Arc::as_ptr(object);
        if !self.consulted.iter().any(|known| ptr::addr_eq(Arc::as_ptr(known), address)) {
            self.consulted.push(Arc::clone(object));
        }
        Ok(())
    }
}
