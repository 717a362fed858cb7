//! The operations on lists and texts. A list of places that is rearranged is still one of places.

use super::{Datum, Machine, Operation, Outcome, Problem, Sort};
use crate::base::words::Words;

const MAX_ITEMS: i64 = 1_000_000;

fn pair(first: Datum, second: &Datum) -> Datum {
    Datum::list(vec![first, second.clone()])
}

/// A negative index counts from the end. The result may lie outside the list.
fn from_start(index: i64, length: usize) -> i64 {
    if index < 0 { index + length as i64 } else { index }
}

impl<'a> Machine<'a> {
    #[inline(always)]
    pub(super) fn items<'d>(&self, datum: &'d Datum) -> Outcome<&'d [Datum]>
    where
        'a: 'd,
    {
        match self.content(datum)? {
            Datum::List(items) => Ok(items),
            other => Sort::List.missed(other),
        }
    }

    /// For a list that is yet to be made. A count below zero is none.
    pub(super) fn spend_on_items(&mut self, count: i64) -> Outcome<usize> {
        if count > MAX_ITEMS {
            return Problem::TooLarge.fail();
        }
        let count = count.max(0) as usize;
        self.spend(count)?;
        Ok(count)
    }

    pub(super) fn length(&mut self, whole: &Datum) -> Outcome<usize> {
        match self.content(whole)? {
            Datum::Text(_) => Ok(self.letters(whole)?.len()),
            Datum::Table(entries) => Ok(entries.len()),
            list => Ok(self.items(list)?.len()),
        }
    }

    pub(super) fn contains(&mut self, whole: &Datum, part: &Datum) -> Outcome<bool> {
        match (self.content(whole)?, self.content(part)?) {
            (Datum::Text(whole), Datum::Text(part)) => {
                self.spend(whole.len())?;
                let mut tails = (0..=whole.len()).map(|start| &whole.as_bytes()[start..]);
                Ok(tails.any(|tail| tail.starts_with(part.as_bytes())))
            }
            (Datum::Table(entries), Datum::Text(key)) => {
                Ok(entries.iter().any(|(known, _)| known == &**key))
            }
            (Datum::Text(_) | Datum::Table(_), _) => Ok(false),
            (list, part) => Ok(self.find(self.items(list)?, part)?.is_some()),
        }
    }

    fn find(&mut self, items: &[Datum], wanted: &Datum) -> Outcome<Option<usize>> {
        for (index, item) in items.iter().enumerate() {
            self.spend(1)?;
            if self.equal(item, wanted)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    pub(super) fn range(&mut self, first: &Datum, last: &Datum) -> Outcome<Vec<Datum>> {
        self.whole(first)?;
        self.whole(last)?;
        let distance = self.calculate(Operation::Subtract, last, first)?;
        let length = self.spend_on_items(self.whole(&distance)?.saturating_add(1))?;
        (0..length).map(|step| self.calculate(Operation::Add, first, &Datum::count(step))).collect()
    }

    pub(super) fn index(&mut self, whole: &Datum, key: &Datum) -> Outcome {
        let key = self.content(key)?;
        match self.content(whole)? {
            table @ Datum::Table(entries) => {
                self.spend(entries.len())?;
                let name = self.written(key)?;
                match entries.iter().find(|(known, _)| *known == name) {
                    Some((_, value)) => Ok(value.clone()),
                    None => Problem::NoMember(key.clone(), table.clone()).fail(),
                }
            }
            text @ Datum::Text(_) => {
                let letters = Datum::list(self.letters(text)?);
                self.index(&letters, key)
            }
            list => {
                let items = self.items(list)?;
                let index = from_start(self.whole(key)?, items.len());
                match usize::try_from(index).ok().and_then(|index| items.get(index)) {
                    Some(item) => Ok(item.clone()),
                    None => Problem::NoItem(key.clone(), items.len()).fail(),
                }
            }
        }
    }

    /// An end that is left out is `none`.
    pub(super) fn slice(&mut self, whole: &Datum, start: &Datum, end: &Datum) -> Outcome {
        if let text @ Datum::Text(_) = self.content(whole)? {
            let letters = Datum::list(self.letters(text)?);
            let kept = self.slice(&letters, start, end)?;
            return self.join(&kept, &Datum::None);
        }
        let items = self.items(whole)?;
        let start = self.slice_end(start, items.len())?.unwrap_or(0);
        let end = self.slice_end(end, items.len())?.unwrap_or(items.len());
        let kept = &items[start..end.max(start)];
        self.spend(kept.len())?;
        Ok(Datum::list(kept.to_vec()))
    }

    fn slice_end(&self, end: &Datum, length: usize) -> Outcome<Option<usize>> {
        if matches!(self.content(end)?, Datum::None) {
            return Ok(None);
        }
        Ok(Some(from_start(self.whole(end)?, length).clamp(0, length as i64) as usize))
    }

    /// In the order of their items' positions.
    pub(super) fn subsets(&mut self, list: &Datum, size: &Datum) -> Outcome<Vec<Datum>> {
        let items = self.items(list)?;
        let size = self.natural(size)?;
        let mut subsets = Vec::new();
        if size > items.len() as i64 {
            return Ok(subsets);
        }
        let size = size as usize;
        let mut chosen: Vec<usize> = (0..size).collect();
        loop {
            // Each takes memory out of all proportion to its length.
            self.spend(size + 8)?;
            subsets.push(Datum::list(chosen.iter().map(|index| items[*index].clone()).collect()));
            let spare = items.len() - size;
            let Some(moved) = (0..size).rfind(|slot| chosen[*slot] < spare + slot) else {
                return Ok(subsets);
            };
            chosen[moved] += 1;
            for slot in moved + 1..size {
                chosen[slot] = chosen[slot - 1] + 1;
            }
        }
    }

    pub(super) fn zip(&mut self, lists: &Datum) -> Outcome<Vec<Datum>> {
        let lists = self.items(lists)?;
        let mut rows = Vec::new();
        loop {
            self.spend(lists.len())?;
            let mut row = Vec::new();
            for list in lists {
                row.extend(self.items(list)?.get(rows.len()).cloned());
            }
            if row.len() < lists.len() {
                return Ok(rows);
            }
            rows.push(Datum::list(row));
        }
    }

    pub(super) fn enumerate(&mut self, list: &Datum, first: &Datum) -> Outcome<Vec<Datum>> {
        self.whole(first)?;
        let mut rows = Vec::new();
        for (index, item) in self.items(list)?.iter().enumerate() {
            rows.push(pair(self.calculate(Operation::Add, first, &Datum::count(index))?, item));
        }
        Ok(rows)
    }

    /// By insertion, which keeps equal items in their order. A position's lists are short.
    pub(super) fn sorted(&mut self, items: &[Datum]) -> Outcome<Vec<Datum>> {
        let mut sorted: Vec<Datum> = Vec::with_capacity(items.len());
        for item in items {
            let mut low = 0;
            let mut high = sorted.len();
            while low < high {
                let middle = low.midpoint(high);
                self.spend(1)?;
                if self.order(&sorted[middle], item)?.is_le() {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            self.spend((sorted.len() - low) / 64)?;
            sorted.insert(low, item.clone());
        }
        Ok(sorted)
    }

    pub(super) fn without(&mut self, list: &Datum, unwanted: &Datum) -> Outcome<Vec<Datum>> {
        let mut kept = self.items(list)?.to_vec();
        for item in self.items(unwanted)? {
            if let Some(index) = self.find(&kept, item)? {
                kept.remove(index);
            }
        }
        Ok(kept)
    }

    pub(super) fn runs(&mut self, list: &Datum) -> Outcome<Vec<Datum>> {
        let mut runs = Vec::new();
        let mut length = 0;
        for item in self.items(list)?.iter().chain([&Datum::None]) {
            self.spend(1)?;
            if self.content(item)?.is_true() {
                length += 1;
            } else if length > 0 {
                runs.push(Datum::Whole(length));
                length = 0;
            }
        }
        Ok(runs)
    }

    /// The first of each item.
    pub(super) fn unique(&mut self, list: &Datum) -> Outcome<Vec<Datum>> {
        let mut kept = Vec::new();
        for item in self.items(list)? {
            if self.find(&kept, item)?.is_none() {
                kept.push(item.clone());
            }
        }
        Ok(kept)
    }

    pub(super) fn letters(&mut self, text: &Datum) -> Outcome<Vec<Datum>> {
        let content = self.content(text)?;
        let Datum::Text(text) = content else { return Sort::Text.missed(content) };
        self.spend(4 * text.len())?;
        Ok(text.chars().map(|letter| Datum::text(letter.into())).collect())
    }

    /// With `none` for a separator there is nothing between the items.
    pub(super) fn join(&mut self, list: &Datum, separator: &Datum) -> Outcome {
        let separator = match self.content(separator)? {
            Datum::None => "",
            Datum::Text(text) => text,
            other => return Sort::Text.missed(other),
        };
        let mut joined = String::new();
        for (index, item) in self.items(list)?.iter().enumerate() {
            let item = self.written(item)?;
            self.spend(item.len() + separator.len())?;
            if index > 0 {
                joined.push_str(separator);
            }
            joined.push_str(&item);
        }
        Ok(Datum::text(joined))
    }

    /// A number, a word or a flag as it is typed.
    fn written(&self, datum: &Datum) -> Outcome<String> {
        Ok(match self.content(datum)? {
            Datum::None => "none".to_owned(),
            Datum::Flag(flag) => flag.to_string(),
            Datum::Whole(number) => number.to_string(),
            Datum::Exact(number) => {
                let plain = Words::from_iter([("number.thousands".to_owned(), String::new())]);
                let sign = if number.is_negative() { "-" } else { "" };
                sign.to_owned() + &number.abs().in_words(&plain)
            }
            Datum::Text(text) => String::clone(text),
            other => return Sort::Text.missed(other),
        })
    }
}
