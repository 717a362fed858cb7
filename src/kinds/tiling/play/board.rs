//! The board, its pieces, and the rules.

use serde::{Deserialize, Serialize};

use super::shape::Shape;
use crate::base::grid::{Point, Pose, Symmetry};
use crate::base::words::Words;
use crate::play::rules::{Rules, Verdict, Violation};
use crate::scene::grid::Place;

pub const MAX_CELLS: usize = 400;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Board {
    /// Every cell, those under givens too. Its corner is (0, 0).
    pub shape: Shape,
    pub pieces: Vec<Piece>,
    pub givens: Vec<Tile>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Piece {
    pub name: String,
    /// As drawn, at the origin.
    pub shape: Shape,
    /// With its givens. `None` for any number.
    pub count: Option<u32>,
    pub turns: bool,
    pub flips: bool,
}

/// One piece, somewhere.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tile {
    pub piece: usize,
    pub shape: Shape,
}

impl Tile {
    pub fn image(&self, symmetry: Symmetry) -> Self {
        let shape = self.shape.cells().iter().map(|cell| symmetry.apply(*cell)).collect();
        Self { piece: self.piece, shape }
    }
}

impl Piece {
    pub fn allows(&self, pose: Pose) -> bool {
        (self.turns || pose.quarter_turns() == 0) && (self.flips || !pose.is_flipped())
    }

    /// The first allowed pose that has this shape, wherever that lies.
    pub fn pose_of(&self, shape: &Shape) -> Option<Pose> {
        if shape.size() != self.shape.size() {
            return None;
        }
        let wanted = shape.at_origin();
        Pose::all().find(|pose| self.allows(*pose) && self.shape.posed(*pose) == wanted)
    }

    /// The different ways that it can lie.
    pub fn orientations(&self) -> Vec<Shape> {
        let mut orientations = Vec::new();
        for pose in Pose::all().filter(|pose| self.allows(*pose)) {
            let shape = self.shape.posed(pose);
            if !orientations.contains(&shape) {
                orientations.push(shape);
            }
        }
        orientations
    }
}

impl Board {
    /// The cells that neither a given nor one of `tiles` covers.
    pub fn open_cells(&self, tiles: &[Tile]) -> Shape {
        let mut is_open = vec![true; self.shape.size()];
        for cell in self.givens.iter().chain(tiles).flat_map(|tile| tile.shape.cells()) {
            if let Some(index) = self.shape.index_of(*cell) {
                is_open[index] = false;
            }
        }
        let cells = self.shape.cells().iter().zip(is_open);
        cells.filter(|(_, is_open)| *is_open).map(|(cell, _)| *cell).collect()
    }

    /// Copies that are still to place beside the givens and `tiles`. `None` for any number.
    pub fn left_of(&self, piece: usize, tiles: &[Tile]) -> Option<u32> {
        let used = self.givens.iter().chain(tiles).filter(|tile| tile.piece == piece).count();
        self.pieces[piece].count.map(|count| count.saturating_sub(used as u32))
    }

    pub fn changes(&self, tile: &Tile, pose: Pose) -> bool {
        self.pieces[tile.piece].allows(pose) && tile.shape.posed(pose) != tile.shape.at_origin()
    }

    pub fn has_more(&self, piece: usize, tiles: &[Tile]) -> bool {
        self.left_of(piece, tiles) != Some(0)
    }

    /// The pieces that the givens have not used up.
    pub fn stock(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.pieces.len()).filter(|piece| self.has_more(*piece, &[]))
    }

    /// A piece as its author drew it.
    pub fn loose(&self, piece: usize) -> Tile {
        Tile { piece, shape: self.pieces[piece].shape.clone() }
    }
}

impl Rules for Board {
    type Answer = Vec<Tile>;

    /// The givens are there whether or not the answer repeats them.
    fn check(&self, tiles: &Vec<Tile>, words: &Words) -> Verdict {
        let mut laying = Laying::on(self, words);
        for given in &self.givens {
            laying.lay(given, None);
        }
        for (index, tile) in tiles.iter().enumerate() {
            let repeats_a_given = self.givens.contains(tile) && !tiles[..index].contains(tile);
            if !repeats_a_given {
                laying.lay(tile, Some(index));
            }
        }
        laying.verdict()
    }
}

/// Lays the tiles of an answer one by one, and notes each rule that they break.
struct Laying<'a> {
    board: &'a Board,
    words: &'a Words,
    /// What lies on each cell.
    owners: Vec<Option<Owner>>,
    /// Copies of each piece.
    used: Vec<u32>,
    violations: Vec<Violation>,
}

#[derive(Clone, Copy)]
struct Owner {
    piece: usize,
    /// Its index in the answer, unless it is a given.
    element: Option<usize>,
}

impl<'a> Laying<'a> {
    fn on(board: &'a Board, words: &'a Words) -> Self {
        let owners = vec![None; board.shape.size()];
        Self { board, words, owners, used: vec![0; board.pieces.len()], violations: Vec::new() }
    }

    fn lay(&mut self, tile: &Tile, element: Option<usize>) {
        let piece = &self.board.pieces[tile.piece];
        let name = &piece.name;
        let cell = tile.shape.cells()[0];
        let mut problem = None;
        if piece.pose_of(&tile.shape).is_none() {
            let message = say!(self.words, "tiling.rule.wrong-shape", piece = name, cell = cell);
            problem = Some(at_cell("wrong-shape", message, cell).blaming(element.as_slice()));
        }
        for &cell in tile.shape.cells() {
            let found = self.cover(cell, Owner { piece: tile.piece, element });
            problem = problem.or(found);
        }
        self.violations.extend(problem);
        self.used[tile.piece] += 1;
        if let Some(count) = piece.count
            && self.used[tile.piece] > count
        {
            let key = "tiling.rule.too-many";
            let message = say!(self.words, key, piece = name, cell = cell, count = count);
            self.violations.push(at_cell("too-many", message, cell).blaming(element.as_slice()));
        }
    }

    /// The rule that covering this cell breaks, if any.
    fn cover(&mut self, cell: Point, owner: Owner) -> Option<Violation> {
        let name = &self.board.pieces[owner.piece].name;
        let Some(index) = self.board.shape.index_of(cell) else {
            let message = say!(self.words, "tiling.rule.off-board", piece = name, cell = cell);
            return Some(at_cell("off-board", message, cell).blaming(owner.element.as_slice()));
        };
        let earlier = self.owners[index].replace(owner)?;
        let other = &self.board.pieces[earlier.piece].name;
        let message =
            say!(self.words, "tiling.rule.overlap", piece = name, other = other, cell = cell);
        let both = [earlier.element.as_slice(), owner.element.as_slice()].concat();
        Some(at_cell("overlap", message, cell).blaming(&both))
    }

    fn verdict(mut self) -> Verdict {
        let cells = self.board.shape.cells().iter().zip(&self.owners);
        let bare = cells.filter(|(_, owner)| owner.is_none());
        let missing: Vec<_> = bare.map(|(cell, _)| cell.to_string()).collect();
        if missing.is_empty() && self.violations.is_empty() {
            for (piece, used) in self.board.pieces.iter().zip(self.used) {
                if piece.count > Some(used) {
                    let message = say!(self.words, "tiling.rule.left-over", piece = piece.name);
                    self.violations.push(Violation::new("left-over", message));
                }
            }
        }
        Verdict::so_far(self.violations, missing, "tiling.incomplete", self.words)
    }
}

fn at_cell(rule: &str, message: String, cell: Point) -> Violation {
    Violation::new(rule, message).at(&[Place::Cell(cell)])
}
