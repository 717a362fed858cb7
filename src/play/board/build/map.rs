//! A graph drawn as a map, with a region for each node.

use super::outline::{self, Cells};
use crate::base::grid::Point;
use crate::play::board::Graph;
use crate::play::board::face::fitted;
use crate::play::board::plan::{Area, Ink, Plan};
use crate::scene::figure::Xy;

/// A map is drawn about this wide, with squares that are no smaller or larger than these.
const USUAL_SIZE: i32 = 320;
const MIN_SQUARE: i32 = 24;
const MAX_SQUARE: i32 = 64;
const NAME_TEXT: i32 = 15;
const SMALL_NAME_TEXT: i32 = 11;
/// What a name and a value need, one over the other or side by side.
const STACKED_HEIGHT: i32 = 48;
const ABREAST_WIDTH: i32 = 72;

/// Where a region's name and its value go.
struct Seats {
    name: Xy,
    name_width: i32,
    name_size: i32,
    value: Xy,
}

impl Seats {
    fn around((x, y): Xy, width: i32, height: i32) -> Self {
        let stacked = Self {
            name: (x, y - 10),
            name_width: width - 4,
            name_size: NAME_TEXT,
            value: (x, y + 9),
        };
        if height >= STACKED_HEIGHT {
            stacked
        } else if width >= ABREAST_WIDTH {
            let name_width = width - STACKED_HEIGHT;
            let name_x = x - STACKED_HEIGHT / 2;
            Self { name: (name_x, y), name_width, value: (x + name_width / 4 + 6, y), ..stacked }
        } else {
            let apart = height / 5;
            Self {
                name: (x, y - apart),
                name_size: SMALL_NAME_TEXT,
                value: (x, y + apart),
                ..stacked
            }
        }
    }
}

impl Plan {
    /// `regions` has the squares of each node, and none is empty.
    pub fn of_map(graph: &Graph, regions: &[Cells]) -> Self {
        let longest = regions.iter().flatten().map(|cell| cell.x.max(cell.y) + 1).max();
        let unit = (USUAL_SIZE / longest.unwrap_or(1)).clamp(MIN_SQUARE, MAX_SQUARE);
        let mut plan = Self::default();
        let mut areas = Vec::new();
        for (node, cells) in graph.nodes.iter().zip(regions) {
            let (corner, width, height) = roomiest_box(cells);
            let middle = (corner.x * unit + width * unit / 2, corner.y * unit + height * unit / 2);
            let seats = Seats::around(middle, width * unit, height * unit);
            let size = fitted(&node.name, (seats.name_width, 3 * NAME_TEXT)).min(seats.name_size);
            plan.labels.push(Ink::Clue.text(seats.name, size, &node.name));
            areas.push(Area::Region { centre: seats.value, rims: outline::rims(cells, unit, 0) });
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
