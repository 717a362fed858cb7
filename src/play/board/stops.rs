//! The parts of a board that the focus visits, in rows, and how a finger finds them.

use super::plan::Plan;
use super::{Board, Grid, Spot};
use crate::base::grid::{Point, Symmetry};
use crate::scene::figure::{Shape, Xy};
use crate::scene::grid::CELL;

/// A stroke takes a line or a node if it comes this near to its middle.
const REACH: i32 = 14;

impl Spot {
    pub fn is_line(self) -> bool {
        matches!(self, Self::CellLink(..) | Self::Border(..) | Self::NodeLink(_))
    }

    /// Its middle in half cells, from that of the first cell. Only a grid's parts have one.
    fn halves(self) -> Option<Point> {
        Some(match self {
            Self::Cell(cell) => cell.plus(cell.x, cell.y),
            Self::CellLink(one, other) => one.plus(other.x, other.y),
            Self::Border(one, other) => one.plus(other.x - 1, other.y - 1),
            Self::Corner(point) => point.plus(point.x - 1, point.y - 1),
            _ => return None,
        })
    }

    /// The part of a grid whose middle is there. Its lines are of the same sort as this one.
    fn like_at(self, Point { x, y }: Point) -> Self {
        let before = Point::new(x.div_euclid(2), y.div_euclid(2));
        let after = Point::new((x + 1).div_euclid(2), (y + 1).div_euclid(2));
        match (x & 1, y & 1) {
            (0, 0) => Self::Cell(before),
            (1, 1) => Self::Corner(after),
            _ if matches!(self, Self::CellLink(..)) => Self::CellLink(before, after),
            (across, down) => Self::Border(after, after.plus(down, across)),
        }
    }

    /// Where it goes when the whole grid is turned or flipped.
    pub fn image(self, symmetry: Symmetry) -> Self {
        let Some(halves) = self.halves() else { return self };
        let origin = symmetry.apply(Point::ORIGIN);
        self.like_at(symmetry.apply(halves).plus(origin.x, origin.y))
    }
}

impl Board {
    /// A number for each spot, below [`Self::spot_count`]. A link shares that of the border that
    /// it crosses.
    pub fn spot_number(&self, spot: Spot) -> usize {
        match (self, spot, spot.halves()) {
            (Self::Grid(grid), _, Some(at)) => {
                ((at.y + 1) * (2 * grid.width + 1) + at.x + 1) as usize
            }
            (Self::Graph(graph), Spot::NodeLink(link), _) => graph.nodes.len() + link,
            (_, Spot::Node(index) | Spot::Named(index), _) => index,
            _ => 0,
        }
    }

    pub fn spot_count(&self) -> usize {
        match self {
            Self::Grid(grid) => ((2 * grid.width + 1) * (2 * grid.height + 1)) as usize,
            Self::Graph(graph) => graph.nodes.len() + graph.links.len(),
            Self::Named(places) => places.len(),
        }
    }

    /// Rows of equal length, for a board whose places are like `sample`. Between a grid's lines
    /// come its cells and corners, so that its clues can be read too.
    pub fn stops(&self, sample: Spot) -> Vec<Vec<Spot>> {
        let column = |count, spot: fn(usize) -> Spot| (0..count).map(|at| vec![spot(at)]).collect();
        match self {
            Self::Grid(grid) => grid.stops(sample),
            Self::Graph(graph) if sample.is_line() => column(graph.links.len(), Spot::NodeLink),
            Self::Graph(graph) => column(graph.nodes.len(), Spot::Node),
            Self::Named(places) => column(places.len(), Spot::Named),
        }
    }
}

impl Grid {
    fn stops(&self, sample: Spot) -> Vec<Vec<Spot>> {
        let step = if sample.is_line() { 1 } else { 2 };
        let margin = i32::from(matches!(sample, Spot::Border(..)));
        let along = |cells: i32| (-margin..2 * cells - 1 + margin).step_by(step);
        let row = |y| along(self.width).map(|x| sample.like_at(Point::new(x, y))).collect();
        along(self.height).map(row).collect()
    }
}

impl Plan {
    /// The stop after `from` in this direction. Off a grid, the arrows go through the stops in the
    /// order of their rows or of their columns, so that each can be reached.
    pub fn step(&self, stops: &[Vec<Spot>], from: Spot, (across, down): Xy) -> Option<Spot> {
        let (row, column) = stops
            .iter()
            .enumerate()
            .find_map(|(y, row)| Some((y, row.iter().position(|spot| *spot == from)?)))?;
        if from.halves().is_some() {
            let row = stops.get(row.checked_add_signed(down as isize)?)?;
            return row.get(column.checked_add_signed(across as isize)?).copied();
        }
        // Off a grid, each row is one stop.
        let order = |row: usize| {
            let (x, y) = self.centre(stops[row][0]);
            // Along a table's line, and then on to the next line.
            let is_by_x = (across != 0) != matches!(from, Spot::Named(_));
            let (first, second) = if is_by_x { (x, y) } else { (y, x) };
            let key = (i64::from(first) << 40) + (i64::from(second) << 20) + row as i64;
            key * i64::from(across + down)
        };
        let later = (0..stops.len()).filter(|other| order(*other) > order(row));
        later.min_by_key(|other| order(*other)).map(|next| stops[next][0])
    }

    /// What a finger may tap for it. A grid's lines get diamonds, which leave no gaps.
    pub fn target(&self, spot: Spot) -> Shape {
        const HALF: i32 = CELL / 2;
        let (x, y) = self.centre(spot);
        match spot {
            Spot::CellLink(..) | Spot::Border(..) => {
                let diamond = vec![(x - HALF, y), (x, y - HALF), (x + HALF, y), (x, y + HALF)];
                Shape::polygons("stop", vec![diamond])
            }
            Spot::NodeLink(link) => self.links[link].widened("stop", REACH + 2),
            _ => self.outline(spot, "stop"),
        }
    }

    /// Whether a stroke through this point takes it.
    pub fn is_touched(&self, spot: Spot, (x, y): Xy) -> bool {
        let centre = self.centre(spot);
        let (across, down) = ((x - centre.0).abs(), (y - centre.1).abs());
        match spot {
            Spot::Cell(_) => across.max(down) < CELL / 2,
            _ => across.max(down) <= REACH && across * across + down * down <= REACH * REACH,
        }
    }
}
