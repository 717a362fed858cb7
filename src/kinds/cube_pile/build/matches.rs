//! Counts the piles on the same footprint, no taller than this one, that give the same picture.
//!
//! Columns get their heights from front to back. All that the earlier ones mean for the rest is
//! the horizon in each strip, so piles with the same horizons are counted together. A pile is
//! dropped as soon as it paints a triangle wrong, or leaves one bare that nothing can still reach.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::kinds::cube_pile::play::picture::{self, TOP, foot, strips, top};
use crate::kinds::cube_pile::play::pile::{Cube, Pile};

/// Groups that are kept after each column, at the default effort.
const MAX_GROUPS: usize = 20_000;

#[derive(Serialize, Deserialize)]
pub struct Matches {
    /// The bytes of a `BigUint`.
    count: Vec<u8>,
    /// If not, the count is a lower bound, and there may be smaller and larger look-alikes.
    pub is_exhaustive: bool,
    /// They differ from each other whenever there is more than one match.
    pub least: Pile,
    pub most: Pile,
}

impl Matches {
    pub fn count(&self) -> BigUint {
        BigUint::from_bytes_le(&self.count)
    }

    /// Whether the picture, the footprint and the greatest height leave only one total.
    pub fn settles_total(&self) -> bool {
        self.is_exhaustive && self.least.total() == self.most.total()
    }
}

/// Part-built piles with the same horizons.
#[derive(Clone)]
struct Group {
    count: BigUint,
    /// A total, with the heights so far that give it.
    least: (i32, Vec<u8>),
    most: (i32, Vec<u8>),
}

/// For each strip, the first triangle that is not covered.
type Horizons = Vec<u8>;

struct Audit<'a> {
    pile: &'a Pile,
    faces: Vec<Vec<Option<u8>>>,
    /// From front to back.
    columns: Vec<Cube>,
}

pub fn find(pile: &Pile, effort: u64) -> Matches {
    let faces = picture::of(pile)
        .into_iter()
        .map(|strip| strip.into_iter().map(|seen| Some(seen?.face)).collect());
    let audit =
        Audit { pile, faces: faces.collect(), columns: pile.columns().into_iter().rev().collect() };
    let mut own: Horizons = vec![0; audit.faces.len()];
    let empty = Group { count: 1u8.into(), least: (0, Vec::new()), most: (0, Vec::new()) };
    let (mut groups, mut is_exhaustive) = (BTreeMap::from([(own.clone(), empty.clone())]), true);
    for (index, &[x, y, height]) in audit.columns.iter().enumerate() {
        let reach = strips(pile, [x, y, 0]).map(|(strip, _)| audit.reach_after(index, strip));
        let mut next = BTreeMap::new();
        for (horizons, group) in &groups {
            let outcomes: Vec<_> = (1..=pile.tallest())
                .map(|height| (height, audit.paint(horizons, [x, y, height], reach)))
                .collect();
            for run in outcomes.chunk_by(|a, b| a.1 == b.1) {
                if let (lowest, Some(horizons)) = &run[0] {
                    group.extend_into(&mut next, horizons, *lowest, lowest + run.len() as i32 - 1);
                }
            }
        }
        own = audit.paint(&own, [x, y, height], reach).unwrap_or(own);
        let (most, mut kept) = (MAX_GROUPS * effort as usize, 0..);
        is_exhaustive &= next.len() <= most;
        // The pile itself always stays, so the count is never 0.
        next.retain(|horizons, _| kept.next() < Some(most) || *horizons == own);
        groups = next;
    }
    let Group { count, least, most } = groups.into_values().next().unwrap_or(empty);
    Matches {
        count: count.to_bytes_le(),
        is_exhaustive,
        least: audit.pile_of(&least.1),
        most: audit.pile_of(&most.1),
    }
}

impl Audit<'_> {
    /// The lowest triangle of a strip that the columns after `index` can paint.
    fn reach_after(&self, index: usize, strip: usize) -> usize {
        let next = self.columns[index + 1..]
            .iter()
            .find(|column| strips(self.pile, **column).iter().any(|(own, _)| *own == strip));
        next.map_or(self.faces[strip].len(), |column| foot(self.pile, *column))
    }

    /// The horizons after one more column, unless that spoils the picture.
    fn paint(&self, horizons: &Horizons, column: Cube, reach: [usize; 2]) -> Option<Horizons> {
        let (foot, top, mut after) = (foot(self.pile, column), top(self.pile, column), [0; 2]);
        let strips = strips(self.pile, column);
        for (half, (strip, side)) in strips.into_iter().enumerate() {
            let (faces, from) = (&self.faces[strip], usize::from(horizons[strip]).max(foot));
            let is_painted_right = (from..=top)
                .all(|at| faces.get(at) == Some(&Some(if at == top { TOP } else { side })));
            let covered = from.max(top + 1);
            if !is_painted_right || (covered..reach[half]).any(|at| faces[at].is_some()) {
                return None;
            }
            after[half] = covered.max(reach[half]) as u8;
        }
        let mut horizons = horizons.clone();
        horizons[strips[0].0..][..2].copy_from_slice(&after);
        Some(horizons)
    }

    fn pile_of(&self, heights: &[u8]) -> Pile {
        let mut pile = self.pile.clone();
        for (&[x, y, _], height) in self.columns.iter().zip(heights) {
            pile.heights[y as usize][x as usize] = i32::from(*height);
        }
        pile
    }
}

impl Group {
    /// Adds these piles, each with one more column of any height from `lowest` to `highest`.
    fn extend_into(
        &self,
        groups: &mut BTreeMap<Horizons, Self>,
        horizons: &Horizons,
        lowest: i32,
        highest: i32,
    ) {
        let longer = |(total, heights): &(i32, Vec<u8>), height: i32| {
            (total + height, [heights, &[height as u8][..]].concat())
        };
        let count = &self.count * (highest - lowest + 1) as u32;
        let (least, most) = (longer(&self.least, lowest), longer(&self.most, highest));
        let merged = match groups.remove(horizons) {
            Some(known) => Self {
                count: count + known.count,
                least: least.min(known.least),
                most: most.max(known.most),
            },
            None => Self { count, least, most },
        };
        groups.insert(horizons.clone(), merged);
    }
}
