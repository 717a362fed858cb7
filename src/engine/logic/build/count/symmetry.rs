//! Finds values that the rules treat alike, such as the colours of a map.

use rustc_hash::FxHashSet;

use super::bits::{has_several, lowest, ones, swapped};
use super::plain::Plain;
use super::shapes::{Shape, Shapes};

const MAX_SWAPS: usize = 128;

/// Exchanging any two of the `values`, in all the places that have `size` values, takes each
/// solution to a solution.
#[derive(Clone, Copy)]
pub struct Interchangeable {
    pub size: usize,
    pub values: u64,
}

impl Interchangeable {
    /// The largest such set that it can prove.
    pub fn find(plain: &Plain, shapes: &Shapes) -> Option<Self> {
        let place = shapes.domains.iter().position(|domain| *domain != 0)?;
        if shapes.cost.is_some() {
            return None;
        }
        let size = plain.sizes[place];
        let (mut unsorted, mut best, mut swaps) = (shapes.domains[place], 0_u64, 0);
        while unsorted.count_ones() > best.count_ones().max(1) && swaps < MAX_SWAPS {
            let first = lowest(unsorted);
            let mut alike = 1 << first;
            for other in ones(unsorted ^ alike) {
                swaps += 1;
                alike |= u64::from(survives(plain, shapes, size, [first, other])) << other;
            }
            unsorted &= !alike;
            best = if alike.count_ones() > best.count_ones() { alike } else { best };
        }
        has_several(best).then_some(Self { size, values: best })
    }
}

/// Whether the rules are the same after two values change places.
fn survives(plain: &Plain, shapes: &Shapes, size: usize, pair: [usize; 2]) -> bool {
    let image = |(place, values): (usize, u64)| {
        (place, if plain.sizes[place] == size { swapped(values, pair) } else { values })
    };
    let mut domains = shapes.domains.iter().copied().enumerate();
    if domains.any(|domain| image(domain) != domain) {
        return false;
    }
    let (mut moved_counts, mut tables) = (FxHashSet::default(), FxHashSet::default());
    let mut is_blind = |shape| match shape {
        &Shape::Count { ref choices, span } | &Shape::Exclusive { ref choices, span } => {
            if choices.iter().any(|choice| image(*choice) != *choice) {
                moved_counts.insert((choices.clone(), span));
            }
            true
        }
        Shape::Linear { parts, .. } | Shape::Cage { parts, .. } => {
            parts.iter().all(|(_, table)| table.len() != size || table[pair[0]] == table[pair[1]])
        }
        Shape::Pair { table, .. } | Shape::Table { table, .. } => {
            !tables.insert(table.number) || table.is_blind_to(size, pair)
        }
        Shape::Circuit { circuit, .. } => circuit.is_blind_to(size, pair),
    };
    shapes.list.iter().all(&mut is_blind)
        && moved_counts.iter().all(|(choices, span)| {
            moved_counts.contains(&(choices.iter().copied().map(image).collect(), *span))
        })
}
