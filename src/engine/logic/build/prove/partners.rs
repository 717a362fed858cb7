//! Equations of two numbers, where each value of one has a partner in the other.

use batsat::Lit;

use super::circuit::Circuit;
use super::listed::Listed;

/// The bytes that remembering a pair of literals takes.
const PAIR_SIZE: usize = 16;

impl Circuit {
    /// While `guard` holds, `truth` says whether the two add up to `total`.
    pub fn require_pair(
        &mut self,
        guard: Lit,
        [one, other]: [&Listed; 2],
        total: i128,
        truth: bool,
    ) {
        let mut pairs = Vec::new();
        // To forbid each pair of values, one direction is enough.
        let directions = [[one, other], [other, one]];
        for &[one, other] in if truth { &directions[..] } else { &directions[..1] } {
            for (value, lit) in self.cases(one) {
                let partner = self.listed_equals(other, total - value);
                self.sat.clause([!guard, !lit, partner.apply_sign(truth)]);
                pairs.push([lit, partner]);
            }
        }
        if truth && one.len().max(other.len()) > 2 {
            self.note_partners(guard, pairs);
        }
    }

    /// As `require_any`. If the options are equations with a number in common, as in "some neighbour
    /// is one more", then each of its values also needs one of its partners.
    pub fn require_option(&mut self, guard: Lit, options: &[Lit]) {
        self.require_any(guard, options.iter().copied());
        let (equations, others): (Vec<Lit>, Vec<Lit>) =
            options.iter().partition(|option| self.partners.contains_key(option));
        if equations.len() < 2 {
            return;
        }
        let mut entries = Vec::new();
        for equation in &equations {
            entries.extend(
                self.partners[equation].iter().map(|[lit, partner]| (*lit, *equation, *partner)),
            );
        }
        self.sat.spend(entries.len() / 4);
        entries.sort_unstable();
        let mut shared = Vec::new();
        for group in entries.chunk_by(|one, other| one.0 == other.0) {
            if group.chunk_by(|one, other| one.1 == other.1).count() == equations.len() {
                let partners = group.iter().map(|entry| entry.2).chain(others.iter().copied());
                self.require_any(guard, partners.chain([!group[0].0]));
                shared.extend(group.iter().map(|entry| [entry.0, entry.2]));
            }
        }
        if others.is_empty() {
            self.note_partners(guard, shared);
        }
    }

    fn note_partners(&mut self, guard: Lit, pairs: Vec<[Lit; 2]>) {
        if self.sat.fixed(guard).is_none() && !pairs.is_empty() {
            self.sat.take_room(PAIR_SIZE * pairs.len());
            self.partners.entry(guard).or_default().extend(pairs);
        }
    }
}
