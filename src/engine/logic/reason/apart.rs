//! Places that hold different small numbers, and the combinations in which those make a total.
//!
//! Here a place's numbers are a set, with bit n for the number n.

use super::Broken;
use super::bounds::{Bounds, Span};
use crate::engine::logic::{Model, Term, TermId};

/// A total that takes more steps than this has too many combinations to think through.
const MAX_COMBINING_STEPS: usize = 20_000;

/// A place whose values are consecutive numbers, from 0 to 63.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Slot {
    pub place: usize,
    first_number: u32,
}

impl Model {
    /// There is one if the term is just such a place's number.
    pub(super) fn slot(&self, term: TermId) -> Option<Slot> {
        let Term::Of { place, table } = self.terms[term] else { return None };
        let numbers = &self.tables[table];
        let first = numbers[0];
        let fits = first >= 0 && first + numbers.len() as i64 <= u64::BITS.into();
        let counts_up = || (1..numbers.len()).all(|at| numbers[at] == first + at as i64);
        (fits && counts_up()).then_some(Slot { place, first_number: first as u32 })
    }
}

impl Bounds<'_> {
    /// No two of the slots hold the same number.
    pub(super) fn keep_apart(&mut self, slots: &[Slot]) -> Result<(), Broken> {
        let mut sets = self.sets_of(slots);
        separate(&mut sets)?;
        self.keep_sets(slots, &sets)
    }

    /// The slots hold different numbers, whose sum is in `total`.
    pub(super) fn combine(&mut self, slots: &[Slot], total: Span) -> Result<(), Broken> {
        let sets = self.sets_of(slots);
        let mut combiner = Combiner { sets: &sets, fitting: vec![0; sets.len()], steps: 0 };
        let pool = sets.iter().fold(0, |pool, set| pool | set);
        let needed = sets.iter().filter(|set| is_single(**set)).fold(0, |all, set| all | set);
        let mut rest = total;
        for number in 0..u64::BITS {
            if needed >> number & 1 == 1 {
                rest = less(rest, number);
            }
        }
        combiner.pick(needed, pool & !needed, rest);
        self.spend(combiner.steps);
        if combiner.steps > MAX_COMBINING_STEPS {
            return Ok(());
        }
        self.keep_sets(slots, &combiner.fitting)
    }

    fn sets_of(&mut self, slots: &[Slot]) -> Vec<u64> {
        self.spend(4 + 2 * slots.len());
        slots.iter().map(|slot| self.options.bits(slot.place) << slot.first_number).collect()
    }

    fn keep_sets(&mut self, slots: &[Slot], sets: &[u64]) -> Result<(), Broken> {
        for index in 0..slots.len() {
            self.options.keep(slots[index].place, sets[index] >> slots[index].first_number)?;
        }
        Ok(())
    }
}

/// It is true of an empty set too.
#[inline(always)]
fn is_single(set: u64) -> bool {
    set & set.wrapping_sub(1) == 0
}

fn less(total: Span, number: u32) -> Span {
    Span::new(total.least - i64::from(number), total.most - i64::from(number))
}

/// A number that one set has alone leaves the others. If the sets need all of their numbers, then
/// one that is in just one set is all that stays there.
fn separate(sets: &mut [u64]) -> Result<(), Broken> {
    loop {
        let mut taken = 0;
        let mut seen = 0;
        let mut seen_twice = 0;
        for &set in sets.iter() {
            if set == 0 || is_single(set) && taken & set != 0 {
                return Err(Broken);
            }
            if is_single(set) {
                taken |= set;
            }
            seen_twice |= seen & set;
            seen |= set;
        }
        let numbers = seen.count_ones() as usize;
        if numbers < sets.len() {
            return Err(Broken);
        }
        let unrivalled = if numbers == sets.len() { seen & !seen_twice } else { 0 };
        let mut has_changed = false;
        for set in sets.iter_mut().filter(|set| !is_single(**set)) {
            let own = *set & unrivalled;
            if own != 0 && !is_single(own) {
                return Err(Broken);
            }
            let left = if own != 0 { own } else { *set & !taken };
            has_changed |= left != *set;
            *set = left;
        }
        if !has_changed {
            return Ok(());
        }
    }
}

/// Goes through the combinations of as many numbers as there are sets.
struct Combiner<'a> {
    sets: &'a [u64],
    /// Each set's numbers that some combination so far has a use for.
    fitting: Vec<u64>,
    steps: usize,
}

impl Combiner<'_> {
    /// Adds numbers from the pool, the least first, that make up the rest of the total.
    fn pick(&mut self, chosen: u64, mut pool: u64, rest: Span) {
        let missing = self.sets.len() as u32 - chosen.count_ones();
        if missing == 0 && rest.has(0) {
            self.deal(chosen);
        }
        while missing > 0 && pool.count_ones() >= missing && self.steps <= MAX_COMBINING_STEPS {
            self.steps += 1;
            let number = pool.trailing_zeros();
            let most = number + (missing - 1) * pool.ilog2();
            pool &= pool - 1;
            if i64::from(missing * number) > rest.most {
                return;
            }
            if i64::from(most) >= rest.least {
                self.pick(chosen | 1 << number, pool, less(rest, number));
            }
        }
    }

    /// Sees which sets could take which numbers of one combination.
    fn deal(&mut self, combination: u64) {
        self.steps += 2 * self.sets.len();
        let mut dealt: Vec<_> = self.sets.iter().map(|set| set & combination).collect();
        if separate(&mut dealt).is_ok() {
            for (fitting, set) in self.fitting.iter_mut().zip(&dealt) {
                *fitting |= set;
            }
        }
    }
}
