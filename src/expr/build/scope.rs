//! What an expression can name, beyond the language itself.

use std::any::Any;

use super::{Value, problem};
use crate::base::fault::Fault;

/// An error with no faults means that the name stands for something with errors of its own.
pub trait Scope {
    fn value(&self, name: &str) -> Result<Option<Value>, Vec<Fault>>;
    /// To suggest in place of an unknown one.
    fn names(&self) -> Vec<String>;
    /// The result of a function of the scope's own, if it has one of this name.
    fn call(&self, _name: &str, _arguments: &Arguments) -> Option<Result<Value, Fault>> {
        None
    }
}

/// Names with their values, such as a family's parameters.
pub type Bindings = Vec<(String, Value)>;

impl Scope for Bindings {
    fn value(&self, name: &str) -> Result<Option<Value>, Vec<Fault>> {
        Ok(self.iter().find(|(known, _)| known == name).map(|(_, value)| value.clone()))
    }

    fn names(&self) -> Vec<String> {
        self.iter().map(|(name, _)| name.clone()).collect()
    }
}

/// A value of the scope's own. Its faults need no place.
pub trait Object: Any + Send + Sync {
    /// To end the sentence "this is ...".
    fn sort(&self) -> &'static str;
    /// `object.name`. The name may have dots of its own.
    fn member(&self, name: &str) -> Result<Value, Fault> {
        Err(problem(format!("{} has no `{name}`", self.sort())))
    }
    /// `object(arguments)`, for one that can be called.
    fn call(&self, _arguments: &Arguments) -> Option<Result<Value, Fault>> {
        None
    }
    /// For one that stands for a list. A member of it is then the list of its items' members.
    fn items(&self) -> Option<&[Value]> {
        None
    }
}

#[derive(Default)]
pub struct Arguments {
    pub in_order: Vec<Value>,
    pub named: Bindings,
}
