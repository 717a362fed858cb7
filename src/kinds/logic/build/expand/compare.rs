//! Comparisons of values that depend on the filling.

use super::pending::{Algebra, Item, Pending};
use super::terms::Made;
use crate::base::fault::Fault;
use crate::engine::logic::{Term, TermId};
use crate::expr::build::syntax::Comparison;
use crate::expr::build::{Value, compare, problem};

fn are_equal(one: &Value, other: &Value) -> bool {
    compare::equal(one, other) == Some(true)
}

impl Value {
    pub(super) fn is_list(&self) -> bool {
        self.items().is_some()
            || matches!(self.pending().as_deref(), Some(Pending::Some(_) | Pending::Runs(_)))
    }
}

impl Algebra {
    pub fn compare(&mut self, comparison: Comparison, left: &Value, right: &Value) -> Made {
        if left.is_plain() && right.is_plain() {
            return self
                .terms
                .constant((compare::test(comparison, left, right)? == Some(true)).into());
        }
        let test = match comparison {
            Comparison::Equal | Comparison::NotEqual => self.equal(left, right)?,
            Comparison::In | Comparison::NotIn => self.contains(right, left, Self::equal)?,
            Comparison::Is | Comparison::IsNot => self.same(left, right)?,
            Comparison::Less | Comparison::AtLeast => self.less(left, right)?,
            Comparison::Greater | Comparison::AtMost => self.less(right, left)?,
        };
        match comparison {
            Comparison::Equal
            | Comparison::In
            | Comparison::Is
            | Comparison::Less
            | Comparison::Greater => Ok(test),
            _ => self.terms.not(test),
        }
    }

    /// `compare` of the two, taken through a choice on either side. `None` if there is none.
    fn through_choice(
        &mut self,
        left: &Value,
        right: &Value,
        compare: fn(&mut Self, &Value, &Value) -> Made,
    ) -> Result<Option<TermId>, Fault> {
        for (is_left, side) in [(true, left), (false, right)] {
            if let Some(Pending::Either { test, then, otherwise }) = side.pending().as_deref() {
                let [then, otherwise] =
                    self.each_side(*test, [then, otherwise], |algebra, value| {
                        if is_left {
                            compare(algebra, value, right)
                        } else {
                            compare(algebra, left, value)
                        }
                    })?;
                return self.terms.either(*test, then, otherwise).map(Some);
            }
        }
        Ok(None)
    }

    /// Whether they are the same place, or both are `none`.
    pub fn same(&mut self, left: &Value, right: &Value) -> Made {
        if let Some(test) = self.through_choice(left, right, Self::same)? {
            return Ok(test);
        }
        // `at` gives `none` for no place, and `link` gives `false`.
        let is_place_or_absent = |value: &&Value| {
            value.spot().is_some() || matches!(value, Value::None | Value::Bool(false))
        };
        if let Some(other) = [left, right].iter().find(|value| !is_place_or_absent(value)) {
            return Err(other.mismatch("a place or `none`").help("write `==` to compare values"));
        }
        let is_same =
            left.spot() == right.spot() && (left.spot().is_some() || are_equal(left, right));
        self.terms.constant(is_same.into())
    }

    pub fn equal(&mut self, left: &Value, right: &Value) -> Made {
        let left = self.content(left)?;
        let right = self.content(right)?;
        if let Some(test) = self.through_choice(&left, &right, Self::equal)? {
            return Ok(test);
        }
        match (left.is_list(), right.is_list()) {
            (true, true) => return self.equal_lists(&left, &right),
            (false, false) => {}
            _ => return self.terms.constant(0),
        }
        match (left.pending().as_deref(), right.pending().as_deref()) {
            _ if left.spot().is_some() || right.spot().is_some() => self.equal(&left, &right),
            (None, None) => self.terms.constant(are_equal(&left, &right).into()),
            (Some(Pending::Held(place)), None) => {
                self.where_held(*place, |held| are_equal(held, &right))
            }
            (None, Some(_)) => self.equal(&right, &left),
            (Some(_), None) if right.number().is_none() => self.terms.constant(0),
            (Some(Pending::Held(one)), Some(Pending::Held(other))) => {
                let codes = self.codes(&[*one, *other])?;
                let difference = self.terms.sum(0, [(1, codes[0]), (-1, codes[1])])?;
                self.terms.is_equal_to(difference, 0)
            }
            (Some(Pending::Held(place)), Some(_)) => {
                let is_number = self.where_held(*place, |held| held.number().is_some())?;
                let is_equal =
                    self.assuming(Some(is_number), |algebra| algebra.equal_numbers(&left, &right))?;
                self.terms.all([is_number, is_equal])
            }
            (Some(_), Some(Pending::Held(_))) => self.equal(&right, &left),
            _ => self.equal_numbers(&left, &right),
        }
    }

    /// A term for each place, such that equal values give equal terms.
    fn codes(&mut self, places: &[usize]) -> Result<Vec<TermId>, Fault> {
        let domains: Vec<_> = places.iter().map(|place| self.domains[*place].clone()).collect();
        if domains.iter().all(|domain| domain.iter().all(|value| value.number().is_some())) {
            let ratios = places.iter().map(|place| self.ratio(&Pending::Held(*place).into()));
            let ratios = ratios.collect::<Result<Vec<_>, _>>()?;
            return Ok(self.alike(&ratios)?.0);
        }
        let mut seen: Vec<&Value> = Vec::new();
        let mut terms = Vec::new();
        for (place, domain) in places.iter().zip(&domains) {
            let mut entries = Vec::new();
            for value in domain.iter() {
                let code =
                    seen.iter().position(|known| are_equal(known, value)).unwrap_or(seen.len());
                if code == seen.len() {
                    seen.push(value);
                }
                entries.push(code as i64);
            }
            terms.push(self.terms.of(*place, entries)?);
        }
        Ok(terms)
    }

    /// A term with the sign of `left - right`.
    fn difference(&mut self, left: &Value, right: &Value) -> Made {
        let parts = [(1, self.ratio(left)?), (-1, self.ratio(right)?)];
        Ok(self.combine(&parts)?.term)
    }

    fn equal_numbers(&mut self, left: &Value, right: &Value) -> Made {
        let difference = self.difference(left, right)?;
        self.terms.is_equal_to(difference, 0)
    }

    fn equal_lists(&mut self, left: &Value, right: &Value) -> Made {
        for (runs, other) in [(left, right), (right, left)] {
            if let (Some(Pending::Runs(tests)), true) =
                (runs.pending().as_deref(), other.is_plain())
            {
                let length = |item: &Value| {
                    usize::try_from(item.number()?.to_i64()?)
                        .ok()
                        .filter(|length| (1..=tests.len()).contains(length))
                };
                return match other.require_items()?.iter().map(length).collect() {
                    Some(lengths) => self.terms.add(Term::Runs { tests: tests.clone(), lengths }),
                    None => self.terms.constant(0),
                };
            }
        }
        let lengths = [(1, self.length(left)?), (-1, self.length(right)?)];
        let shared = lengths.map(|(_, length)| self.terms.range(length).most).into_iter().min();
        let difference = self.terms.sum(0, lengths)?;
        let mut tests = vec![self.terms.is_equal_to(difference, 0)?];
        if self.terms.known(tests[0]) == Some(0) {
            return Ok(tests[0]);
        }
        for index in 0..shared.expect("there are two lengths") as usize {
            let pair = [self.item_at(left, index)?, self.item_at(right, index)?];
            tests.push(self.equal(&pair[0], &pair[1])?);
        }
        self.terms.all(tests)
    }

    /// Whether any item of a list `matches` the one that is wanted.
    pub fn contains(
        &mut self,
        list: &Value,
        wanted: &Value,
        matches: fn(&mut Self, &Value, &Value) -> Made,
    ) -> Made {
        let mut items = Vec::new();
        for Item { guard, value } in self.items(list)? {
            let test = self.assuming(guard.test, |algebra| matches(algebra, &value, wanted))?;
            items.push(Item { guard, value: self.test_value(test) });
        }
        self.any_item(&items)
    }

    fn less(&mut self, left: &Value, right: &Value) -> Made {
        let left = self.content(left)?;
        let right = self.content(right)?;
        if let (Some(left), Some(right)) = (left.items(), right.items()) {
            return self.less_lists(left, right);
        }
        if left.is_plain() && right.is_plain() {
            return self.compare(Comparison::Less, &left, &right);
        }
        if left.is_list() || right.is_list() {
            return Err(problem(format!(
                "there is no order between {} and {}",
                left.described(),
                right.described()
            )));
        }
        let difference = self.difference(&left, &right)?;
        self.terms.within(difference, None, Some(-1))
    }

    /// As words are in a dictionary.
    fn less_lists(&mut self, left: &[Value], right: &[Value]) -> Made {
        let mut rest_is_less = self.terms.constant((left.len() < right.len()).into())?;
        for (left, right) in left.iter().zip(right).rev() {
            let is_equal = self.equal(left, right)?;
            let cases = [self.less(left, right)?, self.terms.all([is_equal, rest_is_less])?];
            rest_is_less = self.terms.any(cases)?;
        }
        Ok(rest_is_less)
    }

    pub fn distinct(&mut self, list: &Value) -> Made {
        let items = self.items(list)?;
        if items.len() > 2
            && items.iter().all(|item| item.guard.is_sure())
            && let Some(terms) = self.comparable_terms(&items)?
        {
            return self.terms.add(Term::Distinct(terms));
        }
        let mut tests = Vec::new();
        for (index, item) in items.iter().enumerate() {
            for earlier in &items[..index] {
                let are_in = [self.guard_test(item.guard)?, self.guard_test(earlier.guard)?];
                let are_in = self.terms.all(are_in)?;
                let is_equal = self
                    .assuming(Some(are_in), |algebra| algebra.equal(&earlier.value, &item.value))?;
                let is_repeat = self.terms.all([are_in, is_equal])?;
                tests.push(self.terms.not(is_repeat)?);
            }
        }
        self.terms.all(tests)
    }

    /// Terms that are equal just where the items are, if these are all places or all numbers.
    fn comparable_terms(&mut self, items: &[Item]) -> Result<Option<Vec<TermId>>, Fault> {
        let contents =
            items.iter().map(|item| self.content(&item.value)).collect::<Result<Vec<_>, _>>()?;
        let place = |value: &Value| {
            if let Pending::Held(place) = *value.pending()? { Some(place) } else { None }
        };
        if let Some(places) = contents.iter().map(place).collect::<Option<Vec<_>>>() {
            return self.codes(&places).map(Some);
        }
        // What is no number is compared pair by pair.
        match contents.iter().map(|value| self.ratio(value).ok()).collect::<Option<Vec<_>>>() {
            Some(ratios) => Ok(Some(self.alike(&ratios)?.0)),
            None => Ok(None),
        }
    }
}
