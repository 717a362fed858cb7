//! A grid whose cells are hexagons. A cell then also touches those up to the right and down to the left.

use super::board::SIDES;
use crate::base::grid::Point;
use crate::play::board::plan::Ink;
use crate::play::board::{Area, Grid, Plan};
use crate::scene::figure::Xy;

const HALF_WIDTH: i32 = 21;
/// Half of an upright side.
const STEP: i32 = 12;
/// Clockwise from the top.
const CORNERS: [Xy; 6] = [
    (0, -2 * STEP),
    (HALF_WIDTH, -STEP),
    (HALF_WIDTH, STEP),
    (0, 2 * STEP),
    (-HALF_WIDTH, STEP),
    (-HALF_WIDTH, -STEP),
];
const EDGE_GAP: i32 = 5;

fn centre(cell: Point) -> Xy {
    ((2 * cell.x + cell.y) * HALF_WIDTH, 3 * cell.y * STEP)
}

fn corner(cell: Point, index: usize) -> Xy {
    let (x, y) = centre(cell);
    (x + CORNERS[index].0, y + CORNERS[index].1)
}

pub fn area(cell: Point) -> Area {
    Area::Region {
        centre: centre(cell),
        rims: vec![(0..CORNERS.len()).map(|index| corner(cell, index)).collect()],
    }
}

pub fn plan(grid: &Grid) -> Plan {
    let mut plan = Plan::default();
    plan.add_areas(&grid.cells().map(area).collect::<Vec<_>>(), Ink::Medium);
    plan
}

/// The zigzag just outside one side.
pub fn edge(grid: &Grid, side: usize) -> Vec<Xy> {
    let row = |y| (0..grid.width).map(|x| Point::new(x, y)).collect::<Vec<_>>();
    let column = |x| (0..grid.height).map(|y| Point::new(x, y)).collect();
    let (cells, corners, (across, down)) = match SIDES[side] {
        "top" => (row(0), [5, 0, 1], (0, -EDGE_GAP)),
        "bottom" => (row(grid.height - 1), [4, 3, 2], (0, EDGE_GAP)),
        "left" => (column(0), [5, 4, 4], (-EDGE_GAP + 1, EDGE_GAP / 2)),
        _ => (column(grid.width - 1), [1, 2, 2], (EDGE_GAP - 1, -EDGE_GAP / 2)),
    };
    let points = cells.into_iter().flat_map(|cell| corners.map(|index| corner(cell, index)));
    points.map(|(x, y)| (x + across, y + down)).collect()
}
