//! A pile of cubes, as the heights of its columns, and its one rule.

use serde::{Deserialize, Serialize};

use crate::base::fault::Fault;
use crate::base::json::{Fields, Json};
use crate::base::words::Words;
use crate::play::rules::{Rules, Verdict, Violation};
use crate::scene::figure::Figure;

pub type Cube = [i32; 3];

/// The directions that the camera sees a face in: +x, +y and +z.
pub const FACING: [Cube; 3] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pile {
    /// The fixture's x and y of the first column. Only the drawing depends on it.
    pub origin: (i32, i32),
    /// By y and then x, in rows of one length. There is at least one cube.
    pub heights: Vec<Vec<i32>>,
}

impl Pile {
    pub fn width(&self) -> i32 {
        self.heights[0].len() as i32
    }

    pub fn depth(&self) -> i32 {
        self.heights.len() as i32
    }

    pub fn height(&self, x: i32, y: i32) -> i32 {
        self.heights.get(y as usize).and_then(|row| row.get(x as usize)).copied().unwrap_or(0)
    }

    pub fn tallest(&self) -> i32 {
        self.heights.iter().flatten().copied().max().unwrap_or(0)
    }

    pub fn total(&self) -> i32 {
        self.heights.iter().flatten().sum()
    }

    /// The cubes at level `z`. At 0 that is also the number of columns.
    pub fn in_layer(&self, z: i32) -> usize {
        self.heights.iter().flatten().filter(|height| **height > z).count()
    }

    /// Each column's x, y and height, from back to front.
    pub fn columns(&self) -> Vec<Cube> {
        let mut columns = Vec::new();
        for sum in 0..self.width() + self.depth() {
            columns.extend(
                (0..=sum)
                    .map(|x| [x, sum - x, self.height(x, sum - x)])
                    .filter(|column| column[2] > 0),
            );
        }
        columns
    }

    /// In an order to paint them in: no cube is in front of a later one.
    pub fn cubes(&self) -> Vec<Cube> {
        self.columns()
            .into_iter()
            .flat_map(|[x, y, height]| (0..height).map(move |z| [x, y, z]))
            .collect()
    }

    /// Whether the cube has no neighbour in that direction.
    pub fn emits(&self, [x, y, z]: Cube, [dx, dy, dz]: Cube) -> bool {
        self.height(x + dx, y + dy) <= z + dz
    }

    pub fn is_hidden(&self, cube: Cube) -> bool {
        FACING.iter().all(|direction| !self.emits(cube, *direction))
    }

    pub fn hidden(&self) -> usize {
        self.cubes().into_iter().filter(|cube| self.is_hidden(*cube)).count()
    }

    pub fn faces(&self) -> usize {
        let own =
            |cube: Cube| FACING.iter().filter(|direction| self.emits(cube, **direction)).count();
        self.cubes().into_iter().map(own).sum()
    }
}

impl Rules for Pile {
    const KIND: &'static str = "cube-pile";
    type Answer = i32;

    fn read_answer(&self, json: &Json, words: &Words) -> Result<i32, Fault> {
        Fields::of(json, say!(words, "answer.whole"), &["total"], words)?.integer("total")
    }

    fn check(&self, total: &i32) -> Verdict {
        let wrong = (*total != self.total())
            .then(|| Violation::new("wrong-total", &[0]).with("total", total));
        Verdict::new(wrong.into_iter().collect(), Vec::new())
    }

    fn figure(&self, _: Option<&i32>, words: &Words) -> Figure {
        super::figure::described(self, words)
    }
}
