//! What the names of an expression mean.
//!
//! The first that has a name hides the rest: a `for` or a parameter, `[let]`, the author's other
//! names, and the built-in ones.

use std::mem;

use super::{Compiler, Outcome, Partial};
use crate::base::build::names::nearest;
use crate::base::fault::{Fault, Span};
use crate::engine::states::{Datum, Function};
use crate::expr::build::{Value, lists, problem};
use crate::play::board::Spot;

const PLACES: &str = "places";

fn find<T: Clone>(names: &[(String, T)], name: &str) -> Option<T> {
    names.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.clone())
}

impl Compiler<'_> {
    pub(super) fn name(&mut self, name: &str, span: &Span) -> Outcome {
        if let Some(value) = find(&self.bound, name) {
            return Ok(value);
        }
        if let Some(index) = self.definition(name) {
            if self.definitions[index].signature.parameters.is_some() {
                let fault = Fault::new(span.clone(), format!("`{name}` is a function"));
                return Err(fault.help("give it its arguments in brackets"));
            }
            return self
                .once(format!("let {name}"), |inner| inner.enter_definition(index, Vec::new()));
        }
        if let Some(value) = find(&self.own_names, name) {
            return Ok(Partial::Known(value));
        }
        if let Some(value) = find(&self.extra_names, name) {
            self.used_extras.push(name.to_owned());
            return Ok(value);
        }
        if name != PLACES && !self.board_vocabulary().0.contains(&name) {
            return Err(self.unknown_name(name).at(span));
        }
        self.once(name.to_owned(), |inner| {
            let value = match &inner.parts.layout {
                Some(layout) if name != PLACES => layout.named(name),
                _ => Value::list(
                    (0..inner.parts.names.len()).map(|it| Spot::Named(it).into()).collect(),
                ),
            };
            value.map(Partial::Known).map_err(|fault| fault.at(span))
        })
    }

    pub(super) fn once(&mut self, key: String, work: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        if let Some(value) = self.worked_out.get(&key) {
            return Ok(value.clone());
        }
        let value = work(self)?;
        self.worked_out.insert(key, value.clone());
        Ok(value)
    }

    /// The board's names, and then its functions.
    pub(super) fn board_vocabulary(&self) -> (&'static [&'static str], &'static [&'static str]) {
        self.parts.layout.as_ref().map_or((&[], &[]), |layout| layout.vocabulary())
    }

    fn unknown_name(&self, name: &str) -> Fault {
        let bound = self.bound.iter().chain(&self.extra_names).map(|(name, _)| name.as_str());
        let mut names: Vec<_> =
            bound.chain(self.own_names.iter().map(|(name, _)| &name[..])).collect();
        names.extend(self.definitions.iter().map(|definition| definition.signature.name.as_str()));
        names.extend(self.board_vocabulary().0);
        names.extend([PLACES, "true", "false", "none"]);
        let fault = Fault::unknown(0..0, "name", name, &names);
        let mut layers = self.parts.layout.iter().flat_map(|layout| &layout.layers);
        if layers.any(|layer| layer.name == name) {
            return fault.help(format!("that is a layer: write `c.{name}`, or `groups('{name}')`"));
        }
        if name.chars().count() == 1 || nearest(name, &names).is_none() {
            return fault.more_help(&format!("text needs quotes of its own, as in `'{name}'`"));
        }
        fault
    }

    pub(super) fn definition(&self, name: &str) -> Option<usize> {
        self.definitions.iter().position(|definition| definition.signature.name == name)
    }

    /// Its body sees its parameters and the definitions before it, and nothing of its caller's.
    pub(super) fn enter_definition(
        &mut self,
        index: usize,
        parameters: Vec<(String, Partial)>,
    ) -> Outcome {
        let all = self.definitions;
        let outer = mem::replace(&mut self.bound, parameters);
        self.definitions = &all[..index];
        let value = self.compile(&all[index].body);
        self.definitions = all;
        self.bound = outer;
        value
    }

    pub(super) fn member(&mut self, owner: &Partial, name: &str, span: &Span) -> Outcome {
        let Partial::Known(owner) = owner else {
            let table = self.member_table(name, span)?;
            let name = self.constant(Datum::text(name.to_owned()), span);
            return Ok(self.call_in_play(Function::Member, &[table, name, owner.clone()], span));
        };
        match self.known_member(owner, name) {
            // There may be no such place, and a test before this may have seen to that.
            Err(fault) if has_none(owner) => Ok(self.folded(Err(fault), span)),
            Err(fault) => Err(fault.at(span)),
            member => Ok(self.folded(member, span)),
        }
    }

    fn known_member(&self, owner: &Value, name: &str) -> Result<Value, Fault> {
        match (owner, owner.spot()) {
            (_, Some(spot)) => self.parts.member(spot, name),
            (Value::Table(table), _) => lists::entry(table, name),
            (Value::List(items), _) => Value::list(
                items.iter().map(|it| self.known_member(it, name)).collect::<Result<_, _>>()?,
            ),
            (Value::None, _) => {
                let fault = problem(format!("`none` has no `{name}`"));
                Err(fault.help("there may be no such place: test that with `is not none`"))
            }
            _ => Err(problem(format!("{} has no `{name}`", owner.described()))),
        }
    }
}

/// `link` gives `false` where `at` gives `none`.
fn has_none(value: &Value) -> bool {
    match value {
        Value::List(items) => items.iter().any(has_none),
        _ => matches!(value, Value::None | Value::Bool(false)),
    }
}
