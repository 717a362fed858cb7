//! Which places can never hold the same value, and what follows from that for other rules.

use super::bits::Span;
use super::plain::Plain;
use super::table::Table;
use crate::engine::logic::{Term, TermId};

/// The most places of a cage, the most sets of values that it has, and the most that are tried.
pub const MAX_CAGE: usize = 12;
const MAX_SETS: usize = 48;
const MAX_TRIED: usize = 5000;
const MAX_RULES_EACH: usize = 32;

pub struct Apart {
    /// For each place, some all-different rules that it is in, sorted. Each reads its places alike.
    rules: Vec<Vec<TermId>>,
}

impl Apart {
    pub fn new(plain: &Plain, tests: &[(TermId, bool)]) -> Self {
        let mut rules = vec![Vec::new(); plain.sizes.len()];
        for &(test, truth) in tests {
            let (Term::Distinct(parts), true) = (plain.term(test), truth) else { continue };
            let mut first_table = None;
            for part in parts {
                if let &Term::Of { place, table } = plain.term(*part)
                    && *first_table.get_or_insert(table) == table
                {
                    rules[place].push(test);
                }
            }
        }
        for own in &mut rules {
            own.truncate(MAX_RULES_EACH);
            own.sort_unstable();
        }
        Self { rules }
    }

    fn separates(&self, one: usize, other: usize) -> bool {
        self.rules[one].iter().any(|rule| self.rules[other].binary_search(rule).is_ok())
    }

    fn pairs(places: usize) -> impl Iterator<Item = (usize, usize)> {
        (0..places).flat_map(|later| (0..later).map(move |earlier| (earlier, later)))
    }

    /// The values of one slot in the rows of a table that keep its places apart.
    pub fn values_in(&self, table: &Table, places: &[usize], slot: usize) -> u64 {
        let pairs = Self::pairs(places.len());
        let pairs: Vec<_> =
            pairs.filter(|(one, other)| self.separates(places[*one], places[*other])).collect();
        let rows =
            table.rows().filter(|row| pairs.iter().all(|(one, other)| row[*one] != row[*other]));
        rows.fold(0, |values, row| values | 1 << row[slot])
    }

    /// The sets of values whose weights add up to the span, if the places all differ, are weighed
    /// alike and have few such sets.
    pub fn cage(&self, plain: &Plain, parts: &[(usize, Vec<i64>)], span: Span) -> Option<Vec<u64>> {
        let weights = &parts[0].1;
        let is_cage = parts.len() <= MAX_CAGE
            && parts.iter().all(|part| part.1 == *weights)
            && Self::pairs(parts.len())
                .all(|(one, other)| self.separates(parts[one].0, parts[other].0));
        if !is_cage {
            return None;
        }
        // Each is a set and its sum. It grows by a value above its own, leaving room for the rest.
        let mut sets = vec![(0_u64, 0)];
        for to_come in (0..parts.len()).rev() {
            let grown = sets.iter().flat_map(|&(set, sum)| {
                let above_own = (u64::BITS - set.leading_zeros()) as usize;
                let values = above_own..weights.len().saturating_sub(to_come);
                values.map(move |value| (set | 1 << value, sum + weights[value]))
            });
            sets = grown.take(MAX_TRIED).collect();
            plain.spend(4 * sets.len());
            if sets.len() == MAX_TRIED {
                return None;
            }
        }
        sets.retain(|(_, sum)| span.has(*sum));
        (sets.len() <= MAX_SETS).then(|| sets.into_iter().map(|(set, _)| set).collect())
    }
}
