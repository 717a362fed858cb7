//! Rules of the form "with this value, one of these choices is taken", which can become conflicts.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::bits::{lowest, ones};
use super::circuit::Circuit;
use super::shapes::{Choice, Shape};

/// What a circuit says, in a form that has implications.
pub enum Options {
    Cases(Vec<Implication>),
    /// Both choices of some pair are taken.
    Pairs(Vec<[Choice; 2]>),
}

pub struct Implication {
    place: usize,
    value: usize,
    /// For each of some other places, the values that would do.
    choices: BTreeMap<usize, u64>,
}

impl Options {
    /// Of a circuit that has to be true, with the place of each slot.
    pub fn of(circuit: &Circuit, places: &[usize]) -> Option<Self> {
        let placed = |(slot, values): (usize, u64)| (places[slot], values);
        if let Some(pairs) = circuit.pairs_of_choices() {
            return Some(Self::Pairs(pairs.into_iter().map(|pair| pair.map(placed)).collect()));
        }
        let (hub, cases) = circuit.cases()?;
        let cases = cases.into_iter().map(|(value, choices)| {
            Implication::new(places[hub], value, choices.into_iter().map(placed))
        });
        Some(Self::Cases(cases.collect()))
    }

    /// In the units of a shape's size.
    pub fn size(&self) -> usize {
        match self {
            Self::Cases(cases) => cases.iter().map(|case| 4 + case.choices.len()).sum(),
            Self::Pairs(pairs) => pairs.len(),
        }
    }
}

impl Implication {
    fn new(place: usize, value: usize, any_of: impl Iterator<Item = Choice>) -> Self {
        let mut choices = BTreeMap::new();
        for (place, values) in any_of {
            *choices.entry(place).or_default() |= values;
        }
        Self { place, value, choices }
    }
}

/// The sets of choices of which exactly one is taken.
pub struct Partitions<'a> {
    /// By each place and value in them.
    sets: FxHashMap<(usize, usize), Vec<&'a [Choice]>>,
    /// The values that each place may have.
    domains: &'a [u64],
}

impl<'a> Partitions<'a> {
    pub fn new(shapes: &'a [Shape], domains: &'a [u64]) -> Self {
        let mut sets = FxHashMap::<_, Vec<_>>::default();
        for shape in shapes {
            if let Shape::Exclusive { choices, span } = shape
                && span.least == 1
            {
                for (place, values) in choices {
                    for value in ones(*values) {
                        sets.entry((*place, value)).or_default().push(&choices[..]);
                    }
                }
            }
        }
        Self { sets, domains }
    }

    /// Implications that say just what the options do, if there are any.
    pub fn implications(&self, options: Options) -> Option<Vec<Implication>> {
        let mut pairs = match options {
            Options::Cases(cases) => return Some(cases),
            Options::Pairs(pairs) => pairs,
        };
        pairs.retain_mut(|pair| {
            *pair = pair.map(|choice| self.possible(choice));
            pair.iter().all(|(_, values)| *values != 0)
        });
        // If a choice of each pair is in one set, then what is taken of that set needs a partner.
        let covers = |set: &&[Choice]| pairs.iter().all(|pair| pair.iter().any(|it| has(set, *it)));
        let set = self.sets_at(pairs.first()?[0]).find(covers)?;
        for pair in &mut pairs {
            if !has(set, pair[0]) {
                pair.reverse();
            }
        }
        let mut implications = Vec::new();
        for &(place, values) in set {
            let own: Vec<_> = pairs.iter().filter(|[first, _]| first.0 == place).collect();
            for value in ones(values) {
                let fitting = own.iter().filter(|[first, _]| first.1 >> value & 1 == 1);
                implications.push(Implication::new(place, value, fitting.map(|pair| pair[1])));
            }
        }
        Some(implications)
    }

    /// Pairs of choices that cannot both be taken, which say the same and strike out values far
    /// sooner. If its choices are all in one set, to take one is just to take none of the rest.
    pub fn conflicts(&self, implication: &Implication) -> Option<Vec<[Choice; 2]>> {
        let own = (implication.place, 1 << implication.value);
        let all =
            implication.choices.iter().map(|(place, values)| self.possible((*place, *values)));
        let choices: Vec<_> = all.filter(|(_, values)| *values != 0).collect();
        if choices.is_empty() || self.possible(own).1 == 0 {
            return Some(vec![[own, own]]);
        }
        let covers = |set: &&[Choice]| choices.iter().all(|choice| has(set, *choice));
        let mut conflicts = Vec::new();
        for &(place, values) in self.sets_at(choices[0]).find(covers)? {
            let rest = values & !values_in(&choices, place);
            if rest != 0 {
                conflicts.push([own, (place, rest)]);
            }
        }
        Some(conflicts)
    }

    fn possible(&self, (place, values): Choice) -> Choice {
        (place, values & self.domains[place])
    }

    /// Those that have the first value of a choice.
    fn sets_at(&self, (place, values): Choice) -> impl Iterator<Item = &'a [Choice]> {
        self.sets.get(&(place, lowest(values))).into_iter().flatten().copied()
    }
}

/// The set is sorted.
fn values_in(set: &[Choice], place: usize) -> u64 {
    set.binary_search_by_key(&place, |choice| choice.0).map_or(0, |index| set[index].1)
}

fn has(set: &[Choice], (place, values): Choice) -> bool {
    values & !values_in(set, place) == 0
}
