//! The pieces that a learner has to place: their area, their pictures, and their table.

use crate::base::words::Words;
use crate::kinds::tiling::play::board::{Board, Piece};
use crate::kinds::tiling::play::wording::shape_in_words;
use crate::scene::figure::Figure;
use crate::scene::{Block, Row, Table};

/// Whether a piece turns and whether it flips, with the key of the sentence that says so.
const FREEDOMS: [(bool, bool, &str); 4] = [
    (true, true, "tiling.stock.free"),
    (true, false, "tiling.stock.no-flip"),
    (false, true, "tiling.stock.no-turn"),
    (false, false, "tiling.stock.slide"),
];

impl Piece {
    pub fn count_as_written(&self) -> String {
        self.count.map_or("any".to_owned(), |count| count.to_string())
    }
}

impl Board {
    /// The area of the stock, if each piece has a count.
    pub fn stock_area(&self) -> Option<usize> {
        let mut area = 0;
        for piece in self.stock() {
            area += self.left_of(piece, &[])? as usize * self.pieces[piece].shape.size();
        }
        Some(area)
    }

    /// How many placements each piece has.
    pub fn placement_counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.pieces.len()];
        for tile in self.placements() {
            counts[tile.piece] += 1;
        }
        counts
    }

    /// A piece as its author drew it.
    pub fn piece_picture(&self, piece: usize, zoom: i32, words: &Words) -> Figure {
        let tile = self.loose(piece);
        let rows = shape_in_words(&tile.shape, words);
        let title =
            say!(words, "tiling.figure.piece", piece = self.pieces[piece].name, rows = rows);
        self.draw_piece(&tile, tile.shape.extent(), 0, title).zoomed(zoom)
    }

    pub fn stock_pictures(&self, zoom: i32, words: &Words) -> Vec<Figure> {
        self.stock().map(|piece| self.piece_picture(piece, zoom, words)).collect()
    }

    /// Which pieces there are, how many of each, and how they may move.
    pub fn stock_note(&self, words: &Words) -> String {
        [self.say_counts(words), self.say_freedoms(words)].concat().join(" ")
    }

    fn say_counts(&self, words: &Words) -> Vec<String> {
        let mut counted = Vec::new();
        let mut endless = Vec::new();
        for piece in self.stock() {
            let name = &self.pieces[piece].name;
            match self.left_of(piece, &[]) {
                None => endless.push(say!(words, "tiling.stock.the", piece = name)),
                Some(1) => counted.push(name.clone()),
                Some(count) => {
                    counted.push(say!(words, "tiling.copies", piece = name, count = count));
                }
            }
        }
        let mut sentences = Vec::new();
        for (key, names) in [("tiling.stock.use", counted), ("tiling.stock.any", endless)] {
            if !names.is_empty() {
                sentences.push(say!(words, key, pieces = words.list(&names)));
            }
        }
        sentences
    }

    fn say_freedoms(&self, words: &Words) -> Vec<String> {
        let mut sentences = Vec::new();
        for (turns, flips, key) in FREEDOMS {
            let stock = self.stock().map(|piece| &self.pieces[piece]);
            let alike = stock.filter(|piece| piece.turns == turns && piece.flips == flips);
            let names: Vec<_> = alike.map(|piece| piece.name.clone()).collect();
            if names.is_empty() {
                continue;
            }
            let is_all = names.len() == self.stock().count();
            let who = if is_all { say!(words, "tiling.stock.all") } else { words.list(&names) };
            sentences.push(say!(words, key, pieces = who));
        }
        sentences
    }

    pub fn placement_table(&self, words: &Words) -> Block {
        let placements = self.placement_counts();
        let mut rows = Vec::new();
        for piece in self.stock() {
            let copies = match self.left_of(piece, &[]) {
                Some(left) => left.to_string(),
                None => say!(words, "tiling.column.any"),
            };
            rows.push(Row::plain([
                self.pieces[piece].name.clone(),
                copies,
                self.pieces[piece].orientations().len().to_string(),
                placements[piece].to_string(),
            ]));
        }
        let head = vec![
            say!(words, "tiling.column.piece"),
            say!(words, "tiling.column.copies"),
            say!(words, "tiling.column.orientations"),
            say!(words, "tiling.column.placements"),
        ];
        Block::Table(Table { caption: say!(words, "tiling.table"), head, rows })
    }
}
