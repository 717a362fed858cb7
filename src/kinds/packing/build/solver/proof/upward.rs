//! Looks for the y values of pieces whose x values are chosen, filling the square from the bottom.
//!
//! The lowest, leftmost open cell is either some piece's corner, or stays empty.

use crate::engine::build::Meter;
use crate::kinds::packing::build::solver::instance::{Instance, Spot};
use crate::kinds::packing::build::solver::piece_set::PieceSet;
use crate::kinds::packing::build::solver::profile::Segment;

/// Settling a cell takes one step, and one more for this many columns.
const COLUMNS_PER_STEP: usize = 32;

#[derive(Clone, Copy)]
struct Column {
    /// The y of its lowest open cell.
    height: i32,
    /// Cells that may still stay empty in it.
    spare: i32,
}

/// Sets the y of each of `spots`, and says whether that made a packing. `profile` is the room that
/// all the pieces together leave in each column.
pub fn search(
    instance: &Instance,
    profile: &[Segment],
    spots: &mut [Spot],
    meter: &mut Meter,
) -> bool {
    let mut columns = Vec::with_capacity(instance.side as usize);
    for segment in profile {
        let column = Column { height: 0, spare: segment.room };
        columns.extend(std::iter::repeat_n(column, segment.width as usize));
    }
    let unplaced = PieceSet::all(spots.len());
    place_all(instance, columns, unplaced, spots, meter)
}

/// Places the `unplaced` pieces on `columns`, and says whether that made a packing.
fn place_all(
    instance: &Instance,
    mut columns: Vec<Column>,
    unplaced: PieceSet,
    spots: &mut [Spot],
    meter: &mut Meter,
) -> bool {
    if unplaced.is_empty() {
        return true;
    }
    while meter.spend(1 + columns.len() / COLUMNS_PER_STEP) {
        let x = lowest_column(&columns);
        let y = columns[x].height;
        for piece in (0..spots.len()).rev() {
            if spots[piece].x as usize != x || !unplaced.contains(piece) {
                continue;
            }
            let (width, height) = instance.pieces[piece].size(spots[piece].is_upright);
            if let Some(raised) = raise(&columns, x, width, height) {
                spots[piece].y = y;
                if place_all(instance, raised, unplaced.without(piece), spots, meter) {
                    return true;
                }
            }
        }
        if columns[x].spare == 0 {
            return false;
        }
        columns[x].height += 1;
        columns[x].spare -= 1;
    }
    false
}

/// The leftmost of the lowest columns.
fn lowest_column(columns: &[Column]) -> usize {
    (0..columns.len()).min_by_key(|&x| columns[x].height).expect("a square has a column")
}

/// The columns with a piece put on them at `x`, if they are level under it.
fn raise(columns: &[Column], x: usize, width: i32, height: i32) -> Option<Vec<Column>> {
    let under = x..x + width as usize;
    let y = columns[x].height;
    if columns[under.clone()].iter().any(|column| column.height != y) {
        return None;
    }
    let mut raised = columns.to_vec();
    for column in &mut raised[under] {
        column.height += height;
    }
    Some(raised)
}
