//! Sets of cells, and the ways to move them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Counted from the top left with y downward. Cells sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cell {
    pub y: i32,
    pub x: i32,
}

/// Its cells are in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Shape(Vec<Cell>);

/// Poses 0 to 3 are clockwise quarter turns, and 4 to 7 the same after a left-right flip.
pub const POSES: usize = 8;
pub const FLIP: usize = 4;

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "({}, {})", self.x, self.y)
    }
}

impl Cell {
    pub fn plus(self, x: i32, y: i32) -> Self {
        Self { x: self.x + x, y: self.y + y }
    }

    pub fn posed(self, pose: usize) -> Self {
        let flipped = Self { x: if pose >= FLIP { -self.x } else { self.x }, ..self };
        (0..pose % FLIP).fold(flipped, |Self { x, y }, _| Self { x: -y, y: x })
    }

    /// Clockwise from the one above.
    pub fn neighbours(self) -> [Self; 4] {
        [self.plus(0, -1), self.plus(1, 0), self.plus(0, 1), self.plus(-1, 0)]
    }

    /// As on a chessboard whose top left is dark.
    pub fn is_dark(self) -> bool {
        (self.x + self.y) % 2 == 0
    }
}

impl FromIterator<Cell> for Shape {
    /// Keeps a repeated cell, so that an answer with one is no piece's shape.
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        // Shapes are small or nearly in order, and the library's sort would add 3 KiB to the wasm.
        let mut sorted: Vec<Cell> = Vec::new();
        for cell in cells {
            sorted.insert(sorted.partition_point(|other| *other <= cell), cell);
        }
        Self(sorted)
    }
}

impl Shape {
    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.0.binary_search(&cell).is_ok()
    }

    /// The top left of the box around it.
    pub fn corner(&self) -> Cell {
        let x = self.0.iter().map(|cell| cell.x).min().unwrap_or(0);
        Cell { x, y: self.0.first().map_or(0, |cell| cell.y) }
    }

    /// The width and height of the box around it.
    pub fn extent(&self) -> (i32, i32) {
        let (corner, last) = (self.corner(), self.0.last().map_or(0, |cell| cell.y));
        let right = self.0.iter().map(|cell| cell.x).max().unwrap_or(0);
        (right - corner.x + 1, last - corner.y + 1)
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
    pub fn posed(&self, pose: usize) -> Self {
        self.0.iter().map(|cell| cell.posed(pose)).collect::<Self>().at_origin()
    }

    /// The cell nearest to its middle, which it is labelled and held by. It must have a cell.
    pub fn handle(&self) -> Cell {
        let count = self.size() as i64;
        let sum = self.0.iter().fold(Cell { x: 0, y: 0 }, |sum, cell| sum.plus(cell.x, cell.y));
        let off = |at: i32, sum: i32| (i64::from(at) * count - i64::from(sum)).pow(2);
        let nearest = self.0.iter().min_by_key(|cell| off(cell.x, sum.x) + off(cell.y, sum.y));
        nearest.copied().unwrap_or(sum)
    }

    /// Its connected parts.
    pub fn regions(&self) -> Vec<Self> {
        let (mut rest, mut regions) = (self.0.clone(), Vec::new());
        while let Some(seed) = rest.pop() {
            let (mut found, mut done) = (vec![seed], 0);
            while let Some(cell) = found.get(done) {
                for next in cell.neighbours() {
                    found.extend(rest.binary_search(&next).ok().map(|at| rest.remove(at)));
                }
                done += 1;
            }
            regions.push(found.into_iter().collect());
        }
        regions
    }

    pub fn dark_cells(&self) -> usize {
        self.0.iter().filter(|cell| cell.is_dark()).count()
    }

    /// The corners of each loop of its edge. Loops around holes run the other way.
    pub fn outline(&self) -> Vec<Vec<Cell>> {
        let mut edges = Vec::new();
        for &cell in &self.0 {
            let corners = [cell, cell.plus(1, 0), cell.plus(1, 1), cell.plus(0, 1)];
            for (side, _) in cell.neighbours().iter().enumerate().filter(|(_, n)| !self.has(**n)) {
                edges.push((corners[side], corners[(side + 1) % 4], side));
            }
        }
        let mut loops = Vec::new();
        while let Some((start, mut at, mut heading)) = edges.pop() {
            let mut corners = vec![start];
            while let Some(next) = edges.iter().position(|edge| at != start && edge.0 == at) {
                let (from, to, side) = edges.swap_remove(next);
                corners.extend((side != heading).then_some(from));
                (at, heading) = (to, side);
            }
            loops.push(corners);
        }
        loops
    }
}
