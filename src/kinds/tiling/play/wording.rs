//! Tiles and shapes in words, for those who cannot see them.

use super::board::{Board, Tile};
use super::shape::Shape;
use crate::base::grid::Point;
use crate::base::words::Words;

impl Board {
    /// "L on (0, 0), (1, 0) and (1, 1)".
    pub fn describe(&self, tile: &Tile, words: &Words) -> String {
        let cells = list_cells(tile.shape.cells(), words);
        say!(words, "tiling.tile", piece = self.pieces[tile.piece].name, cells = cells)
    }
}

pub fn list_cells(cells: &[Point], words: &Words) -> String {
    words.list(&cells.iter().map(Point::to_string).collect::<Vec<_>>())
}

/// A row of words for each row of the box around a shape that is at the origin.
pub fn shape_in_words(shape: &Shape, words: &Words) -> String {
    let (width, height) = shape.extent();
    let mut text = String::new();
    for cell in Point::all_within(width, height) {
        if cell != Point::ORIGIN {
            text.push_str(if cell.x == 0 { "; " } else { " " });
        }
        let key = if shape.has(cell) { "tiling.figure.full" } else { "tiling.figure.gap" };
        text.push_str(words.get(key));
    }
    text
}
