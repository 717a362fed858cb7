//! The polygons around a set of cells.

use std::collections::BTreeSet;

use crate::base::grid::Point;
use crate::scene::figure::Xy;

pub type Cells = BTreeSet<Point>;

/// For each side of a cell, clockwise from the top, the way to its inside.
const INWARD: [Xy; 4] = [(0, 1), (-1, 0), (0, -1), (1, 0)];

/// For cells whose side is `unit`. Each polygon is `inset` from the cells' edge.
pub fn rims(cells: &Cells, unit: i32, inset: i32) -> Vec<Vec<Xy>> {
    let is_outer = |cell: Point, side: usize| !cells.contains(&cell.neighbours()[side]);
    let sides = cells.iter().flat_map(|&cell| (0..4).map(move |side| (cell, side)));
    let mut left: BTreeSet<_> = sides.filter(|&(cell, side)| is_outer(cell, side)).collect();
    let mut rims = Vec::new();
    while let Some(&(mut cell, mut side)) = left.first() {
        let mut rim = Vec::new();
        while left.remove(&(cell, side)) {
            let turned = (side + 1) % 4;
            let (corner, ahead) = (cell.corners()[turned], cell.neighbours()[turned]);
            let (next_cell, next_side) = if is_outer(cell, turned) {
                (cell, turned)
            } else if is_outer(ahead, side) {
                (ahead, side)
            } else {
                (ahead.neighbours()[side], (side + 3) % 4)
            };
            if next_side != side {
                let (one, other) = (INWARD[side], INWARD[next_side]);
                let (across, down) = (inset * (one.0 + other.0), inset * (one.1 + other.1));
                rim.push((corner.x * unit + across, corner.y * unit + down));
            }
            (cell, side) = (next_cell, next_side);
        }
        rims.push(rim);
    }
    rims
}

pub fn is_one_piece(cells: &Cells) -> bool {
    cut_off(cells).is_empty()
}

/// The cells that are not joined to the first, side to side.
pub fn cut_off(cells: &Cells) -> Cells {
    let mut left = cells.clone();
    let mut reached = Vec::from_iter(left.pop_first());
    while let Some(cell) = reached.pop() {
        reached.extend(cell.neighbours().into_iter().filter(|next| left.remove(next)));
    }
    left
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ring_has_two_rims_that_are_both_inset_into_it() {
        let ring: Cells =
            Point::all_within(3, 3).filter(|cell| *cell != Point::new(1, 1)).collect();
        let outer = vec![(29, 1), (29, 29), (1, 29), (1, 1)];
        let inner = vec![(9, 9), (9, 21), (21, 21), (21, 9)];
        assert_eq!(rims(&ring, 10, 1), [outer, inner]);
        assert!(is_one_piece(&ring));
        assert!(!is_one_piece(&[Point::new(0, 0), Point::new(1, 1)].into()));
    }
}
