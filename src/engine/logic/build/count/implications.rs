//! Rules of the form "with this value, one of these choices is taken".

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::bits::{lowest, ones};
use super::shapes::{Choice, Shape};

pub struct Implication {
    pub place: usize,
    pub value: usize,
    /// For each of some other places, the values that would do.
    pub choices: BTreeMap<usize, u64>,
}

/// The sets of choices of which exactly one is taken, by each place and value in them.
pub struct Partitions<'a>(FxHashMap<(usize, usize), Vec<&'a [Choice]>>);

impl<'a> Partitions<'a> {
    pub fn new(shapes: &'a [Shape]) -> Self {
        let mut index = FxHashMap::<_, Vec<_>>::default();
        for shape in shapes {
            let Shape::Exclusive { choices, span } = shape else { continue };
            for (place, values) in choices.iter().filter(|_| span.least == 1) {
                ones(*values)
                    .for_each(|value| index.entry((*place, value)).or_default().push(&choices[..]));
            }
        }
        Self(index)
    }

    /// If the choices are all in one set, the rest of that set. To take one of the choices is then
    /// just to take none of the rest, which strikes out values far sooner. None may be empty.
    pub fn rest(&self, choices: &BTreeMap<usize, u64>) -> Option<Vec<Choice>> {
        let (place, values) = choices.first_key_value()?;
        let values_in = |set: &[Choice], place: &usize| {
            set.binary_search_by_key(place, |choice| choice.0).map_or(0, |index| set[index].1)
        };
        let has_all =
            |set: &&&[Choice]| choices.iter().all(|(at, own)| own & !values_in(set, at) == 0);
        let set = self.0.get(&(*place, lowest(*values)))?.iter().find(has_all)?;
        let rest = set.iter().map(|(at, all)| (*at, all & !choices.get(at).unwrap_or(&0)));
        Some(rest.filter(|choice| choice.1 != 0).collect())
    }
}
