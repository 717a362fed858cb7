//! A pile of cubes, as the heights of its columns, and its one rule.

use serde::{Deserialize, Serialize};

use crate::base::words::Words;
use crate::play::rules::{Rules, Verdict, Violation};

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
            for x in 0..=sum {
                let height = self.height(x, sum - x);
                if height > 0 {
                    columns.push([x, sum - x, height]);
                }
            }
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

    pub fn hidden_in_layer(&self, z: i32) -> usize {
        self.cubes().into_iter().filter(|cube| cube[2] == z && self.is_hidden(*cube)).count()
    }
}

impl Rules for Pile {
    type Answer = i32;

    fn check(&self, total: &i32, words: &Words) -> Verdict {
        if *total == self.total() {
            return Verdict::Solved;
        }
        let message = say!(words, "cube-pile.rule.wrong-total", total = total);
        Verdict::of(vec![Violation::new("wrong-total", message).blaming(&[0])])
    }
}
