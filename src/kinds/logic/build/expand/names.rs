//! What the names and the calls of an expression mean.
//!
//! The first that has a name hides the rest: a `for` or a parameter, `[let]`, the author's other
//! names, the built-in ones, and the words among the values.

use std::mem;

use super::lists::list_of;
use super::pending::{Item, Pending};
use super::{Expander, Outcome, Within};
use crate::base::fault::{Fault, Span};
use crate::engine::logic::Lines;
use crate::expr::build::syntax::{Argument, Name};
use crate::expr::build::{
    Bindings, Object, Value, built_in_arguments, built_in_names, check_count, equal, lists, problem,
};

/// The functions that every board has.
const SHAPE_FUNCTIONS: [&str; 6] = ["among", "connected", "loop", "named", "path", "patch"];

/// More functions, which hide the built-in ones.
pub trait Extension {
    /// `None` if it has none of this name.
    fn call(
        &self,
        name: &str,
        arguments: &[Value],
        expander: &Expander,
        span: &Span,
    ) -> Option<Result<Value, Fault>>;
}

/// Unknowns such as `pet`, which are a list and are also reached by name, as `pet.Ann`.
pub struct Group {
    pub names: Vec<String>,
    pub list: Value,
}

impl Group {
    pub(super) fn place(&self, name: &str) -> Result<Value, Fault> {
        match self.names.iter().position(|known| known == name) {
            Some(index) => Ok(self.list.require_items()?[index].clone()),
            None => Err(Fault::unknown(0..0, "name", name, &self.names)),
        }
    }
}

impl Object for Group {
    fn sort(&self) -> &'static str {
        "a list"
    }

    fn items(&self) -> Option<&[Value]> {
        self.list.items()
    }
}

fn find(names: &Bindings, name: &str) -> Option<Value> {
    names.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.clone())
}

impl Expander<'_> {
    pub(super) fn name(&mut self, within: Within, name: &str, span: &Span) -> Outcome {
        if let Some(value) = find(&self.bound, name) {
            return Ok(value);
        }
        if let Some(index) = self.definition(name) {
            if self.definitions[index].signature.parameters.is_some() {
                let fault = problem(format!("`{name}` is a function"));
                return within.at(span, Err(fault.help("give it its arguments in brackets")));
            }
            return self.plain_definition(index);
        }
        if let Some(value) = find(&self.own_names, name) {
            return Ok(value);
        }
        if let Some(name) = self.layout.vocabulary().0.iter().find(|known| **known == name) {
            return within.at(span, self.board_name(name));
        }
        let word = self.words.iter().find(|word| word.text() == Some(name)).cloned();
        within.at(span, word.ok_or_else(|| self.unknown_name(name)))
    }

    fn board_name(&mut self, name: &'static str) -> Result<Value, Fault> {
        if !self.board_names.contains_key(name) {
            self.board_names.insert(name, self.layout.named(name)?);
        }
        Ok(self.board_names[name].clone())
    }

    fn unknown_name(&self, name: &str) -> Fault {
        let mut names: Vec<_> =
            self.bound.iter().chain(&self.own_names).map(|(name, _)| name.as_str()).collect();
        names.extend(self.definitions.iter().map(|definition| definition.signature.name.as_str()));
        names.extend(self.layout.vocabulary().0);
        names.extend(["true", "false", "none"]);
        names.extend(self.words.iter().filter_map(Value::text));
        let fault = Fault::unknown(0..0, "name", name, &names);
        if self.layout.layers.iter().any(|layer| layer.name == name) {
            return fault.help(format!("that is a layer: write `c.{name}`, or `groups('{name}')`"));
        }
        fault
    }

    /// Whether it is under `[let]` or `[data]`, or is a parameter.
    pub fn is_authors_value(&self, name: &str) -> bool {
        self.definition(name).is_some()
            || find(&self.own_names, name).is_some_and(|value| value.is_plain())
    }

    fn definition(&self, name: &str) -> Option<usize> {
        self.definitions.iter().position(|definition| definition.signature.name == name)
    }

    /// It is worked out once, unless its value may rest on what is assumed where it is used.
    fn plain_definition(&mut self, index: usize) -> Outcome {
        if let Some(value) = self.worked_out.get(&index) {
            return Ok(value.clone());
        }
        let value = self.enter_definition(index, Bindings::new())?;
        if self.algebra.assumed.is_empty() || value.is_plain() {
            self.worked_out.insert(index, value.clone());
        }
        Ok(value)
    }

    /// Its body sees its parameters and the definitions before it, and nothing of its caller's.
    fn enter_definition(&mut self, index: usize, parameters: Bindings) -> Outcome {
        let all = self.definitions;
        let outer = mem::replace(&mut self.bound, parameters);
        self.definitions = &all[..index];
        let value = self.expand(&all[index].body);
        self.definitions = all;
        self.bound = outer;
        value
    }

    pub(super) fn member(&mut self, owner: &Value, name: &str) -> Result<Value, Fault> {
        if let Some(spot) = owner.spot() {
            let member = self.layout.member(spot, name);
            return self.charged(member);
        }
        if let Some(group) = owner.object::<Group>() {
            return group.place(name);
        }
        match (owner, owner.pending().as_deref()) {
            (Value::Table(table), _) => lists::entry(table, name),
            (_, Some(Pending::Either { test, then, otherwise })) => {
                let sides = [self.member(then, name)?, self.member(otherwise, name)?];
                let [then, otherwise] = sides;
                Ok(self.algebra.choice(*test, then, otherwise))
            }
            _ if owner.is_list() => {
                let mut members = Vec::new();
                for Item { guard, value } in self.algebra.items(owner)? {
                    members.push(Item { guard, value: self.member(&value, name)? });
                }
                list_of(members)
            }
            (Value::None, _) => {
                let fault = problem(format!("`none` has no `{name}`"));
                Err(fault.help("there may be no such place: test that with `is not none`"))
            }
            _ => Err(problem(format!("{} has no `{name}`", owner.described()))),
        }
    }

    pub(super) fn call(
        &mut self,
        within: Within,
        name: &Name,
        given: &[Argument],
        span: &Span,
    ) -> Outcome {
        let function = name.text.as_str();
        let is_of_board =
            self.definition(function).is_none() && self.layout.vocabulary().1.contains(&function);
        let mut arguments = Vec::new();
        for Argument { name, value } in given {
            if name.is_some() {
                let fault = problem("arguments have no names here").help("write `==` to compare");
                return within.at(&value.span, Err(fault));
            }
            let takes_places = matches!(function, "link" | "border");
            arguments.push(match is_of_board && !takes_places {
                true => self.known(within, value, &format!("what `{function}` is given"))?,
                false => self.value(within, value)?,
            });
        }
        let definitions = self.definitions;
        if let Some(index) = self.definition(function)
            && let Some(parameters) = &definitions[index].signature.parameters
        {
            within.at(
                span,
                check_count(function, &(parameters.len()..=parameters.len()), arguments.len()),
            )?;
            let bindings = parameters.iter().cloned().zip(arguments).collect();
            let outcome = self.enter_definition(index, bindings);
            return outcome
                .map_err(|fault| self.out_of_sealed_text(fault, within.text.locate(span)));
        }
        let extended = self.extension.and_then(|it| it.call(function, &arguments, self, span));
        let result = if let Some(result) = extended {
            result
        } else if is_of_board {
            self.layout.call(function, &arguments)
        } else if SHAPE_FUNCTIONS.contains(&function) {
            self.call_on_shape(function, &arguments)
        } else if let Some(wanted) = built_in_arguments(function) {
            self.call_built_in(function, &wanted, &arguments)
        } else {
            return within.at(&name.span, Err(self.unknown_function(function)));
        };
        within.at(span, self.charged(result))
    }

    /// A fault inside a built-in genre's function is shown where it is called.
    fn out_of_sealed_text(&self, fault: Fault, call: Span) -> Fault {
        match self.sealed_from {
            Some(start) if fault.span.start >= start => fault.at(&call),
            _ => fault,
        }
    }

    /// The item that is this word or number, or the place of that name. A place stands for itself.
    fn named(&self, wanted: &Value, list: &Value) -> Result<Value, Fault> {
        if !wanted.is_plain() {
            return Ok(wanted.clone());
        }
        let mut names = Vec::new();
        for item in list.require_items()? {
            let name = match item.spot() {
                Some(spot) => self.layout.member(spot, "name")?,
                None => item.clone(),
            };
            if equal(&name, wanted) == Some(true) {
                return Ok(item.clone());
            }
            names.push(name.to_string());
        }
        Err(Fault::unknown(0..0, "name", &wanted.to_string(), &names))
    }

    fn call_built_in(
        &mut self,
        function: &str,
        wanted: &std::ops::RangeInclusive<usize>,
        arguments: &[Value],
    ) -> Result<Value, Fault> {
        check_count(function, wanted, arguments.len())?;
        let weight: u64 = arguments.iter().map(Value::weight).sum();
        // These may compare each item with every other.
        let is_pairwise = matches!(function, "sorted" | "without" | "distinct");
        self.spend(if function == "len" {
            1
        } else if is_pairwise {
            weight * weight.isqrt()
        } else {
            weight
        })?;
        self.algebra.call(function, arguments)
    }

    fn call_on_shape(&mut self, function: &str, arguments: &[Value]) -> Result<Value, Fault> {
        let wanted = if matches!(function, "among" | "named") { 2 } else { 1 };
        check_count(function, &(wanted..=wanted), arguments.len())?;
        let first = &arguments[0];
        let test = match function {
            "among" => {
                self.spend(arguments[1].weight())?;
                self.algebra.contains(&arguments[1], first, super::Algebra::same)?
            }
            "named" => {
                self.spend(arguments[1].weight())?;
                return self.named(first, &arguments[1]);
            }
            "patch" => return self.algebra.patch(first, &self.layout, self.fill),
            _ => {
                self.spend(self.algebra.contents.len() as u64)?;
                let shape = match function {
                    "loop" => Lines::Loop,
                    "path" => Lines::Path,
                    _ => Lines::Connected,
                };
                self.algebra.forms(shape, first, &self.layout)?
            }
        };
        Ok(self.algebra.test_value(test))
    }

    fn unknown_function(&self, name: &str) -> Fault {
        let own =
            self.definitions.iter().filter(|definition| definition.signature.parameters.is_some());
        let mut names: Vec<_> = own.map(|definition| definition.signature.name.as_str()).collect();
        names.extend(self.layout.vocabulary().1);
        names.extend(SHAPE_FUNCTIONS);
        names.extend(built_in_names().collect::<Vec<_>>());
        Fault::unknown(0..0, "function", name, &names)
    }
}
