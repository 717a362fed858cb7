//! The builder: hold a piece, turn it, and put it down on a cell. `panel` draws it.

use std::cell::OnceCell;

use super::board::{Board, MAX_CELLS, Tile};
use super::model::{Model, fits};
use super::shape::{Cell, FLIP, Shape};
use crate::base::words::Words;
use crate::engine::cover::Advice;
use crate::play::rules::{Rules, Verdict};
use crate::play::widget::{Action, Tools, Widget, index_below};
use crate::scene::Scene;

pub struct Builder {
    pub(super) board: Board,
    is_impossible: bool,
    /// Only hints need it, and on a large board it is slow to make.
    model: OnceCell<Model>,
    /// In the order placed. They never overlap or leave the board.
    pub(super) tiles: Vec<Tile>,
    /// The piece in hand, with its shape at the origin.
    pub(super) held: Tile,
    /// Where the keyboard acts.
    pub(super) cursor: Cell,
    pub(super) latest: Latest,
}

/// What the status line is about.
pub(super) enum Latest {
    Nothing,
    Held,
    Moved,
    Placed,
    Lifted,
    NoRoom,
    NoneLeft,
    Hint(Advice),
}

impl Builder {
    pub fn new(board: Board, is_impossible: bool) -> Self {
        let mut builder = Self {
            held: Tile { piece: 0, shape: board.pieces[0].shape.clone() },
            cursor: board.open_cells(&[]).cells().first().copied().unwrap_or(board.shape.corner()),
            board,
            is_impossible,
            model: OnceCell::new(),
            tiles: Vec::new(),
            latest: Latest::Nothing,
        };
        builder.skip_spent_pieces();
        builder
    }

    pub(super) fn model(&self) -> &Model {
        self.model.get_or_init(|| Model::new(self.board.clone()))
    }

    pub(super) fn has_more(&self, piece: usize) -> bool {
        self.board.left_of(piece, &self.tiles) != Some(0)
    }

    pub(super) fn tile_at_cursor(&self) -> Option<usize> {
        self.tiles.iter().position(|tile| tile.shape.has(self.cursor))
    }

    /// Of the places for the held piece that cover the cursor, the one most centred on it.
    pub(super) fn best_fit(&self) -> Option<Shape> {
        let (open, cursor) = (self.board.open_cells(&self.tiles), self.cursor);
        let distance = |cell: Cell| (cell.x - cursor.x).pow(2) + (cell.y - cursor.y).pow(2);
        let covering = fits(&self.held.shape, &open).filter(|shape| shape.has(cursor));
        covering.min_by_key(|shape| distance(shape.handle()))
    }

    fn hold(&mut self, piece: usize) {
        if piece != self.held.piece {
            self.held = Tile { piece, shape: self.board.pieces[piece].shape.clone() };
        }
    }

    fn skip_spent_pieces(&mut self) {
        let count = self.board.pieces.len();
        let mut pieces = (0..count).map(|step| (self.held.piece + step) % count);
        self.hold(pieces.find(|piece| self.has_more(*piece)).unwrap_or(self.held.piece));
    }

    fn repose(&mut self, pose: usize) {
        if self.board.pieces[self.held.piece].allows(pose) {
            (self.held.shape, self.latest) = (self.held.shape.posed(pose), Latest::Held);
        }
    }

    /// Lifts the tile at the cursor, or else puts the held piece there.
    fn use_cursor(&mut self) {
        self.latest = if let Some(index) = self.tile_at_cursor() {
            self.held = self.tiles.remove(index);
            self.held.shape = self.held.shape.at_origin();
            Latest::Lifted
        } else if !self.has_more(self.held.piece) {
            Latest::NoneLeft
        } else if let Some(shape) = self.best_fit() {
            self.tiles.push(Tile { piece: self.held.piece, shape });
            self.skip_spent_pieces();
            Latest::Placed
        } else {
            Latest::NoRoom
        };
    }

    fn hint(&mut self) {
        let hint = match self.is_impossible {
            true => Some(Advice::Impossible),
            false => self.model().options(&self.tiles).and_then(|taken| self.model().hint(&taken)),
        };
        if let Some(item) = hint.as_ref().and_then(Advice::item) {
            match self.model().piece_of(item) {
                Some(piece) => self.hold(piece),
                None => self.cursor = self.model().cells[item],
            }
        }
        self.latest = hint.map_or(Latest::Nothing, Latest::Hint);
    }

    fn tile_from(&self, numbers: &[i64]) -> Option<Tile> {
        let &[piece, pose, x, y] = numbers else { return None };
        let piece = index_below(piece, self.board.pieces.len())?;
        let pose =
            usize::try_from(pose).ok().filter(|pose| self.board.pieces[piece].allows(*pose))?;
        let (x, y) = (index_below(x, MAX_CELLS)? as i32, index_below(y, MAX_CELLS)? as i32);
        Some(Tile { piece, shape: self.board.pieces[piece].shape.posed(pose).shifted(x, y) })
    }
}

impl Widget for Builder {
    /// For each tile in the order placed: its piece, its pose, and the left and top of its box.
    fn position(&self) -> Vec<i64> {
        let numbers = |tile: &Tile| {
            let pose = self.board.pieces[tile.piece].pose_of(&tile.shape).unwrap_or(0);
            let Cell { x, y } = tile.shape.corner();
            [tile.piece as i64, pose as i64, x.into(), y.into()]
        };
        self.tiles.iter().flat_map(numbers).collect()
    }

    fn restore(&mut self, position: &[i64]) -> Option<()> {
        let numbers = (position.len() <= 4 * MAX_CELLS).then(|| position.chunks(4))?;
        let tiles: Vec<_> =
            numbers.map(|numbers| self.tile_from(numbers)).collect::<Option<_>>()?;
        let verdict = self.board.check(&tiles);
        let is_sound = |(index, tile)| !verdict.blames(index) && !self.board.givens.contains(tile);
        tiles.iter().enumerate().all(is_sound).then_some(())?;
        (self.tiles, self.latest) = (tiles, Latest::Nothing);
        self.skip_spent_pieces();
        Some(())
    }

    fn act(&mut self, action: &Action, _: &Words) {
        let (width, height) = self.board.shape.extent();
        let within = |at: i64, length: i32| at.clamp(0, i64::from(length) - 1) as i32;
        match (action.name, &action.numbers[..]) {
            ("piece", _) => {
                if let Some(piece) = action.index(self.board.pieces.len()) {
                    self.hold(piece);
                    self.latest = Latest::Held;
                }
            }
            ("turn", []) => self.repose(1),
            ("flip", []) => self.repose(FLIP),
            ("move", &[x @ -1..=1, y @ -1..=1]) => {
                let (x, y) = (i64::from(self.cursor.x) + x, i64::from(self.cursor.y) + y);
                (self.cursor, self.latest) =
                    (Cell { x: within(x, width), y: within(y, height) }, Latest::Moved);
            }
            ("cell", &[x, y]) => {
                self.cursor = Cell { x: within(x, width), y: within(y, height) };
                self.use_cursor();
            }
            ("place", []) => self.use_cursor(),
            ("hint", []) => self.hint(),
            _ => {}
        }
    }

    fn scene(&self, words: &Words) -> Scene {
        self.draw(words)
    }

    fn is_done(&self) -> bool {
        self.board.check(&self.tiles) == Verdict::Solved
    }

    fn tools(&self) -> Tools {
        Tools::Board
    }

    fn verdict(&self) -> Option<Verdict> {
        Some(self.board.check(&self.tiles))
    }
}
