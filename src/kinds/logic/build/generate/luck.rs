//! Works out a step's expressions, on a board whose values are known, and with `pick` among the
//! functions.
//!
//! Each place has a lucky number, and a `pick` goes by those of the places that it is about. So a new
//! number for one place changes the picks there, and leaves all the others.

use std::cell::{Cell, RefCell};

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::sheet::{Solved, location_of};
use crate::base::fault::{Fault, Span};
use crate::engine::logic::reason::build::Location;
use crate::expr::build::{
    Arguments, Value, built_in_arguments, call_built_in, check_count, problem,
};
use crate::fixture::authored::Written;
use crate::kinds::logic::build::expand::{Expander, Extension, REARRANGING};

#[derive(Clone)]
pub struct Luck {
    pub seed: u64,
    /// The places whose numbers do not follow from the seed.
    pub changed: FxHashMap<Location, u64>,
}

/// The functions of one step.
pub struct Dealer<'a> {
    luck: &'a Luck,
    solved: &'a Solved,
    /// The places whose numbers have mattered.
    consulted: RefCell<FxHashSet<Location>>,
    /// Whether there was a list with nothing to pick. That is the draft's fault, and not the author's.
    pub was_empty: Cell<bool>,
}

fn mix(seed: u64, number: u64) -> u64 {
    xxh3_64_with_seed(&number.to_le_bytes(), seed)
}

impl<'a> Dealer<'a> {
    pub fn new(luck: &'a Luck, solved: &'a Solved) -> Self {
        Self { luck, solved, consulted: RefCell::default(), was_empty: Cell::new(false) }
    }

    pub fn consulted(&self) -> Vec<Location> {
        let mut locations: Vec<_> = self.consulted.borrow().iter().copied().collect();
        locations.sort_unstable();
        locations
    }

    /// That of a place, or of the first place in a list.
    fn lucky_number(&self, value: &Value) -> Option<u64> {
        let Some(spot) = value.spot() else {
            return self.lucky_number(value.items()?.first()?);
        };
        let location = location_of(spot, &self.solved.layout);
        self.consulted.borrow_mut().insert(location);
        let [x, y] = location.map(|coordinate| coordinate as u64);
        let usual = || mix(mix(self.luck.seed, x), y);
        Some(self.luck.changed.get(&location).copied().unwrap_or_else(usual))
    }

    fn pick(&self, list: &Value, expander: &Expander, span: &Span) -> Result<Value, Fault> {
        let items = list.require_items()?;
        if items.is_empty() {
            self.was_empty.set(true);
            return Err(problem("there is nothing to pick from"));
        }
        // The same places give the same pick, whichever of them asks.
        if items.iter().all(|item| item.spot().is_some()) {
            let luckiest = items.iter().max_by_key(|item| self.lucky_number(item));
            return Ok(luckiest.expect("there are some").clone());
        }
        let mut roll = mix(self.luck.seed, span.start as u64);
        for (_, value) in &expander.bound {
            let number = self.lucky_number(value);
            roll = match number {
                Some(number) => mix(roll, number),
                None => xxh3_64_with_seed(value.to_string().as_bytes(), roll),
            };
        }
        Ok(items[(roll % items.len() as u64) as usize].clone())
    }
}

impl Extension for Dealer<'_> {
    fn call(
        &self,
        name: &str,
        arguments: &[Value],
        expander: &Expander,
        span: &Span,
    ) -> Option<Result<Value, Fault>> {
        let only = || check_count(name, &(1..=1), arguments.len()).map(|()| &arguments[0]);
        match name {
            "pick" => Some(only().and_then(|list| self.pick(list, expander, span))),
            "patch" => Some(only().and_then(|start| self.solved.patch(start))),
            _ if REARRANGING.contains(&name) => None,
            _ => {
                check_count(name, &built_in_arguments(name)?, arguments.len()).ok()?;
                let known =
                    arguments.iter().map(|value| expander.algebra.known(value, "this").ok());
                let in_order = known.collect::<Option<_>>()?;
                Some(call_built_in(name, &Arguments { in_order, named: Vec::new() }))
            }
        }
    }
}

impl Expander<'_> {
    /// The value of an expression, with each place in it turned into what that holds.
    pub(super) fn work_out(&mut self, written: &Written) -> Result<Value, Fault> {
        let value = self.expand(written).map_err(|fault| self.with_binding(fault))?;
        let value = self.algebra.with_plain_guards(&value);
        let value = value.map_err(|fault| self.with_binding(fault.at(&written.text.span)))?;
        Ok(if value.is_plain() { value } else { self.algebra.read_back(&value, &[]) })
    }

    pub(super) fn work_out_for(
        &mut self,
        name: &str,
        value: Value,
        written: &Written,
    ) -> Result<Value, Fault> {
        self.bound = vec![(name.to_owned(), value)];
        self.work_out(written)
    }
}
