//! Sums of terms that all differ, as in a killer sudoku or a kakuro. Few sets of values add up to
//! the total, and to choose among those is far quicker than to add.

use batsat::Lit;
use rustc_hash::FxHashMap;

use super::encoder::Encoder;
use super::number::Number;
use crate::engine::logic::{Term, TermId};

const MAX_VALUES: usize = 16;
const MAX_SETS: usize = 100;
/// What a group has beside its cages is of no use past this many terms.
const MAX_REST: usize = 6;

#[derive(Default)]
pub struct Cages {
    groups: Vec<Group>,
    /// For each term, the groups that it is in.
    groups_of: FxHashMap<TermId, Vec<usize>>,
}

/// Terms that always differ.
struct Group {
    /// Those that are in no cage within the group.
    rest: Vec<TermId>,
    /// What they add up to, if the group uses every value.
    total: Option<i128>,
    has_cage: bool,
}

impl Group {
    /// Takes note of a cage, unless it overlaps an earlier one.
    fn take_out(&mut self, terms: &[TermId], total: i128) {
        if terms.iter().all(|term| self.rest.contains(term)) {
            self.rest.retain(|term| !terms.contains(term));
            self.total = self.total.map(|all| all - total);
            self.has_cage = true;
        }
    }
}

impl Cages {
    /// These terms always differ, and have these values between them.
    pub fn add_group(&mut self, terms: &[TermId], values: &[i128]) {
        for &term in terms {
            self.groups_of.entry(term).or_default().push(self.groups.len());
        }
        let total = (values.len() == terms.len()).then(|| values.iter().sum());
        self.groups.push(Group { rest: terms.to_vec(), total, has_cage: false });
    }

    /// The groups that have all of these terms, if no term is there twice.
    fn groups_with(&self, terms: &[TermId]) -> Vec<usize> {
        let groups_of = |term: &TermId| self.groups_of.get(term).map_or(&[][..], Vec::as_slice);
        let mut groups = terms.first().map_or(Vec::new(), |first| groups_of(first).to_vec());
        for (index, term) in terms.iter().enumerate() {
            groups.retain(|group| {
                groups_of(term).binary_search(group).is_ok() && !terms[..index].contains(term)
            });
        }
        groups
    }
}

impl Encoder<'_> {
    /// While `guard` holds the term is `total`. It says whether that was a cage, and is now encoded.
    pub fn require_cage(&mut self, guard: Lit, id: TermId, total: i128) -> bool {
        let Term::Sum { constant, parts } = &self.model.terms[id] else { return false };
        if parts.len() > MAX_VALUES || parts.iter().any(|(factor, _)| *factor != 1) {
            return false;
        }
        let terms: Vec<_> = parts.iter().map(|(_, part)| *part).collect();
        let total = total - i128::from(*constant);
        let groups = self.cages.groups_with(&terms);
        if self.circuit.sat.must_hold(guard) {
            groups.iter().for_each(|group| self.cages.groups[*group].take_out(&terms, total));
        }
        !groups.is_empty() && terms.len() > 2 && self.choose_set(guard, &terms, total)
    }

    /// Where a group uses every value, what its cages leave is a cage too.
    pub fn add_implied_cages(&mut self) {
        for index in 0..self.cages.groups.len() {
            if let Group { rest, total: Some(total), has_cage: true } = &self.cages.groups[index]
                && rest.len() <= MAX_REST
            {
                self.choose_set(self.circuit.sat.yes, &rest.clone(), *total);
            }
        }
    }

    /// The terms always differ. It says whether there were few enough sets to choose from.
    fn choose_set(&mut self, guard: Lit, terms: &[TermId], total: i128) -> bool {
        let numbers = self.numbers_of(terms);
        let Some(parts) = Number::all_listed(&numbers) else {
            return false;
        };
        let circuit = &mut self.circuit;
        let (values, holders): (Vec<_>, Vec<_>) = circuit.holders(&parts).into_iter().unzip();
        if values.len() > MAX_VALUES {
            return false;
        }
        let sets = sets(&values, terms.len(), total);
        circuit.sat.spend(values.len() * (1 + sets.len()) / 2);
        if sets.len() > MAX_SETS {
            return false;
        }
        let choices = circuit.fresh(sets.len());
        circuit.require_any(guard, choices.iter().copied());
        for (index, lits) in holders.into_iter().enumerate() {
            let is_used = circuit.any(lits);
            for truth in [false, true] {
                let agreeing =
                    sets.iter().zip(&choices).filter(|(set, _)| (*set >> index & 1 == 1) == truth);
                let agreeing: Vec<_> = agreeing.map(|(_, choice)| *choice).collect();
                for &choice in &agreeing {
                    circuit.sat.clause([!choice, is_used.apply_sign(truth)]);
                }
                circuit.require_any(guard, agreeing.into_iter().chain([is_used ^ truth]));
            }
        }
        true
    }
}

/// The sets of `count` of these ascending values that add up to `total`, with a bit for each value.
fn sets(values: &[i128], count: usize, total: i128) -> Vec<u32> {
    if count == 0 {
        return if total == 0 { vec![0] } else { Vec::new() };
    }
    let Some(spare) = values.len().checked_sub(count) else { return Vec::new() };
    let least: i128 = values[..count].iter().sum();
    let most: i128 = values[spare..].iter().sum();
    if total < least || total > most {
        return Vec::new();
    }
    let last = values.len() - 1;
    let with_last = sets(&values[..last], count - 1, total - values[last]).into_iter();
    with_last.map(|set| set | 1 << last).chain(sets(&values[..last], count, total)).collect()
}
