//! What the calls of an expression do.

use super::{Compiler, Outcome, Partial, Within, all_known};
use crate::base::fault::{Fault, Span};
use crate::engine::states::{Function, Term};
use crate::expr::build::syntax::{Argument, Comparison, Name};
use crate::expr::build::{
    Arguments, Value, built_in_arguments, built_in_names, call_built_in, check_count, problem,
};

const SHAPE_FUNCTIONS: [(&str, Function); 5] = [
    ("among", Function::Among),
    ("connected", Function::Connected),
    ("loop", Function::Loop),
    ("path", Function::Path),
    ("patch", Function::Patch),
];

/// The language's functions that the machine has as they are.
const PLAIN_FUNCTIONS: [(&str, Function); 22] = [
    ("len", Function::Len),
    ("sum", Function::Sum),
    ("product", Function::Product),
    ("abs", Function::Abs),
    ("factorial", Function::Factorial),
    ("choose", Function::Choose),
    ("floor", Function::Floor),
    ("ceil", Function::Ceil),
    ("number", Function::Number),
    ("all", Function::All),
    ("any", Function::Any),
    ("count", Function::Count),
    ("distinct", Function::Distinct),
    ("subsets", Function::Subsets),
    ("enumerate", Function::Enumerate),
    ("reversed", Function::Reversed),
    ("sorted", Function::Sorted),
    ("without", Function::Without),
    ("runs", Function::Runs),
    ("unique", Function::Unique),
    ("join", Function::Join),
    ("letters", Function::Letters),
];

/// Those that take a list, or several arguments.
const OF_SEVERAL: [(&str, Function); 4] = [
    ("min", Function::Min),
    ("max", Function::Max),
    ("gcd", Function::Gcd),
    ("lcm", Function::Lcm),
];

/// These never look inside their lists' items.
const REARRANGING: [&str; 6] = ["len", "reversed", "zip", "enumerate", "pairs", "subsets"];

fn find(table: &[(&str, Function)], name: &str) -> Option<Function> {
    table.iter().find(|(known, _)| *known == name).map(|(_, function)| *function)
}

fn built_in(name: &str, in_order: Vec<Value>) -> Result<Value, Fault> {
    call_built_in(name, &Arguments { in_order, named: Vec::new() })
}

fn must_be_known(name: &str) -> Fault {
    problem(format!("what `{name}` is given must be known before play"))
}

impl Compiler<'_> {
    pub(super) fn call(
        &mut self,
        within: Within,
        name: &Name,
        given: &[Argument],
        span: &Span,
    ) -> Outcome {
        if let Some(named) = given.iter().find(|argument| argument.name.is_some()) {
            let fault = Fault::new(within.span(&named.value.span), "arguments have no names here");
            return Err(fault.help("write `==` to compare"));
        }
        let arguments = self.values(within, given.iter().map(|argument| &argument.value))?;
        let function = name.text.as_str();
        let count = |wanted| check_count(function, &wanted, given.len()).map_err(|it| it.at(span));
        let definitions = self.definitions;
        if let Some(index) = self.definition(function)
            && let Some(parameters) = &definitions[index].signature.parameters
        {
            count(parameters.len()..=parameters.len())?;
            self.enter_definition(index, parameters.iter().cloned().zip(arguments).collect())
        } else if self.board_vocabulary().1.contains(&function) {
            count(if function == "groups" { 1..=1 } else { 2..=2 })?;
            self.call_on_board(function, &arguments, span)
        } else if let Some(shape) = find(&SHAPE_FUNCTIONS, function) {
            count(if shape == Function::Among { 2..=2 } else { 1..=1 })?;
            self.call_on_shape(shape, &arguments, span)
        } else if let Some(wanted) = built_in_arguments(function) {
            count(wanted)?;
            self.call_built_in(function, arguments, span)
        } else {
            Err(self.unknown_function(function).at(&within.span(&name.span)))
        }
    }

    fn call_on_board(&mut self, function: &str, arguments: &[Partial], span: &Span) -> Outcome {
        let takes_places = matches!(function, "link" | "border");
        let is_known = takes_places || arguments.iter().all(|argument| argument.plain().is_some());
        if let Some(values) = all_known(arguments).filter(|_| is_known) {
            let layout = self.parts.layout.as_mut().expect("it is one of the board's functions");
            return match layout.call(function, &values) {
                Err(fault) if function != "at" && !takes_places => Err(fault.at(span)),
                result => Ok(self.folded(result, span)),
            };
        }
        let (call, table) = match function {
            "at" => (Function::At, self.cell_table()?),
            _ if takes_places => (Function::Between, self.line_table(function, span)?),
            _ => return Err(must_be_known(function).at(span)),
        };
        Ok(self.call_in_play(call, &[&[table], arguments].concat(), span))
    }

    fn call_on_shape(&mut self, shape: Function, arguments: &[Partial], span: &Span) -> Outcome {
        if shape != Function::Among {
            let table = self.joining_table(span)?;
            return Ok(self.call_in_play(shape, &[table, arguments[0].clone()], span));
        }
        if let [Partial::Known(one), Partial::Known(Value::List(all))] = arguments {
            self.spend(all.len() as u64, span)?;
            let one = self.parts.datum(one);
            return Ok(Partial::Known(
                all.iter().any(|it| self.parts.datum(it).equals(&one)).into(),
            ));
        }
        Ok(self.call_in_play(shape, arguments, span))
    }

    fn call_built_in(&mut self, name: &str, mut arguments: Vec<Partial>, span: &Span) -> Outcome {
        let is_enough = if REARRANGING.contains(&name) { Partial::shape } else { Partial::plain };
        if let Some(values) = arguments.iter().map(|it| is_enough(it).cloned()).collect() {
            return Ok(self.folded(built_in(name, values), span));
        }
        if let Some(tests) =
            self.written_out(&arguments[0]).filter(|_| matches!(name, "all" | "any"))
        {
            return Ok(self.join_tests(name == "any", &tests, span));
        }
        let function = match name {
            "plural" => return self.plural(&arguments, span),
            "pairs" => {
                arguments.push(Partial::Known(Value::count(2)));
                Function::Subsets
            }
            "enumerate" if arguments.len() == 1 => {
                arguments.push(Partial::Known(Value::count(0)));
                Function::Enumerate
            }
            "zip" | "text" => {
                arguments = vec![self.list(&arguments, span)];
                if name == "zip" { Function::Zip } else { Function::Join }
            }
            _ if let Some(function) = find(&OF_SEVERAL, name) => {
                if arguments.len() > 1 {
                    arguments = vec![self.list(&arguments, span)];
                }
                function
            }
            _ => find(&PLAIN_FUNCTIONS, name).ok_or_else(|| must_be_known(name).at(span))?,
        };
        Ok(self.call_in_play(function, &arguments, span))
    }

    /// The items of a list whose length is known.
    fn written_out(&self, list: &Partial) -> Option<Vec<Partial>> {
        let Partial::Open(list) = list else { return None };
        let Term::List(items) = &self.terms[*list] else { return None };
        let item = |term: &usize| match &self.terms[*term] {
            Term::Constant(datum) => Partial::Known(self.parts.value(datum)),
            _ => Partial::Open(*term),
        };
        Some(items.iter().map(item).collect())
    }

    fn plural(&mut self, arguments: &[Partial], span: &Span) -> Outcome {
        let forms = all_known(&arguments[1..]).ok_or_else(|| must_be_known("plural").at(span))?;
        let mut form_for = |count| -> Outcome<usize> {
            let form = built_in("plural", [&[Value::count(count)], &forms[..]].concat());
            Ok(self.term_of(&Partial::Known(form.map_err(|fault| fault.at(span))?), span))
        };
        let (then, otherwise) = (form_for(1)?, form_for(2)?);
        let test =
            self.compare(Comparison::Equal, &arguments[0], &Partial::Known(Value::count(1)), span);
        let test = self.term_of(&test, span);
        Ok(self.open(Term::Choice { test, then, otherwise }, span))
    }

    fn unknown_function(&self, name: &str) -> Fault {
        if name == "range" {
            return problem("unknown function `range`").help("write `2..5` for 2, 3, 4 and 5");
        }
        let own = self.definitions.iter().filter(|it| it.signature.parameters.is_some());
        let mut names: Vec<_> = own.map(|definition| definition.signature.name.as_str()).collect();
        names.extend(self.board_vocabulary().1);
        names.extend(SHAPE_FUNCTIONS.map(|(name, _)| name));
        names.extend(built_in_names().collect::<Vec<_>>());
        Fault::unknown(0..0, "function", name, &names)
    }
}
