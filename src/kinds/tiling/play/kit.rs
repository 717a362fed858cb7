//! For the builder: hold a piece, turn it, and put it down on a cell.

use std::cell::OnceCell;

use super::board::{Board, MAX_CELLS, Tile};
use super::controls;
use super::figure::Drawing;
use super::model::Model;
use crate::base::grid::{Point, Pose};
use crate::base::words::Words;
use crate::play::builder::{Kit, Remark};
use crate::play::cover;
use crate::play::drawn::Drawn;
use crate::play::hint::Hint;
use crate::play::rules::{Rules, Verdict};
use crate::play::widget::{Action, index_below};
use crate::scene::figure::Figure;
use crate::scene::grid::Place;
use crate::scene::{Block, Button, Counter};

/// A tile's piece, its pose, and the left and top of its box.
const NUMBERS_PER_TILE: usize = 4;

pub struct TilingKit {
    pub(super) board: Board,
    is_impossible: bool,
    /// Only hints need it, and on a large board it is slow to make.
    model: OnceCell<Model>,
    /// The piece in hand, with its shape at the origin.
    pub(super) held: Tile,
    /// Where the keyboard acts.
    pub(super) cursor: Point,
}

impl TilingKit {
    pub fn new(board: Board, is_impossible: bool) -> Self {
        let held = board.loose(0);
        let cursor = board.open_cells(&[]).cells()[0];
        Self { board, is_impossible, model: OnceCell::new(), held, cursor }
    }

    fn hold(&mut self, piece: usize) {
        if piece != self.held.piece {
            self.held = self.board.loose(piece);
        }
    }

    fn say_of_held(&self, key: &str, words: &Words) -> String {
        say!(words, key, piece = self.board.pieces[self.held.piece].name, cell = self.cursor)
    }

    fn repose(&mut self, pose: Pose, words: &Words) -> Option<Remark<Tile>> {
        if !self.board.pieces[self.held.piece].allows(pose) {
            return None;
        }
        self.held.shape = self.held.shape.posed(pose);
        Some(Remark::plain(self.say_of_held("tiling.builder.held", words)))
    }

    fn move_cursor(&mut self, x: i64, y: i64) {
        let (width, height) = self.board.shape.extent();
        self.cursor.x = x.clamp(0, i64::from(width) - 1) as i32;
        self.cursor.y = y.clamp(0, i64::from(height) - 1) as i32;
    }

    /// Of the places for the held piece that cover the cursor, the one most centred on it.
    fn best_fit(&self, tiles: &[Tile]) -> Option<Tile> {
        let open = self.board.open_cells(tiles);
        let covering = self.held.shape.fits_in(&open).filter(|shape| shape.has(self.cursor));
        let shape = covering.min_by_key(|shape| {
            let handle = shape.handle();
            (handle.x - self.cursor.x).pow(2) + (handle.y - self.cursor.y).pow(2)
        })?;
        Some(Tile { piece: self.held.piece, shape })
    }

    /// The held piece over the cursor, where it fits if it does.
    fn ghost(&self, tiles: &[Tile]) -> Option<Tile> {
        let is_on_own_tile = tiles.iter().any(|tile| tile.shape.has(self.cursor));
        if is_on_own_tile || !self.board.has_more(self.held.piece, tiles) {
            return None;
        }
        let handle = self.held.shape.handle();
        let shape = self.held.shape.shifted(self.cursor.x - handle.x, self.cursor.y - handle.y);
        self.best_fit(tiles).or(Some(Tile { piece: self.held.piece, shape }))
    }

    fn describe_cursor(&self, tiles: &[Tile], words: &Words) -> Remark<Tile> {
        let mut all = self.board.givens.iter().chain(tiles);
        let text = if let Some(tile) = all.find(|tile| tile.shape.has(self.cursor)) {
            let tile = self.board.describe(tile, words);
            say!(words, "tiling.builder.on-tile", cell = self.cursor, tile = tile)
        } else if self.best_fit(tiles).is_some() {
            self.say_of_held("tiling.builder.fits", words)
        } else {
            self.say_of_held("tiling.builder.no-room", words)
        };
        Remark::plain(text).ghost(self.ghost(tiles))
    }

    /// Lifts the tile at the cursor, or else puts the held piece there.
    fn use_cursor(&mut self, tiles: &mut Vec<Tile>, words: &Words) -> Remark<Tile> {
        if let Some(index) = tiles.iter().position(|tile| tile.shape.has(self.cursor)) {
            self.held = tiles.remove(index);
            self.held.shape = self.held.shape.at_origin();
            return Remark::plain(self.say_of_held("tiling.builder.lifted", words));
        }
        if !self.board.has_more(self.held.piece, tiles) {
            return Remark::refusal(self.say_of_held("tiling.builder.none-left", words));
        }
        let Some(tile) = self.best_fit(tiles) else {
            let is_on_given = self.board.givens.iter().any(|given| given.shape.has(self.cursor));
            let key = if is_on_given { "tiling.builder.fixed" } else { "tiling.builder.no-room" };
            return Remark::refusal(self.say_of_held(key, words)).ghost(self.ghost(tiles));
        };
        let text = say!(words, "tiling.builder.placed", tile = self.board.describe(&tile, words));
        tiles.push(tile);
        self.settle(tiles);
        Remark::plain(text)
    }

    fn read_tile(&self, numbers: &[i64]) -> Option<Tile> {
        let &[piece, pose, x, y] = numbers else { return None };
        let piece = index_below(piece, self.board.pieces.len())?;
        let pose = Pose::numbered(pose.try_into().ok()?)?;
        let x = index_below(x, MAX_CELLS)? as i32;
        let y = index_below(y, MAX_CELLS)? as i32;
        let shape = self.board.pieces[piece].shape.posed(pose).shifted(x, y);
        self.board.pieces[piece].allows(pose).then_some(Tile { piece, shape })
    }
}

impl Kit for TilingKit {
    type Piece = Tile;
    type Rules = Board;

    const SOLVED: &'static str = "tiling.solved";

    fn rules(&self) -> &Board {
        &self.board
    }

    fn numbers(&self, tile: &Tile) -> Vec<i64> {
        let pose = self.board.pieces[tile.piece].pose_of(&tile.shape);
        let pose = pose.expect("a tile on the board is in a pose of its piece");
        let corner = tile.shape.corner();
        vec![tile.piece as i64, pose.number() as i64, corner.x.into(), corner.y.into()]
    }

    /// Tiles never overlap or leave the board, even in a link.
    fn read_position(&self, position: &[i64]) -> Option<Vec<Tile>> {
        if position.len() > NUMBERS_PER_TILE * MAX_CELLS {
            return None;
        }
        let tiles = position.chunks(NUMBERS_PER_TILE).map(|numbers| self.read_tile(numbers));
        let tiles: Vec<_> = tiles.collect::<Option<_>>()?;
        let verdict = self.board.check_silently(&tiles);
        let has_fault = (0..tiles.len()).any(|index| verdict.blames(index));
        let has_given = tiles.iter().any(|tile| self.board.givens.contains(tile));
        if has_fault || has_given { None } else { Some(tiles) }
    }

    fn is_same_piece(&self, old: &Tile, new: &Tile) -> bool {
        old.piece == new.piece
    }

    fn act(
        &mut self,
        action: &Action,
        tiles: &mut Vec<Tile>,
        words: &Words,
    ) -> Option<Remark<Tile>> {
        match (action.name, &action.numbers[..]) {
            ("piece", _) => {
                self.hold(action.index(self.board.pieces.len())?);
                Some(Remark::plain(self.say_of_held("tiling.builder.held", words)))
            }
            ("turn", []) => self.repose(Pose::QUARTER_TURN, words),
            ("flip", []) => self.repose(Pose::FLIP, words),
            ("move", &[x @ -1..=1, y @ -1..=1]) => {
                self.move_cursor(i64::from(self.cursor.x) + x, i64::from(self.cursor.y) + y);
                Some(self.describe_cursor(tiles, words))
            }
            ("cell", &[x, y]) => {
                self.move_cursor(x, y);
                Some(self.use_cursor(tiles, words))
            }
            ("place", []) => Some(self.use_cursor(tiles, words)),
            _ => None,
        }
    }

    /// Goes on to the next piece, when the one in hand has run out.
    fn settle(&mut self, tiles: &[Tile]) {
        let count = self.board.pieces.len();
        let mut pieces = (0..count).map(|step| (self.held.piece + step) % count);
        if let Some(piece) = pieces.find(|piece| self.board.has_more(*piece, tiles)) {
            self.hold(piece);
        }
    }

    fn hint(&self, tiles: &[Tile], words: &Words) -> Option<Hint<Tile>> {
        if self.is_impossible {
            return Some(Hint { place: None, why: say!(words, "hint.impossible"), next: None });
        }
        cover::hint(self.model.get_or_init(|| Model::new(self.board.clone())), tiles, words)
    }

    fn select(&mut self, place: Place) {
        match place {
            Place::Item(piece) => self.hold(piece),
            Place::Cell(cell) | Place::Crossing(cell) => self.cursor = cell,
        }
    }

    fn resting_status(&self, _: &[Tile], _: &str, words: &Words) -> String {
        say!(words, "tiling.builder.start")
    }

    fn figure(&self, tiles: Vec<Drawn<Tile>>, verdict: &Verdict, words: &Words) -> Figure {
        let focus = if verdict.is_solved() { None } else { Some(self.cursor) };
        Drawing { focus, takes_taps: true, ..Drawing::new(&self.board, tiles) }.figure(words)
    }

    fn controls(&self, tiles: &[Tile], hint: Button, words: &Words) -> Vec<Block> {
        vec![
            controls::hand(self, hint, words),
            controls::tray(self, tiles, words),
            controls::cursor(self, tiles, words),
        ]
    }

    fn counters(&self, tiles: &[Tile], words: &Words) -> Vec<Counter> {
        let cells = self.board.shape.size();
        let covered = cells - self.board.open_cells(tiles).size();
        vec![
            Counter::new(say!(words, "tiling.builder.placed-count"), tiles.len()),
            Counter::new(say!(words, "tiling.builder.covered"), words.part_of(&covered, &cells)),
        ]
    }
}
