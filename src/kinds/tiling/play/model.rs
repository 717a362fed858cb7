//! Finds every placement, and states the board as an exact-cover problem: its open cells and the
//! pieces with a count are the items, and the placements are the options.

use super::board::{Board, Tile};
use super::figure::Drawing;
use super::shape::{Cell, Shape};
use crate::base::words::Words;
use crate::engine::cover::Advice;
use crate::engine::cover::Cover;
use crate::play::replay::Searched;
use crate::scene::figure::Figure;

pub struct Model {
    pub board: Board,
    /// The first items, along the board's shorter side, which keeps a search's front narrow.
    pub cells: Vec<Cell>,
    /// The pieces that are the items after them.
    counted: Vec<usize>,
    pub placements: Vec<Tile>,
    pub cover: Cover,
}

/// Every way to slide `shape` wholly onto `open`.
pub fn fits<'a>(shape: &'a Shape, open: &'a Shape) -> impl Iterator<Item = Shape> + 'a {
    let first = shape.cells()[0];
    let offsets = open.cells().iter().map(move |cell| (cell.x - first.x, cell.y - first.y));
    let lands = |&(x, y): &(i32, i32)| shape.cells().iter().all(|cell| open.has(cell.plus(x, y)));
    offsets.filter(lands).map(|(x, y)| shape.shifted(x, y))
}

impl Board {
    /// Every place for every piece that the givens have not used up.
    pub fn placements(&self) -> Vec<Tile> {
        let (open, mut placements) = (self.open_cells(&[]), Vec::new());
        for (piece, _) in self.stock() {
            for orientation in self.pieces[piece].orientations() {
                placements.extend(fits(&orientation, &open).map(|shape| Tile { piece, shape }));
            }
        }
        placements
    }

    /// How many of those each piece has.
    #[cfg(feature = "site")]
    pub fn placement_counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.pieces.len()];
        self.placements().iter().for_each(|tile| counts[tile.piece] += 1);
        counts
    }

    /// "L on (0, 0), (1, 0) and (1, 1)".
    pub fn describe(&self, tile: &Tile, words: &Words) -> String {
        let cells: Vec<_> = tile.shape.cells().iter().map(Cell::to_string).collect();
        say!(words, "tiling.tile", piece = self.pieces[tile.piece].name, cells = words.list(&cells))
    }
}

impl Model {
    pub fn new(board: Board) -> Self {
        let (width, height) = board.shape.extent();
        let swept =
            |cell: &Cell| if width > height { Cell { x: cell.y, y: cell.x } } else { *cell };
        let order: Shape = board.open_cells(&[]).cells().iter().map(swept).collect();
        let (mut needs, mut counted) = (vec![1; order.size()], Vec::new());
        for (piece, left) in board.stock() {
            if let Some(left) = left {
                needs.push(left);
                counted.push(piece);
            }
        }
        let items = |tile: &Tile| {
            let cell = |cell| order.cells().binary_search(&swept(cell)).ok();
            let piece = counted.iter().position(|piece| *piece == tile.piece);
            let piece = piece.map(|index| order.size() + index);
            tile.shape.cells().iter().filter_map(cell).chain(piece).collect()
        };
        let placements = board.placements();
        let cover = Cover::new(needs, 0, placements.iter().map(items).collect());
        Self { cells: order.cells().iter().map(swept).collect(), board, counted, placements, cover }
    }

    pub fn tiles(&self, options: &[usize]) -> Vec<Tile> {
        options.iter().map(|option| self.placements[*option].clone()).collect()
    }

    /// `None` unless every tile is a placement.
    pub fn options(&self, tiles: &[Tile]) -> Option<Vec<usize>> {
        tiles.iter().map(|tile| self.placements.iter().position(|each| each == tile)).collect()
    }

    pub fn hint(&self, taken: &[usize]) -> Option<Advice> {
        self.cover.hint(taken, &|taken| self.has_bad_region(taken))
    }

    /// Whether area or colouring alone shows that one open region cannot be filled. A search
    /// may take very long to find that out.
    fn has_bad_region(&self, taken: &[usize]) -> bool {
        let shapes = || self.board.pieces.iter().map(|piece| &piece.shape);
        let is_balanced = |shape: &Shape| 2 * shape.dark_cells() == shape.size();
        let divides_all = |unit: &usize| shapes().all(|shape| shape.size().is_multiple_of(*unit));
        let unit = (1..=self.board.pieces[0].shape.size()).rfind(divides_all).unwrap_or(1);
        let is_bad = |region: &Shape| {
            !region.size().is_multiple_of(unit)
                || (!is_balanced(region) && shapes().all(is_balanced))
        };
        shapes().all(|shape| shape.regions().len() == 1)
            && self.board.open_cells(&self.tiles(taken)).regions().iter().any(is_bad)
    }

    /// The piece that an item stands for, if it is no cell.
    pub fn piece_of(&self, item: usize) -> Option<usize> {
        item.checked_sub(self.cells.len()).map(|index| self.counted[index])
    }
}

impl Searched for Model {
    fn cover(&self) -> &Cover {
        &self.cover
    }

    fn item_name(&self, item: usize, words: &Words) -> String {
        match self.piece_of(item) {
            Some(piece) => say!(words, "tiling.piece", piece = self.board.pieces[piece].name),
            None => say!(words, "tiling.cell", cell = self.cells[item]),
        }
    }

    fn option_name(&self, option: usize, words: &Words) -> String {
        self.board.describe(&self.placements[option], words)
    }

    fn picture(&self, taken: &[usize], item: Option<usize>, words: &Words) -> Figure {
        let focus = item.and_then(|item| self.cells.get(item).copied());
        Drawing { focus, ..Drawing::of(&self.board, &self.tiles(taken)) }.figure(words)
    }
}
