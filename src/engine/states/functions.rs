//! Calls. Those that only read through a list take its items one at a time.

use std::cmp::Ordering;

use super::{Datum, Function, Machine, Outcome, Problem, TermId};

impl Machine<'_> {
    pub(super) fn call(&mut self, function: Function, arguments: &[TermId]) -> Outcome {
        let list = arguments[0];
        match function {
            Function::All => Ok(Datum::Flag(!self.has_item(false, list)?)),
            Function::Any => self.has_item(true, list).map(Datum::Flag),
            Function::Count => self.count(list),
            Function::Sum | Function::Gcd | Function::Number => self.fold(function, 0, list),
            Function::Product | Function::Lcm => self.fold(function, 1, list),
            Function::Min => self.extreme(Ordering::Less, list),
            Function::Max => self.extreme(Ordering::Greater, list),
            _ => {
                let mut rooms = <[Datum; 3]>::default();
                let mut values = [&Datum::None; 3];
                for ((value, room), term) in values.iter_mut().zip(&mut rooms).zip(arguments) {
                    *value = self.look(*term, room)?;
                }
                self.call_on_values(function, values)
            }
        }
    }

    fn call_on_values(
        &mut self,
        function: Function,
        [first, second, third]: [&Datum; 3],
    ) -> Outcome {
        match function {
            Function::Len => self.length(first).map(Datum::count),
            Function::Abs => self.abs(first),
            Function::Floor => self.floor(first),
            Function::Ceil => self.ceil(first),
            Function::Factorial => self.factorial(first),
            Function::Choose => self.choose(first, second),
            Function::Distinct => {
                Ok(Datum::Flag(self.unique(first)?.len() == self.items(first)?.len()))
            }
            Function::Index => self.index(first, second),
            Function::Slice => self.slice(first, second, third),
            Function::Join => self.join(first, second),
            Function::Among => {
                let parts = self.items(second)?;
                self.spend(parts.len())?;
                Ok(Datum::Flag(parts.iter().any(|part| part.equals(first))))
            }
            Function::Member => self.member(first, second, third),
            Function::At => self.cell_at(first, second, third),
            Function::Between => self.line_between(first, second, third),
            Function::Connected | Function::Loop | Function::Path => {
                self.forms(function, first, second).map(Datum::Flag)
            }
            _ => self.make_list(function, first, second).map(Datum::list),
        }
    }

    fn make_list(
        &mut self,
        function: Function,
        first: &Datum,
        second: &Datum,
    ) -> Outcome<Vec<Datum>> {
        let items = match function {
            Function::Range => self.range(first, second),
            Function::Subsets => self.subsets(first, second),
            Function::Zip => self.zip(first),
            Function::Enumerate => self.enumerate(first, second),
            Function::Reversed => Ok(self.items(first)?.iter().rev().cloned().collect()),
            Function::Sorted => self.sorted(self.items(first)?),
            Function::Without => self.without(first, second),
            Function::Runs => self.runs(first),
            Function::Unique => self.unique(first),
            Function::Letters => self.letters(first),
            _ => self.patch(first, second),
        }?;
        self.spend(items.len())?;
        Ok(items)
    }

    /// Whether any item's truth is as `wanted`.
    fn has_item(&mut self, wanted: bool, list: TermId) -> Outcome<bool> {
        let is_through = self
            .each_item(list, &mut |machine, item| Ok(machine.content(item)?.is_true() != wanted))?;
        Ok(!is_through)
    }

    fn count(&mut self, list: TermId) -> Outcome {
        let mut count = 0;
        self.each_item(list, &mut |machine, item| {
            count += i64::from(machine.content(item)?.is_true());
            Ok(true)
        })?;
        Ok(Datum::Whole(count))
    }

    fn fold(&mut self, function: Function, start: i64, list: TermId) -> Outcome {
        let mut total = Datum::Whole(start);
        self.each_item(list, &mut |machine, item| {
            total = machine.accumulate(function, &total, item)?;
            Ok(true)
        })?;
        Ok(total)
    }

    /// The first that no other is `beyond`.
    fn extreme(&mut self, beyond: Ordering, list: TermId) -> Outcome {
        let mut best = None;
        self.each_item(list, &mut |machine, item| {
            let is_better = match &best {
                Some(best) => machine.order(item, best)? == beyond,
                None => true,
            };
            if is_better {
                best = Some(item.clone());
            }
            Ok(true)
        })?;
        best.map_or_else(|| Problem::EmptyList.fail(), Ok)
    }
}
