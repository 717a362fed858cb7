//! Lists whose items, or whose very length, depend on the filling.

use std::collections::BTreeMap;

use super::pending::{Algebra, Guard, Item, Pending, Ratio};
use super::terms::Made;
use crate::base::fault::Fault;
use crate::engine::logic::{Term, TermId};
use crate::expr::build::{Value, problem};

/// Finding one item of such a list takes a choice for each that it may have.
const MAX_INDEXED_ITEMS: usize = 200;

impl Item {
    pub fn sure(value: Value) -> Self {
        Self { guard: Guard::default(), value }
    }
}

/// A plain list, if every item is sure to be in it.
pub fn list_of(items: Vec<Item>) -> Result<Value, Fault> {
    if items.iter().all(|item| item.guard.is_sure()) {
        return Value::list(items.into_iter().map(|item| item.value).collect());
    }
    Ok(Pending::Some(items).into())
}

impl Algebra {
    pub fn items(&mut self, list: &Value) -> Result<Vec<Item>, Fault> {
        match list.pending().as_deref() {
            Some(Pending::Some(items)) => Ok(items.clone()),
            Some(Pending::Runs(tests)) => self.run_items(tests),
            Some(Pending::Either { test, then, otherwise }) => {
                let opposite = self.terms.not(*test)?;
                let mut items = Vec::new();
                for (side, is_chosen) in [(then, *test), (otherwise, opposite)] {
                    for Item { guard, value } in self.items(side)? {
                        let guard =
                            self.both(guard, Guard { test: Some(is_chosen), reach: None })?;
                        items.push(Item { guard, value });
                    }
                }
                Ok(items)
            }
            _ => Ok(list.require_items()?.iter().cloned().map(Item::sure).collect()),
        }
    }

    /// Each position has the length of the run so far, and counts if the run ends there.
    fn run_items(&mut self, tests: &[TermId]) -> Result<Vec<Item>, Fault> {
        let mut items = Vec::new();
        let mut length = self.terms.constant(0)?;
        for (index, test) in tests.iter().enumerate() {
            let longer = Ratio::whole(self.terms.sum(1, [(1, length)])?);
            length = self.only_if(*test, longer, 0)?.term;
            let stops = match tests.get(index + 1) {
                Some(next) => self.terms.not(*next)?,
                None => self.terms.constant(1)?,
            };
            let guard = Guard { test: Some(self.terms.all([*test, stops])?), reach: None };
            items.push(Item { guard, value: self.number_value(longer) });
        }
        Ok(items)
    }

    pub fn both(&mut self, one: Guard, other: Guard) -> Result<Guard, Fault> {
        if one.is_sure() || other.is_sure() {
            return Ok(if one.is_sure() { other } else { one });
        }
        let (kept, spelt_out) = if one.reach.is_some() { (one, other) } else { (other, one) };
        let tests = [Some(self.guard_test(spelt_out)?), kept.test];
        Ok(Guard { test: Some(self.terms.all(tests.into_iter().flatten())?), ..kept })
    }

    /// The one test that an item is in its list.
    pub fn guard_test(&mut self, guard: Guard) -> Made {
        let mut tests = Vec::from_iter(guard.test);
        if let Some((from, to)) = guard.reach {
            let one = self.terms.constant(1)?;
            let reached = self.patch_sum(from, &[(to, one)])?;
            tests.push(self.terms.within(reached, Some(1), None)?);
        }
        self.terms.all(tests)
    }

    /// The sum of the weights of those vertices that are in the patch of `from`.
    fn patch_sum(&mut self, from: usize, weighted: &[(usize, TermId)]) -> Made {
        let patches = self.patches.expect("a guard has a reach only once there are patches");
        let zero = self.terms.constant(0)?;
        let mut weights = vec![zero; self.terms.model.networks[patches.network].vertices];
        for &(vertex, weight) in weighted {
            let earlier = weights[vertex];
            weights[vertex] = if earlier == zero {
                weight
            } else {
                self.terms.sum(0, [(1, earlier), (1, weight)])?
            };
        }
        let weights = self.terms.list(weights);
        self.terms.add(Term::Patch {
            network: patches.network,
            joined: patches.joined,
            from,
            weights,
        })
    }

    /// The sum of `weigh` of each item that is in the list.
    pub fn total(
        &mut self,
        items: &[Item],
        weigh: impl Fn(&mut Self, &Value) -> Result<Ratio, Fault>,
    ) -> Result<Ratio, Fault> {
        let mut weights = Vec::new();
        for Item { guard, value } in items {
            let weight = self.assuming(guard.test, |algebra| weigh(algebra, value))?;
            weights.push(guard.test.map_or(Ok(weight), |test| self.only_if(test, weight, 0))?);
        }
        let mut parts = Vec::new();
        let mut patches: BTreeMap<usize, (Vec<usize>, Vec<Ratio>)> = BTreeMap::new();
        for (item, weight) in items.iter().zip(weights) {
            match item.guard.reach {
                Some((from, to)) => patches.entry(from).or_default().extend([(to, weight)]),
                None => parts.push((1, weight)),
            }
        }
        for (from, (vertices, weights)) in patches {
            let (weights, divisor) = self.alike(&weights)?;
            let weighted: Vec<_> = vertices.into_iter().zip(weights).collect();
            parts.push((1, Ratio { term: self.patch_sum(from, &weighted)?, divisor }));
        }
        self.combine(&parts)
    }

    pub fn length(&mut self, list: &Value) -> Made {
        let items = self.items(list)?;
        let one = Ratio::whole(self.terms.constant(1)?);
        Ok(self.total(&items, |_, _| Ok(one))?.term)
    }

    pub fn count(&mut self, items: &[Item]) -> Made {
        Ok(self.total(items, |algebra, value| algebra.truth(value).map(Ratio::whole))?.term)
    }

    /// For each item, the test that it is in the list and is true.
    pub fn truths(&mut self, items: &[Item]) -> Result<Vec<TermId>, Fault> {
        let mut tests = Vec::new();
        for Item { guard, value } in items {
            let both = [
                self.guard_test(*guard)?,
                self.assuming(guard.test, |algebra| algebra.truth(value))?,
            ];
            tests.push(self.terms.all(both)?);
        }
        Ok(tests)
    }

    pub fn any_item(&mut self, items: &[Item]) -> Made {
        if items.iter().any(|item| item.guard.reach.is_some()) {
            let count = self.count(items)?;
            return self.terms.within(count, Some(1), None);
        }
        let tests = self.truths(items)?;
        self.terms.any(tests)
    }

    pub fn every_item(&mut self, items: &[Item]) -> Made {
        if items.iter().all(|item| item.guard.reach.is_none()) {
            let mut tests = Vec::new();
            for Item { guard, value } in items {
                let is_in = self.guard_test(*guard)?;
                let cases = [
                    self.terms.not(is_in)?,
                    self.assuming(guard.test, |algebra| algebra.truth(value))?,
                ];
                tests.push(self.terms.any(cases)?);
            }
            return self.terms.all(tests);
        }
        let failures = self.total(items, |algebra, value| {
            let passes = algebra.truth(value)?;
            algebra.terms.not(passes).map(Ratio::whole)
        })?;
        self.terms.is_equal_to(failures.term, 0)
    }

    /// The item at this position from the start, or `none` where the list turns out too short.
    pub fn item_at(&mut self, list: &Value, index: usize) -> Result<Value, Fault> {
        if let Some(items) = list.items() {
            return Ok(items.get(index).cloned().unwrap_or(Value::None));
        }
        let items = self.items(list)?;
        if items.len() > MAX_INDEXED_ITEMS {
            return Err(problem(format!(
                "this list may be longer than the limit of {MAX_INDEXED_ITEMS} items"
            )));
        }
        // The item is the first at which the count passes the index.
        let mut cases = Vec::new();
        let mut count = self.terms.constant(0)?;
        for Item { guard, value } in items {
            let is_in = self.guard_test(guard)?;
            count = self.terms.sum(0, [(1, count), (1, is_in)])?;
            let has_passed = self.terms.within(count, Some(index as i64 + 1), None)?;
            if self.terms.known(has_passed) != Some(0) {
                cases.push((has_passed, value));
            }
        }
        let Some((is_long_enough, mut found)) = cases.pop() else {
            return Ok(Value::None);
        };
        for (test, then) in cases.into_iter().rev() {
            found = self.choice(test, then, found);
        }
        Ok(self.choice(is_long_enough, found, Value::None))
    }

    pub fn choice(&self, test: TermId, then: Value, otherwise: Value) -> Value {
        match self.terms.known(test) {
            Some(0) => otherwise,
            Some(_) => then,
            None => Pending::Either { test, then, otherwise }.into(),
        }
    }

    /// `list`, less one copy of each of `others`.
    pub fn without(&mut self, list: &Value, others: &Value) -> Result<Value, Fault> {
        let list = list.require_items()?;
        let others = others.require_items()?;
        let mut kept = Vec::new();
        for (index, item) in list.iter().enumerate() {
            // It stays once the earlier copies have used up those that are to go.
            let mut surplus = Vec::new();
            for (factor, copies) in [(1, &list[..index]), (-1, others)] {
                for copy in copies {
                    surplus.push((factor, self.equal(copy, item)?));
                }
            }
            let surplus = self.terms.sum(0, surplus)?;
            let stays = self.terms.within(surplus, Some(0), None)?;
            match self.terms.known(stays) {
                Some(0) => {}
                Some(_) => kept.push(Item::sure(item.clone())),
                None => kept.push(Item {
                    guard: Guard { test: Some(stays), reach: None },
                    value: item.clone(),
                }),
            }
        }
        list_of(kept)
    }
}
