//! Sets of literals of which exactly one is taken.

use std::cmp::Reverse;

use super::layout::{Bits, Sets};

pub struct Group {
    pub parts: Vec<Bits>,
    /// If there are any, how far to turn each part so that no two overlap. Counting the bits of one
    /// word is much quicker than counting those of each.
    turns: Vec<u32>,
}

/// Those whose literals strike out most come first, and so win a tie.
pub fn ranked(sets: Vec<Vec<Bits>>, conflicts: &Sets) -> Vec<Group> {
    let mut groups: Vec<_> = sets.into_iter().map(Group::new).collect();
    groups.sort_by_cached_key(|group| Reverse(group.mean_conflicts(conflicts)));
    groups
}

impl Group {
    fn new(mut parts: Vec<Bits>) -> Self {
        Bits::merge(&mut parts);
        Self { turns: turns(&parts).unwrap_or_default(), parts }
    }

    /// How many of its literals are alive.
    #[inline]
    pub fn size(&self, alive: &[u64]) -> u32 {
        let words = self.parts.iter().map(|part| alive[part.word] & part.mask);
        if self.turns.is_empty() {
            return words.map(u64::count_ones).sum();
        }
        words
            .zip(&self.turns)
            .fold(0, |all, (word, turn)| all | word.rotate_left(*turn))
            .count_ones()
    }

    pub fn literals(&self, alive: &[u64]) -> impl Iterator<Item = usize> {
        self.parts.iter().flat_map(|bits| bits.within(alive).members())
    }

    /// Four times the mean number of literals that one of its own strikes out.
    fn mean_conflicts(&self, conflicts: &Sets) -> u64 {
        let literals = self.parts.iter().flat_map(|bits| bits.members());
        let struck: u64 = literals.map(|literal| members_in(conflicts.get(literal))).sum();
        4 * struck / members_in(&self.parts)
    }
}

fn members_in(set: &[Bits]) -> u64 {
    set.iter().map(|bits| u64::from(bits.mask.count_ones())).sum()
}

fn turns(parts: &[Bits]) -> Option<Vec<u32>> {
    let mut turns = Vec::new();
    let mut taken = 0;
    for part in parts {
        let turn = (0..64).find(|turn| part.mask.rotate_left(*turn) & taken == 0)?;
        taken |= part.mask.rotate_left(turn);
        turns.push(turn);
    }
    Some(turns)
}
