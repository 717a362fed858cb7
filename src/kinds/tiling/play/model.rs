//! Finds every placement, and states the board as an exact-cover problem: its open cells and the
//! pieces with a count are the items, and the placements are the options.

use super::board::{Board, Tile};
use super::figure::Drawing;
use super::shape::Shape;
use crate::base::grid::Point;
use crate::base::words::Words;
use crate::engine::cover::Cover;
use crate::play::cover::CoverModel;
use crate::play::drawn::Drawn;
use crate::scene::figure::Figure;
use crate::scene::grid::Place;

pub struct Model {
    pub board: Board,
    /// The first items, along the board's shorter side, which keeps a search's front narrow.
    pub cells: Vec<Point>,
    /// The pieces that are the items after them.
    counted: Vec<usize>,
    placements: Vec<Tile>,
    cover: Cover,
    /// Whether it is already known to have no solution.
    pub is_impossible: bool,
}

impl Board {
    /// Every place for every piece that the givens have not used up.
    pub fn placements(&self) -> Vec<Tile> {
        let open = self.open_cells(&[]);
        let mut placements = Vec::new();
        for piece in self.stock() {
            for orientation in self.pieces[piece].orientations() {
                placements.extend(orientation.fits_in(&open).map(|shape| Tile { piece, shape }));
            }
        }
        placements
    }
}

/// Swaps x and y on a wide board, so that reading order runs along its shorter side.
fn swept(cell: Point, is_wide: bool) -> Point {
    if is_wide { Point::new(cell.y, cell.x) } else { cell }
}

fn is_balanced(shape: &Shape) -> bool {
    2 * shape.dark_cells() == shape.size()
}

impl Model {
    pub fn new(board: Board) -> Self {
        let (width, height) = board.shape.extent();
        let is_wide = width > height;
        let open = board.open_cells(&[]);
        let order: Shape = open.cells().iter().map(|cell| swept(*cell, is_wide)).collect();
        let mut needs = vec![1; order.size()];
        let mut counted = Vec::new();
        for piece in board.stock() {
            if let Some(left) = board.left_of(piece, &[]) {
                needs.push(left);
                counted.push(piece);
            }
        }
        let placements = board.placements();
        let mut options = Vec::with_capacity(placements.len());
        for tile in &placements {
            let cells = tile.shape.cells().iter();
            let cells = cells.filter_map(|cell| order.index_of(swept(*cell, is_wide)));
            let piece = counted.iter().position(|piece| *piece == tile.piece);
            options.push(cells.chain(piece.map(|index| order.size() + index)).collect());
        }
        let cells = order.cells().iter().map(|cell| swept(*cell, is_wide)).collect();
        Self {
            board,
            cells,
            counted,
            placements,
            cover: Cover::new(needs, 0, options),
            is_impossible: false,
        }
    }

    /// The piece that an item stands for, if it is no cell.
    fn piece_of(&self, item: usize) -> Option<usize> {
        item.checked_sub(self.cells.len()).map(|index| self.counted[index])
    }

    fn shapes(&self) -> impl Iterator<Item = &Shape> {
        self.board.pieces.iter().map(|piece| &piece.shape)
    }

    /// The greatest number that divides the size of every piece.
    fn unit_of_area(&self) -> usize {
        let mut units = 1..=self.board.pieces[0].shape.size();
        let unit =
            units.rfind(|unit| self.shapes().all(|shape| shape.size().is_multiple_of(*unit)));
        unit.expect("1 divides every size")
    }
}

impl CoverModel for Model {
    type Piece = Tile;

    fn cover(&self) -> &Cover {
        &self.cover
    }

    fn options(&self) -> &[Tile] {
        &self.placements
    }

    fn item_place(&self, item: usize) -> Place {
        match self.piece_of(item) {
            Some(piece) => Place::Item(piece),
            None => Place::Cell(self.cells[item]),
        }
    }

    fn option_place(&self, option: usize) -> Place {
        Place::Cell(self.placements[option].shape.handle())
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

    fn picture(&self, tiles: Vec<Drawn<Tile>>, at: Option<Place>, words: &Words) -> Figure {
        let focus = match at {
            Some(Place::Cell(cell)) => Some(cell),
            _ => None,
        };
        Drawing { focus, ..Drawing::new(&self.board, tiles) }.figure(words)
    }

    /// Whether area or colouring alone shows that one open region cannot be filled. A search
    /// may take very long to find that out.
    fn is_hopeless(&self, taken: &[usize]) -> bool {
        if self.is_impossible {
            return true;
        }
        // A piece in several parts can reach from one region into another.
        if self.shapes().any(|shape| shape.regions().len() > 1) {
            return false;
        }
        let unit = self.unit_of_area();
        let needs_balance = self.shapes().all(is_balanced);
        let regions = self.board.open_cells(&self.pieces(taken)).regions();
        regions.iter().any(|region| {
            !region.size().is_multiple_of(unit) || (needs_balance && !is_balanced(region))
        })
    }

    fn placed_name(&self, option: usize, words: &Words) -> String {
        let tile = &self.placements[option];
        let piece = &self.board.pieces[tile.piece].name;
        say!(words, "tiling.hint.tile", piece = piece, cell = tile.shape.handle())
    }
}
