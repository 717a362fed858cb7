//! The language's functions, where their arguments depend on the filling.

use super::lists::list_of;
use super::pending::{Algebra, Item, Pending, Ratio, not_known};
use super::terms::{Made, small};
use crate::base::fault::Fault;
use crate::engine::logic::{Term, TermId, gcd};
use crate::expr::build::{Arguments, Value, call_built_in, problem};

/// These only rearrange a list, whatever its items are.
pub const REARRANGING: [&str; 6] = ["len", "pairs", "subsets", "zip", "enumerate", "reversed"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Least,
    Greatest,
}

pub fn built_in(name: &str, in_order: Vec<Value>) -> Result<Value, Fault> {
    call_built_in(name, &Arguments { in_order, named: Vec::new() })
}

impl Algebra {
    /// `name` is a built-in function, and takes this many arguments.
    pub fn call(&mut self, name: &str, arguments: &[Value]) -> Result<Value, Fault> {
        let first = &arguments[0];
        let is_fixed = |value: &Value| value.items().is_some() || value.is_plain();
        if arguments.iter().all(Value::is_plain)
            || (REARRANGING.contains(&name) && arguments.iter().all(is_fixed))
        {
            return built_in(name, arguments.to_vec());
        }
        // A part that is not filled in stands for what is written on it.
        let contents: Result<Vec<_>, _> = arguments.iter().map(|it| self.content(it)).collect();
        if let Ok(contents) = contents
            && contents.iter().all(Value::is_plain)
        {
            return built_in(name, contents);
        }
        let test = match name {
            "all" => self.items(first).and_then(|items| self.every_item(&items))?,
            "any" => self.items(first).and_then(|items| self.any_item(&items))?,
            "distinct" => self.distinct(first)?,
            "reversed" => return list_of(self.items(first)?.into_iter().rev().collect()),
            "without" => return self.without(first, &arguments[1]),
            "sorted" => return self.sorted(first),
            "runs" => {
                let items: Vec<_> = fixed(first)?.iter().cloned().map(Item::sure).collect();
                return Ok(Pending::Runs(self.truths(&items)?).into());
            }
            _ => {
                let ratio = self.call_for_number(name, arguments)?;
                return Ok(self.number_value(ratio));
            }
        };
        Ok(self.test_value(test))
    }

    fn call_for_number(&mut self, name: &str, arguments: &[Value]) -> Result<Ratio, Fault> {
        let first = &arguments[0];
        match name {
            "len" => self.length(first).map(Ratio::whole),
            "count" => self.items(first).and_then(|items| self.count(&items)).map(Ratio::whole),
            "sum" => self.items(first).and_then(|items| self.total(&items, Self::ratio)),
            "product" => self.product(first),
            "min" => self.extreme(End::Least, arguments),
            "max" => self.extreme(End::Greatest, arguments),
            "abs" => self.ratio(first).and_then(|ratio| self.abs(ratio)),
            "floor" => self.ratio(first).and_then(|ratio| self.floor(ratio)),
            "gcd" => self.gcd(arguments).map(Ratio::whole),
            "lcm" => self.lcm(arguments),
            "number" => self.number(first).map(Ratio::whole),
            "ceil" | "isqrt" | "factorial" | "round" | "choose" => {
                let ratios = arguments
                    .iter()
                    .map(|value| self.ratio(value))
                    .collect::<Result<Vec<_>, _>>()?;
                match ratios[..] {
                    [one, other] => self
                        .tabulate_two([one, other], &|one, other| built_in(name, vec![one, other])),
                    _ => self.tabulate(ratios[0], &|value| built_in(name, vec![value])),
                }
            }
            _ if REARRANGING.contains(&name) && first.spot().is_some() => {
                Err(first.mismatch("a list"))
            }
            _ => Err(not_known(&format!("what `{name}` is given"))),
        }
    }

    fn product(&mut self, list: &Value) -> Result<Ratio, Fault> {
        let mut product = Ratio::whole(self.terms.constant(1)?);
        for Item { guard, value } in self.items(list)? {
            let is_in = self.guard_test(guard)?;
            let factor = self.assuming(guard.test, |algebra| algebra.ratio(&value))?;
            let factor = self.only_if(is_in, factor, 1)?;
            product = self.multiply(product, factor)?;
        }
        Ok(product)
    }

    /// Of a function that takes a list or several arguments.
    fn candidates(&mut self, arguments: &[Value]) -> Result<Vec<Item>, Fault> {
        match arguments {
            [list] => self.items(list),
            several => Ok(several.iter().cloned().map(Item::sure).collect()),
        }
    }

    /// Of a list that turns out empty, it is one beyond all that an item could be.
    fn extreme(&mut self, end: End, arguments: &[Value]) -> Result<Ratio, Fault> {
        let items = self.candidates(arguments)?;
        let mut ratios = Vec::new();
        for Item { guard, value } in &items {
            ratios.push(self.assuming(guard.test, |algebra| algebra.ratio(value))?);
        }
        let (terms, divisor) = self.alike(&ratios)?;
        let ranges = terms.iter().map(|term| self.terms.range(*term));
        let beyond = match end {
            End::Least => ranges.map(|range| range.most + i128::from(divisor)).max(),
            End::Greatest => ranges.map(|range| range.least - i128::from(divisor)).min(),
        };
        let beyond =
            self.terms.constant(small(beyond.ok_or_else(|| problem("this list is empty"))?)?)?;
        let mut parts = Vec::new();
        for (item, term) in items.iter().zip(terms) {
            let is_in = self.guard_test(item.guard)?;
            parts.push(self.terms.choose(is_in, term, beyond)?);
        }
        Ok(Ratio { term: self.extreme_term(end, parts)?, divisor })
    }

    fn extreme_term(&mut self, end: End, mut parts: Vec<TermId>) -> Made {
        parts.sort_unstable();
        parts.dedup();
        if let [only] = parts[..] {
            return Ok(only);
        }
        let (term, pick): (_, fn(i128, i128) -> i128) = match end {
            End::Least => (Term::Least(parts.clone()), i128::min),
            End::Greatest => (Term::Greatest(parts.clone()), i128::max),
        };
        self.terms.derive(term, &parts, |values| values.iter().copied().fold(values[0], pick))
    }

    /// Each item in turn is sifted into those before it.
    fn sorted(&mut self, list: &Value) -> Result<Value, Fault> {
        let ratios =
            fixed(list)?.iter().map(|item| self.ratio(item)).collect::<Result<Vec<_>, _>>()?;
        let (mut terms, divisor) = self.alike(&ratios)?;
        for last in 1..terms.len() {
            for index in (0..last).rev() {
                let pair = terms[index..index + 2].to_vec();
                terms[index] = self.extreme_term(End::Least, pair.clone())?;
                terms[index + 1] = self.extreme_term(End::Greatest, pair)?;
            }
        }
        Value::list(
            terms.into_iter().map(|term| self.number_value(Ratio { term, divisor })).collect(),
        )
    }

    /// The whole numbers of a list or of several arguments, with `absent` for any that is not in it.
    fn whole_terms(&mut self, arguments: &[Value], absent: i64) -> Result<Vec<TermId>, Fault> {
        let mut terms = Vec::new();
        for Item { guard, value } in self.candidates(arguments)? {
            let is_in = self.guard_test(guard)?;
            let term = self.assuming(guard.test, |algebra| algebra.whole_term(&value))?;
            terms.push(self.only_if(is_in, Ratio::whole(term), absent)?.term);
        }
        Ok(terms)
    }

    fn gcd(&mut self, arguments: &[Value]) -> Made {
        let mut divisor = self.terms.constant(0)?;
        for term in self.whole_terms(arguments, 0)? {
            let work = |both: &[i128]| gcd(both[0] as i64, both[1] as i64).into();
            divisor = self.terms.derive(Term::Gcd(divisor, term), &[divisor, term], work)?;
        }
        Ok(divisor)
    }

    fn lcm(&mut self, arguments: &[Value]) -> Result<Ratio, Fault> {
        let mut multiple = Ratio::whole(self.terms.constant(1)?);
        for term in self.whole_terms(arguments, 1)? {
            multiple = self.tabulate_two([multiple, Ratio::whole(term)], &|one, other| {
                built_in("lcm", vec![one, other])
            })?;
        }
        Ok(multiple)
    }

    fn number(&mut self, digits: &Value) -> Made {
        let mut number = self.terms.constant(0)?;
        for digit in fixed(digits)? {
            let digit = self.whole_term(digit)?;
            let range = self.terms.range(digit);
            if range.least < 0 || range.most > 9 {
                let outside = if range.least < 0 { range.least } else { range.most };
                return Err(problem(format!(
                    "expected a digit from 0 to 9, but this may be {outside}"
                )));
            }
            number = self.terms.sum(0, [(10, number), (1, digit)])?;
        }
        Ok(number)
    }
}

/// The items of a list whose length is known.
fn fixed(list: &Value) -> Result<&[Value], Fault> {
    match list.pending().as_deref() {
        Some(Pending::Some(_) | Pending::Runs(_) | Pending::Either { .. }) => {
            Err(not_known("the length of this list"))
        }
        _ => list.require_items(),
    }
}
