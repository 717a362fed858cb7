//! Values that depend on the filling, and the [`Algebra`] that turns them into terms.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::terms::{Made, Terms};
use crate::base::fault::Fault;
use crate::engine::logic::{Term, TermId};
use crate::expr::Number;
use crate::expr::build::{Object, Value, problem};
use crate::play::board::Spot;

/// A value that is not known before solving.
pub enum Pending {
    /// What a place holds.
    Held(usize),
    Number(Ratio),
    Test(TermId),
    Either {
        test: TermId,
        then: Value,
        otherwise: Value,
    },
    /// A list of those items that turn out to be in it.
    Some(Vec<Item>),
    /// The lengths of the runs of these tests.
    Runs(Vec<TermId>),
}

/// A term over a positive constant.
#[derive(Clone, Copy)]
pub struct Ratio {
    pub term: TermId,
    pub divisor: i64,
}

#[derive(Clone)]
pub struct Item {
    pub guard: Guard,
    pub value: Value,
}

/// When an item is in its list. The default is always.
#[derive(Clone, Copy, Default)]
pub struct Guard {
    pub test: Option<TermId>,
    /// It is also needed that the second vertex is in the first one's patch. That is kept apart, so
    /// that a sum over a patch is one term.
    pub reach: Option<(usize, usize)>,
}

impl Guard {
    pub fn is_sure(self) -> bool {
        self.test.is_none() && self.reach.is_none()
    }
}

impl Object for Pending {
    fn sort(&self) -> &'static str {
        match self {
            Self::Held(_) => "a place's value",
            Self::Number(_) => "a number",
            Self::Test(_) => "true or false",
            Self::Either { .. } => "a value that depends on the filling",
            Self::Some(_) | Self::Runs(_) => "a list whose length depends on the filling",
        }
    }
}

impl From<Pending> for Value {
    fn from(pending: Pending) -> Self {
        Self::Object(Arc::new(pending))
    }
}

impl Value {
    pub fn pending(&self) -> Option<Arc<Pending>> {
        self.object()
    }

    /// Whether it has no part of a board, and nothing that depends on the filling.
    pub fn is_plain(&self) -> bool {
        match self {
            Self::Object(_) => false,
            Self::List(items) => items.iter().all(Self::is_plain),
            _ => true,
        }
    }
}

/// The network whose pieces are patches, and the list of the tests that its edges are open.
#[derive(Clone, Copy)]
pub struct Patches {
    pub network: usize,
    pub joined: usize,
}

#[derive(Clone, Default)]
pub struct Algebra {
    pub terms: Terms,
    /// The values of each place.
    pub domains: Vec<Arc<[Value]>>,
    /// What each part of the board stands for, if anything.
    pub contents: FxHashMap<Spot, Value>,
    pub patches: Option<Patches>,
    /// Of the places that hold only numbers, once each has been used as one.
    pub held_numbers: FxHashMap<usize, Ratio>,
    /// Tests that hold wherever the part being worked out matters, such as the left side of its `and`.
    pub assumed: Vec<TermId>,
}

impl Algebra {
    /// A part of the board stands for what it holds. Anything else stands for itself.
    pub fn content(&self, value: &Value) -> Result<Value, Fault> {
        let Some(spot) = value.spot() else {
            return Ok(self.decided(value));
        };
        self.contents.get(&spot).cloned().ok_or_else(|| {
            let fault = problem(format!("this is {} that holds no value", value.sort()));
            fault.help("`fill` says which places do. To ask which place it is, use `is` or `among`")
        })
    }

    /// Of a choice whose test is assumed, only one side is left.
    fn decided(&self, value: &Value) -> Value {
        match value.pending().as_deref() {
            Some(Pending::Either { test, then, .. }) if self.assumptions().contains(test) => {
                then.clone()
            }
            _ => value.clone(),
        }
    }

    /// Each test that is assumed, with every `all` taken apart.
    fn assumptions(&self) -> Vec<TermId> {
        let mut tests = self.assumed.clone();
        for test in &self.assumed {
            if let Term::All(parts) = &self.terms.model.terms[*test] {
                tests.extend(parts);
            }
        }
        tests
    }

    /// Whether the assumptions let a place have this value. One that they rule out may be of any sort.
    pub fn is_possible(&self, place: usize, value: usize) -> bool {
        if self.assumed.iter().any(|test| self.terms.known(*test) == Some(0)) {
            return false;
        }
        let tables = self.assumptions().into_iter().filter_map(|test| self.terms.table_of(test));
        tables.filter(|(own, _)| *own == place).all(|(_, table)| table[value] != 0)
    }

    pub fn assuming<T>(&mut self, test: Option<TermId>, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.assumed.len();
        self.assumed.extend(test);
        let result = work(self);
        self.assumed.truncate(before);
        result
    }

    /// `work` of each side of a choice, where that side is chosen.
    pub fn each_side<T>(
        &mut self,
        test: TermId,
        [then, otherwise]: [&Value; 2],
        work: impl Fn(&mut Self, &Value) -> Result<T, Fault>,
    ) -> Result<[T; 2], Fault> {
        let opposite = self.terms.not(test)?;
        Ok([
            self.assuming(Some(test), |algebra| work(algebra, then))?,
            self.assuming(Some(opposite), |algebra| work(algebra, otherwise))?,
        ])
    }

    pub fn test_value(&self, test: TermId) -> Value {
        self.terms
            .known(test)
            .map_or_else(|| Pending::Test(test).into(), |known| (known != 0).into())
    }

    pub fn number_value(&self, ratio: Ratio) -> Value {
        match self.terms.known(ratio.term) {
            Some(known) => exact(known, ratio.divisor),
            None => Pending::Number(ratio).into(),
        }
    }

    /// The test that `passes` of what a place holds.
    pub fn where_held(&mut self, place: usize, passes: impl Fn(&Value) -> bool) -> Made {
        let entries = self.domains[place].iter().map(|value| passes(value).into()).collect();
        self.terms.of(place, entries)
    }

    /// The test that a value is true.
    pub fn truth(&mut self, value: &Value) -> Made {
        let value = self.content(value)?;
        match value.pending().as_deref() {
            None => self.terms.constant((value.truth() == Some(true)).into()),
            Some(Pending::Test(test)) => Ok(*test),
            Some(Pending::Held(place)) => {
                self.where_held(*place, |held| held.truth() == Some(true))
            }
            Some(Pending::Number(ratio)) => {
                let is_zero = self.terms.is_equal_to(ratio.term, 0)?;
                self.terms.not(is_zero)
            }
            Some(Pending::Either { test, then, otherwise }) => {
                let [then, otherwise] = self.each_side(*test, [then, otherwise], Self::truth)?;
                self.terms.either(*test, then, otherwise)
            }
            Some(Pending::Some(_) | Pending::Runs(_)) => {
                let length = self.length(&value)?;
                self.terms.within(length, Some(1), None)
            }
        }
    }

    /// What a value [with plain guards](Self::with_plain_guards) comes to in one filling.
    pub fn read_back(&self, value: &Value, filling: &[usize]) -> Value {
        let results = self.terms.model.evaluate(filling);
        self.settled(value, filling, &results).expect("its lists are no longer than they were")
    }

    /// The same value, with every list that it holds made of items whose guards are plain tests.
    pub fn with_plain_guards(&mut self, value: &Value) -> Result<Value, Fault> {
        let value = self.content(value)?;
        if let Some(items) = value.items() {
            return Value::list(
                items.iter().map(|item| self.with_plain_guards(item)).collect::<Result<_, _>>()?,
            );
        }
        Ok(match value.pending().as_deref() {
            Some(Pending::Either { test, then, otherwise }) => {
                let [then, otherwise] =
                    self.each_side(*test, [then, otherwise], Self::with_plain_guards)?;
                Pending::Either { test: *test, then, otherwise }.into()
            }
            Some(Pending::Some(_) | Pending::Runs(_)) => {
                let mut items = Vec::new();
                for Item { guard, value } in self.items(&value)? {
                    let guard = Guard { test: Some(self.guard_test(guard)?), reach: None };
                    items.push(Item { guard, value: self.with_plain_guards(&value)? });
                }
                Pending::Some(items).into()
            }
            _ => value,
        })
    }

    fn settled(&self, value: &Value, filling: &[usize], results: &[i64]) -> Result<Value, Fault> {
        let all = |items: &mut dyn Iterator<Item = &Value>| {
            Value::list(
                items.map(|item| self.settled(item, filling, results)).collect::<Result<_, _>>()?,
            )
        };
        match value.pending().as_deref() {
            None => value.items().map_or(Ok(value.clone()), |items| all(&mut items.iter())),
            Some(Pending::Held(place)) => Ok(self.domains[*place][filling[*place]].clone()),
            Some(Pending::Number(ratio)) => Ok(exact(results[ratio.term], ratio.divisor)),
            Some(Pending::Test(test)) => Ok((results[*test] != 0).into()),
            Some(Pending::Either { test, then, otherwise }) => {
                self.settled(if results[*test] != 0 { then } else { otherwise }, filling, results)
            }
            Some(Pending::Some(items)) => {
                let is_in = |item: &&Item| item.guard.test.is_none_or(|test| results[test] != 0);
                all(&mut items.iter().filter(is_in).map(|item| &item.value))
            }
            Some(Pending::Runs(_)) => unreachable!("runs have been turned into items"),
        }
    }
}

/// The divisor is positive.
pub fn exact(term: i64, divisor: i64) -> Value {
    Number::from(term).over(&divisor.into()).expect("the divisor is positive").into()
}

/// The fault of a value that depends on the filling, where `what` must not.
pub fn not_known(what: &str) -> Fault {
    problem(format!("{what} must be known before solving, and this depends on the filling"))
}
