//! The board, its pieces, and the rules.

use serde::{Deserialize, Serialize};

use super::figure::Drawing;
use super::shape::{Cell, FLIP, POSES, Shape};
use crate::base::fault::Fault;
use crate::base::json::{self, Fields, Json};
use crate::base::words::Words;
use crate::play::rules::{Rules, Verdict, Violation};
use crate::scene::figure::Figure;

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

impl Piece {
    pub fn allows(&self, pose: usize) -> bool {
        pose < POSES && (self.turns || pose.is_multiple_of(FLIP)) && (self.flips || pose < FLIP)
    }

    /// The first allowed pose that has this shape, wherever that lies.
    pub fn pose_of(&self, shape: &Shape) -> Option<usize> {
        let wanted = (shape.size() == self.shape.size()).then(|| shape.at_origin())?;
        (0..POSES).find(|pose| self.allows(*pose) && self.shape.posed(*pose) == wanted)
    }

    /// The different ways that it can lie.
    pub fn orientations(&self) -> Vec<Shape> {
        let posed = (0..POSES).map(|pose| (pose, self.shape.posed(pose)));
        posed.filter(|(pose, shape)| self.pose_of(shape) == Some(*pose)).map(|(_, s)| s).collect()
    }
}

impl Board {
    /// The cells that neither a given nor one of `tiles` covers.
    pub fn open_cells(&self, tiles: &[Tile]) -> Shape {
        let mut is_open = vec![true; self.shape.size()];
        for cell in self.givens.iter().chain(tiles).flat_map(|tile| tile.shape.cells()) {
            _ = self.shape.cells().binary_search(cell).map(|index| is_open[index] = false);
        }
        self.shape.cells().iter().zip(is_open).filter(|(_, open)| *open).map(|(c, _)| *c).collect()
    }

    /// Copies that are still to place beside the givens and `tiles`. `None` for any number.
    pub fn left_of(&self, piece: usize, tiles: &[Tile]) -> Option<u32> {
        let used = self.givens.iter().chain(tiles).filter(|tile| tile.piece == piece).count();
        self.pieces[piece].count.map(|count| count.saturating_sub(used as u32))
    }

    /// The pieces that the givens have not used up, each with its copies. `None` for any number.
    pub fn stock(&self) -> impl Iterator<Item = (usize, Option<u32>)> {
        let all = (0..self.pieces.len()).map(|piece| (piece, self.left_of(piece, &[])));
        all.filter(|(_, left)| *left != Some(0))
    }

    fn read_tile(&self, entry: &Fields) -> Result<Tile, Fault> {
        let name = entry.required("piece")?.text();
        let piece = self.pieces.iter().position(|piece| Some(&piece.name[..]) == name);
        let names: Vec<_> = self.pieces.iter().map(|piece| &piece.name[..]).collect();
        let piece =
            piece.ok_or_else(|| entry.fault("piece", "tiling.answer.piece", names.join(", ")))?;
        let cell = |json: &Json| {
            let [x, y] = json.list()? else { return None };
            Some(Cell { x: json::whole_number(x)?, y: json::whole_number(y)? })
        };
        let shape: Option<Shape> = entry.list("cells", MAX_CELLS)?.iter().map(cell).collect();
        let shape = shape.filter(|shape| shape.size() > 0);
        Ok(Tile {
            piece,
            shape: shape.ok_or_else(|| entry.fault("cells", "tiling.answer.cells", ""))?,
        })
    }
}

impl Rules for Board {
    const KIND: &'static str = "tiling";
    type Answer = Vec<Tile>;

    fn read_answer(&self, json: &Json, words: &Words) -> Result<Vec<Tile>, Fault> {
        let answer = Fields::of(json, say!(words, "answer.whole"), &["pieces"], words)?;
        let read = |(index, json)| {
            let place = say!(words, "answer.entry", number = index + 1);
            self.read_tile(&Fields::of(json, place, &["piece", "cells"], words)?)
        };
        answer.list("pieces", 2 * MAX_CELLS)?.iter().enumerate().map(read).collect()
    }

    /// The givens are there whether or not the answer repeats them.
    fn check(&self, tiles: &Vec<Tile>) -> Verdict {
        // Each cell's tile, with its index unless it is a given.
        let mut owners: Vec<Option<(Option<usize>, &Tile)>> = vec![None; self.shape.size()];
        let (mut used, mut violations) = (vec![0; self.pieces.len()], Vec::new());
        let is_given = |&(index, tile): &(usize, &Tile)| {
            self.givens.contains(tile) && !tiles[..index].contains(tile)
        };
        let placed = tiles.iter().enumerate().filter(|entry| !is_given(entry));
        let givens = self.givens.iter().map(|tile| (None, tile));
        for (index, tile) in givens.chain(placed.map(|(index, tile)| (Some(index), tile))) {
            let piece = &self.pieces[tile.piece];
            let broken = |rule, other: Option<usize>, cell: Cell| {
                let elements: Vec<_> = other.into_iter().chain(index).collect();
                Violation::new(rule, &elements).with("piece", &piece.name).with("cell", cell)
            };
            let (first, mut problem) = (tile.shape.cells()[0], None);
            for &cell in tile.shape.cells() {
                let found = match self.shape.cells().binary_search(&cell).map(|at| &mut owners[at])
                {
                    Err(_) => Some(broken("off-board", None, cell)),
                    Ok(owner) => owner.replace((index, tile)).map(|(earlier, other)| {
                        broken("overlap", earlier, cell)
                            .with("other", &self.pieces[other.piece].name)
                    }),
                };
                problem = problem.or(found);
            }
            let is_misshapen = piece.pose_of(&tile.shape).is_none();
            violations.extend(is_misshapen.then(|| broken("wrong-shape", None, first)).or(problem));
            used[tile.piece] += 1;
            if let Some(count) = piece.count.filter(|count| used[tile.piece] > *count) {
                violations.push(broken("too-many", None, first).with("count", count));
            }
        }
        let bare = self.shape.cells().iter().zip(&owners).filter(|(_, owner)| owner.is_none());
        let unused = self.pieces.iter().zip(used).filter(|(piece, used)| piece.count > Some(*used));
        let missing: Vec<_> = bare.map(|(cell, _)| cell.to_string()).collect();
        if missing.is_empty() && violations.is_empty() {
            let left_over = |(piece, _): (&Piece, _)| {
                Violation::new("left-over", &[]).with("piece", &piece.name)
            };
            violations.extend(unused.map(left_over));
        }
        Verdict::new(violations, missing)
    }

    fn figure(&self, answer: Option<&Vec<Tile>>, words: &Words) -> Figure {
        Drawing::of(self, answer.map_or(&[], Vec::as_slice)).figure(words)
    }
}
