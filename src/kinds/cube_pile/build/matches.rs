//! Counts the piles on the same footprint, no taller than this one, that give the same picture.
//!
//! 1. Columns get their heights from front to back.
//! 2. A part-built pile is dropped as soon as it paints a triangle wrong, or leaves one bare that
//!    nothing can still reach.
//! 3. All that the earlier columns mean for the rest is the horizon in each strip, so piles with
//!    the same horizons are counted together, as one group.
//! 4. If a column leaves too many groups, some are dropped, and the count is a lower bound.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::kinds::cube_pile::play::picture::{self, TOP};
use crate::kinds::cube_pile::play::pile::{Cube, Pile};

/// Groups that are kept after each column, at the default effort.
const MAX_GROUPS: usize = 20_000;

/// The piles that give one picture.
#[derive(Serialize, Deserialize)]
pub struct Matches {
    /// The bytes of a `BigUint`.
    count: Vec<u8>,
    /// If not, the count is a lower bound, and there may be smaller and larger look-alikes.
    pub is_exhaustive: bool,
    /// A match with the fewest cubes.
    pub least: Pile,
    /// A match with the most cubes. It differs from `least` whenever there is more than one match.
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

/// The matches of `pile`, which is one of them itself.
pub fn find(pile: &Pile, effort: u64) -> Matches {
    let target = Target::new(pile);
    let max_groups = MAX_GROUPS * effort as usize;
    // The horizons of the pile itself. Its group always stays, so the count is never 0.
    let mut own_horizons: Horizons = vec![0; target.faces.len()];
    let mut groups = Groups::from([(own_horizons.clone(), Group::empty_pile())]);
    let mut is_exhaustive = true;
    for (index, &column) in target.columns.iter().enumerate() {
        let reach = target.reach_after(index);
        groups = target.add_column(&groups, column, reach);
        own_horizons =
            target.paint(&own_horizons, column, reach).expect("a pile gives its own picture");
        if groups.len() > max_groups {
            is_exhaustive = false;
            keep_first(&mut groups, max_groups, &own_horizons);
        }
    }
    // With no column left, every horizon is at the top of the picture, and there is one group.
    let all = groups.into_values().next().expect("the pile's own group is never dropped");
    Matches {
        count: all.count.to_bytes_le(),
        is_exhaustive,
        least: target.pile_of(&all.least),
        most: target.pile_of(&all.most),
    }
}

/// For each strip, the first triangle that is not covered.
type Horizons = Vec<u8>;

type Groups = BTreeMap<Horizons, Group>;

/// For a column's left and right strip, the lowest triangle that the columns behind it can paint.
type Reach = [usize; 2];

/// Drops all but the first `count` groups and the one with the horizons `spared`.
fn keep_first(groups: &mut Groups, count: usize, spared: &Horizons) {
    let mut seen = 0;
    groups.retain(|horizons, _| {
        seen += 1;
        seen <= count || horizons == spared
    });
}

/// The picture to match, and the footprint to build on.
struct Target<'a> {
    pile: &'a Pile,
    /// By strip and then from the bottom up, the face that shows in each triangle.
    faces: Vec<Vec<Option<u8>>>,
    /// From front to back.
    columns: Vec<Cube>,
}

impl<'a> Target<'a> {
    fn new(pile: &'a Pile) -> Self {
        let mut faces = Vec::new();
        for strip in picture::of(pile) {
            faces.push(strip.iter().map(|shown| shown.map(|triangle| triangle.face)).collect());
        }
        let mut columns = pile.columns();
        columns.reverse();
        Self { pile, faces, columns }
    }

    /// The reach of the columns behind the one at `index`.
    fn reach_after(&self, index: usize) -> Reach {
        let behind = &self.columns[index + 1..];
        let strips = picture::strips(self.pile, self.columns[index]);
        strips.map(|(strip, _)| self.lowest_foot(behind, strip))
    }

    /// The lowest triangle of a strip that any of `columns` can paint, or else the strip's end.
    fn lowest_foot(&self, columns: &[Cube], strip: usize) -> usize {
        for &column in columns {
            if picture::strips(self.pile, column).iter().any(|&(own, _)| own == strip) {
                return picture::foot(self.pile, column);
            }
        }
        self.faces[strip].len()
    }

    /// The groups that come of giving `column` every height that keeps the picture right.
    fn add_column(&self, groups: &Groups, column: Cube, reach: Reach) -> Groups {
        let [x, y, _] = column;
        let mut next = Groups::new();
        for (horizons, group) in groups {
            let by_height: Vec<_> = (1..=self.pile.tallest())
                .map(|height| self.paint(horizons, [x, y, height], reach))
                .collect();
            // Neighbouring heights that leave the same horizons are added in one go.
            let mut lowest = 1;
            for alike in by_height.chunk_by(Option::eq) {
                let highest = lowest + alike.len() as i32 - 1;
                if let Some(horizons) = &alike[0] {
                    add_group(&mut next, horizons, group.with_column(lowest..=highest));
                }
                lowest = highest + 1;
            }
        }
        next
    }

    /// The horizons after one more column, unless that spoils the picture.
    fn paint(&self, horizons: &Horizons, column: Cube, reach: Reach) -> Option<Horizons> {
        let foot = picture::foot(self.pile, column);
        let top = picture::top(self.pile, column);
        let strips = picture::strips(self.pile, column);
        let mut raised = [0; 2];
        for (half, (strip, side)) in strips.into_iter().enumerate() {
            let faces = &self.faces[strip];
            let first_shown = usize::from(horizons[strip]).max(foot);
            if !shows_column(faces, first_shown, top, side) {
                return None;
            }
            // Nothing will paint the triangles between this column and the reach of the others.
            let first_bare = first_shown.max(top + 1);
            let horizon = first_bare.max(reach[half]);
            if (first_bare..horizon).any(|triangle| faces[triangle].is_some()) {
                return None;
            }
            raised[half] = horizon as u8;
        }
        let mut horizons = horizons.clone();
        for ((strip, _), horizon) in strips.into_iter().zip(raised) {
            horizons[strip] = horizon;
        }
        Some(horizons)
    }

    /// The pile on this footprint that has an example's heights.
    fn pile_of(&self, example: &Example) -> Pile {
        let mut pile = self.pile.clone();
        for (&[x, y, _], &height) in self.columns.iter().zip(&example.heights) {
            pile.heights[y as usize][x as usize] = i32::from(height);
        }
        pile
    }
}

/// Whether a strip shows a column's `side` from `first_shown` up, and then its top face at `top`.
/// A column that is wholly covered suits any strip.
fn shows_column(faces: &[Option<u8>], first_shown: usize, top: usize, side: u8) -> bool {
    if first_shown > top {
        return true;
    }
    faces.get(top) == Some(&Some(TOP))
        && faces[first_shown..top].iter().all(|&face| face == Some(side))
}

/// Adds a group, joining it to the one that has the same horizons if there is one.
fn add_group(groups: &mut Groups, horizons: &Horizons, group: Group) {
    match groups.get_mut(horizons) {
        Some(known) => known.absorb(group),
        None => {
            groups.insert(horizons.clone(), group);
        }
    }
}

/// Part-built piles with the same horizons.
struct Group {
    count: BigUint,
    least: Example,
    most: Example,
}

impl Group {
    /// The group of the one pile that has no column yet.
    fn empty_pile() -> Self {
        Self { count: BigUint::from(1u8), least: Example::default(), most: Example::default() }
    }

    /// These piles, each with one more column of any of `heights`.
    fn with_column(&self, heights: RangeInclusive<i32>) -> Self {
        let (lowest, highest) = heights.into_inner();
        let choices = (highest - lowest + 1) as u32;
        Self {
            count: &self.count * choices,
            least: self.least.with_column(lowest),
            most: self.most.with_column(highest),
        }
    }

    /// Takes in the piles of another group.
    fn absorb(&mut self, other: Self) {
        self.count += other.count;
        if other.least < self.least {
            self.least = other.least;
        }
        if other.most > self.most {
            self.most = other.most;
        }
    }
}

/// One part-built pile. They are ordered by their totals, and then by their heights.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Example {
    total: i32,
    /// From front to back.
    heights: Vec<u8>,
}

impl Example {
    fn with_column(&self, height: i32) -> Self {
        let heights = [self.heights.as_slice(), &[height as u8]].concat();
        Self { total: self.total + height, heights }
    }
}
