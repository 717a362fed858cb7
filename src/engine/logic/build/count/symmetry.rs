//! Finds values that the rules treat alike, such as the colours of a map.

use rustc_hash::FxHashSet;

use super::bits::{has_several, lowest, ones, swapped};
use super::plain::Plain;
use super::shapes::{Choice, Shape, Shapes};

const MAX_SWAPS: usize = 128;
/// The most steps that go into trying swaps.
const MAX_STEPS: usize = 100_000_000;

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
        let mut swaps_left = MAX_SWAPS.min(MAX_STEPS / steps_of_a_swap(shapes));
        let mut unsorted = shapes.domains[place];
        let mut best = 0_u64;
        while unsorted.count_ones() > best.count_ones().max(1) && swaps_left > 0 {
            let first = lowest(unsorted);
            let mut alike = 1_u64 << first;
            for other in ones(unsorted ^ alike).take(swaps_left) {
                swaps_left -= 1;
                if survives(plain, shapes, size, [first, other]) {
                    alike |= 1 << other;
                }
            }
            unsorted &= !alike;
            if alike.count_ones() > best.count_ones() {
                best = alike;
            }
        }
        has_several(best).then_some(Self { size, values: best })
    }
}

fn steps_of_a_swap(shapes: &Shapes) -> usize {
    let mut tables = FxHashSet::default();
    let of_shape = |shape: &Shape| match shape {
        Shape::Pair { table, .. } | Shape::Table { table, .. } if tables.insert(table.number) => {
            10 * table.tuples()
        }
        Shape::Count { choices, .. } | Shape::Exclusive { choices, .. } => 10 * choices.len(),
        Shape::Linear { parts, .. } | Shape::Cage { parts, .. } => parts.len(),
        Shape::Circuit { circuit, .. } => circuit.cost / 4,
        _ => 4,
    };
    shapes.domains.len() + shapes.list.iter().map(of_shape).sum::<usize>()
}

/// Whether the rules are the same after two values change places.
fn survives(plain: &Plain, shapes: &Shapes, size: usize, pair: [usize; 2]) -> bool {
    let image = |(place, values): Choice| {
        (place, if plain.sizes[place] == size { swapped(values, pair) } else { values })
    };
    if shapes.domains.iter().copied().enumerate().any(|domain| image(domain) != domain) {
        return false;
    }
    let mut moved_counts = FxHashSet::default();
    let mut tables = FxHashSet::default();
    for shape in &shapes.list {
        let is_blind = match shape {
            Shape::Count { choices, span } | Shape::Exclusive { choices, span } => {
                // It may change places with another count, which is checked last.
                if choices.iter().any(|choice| image(*choice) != *choice) {
                    moved_counts.insert((&choices[..], *span));
                }
                true
            }
            Shape::Linear { parts, .. } | Shape::Cage { parts, .. } => parts
                .iter()
                .all(|(_, table)| table.len() != size || table[pair[0]] == table[pair[1]]),
            Shape::Pair { table, .. } | Shape::Table { table, .. } => {
                !tables.insert(table.number) || table.is_blind_to(size, pair)
            }
            Shape::Different(_) => false,
            Shape::Circuit { circuit, .. } => circuit.is_blind_to(size, pair),
        };
        if !is_blind {
            return false;
        }
    }
    moved_counts.iter().all(|(choices, span)| {
        let images: Vec<_> = choices.iter().copied().map(image).collect();
        moved_counts.contains(&(&images[..], *span))
    })
}
