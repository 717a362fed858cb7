//! A test on two slots, which looks at their values and not only at their spans.

use super::super::bits::{Span, below, has_several, lowest, moved, ones, those};
use super::super::memo::Key;

#[derive(PartialEq, Eq, Hash)]
pub struct Pair {
    pub slots: [usize; 2],
    /// For each side and each of its values, the values of the other side that pass.
    partners: [Vec<u64>; 2],
    /// If it passes just when the second value is the first plus some number, that number.
    step: Option<i32>,
}

/// The number that each value's only partner is above it by, if there is such a number.
fn step_of(partners: &[u64], other_size: usize) -> Option<i32> {
    let first = partners.iter().position(|own| *own != 0)?;
    let step = lowest(partners[first]) as i32 - first as i32;
    let fits = |value: usize| partners[value] == moved(1 << value, step) & below(other_size);
    (0..partners.len()).all(fits).then_some(step)
}

impl Pair {
    pub fn new(
        slots: [usize; 2],
        sizes: [usize; 2],
        passes: impl Fn(usize, usize) -> bool,
    ) -> Self {
        let row = |one| those(below(sizes[1]), |other| passes(one, other));
        let column = |other| those(below(sizes[0]), |one| passes(one, other));
        let partners: [Vec<_>; 2] =
            [(0..sizes[0]).map(row).collect(), (0..sizes[1]).map(column).collect()];
        Self { slots, step: step_of(&partners[0], sizes[1]), partners }
    }

    pub fn truth(&self, domains: &[u64]) -> Span {
        let [one, other] = self.slots.map(|slot| domains[slot]);
        if let Some(step) = self.step {
            let is_sure = !has_several(one) && !has_several(other);
            return Span::truth(is_sure, moved(one, step) & other != 0);
        }
        let mut is_sure = true;
        let mut is_possible = false;
        for value in ones(one) {
            let passing = self.partners[0][value] & other;
            is_sure &= passing == other;
            is_possible |= passing != 0;
            if is_possible && !is_sure {
                break;
            }
        }
        Span::truth(is_sure, is_possible)
    }

    /// The values of one side with which the test can have this truth.
    pub fn supported(&self, side: usize, truth: bool, domains: &[u64]) -> u64 {
        if truth && let Some(step) = self.step {
            return moved(domains[self.slots[1 - side]], if side == 0 { -step } else { step });
        }
        let flip = if truth { 0 } else { u64::MAX };
        let others = ones(domains[self.slots[1 - side]]);
        others.fold(0, |values, other| values | self.partners[1 - side][other] ^ flip)
    }

    pub fn residue(&self, domains: &[u64], key: &mut Key) {
        for side in 0..2 {
            let [own, other] = [side, 1 - side].map(|side| domains[self.slots[side]]);
            if !has_several(own) {
                key.count(self.partners[side][lowest(own)] & other);
            }
        }
    }
}
