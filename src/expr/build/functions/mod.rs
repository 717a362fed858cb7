//! Calls, and the table of built-in functions.

mod on_lists;
mod on_numbers;
mod on_text;

use std::ops::RangeInclusive;

use super::evaluation::{Outcome, at};
use super::operators::Budget;
use super::syntax::{Argument, Name};
use super::{Arguments, Evaluation, Value, problem};
use crate::base::fault::{Fault, Span};

type Call = fn(&[Value], &mut Budget) -> Result<Value, Fault>;

struct Function {
    name: &'static str,
    arguments: RangeInclusive<usize>,
    needs: Needs,
    call: Call,
}

/// How much of its arguments must be known for a function's result to be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Needs {
    Everything,
    /// It deals with items that are bounds, or not known, itself.
    KnownLists,
    Nothing,
}

const ANY_NUMBER: RangeInclusive<usize> = 1..=usize::MAX;

const fn function(
    name: &'static str,
    arguments: RangeInclusive<usize>,
    needs: Needs,
    call: Call,
) -> Function {
    Function { name, arguments, needs, call }
}

const FUNCTIONS: [Function; 39] = [
    function("len", 1..=1, Needs::KnownLists, on_lists::len),
    function("sum", 1..=1, Needs::KnownLists, on_numbers::sum),
    function("product", 1..=1, Needs::KnownLists, on_numbers::product),
    function("min", ANY_NUMBER, Needs::Nothing, on_numbers::min),
    function("max", ANY_NUMBER, Needs::Nothing, on_numbers::max),
    function("abs", 1..=1, Needs::Everything, on_numbers::abs),
    function("gcd", ANY_NUMBER, Needs::Everything, on_numbers::gcd),
    function("lcm", ANY_NUMBER, Needs::Everything, on_numbers::lcm),
    function("factorial", 1..=1, Needs::Everything, on_numbers::factorial),
    function("choose", 2..=2, Needs::Everything, on_numbers::choose),
    function("isqrt", 1..=1, Needs::Everything, on_numbers::isqrt),
    function("round", 1..=2, Needs::Everything, on_numbers::round),
    function("number", 1..=1, Needs::Everything, on_numbers::number),
    function("plural", 2..=3, Needs::Nothing, on_numbers::plural),
    function("all", 1..=1, Needs::KnownLists, on_lists::all),
    function("any", 1..=1, Needs::KnownLists, on_lists::any),
    function("count", 1..=1, Needs::KnownLists, on_lists::count),
    function("distinct", 1..=1, Needs::Everything, on_lists::distinct),
    function("pairs", 1..=1, Needs::KnownLists, on_lists::pairs),
    function("subsets", 2..=2, Needs::KnownLists, on_lists::subsets),
    function("zip", ANY_NUMBER, Needs::KnownLists, on_lists::zip),
    function("enumerate", 1..=2, Needs::KnownLists, on_lists::enumerate),
    function("reversed", 1..=1, Needs::KnownLists, on_lists::reversed),
    function("sorted", 1..=1, Needs::Everything, on_lists::sorted),
    function("without", 2..=2, Needs::Everything, on_lists::without),
    function("runs", 1..=1, Needs::Everything, on_lists::runs),
    function("floor", 1..=1, Needs::Everything, on_numbers::floor),
    function("ceil", 1..=1, Needs::Everything, on_numbers::ceil),
    function("unique", 1..=1, Needs::Everything, on_lists::unique),
    function("table", 1..=1, Needs::Everything, on_lists::table),
    function("items", 1..=1, Needs::Everything, on_lists::items),
    function("text", 1..=1, Needs::Everything, on_text::text),
    function("letters", 1..=1, Needs::Everything, on_text::letters),
    function("lines", 1..=1, Needs::Everything, on_text::lines),
    function("split", 1..=2, Needs::Everything, on_text::split),
    function("join", 1..=2, Needs::Everything, on_text::join),
    function("replace", 3..=3, Needs::Everything, on_text::replace),
    function("drawing", 1..=1, Needs::Everything, on_text::drawing),
    function("squares", 1..=1, Needs::Everything, on_text::squares),
];

pub fn exists(name: &str) -> bool {
    FUNCTIONS.iter().any(|function| function.name == name)
}

pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.iter().map(|function| function.name)
}

/// How many arguments it takes, if there is a built-in function of this name.
pub fn built_in_arguments(name: &str) -> Option<RangeInclusive<usize>> {
    FUNCTIONS
        .iter()
        .find(|function| function.name == name)
        .map(|function| function.arguments.clone())
}

/// Calls a built-in function, for a scope whose own function builds on it.
pub fn call_built_in(name: &str, arguments: &Arguments) -> Result<Value, Fault> {
    let function = FUNCTIONS.iter().find(|function| function.name == name);
    function.expect("a scope names only what exists").run(arguments, &mut Budget::default())
}

impl Function {
    fn run(&self, arguments: &Arguments, budget: &mut Budget) -> Result<Value, Fault> {
        let arguments = checked_arguments(self.name, &self.arguments, arguments)?;
        let is_known = match self.needs {
            Needs::Everything => arguments.iter().all(Value::is_exact),
            Needs::KnownLists => !arguments.iter().any(Value::is_unsettled),
            Needs::Nothing => true,
        };
        if !is_known {
            return Ok(Value::Unknown);
        }
        if self.name != "len" {
            budget.spend(arguments.iter().map(Value::weight).sum())?;
        }
        (self.call)(arguments, budget).map_err(|fault| Fault {
            message: format!("`{}`: {}", self.name, fault.message),
            ..fault
        })
    }
}

fn checked_arguments<'a>(
    function: &str,
    wanted: &RangeInclusive<usize>,
    arguments: &'a Arguments,
) -> Result<&'a [Value], Fault> {
    if let Some((name, _)) = arguments.named.first() {
        let fault = problem(format!("`{function}` has no argument called `{name}`"));
        return Err(fault.help("give its arguments in order, or write `==` to compare"));
    }
    check_count(function, wanted, arguments.in_order.len())?;
    Ok(&arguments.in_order)
}

/// Fails unless a function takes as many arguments as it is `given`.
pub fn check_count(
    function: &str,
    wanted: &RangeInclusive<usize>,
    given: usize,
) -> Result<(), Fault> {
    if wanted.contains(&given) {
        return Ok(());
    }
    let takes = match (*wanted.start(), *wanted.end()) {
        (1, 1) => "1 argument".to_owned(),
        (least, usize::MAX) => format!("{least} or more arguments"),
        (least, most) if least == most => format!("{least} arguments"),
        (least, most) => format!("{least} or {most} arguments"),
    };
    Err(problem(format!("`{function}` takes {takes}, but is given {given}")))
}

impl Evaluation<'_> {
    /// An author's own function, or a family, hides a built-in one.
    pub(super) fn call(&mut self, name: &Name, given: &[Argument], span: &Span) -> Outcome {
        let mut arguments = Arguments::default();
        for Argument { name, value } in given {
            let value = self.value(value)?;
            match name {
                Some(name) => arguments.named.push((name.clone(), value)),
                None => arguments.in_order.push(value),
            }
        }
        match self.call_own(&name.text, &arguments).transpose() {
            Some(outcome) => at(span, outcome),
            None => match FUNCTIONS.iter().find(|function| function.name == name.text) {
                Some(function) => at(span, function.run(&arguments, &mut self.budget)),
                None => Err(self.unknown_function(name).into()),
            },
        }
    }

    fn call_own(&mut self, name: &str, arguments: &Arguments) -> Outcome<Option<Value>> {
        let definitions = self.definitions;
        if let Some(index) = self.definition(name)
            && let Some(parameters) = &definitions[index].signature.parameters
        {
            let values =
                checked_arguments(name, &(parameters.len()..=parameters.len()), arguments)?;
            let bindings = parameters.iter().cloned().zip(values.iter().cloned()).collect();
            return self.enter_definition(index, bindings).map(Some);
        }
        if let Some(Value::Object(object)) = self.scope.value(name)? {
            self.budget.spend(object.items().map_or(0, <[_]>::len) as u64)?;
            if let Some(outcome) = object.call(arguments) {
                return Ok(Some(outcome?));
            }
        }
        Ok(self.scope.call(name, arguments).transpose()?)
    }

    fn unknown_function(&self, Name { text, span }: &Name) -> Fault {
        let mut names = self.known_names();
        if names.contains(text) {
            let fault = Fault::new(span.clone(), format!("`{text}` is not a function or a family"));
            return fault.help(format!("a product needs its sign, as in `{text} * (…)`"));
        }
        names.splice(0..0, built_in_names().map(str::to_owned));
        Fault::unknown(span.clone(), "function", text, &names)
    }
}
