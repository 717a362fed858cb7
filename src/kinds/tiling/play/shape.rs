//! Sets of cells, and the ways to move them.

use serde::{Deserialize, Serialize};

use crate::base::grid::{Point, Pose};

/// Its cells are in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Shape(Vec<Point>);

/// As on a chessboard whose top left is dark.
pub fn is_dark(cell: Point) -> bool {
    (cell.x + cell.y) % 2 == 0
}

impl FromIterator<Point> for Shape {
    /// Keeps a repeated cell, so that an answer with one is no piece's shape.
    fn from_iter<I: IntoIterator<Item = Point>>(cells: I) -> Self {
        // Shapes are small or nearly in order, and the library's sort would add 3 KiB to the wasm.
        let mut sorted: Vec<Point> = Vec::new();
        for cell in cells {
            sorted.insert(sorted.partition_point(|other| *other <= cell), cell);
        }
        Self(sorted)
    }
}

/// One cell's side on the edge of a shape, going clockwise around the cell.
#[derive(Clone, Copy)]
struct Edge {
    from: Point,
    to: Point,
    /// Which side of its cell it is.
    side: usize,
}

impl Shape {
    pub fn cells(&self) -> &[Point] {
        &self.0
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// The index of a cell in reading order.
    pub fn index_of(&self, cell: Point) -> Option<usize> {
        self.0.binary_search(&cell).ok()
    }

    pub fn has(&self, cell: Point) -> bool {
        self.index_of(cell).is_some()
    }

    /// The top left of the box around it.
    pub fn corner(&self) -> Point {
        let left = self.0.iter().map(|cell| cell.x).min().unwrap_or(0);
        Point::new(left, self.0.first().map_or(0, |cell| cell.y))
    }

    /// The width and height of the box around it.
    pub fn extent(&self) -> (i32, i32) {
        let corner = self.corner();
        let right = self.0.iter().map(|cell| cell.x).max().unwrap_or(0);
        let bottom = self.0.last().map_or(0, |cell| cell.y);
        (right - corner.x + 1, bottom - corner.y + 1)
    }

    pub fn shifted(&self, x: i32, y: i32) -> Self {
        Self(self.0.iter().map(|cell| cell.plus(x, y)).collect())
    }

    /// Moved so that its corner is (0, 0).
    pub fn at_origin(&self) -> Self {
        let corner = self.corner();
        self.shifted(-corner.x, -corner.y)
    }

    /// Turned or flipped, and moved to the origin.
    pub fn posed(&self, pose: Pose) -> Self {
        self.0.iter().map(|cell| pose.apply(*cell)).collect::<Self>().at_origin()
    }

    /// The cell nearest to its middle, which it is labelled and held by.
    pub fn handle(&self) -> Point {
        let sum = self.0.iter().fold(Point::ORIGIN, |sum, cell| sum.plus(cell.x, cell.y));
        let count = self.size() as i64;
        let nearest = self.0.iter().min_by_key(|cell| {
            let across = i64::from(cell.x) * count - i64::from(sum.x);
            let down = i64::from(cell.y) * count - i64::from(sum.y);
            across * across + down * down
        });
        *nearest.expect("a piece has a cell")
    }

    /// Every way to slide it wholly onto `open`.
    pub fn fits_in<'a>(&'a self, open: &'a Self) -> impl Iterator<Item = Self> + 'a {
        let first = self.0[0];
        let offsets = open.0.iter().map(move |cell| (cell.x - first.x, cell.y - first.y));
        offsets
            .filter(|&(x, y)| self.0.iter().all(|cell| open.has(cell.plus(x, y))))
            .map(|(x, y)| self.shifted(x, y))
    }

    /// Its connected parts.
    pub fn regions(&self) -> Vec<Self> {
        let mut rest = self.clone();
        let mut regions = Vec::new();
        while let Some(seed) = rest.0.pop() {
            regions.push(rest.take_region(seed));
        }
        regions
    }

    /// Takes out all the cells that `seed` is joined to.
    fn take_region(&mut self, seed: Point) -> Self {
        let mut found = vec![seed];
        let mut visited = 0;
        while let Some(cell) = found.get(visited) {
            for neighbour in cell.neighbours() {
                if let Some(index) = self.index_of(neighbour) {
                    found.push(self.0.remove(index));
                }
            }
            visited += 1;
        }
        found.into_iter().collect()
    }

    pub fn dark_cells(&self) -> usize {
        self.0.iter().filter(|cell| is_dark(**cell)).count()
    }

    /// The corners of each loop of its edge. Loops around holes run the other way.
    pub fn outline(&self) -> Vec<Vec<Point>> {
        let mut edges = self.edges();
        let mut loops = Vec::new();
        while let Some(first) = edges.pop() {
            loops.push(take_loop(first, &mut edges));
        }
        loops
    }

    fn edges(&self) -> Vec<Edge> {
        let mut edges = Vec::new();
        for cell in &self.0 {
            let corners = cell.corners();
            for (side, neighbour) in cell.neighbours().into_iter().enumerate() {
                if !self.has(neighbour) {
                    edges.push(Edge { from: corners[side], to: corners[(side + 1) % 4], side });
                }
            }
        }
        edges
    }
}

/// Follows `edges` from `first` back to its start, and gives the points at which they turn.
fn take_loop(first: Edge, edges: &mut Vec<Edge>) -> Vec<Point> {
    let mut corners = vec![first.from];
    let mut last = first;
    while last.to != first.from
        && let Some(index) = edges.iter().position(|edge| edge.from == last.to)
    {
        let next = edges.swap_remove(index);
        if next.side != last.side {
            corners.push(next.from);
        }
        last = next;
    }
    corners
}
