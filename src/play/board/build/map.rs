//! A graph drawn as a map, with a region for each node.

use super::outline::{self, Cells};
use crate::base::grid::Point;
use crate::play::board::Graph;
use crate::play::board::face::fitted;
use crate::play::board::plan::{Area, Ink, Plan};

/// A map is drawn about this wide, with squares that are no smaller or larger than these.
const USUAL_SIZE: i32 = 320;
const MIN_SQUARE: i32 = 24;
const MAX_SQUARE: i32 = 64;
const NAME_TEXT: i32 = 15;

impl Plan {
    /// `regions` has the squares of each node, and none is empty.
    pub fn of_map(graph: &Graph, regions: &[Cells]) -> Self {
        let longest = regions.iter().flatten().map(|cell| cell.x.max(cell.y) + 1).max();
        let unit = (USUAL_SIZE / longest.unwrap_or(1)).clamp(MIN_SQUARE, MAX_SQUARE);
        let mut plan = Self::default();
        let mut areas = Vec::new();
        for (node, cells) in graph.nodes.iter().zip(regions) {
            let (corner, width, height) = roomiest_box(cells);
            let x = corner.x * unit + width * unit / 2;
            let y = corner.y * unit + height * unit / 2;
            let size = fitted(&node.name, (width * unit - 4, 3 * NAME_TEXT)).min(NAME_TEXT);
            plan.labels.push(Ink::Clue.text((x, y - 12), size, &node.name));
            areas.push(Area::Region { centre: (x, y + 8), rims: outline::rims(cells, unit, 0) });
        }
        plan.add_areas(&areas, Ink::Thick);
        plan.items = areas.into_iter().map(|area| vec![area]).collect();
        plan
    }
}

/// The top left, width and height of the best rectangle to write in.
fn roomiest_box(cells: &Cells) -> (Point, i32, i32) {
    let mut boxes = Vec::new();
    for &corner in cells {
        let mut width = i32::MAX;
        for down in (0..).take_while(|down| cells.contains(&corner.plus(0, *down))) {
            let row = (0..width).take_while(|across| cells.contains(&corner.plus(*across, down)));
            width = row.count() as i32;
            boxes.push((corner, width, down + 1));
        }
    }
    let best =
        boxes.into_iter().min_by_key(|&(_, width, height)| (-width.min(height), -width * height));
    best.expect("a region has a square")
}
