//! What the learner does with a tile: holds it, lays it, turns it, lifts it, and drags it.

use super::board::{Board, Tile};
use super::shape::Shape;
use crate::base::grid::{Point, Pose};
use crate::base::words::Words;
use crate::play::builder::Remark;
use crate::play::drawn::{Drawn, Look};
use crate::scene::grid::CELL;

pub struct Hand {
    pub board: Board,
    /// With its shape at the origin.
    pub held: Tile,
    /// The cell that was last touched, where the buttons and the keyboard act.
    pub cursor: Point,
    pub drag: Option<Drag>,
    /// Whether the tray was touched more lately than the board.
    is_at_tray: bool,
}

/// A drag of the held piece. Nothing on the board changes until it is dropped.
pub struct Drag {
    /// The index of the tile, if it was taken from the board and not from the tray.
    pub from: Option<usize>,
    /// The cell of the held piece that is under the finger.
    grip: Point,
    is_over_board: bool,
}

impl Hand {
    pub fn new(board: Board) -> Self {
        let held = board.loose(0);
        let cursor = board.open_cells(&[]).cells()[0];
        Self { board, held, cursor, drag: None, is_at_tray: true }
    }

    pub fn hold(&mut self, piece: usize) {
        self.is_at_tray = true;
        if piece != self.held.piece {
            self.held = self.board.loose(piece);
        }
    }

    /// Holds this tile's piece, the same way round.
    pub fn hold_like(&mut self, tile: &Tile) {
        self.held = Tile { piece: tile.piece, shape: tile.shape.at_origin() };
    }

    /// Goes on to the next piece, when the one in hand has run out.
    pub fn refill(&mut self, tiles: &[Tile]) {
        let count = self.board.pieces.len();
        let mut pieces = (0..count).map(|step| (self.held.piece + step) % count);
        if let Some(piece) = pieces.find(|piece| self.board.has_more(*piece, tiles)) {
            self.hold(piece);
        }
    }

    /// The tile that was just touched, when the hand has gone on to another piece. Turn and Flip
    /// stay with it until the learner goes to the tray.
    pub fn last_touched(&self, tiles: &[Tile]) -> Option<usize> {
        let index = self.tile_at_cursor(tiles)?;
        (!self.is_at_tray && tiles[index].piece != self.held.piece).then_some(index)
    }

    pub fn tile_at_cursor(&self, tiles: &[Tile]) -> Option<usize> {
        tiles.iter().position(|tile| tile.shape.has(self.cursor))
    }

    pub fn move_cursor(&mut self, x: i64, y: i64) {
        let (width, height) = self.board.shape.extent();
        self.is_at_tray = false;
        self.cursor.x = x.clamp(0, i64::from(width) - 1) as i32;
        self.cursor.y = y.clamp(0, i64::from(height) - 1) as i32;
    }

    fn say(&self, key: &str, words: &Words) -> String {
        say!(words, key, piece = self.board.pieces[self.held.piece].name, cell = self.cursor)
    }

    fn say_laid(&self, tile: &Tile, words: &Words) -> Remark<Tile> {
        let piece = &self.board.pieces[tile.piece].name;
        Remark::plain(say!(words, "tiling.builder.laid", piece = piece, cell = self.cursor))
    }

    /// Of the places for `shape` that cover the cursor, the one with `grip` nearest to it.
    fn best_fit(&self, shape: &Shape, grip: Point, tiles: &[Tile]) -> Option<Shape> {
        let open = self.board.open_cells(tiles);
        let covering = shape.fits_in(&open).filter(|place| place.has(self.cursor));
        covering.min_by_key(|place| {
            let at = place.corner().plus(grip.x, grip.y);
            (at.x - self.cursor.x).pow(2) + (at.y - self.cursor.y).pow(2)
        })
    }

    /// Where the held piece would land, or else where it fails to fit.
    fn landing(&self, tiles: &[Tile]) -> Drawn<Tile> {
        let Tile { piece, shape } = &self.held;
        let grip = self.drag.as_ref().map_or_else(|| shape.handle(), |drag| drag.grip);
        let others = without(tiles, self.drag.as_ref().and_then(|drag| drag.from));
        let (shape, look) = match self.best_fit(shape, grip, &others) {
            Some(place) => (place, Look::Ghost),
            None => (shape.shifted(self.cursor.x - grip.x, self.cursor.y - grip.y), Look::Misfit),
        };
        Drawn::new(Tile { piece: *piece, shape }, look)
    }

    /// A tap in the tray takes that piece, or turns it if it is in hand already.
    pub fn choose(&mut self, piece: usize, tiles: &[Tile], words: &Words) -> Remark<Tile> {
        if piece == self.held.piece && self.last_touched(tiles).is_none() {
            self.repose_held(Pose::QUARTER_TURN);
        }
        self.hold(piece);
        if !self.board.has_more(piece, tiles) {
            return Remark::refusal(self.say("tiling.builder.none-left", words));
        }
        Remark::plain(self.say("tiling.builder.held", words))
    }

    fn repose_held(&mut self, pose: Pose) {
        if self.board.pieces[self.held.piece].allows(pose) {
            self.held.shape = self.held.shape.posed(pose);
        }
    }

    /// Turns or flips the piece in hand. If a copy of it has just been laid, that turns too.
    pub fn repose(&mut self, pose: Pose, tiles: &mut Vec<Tile>, words: &Words) -> Remark<Tile> {
        if let Some(index) = self.last_touched(tiles) {
            return self.repose_tile(index, pose, tiles, words);
        }
        let laid = self.tile_at_cursor(tiles).filter(|index| {
            tiles[*index].piece == self.held.piece
                && tiles[*index].shape.at_origin() == self.held.shape
        });
        self.repose_held(pose);
        match laid {
            Some(index) if self.replace(index, &self.held.shape, tiles) => {
                self.say_laid(&tiles[index], words)
            }
            _ => Remark::plain(self.say("tiling.builder.held", words)),
        }
    }

    /// With no room for that on the board, it is turned in the hand.
    fn repose_tile(
        &mut self,
        index: usize,
        pose: Pose,
        tiles: &mut Vec<Tile>,
        words: &Words,
    ) -> Remark<Tile> {
        let shape = tiles[index].shape.posed(pose);
        let changes = self.board.changes(&tiles[index], pose);
        if !changes || self.replace(index, &shape, tiles) {
            return self.say_laid(&tiles[index], words);
        }
        let remark = self.lift(index, tiles, words);
        self.held.shape = shape;
        remark
    }

    /// A bar, such as a domino, that fits only the other way round is turned for the learner.
    fn turn_to_fit(&mut self, tiles: &[Tile]) {
        let ways = self.board.pieces[self.held.piece].orientations();
        let fits = |way: &Shape| self.best_fit(way, way.handle(), tiles).is_some();
        if ways.len() == 2
            && !fits(&self.held.shape)
            && let Some(way) = ways.into_iter().find(fits)
        {
            self.held.shape = way;
        }
    }

    /// Gives a tile this shape in place of its own, if that fits over the cursor.
    fn replace(&self, index: usize, shape: &Shape, tiles: &mut [Tile]) -> bool {
        if *shape == tiles[index].shape.at_origin() {
            return false;
        }
        let Some(place) = self.best_fit(shape, shape.handle(), &without(tiles, Some(index))) else {
            return false;
        };
        tiles[index].shape = place;
        true
    }

    /// Lays the held piece on an empty cell. Turns a tile, or lifts it if it has no room to turn.
    pub fn tap(&mut self, tiles: &mut Vec<Tile>, words: &Words) -> Remark<Tile> {
        let Some(index) = self.tile_at_cursor(tiles) else {
            self.turn_to_fit(tiles);
            return self.lay(tiles, words);
        };
        let mut ways = self.board.pieces[tiles[index].piece].orientations();
        let present = tiles[index].shape.at_origin();
        let at =
            ways.iter().position(|way| *way == present).expect("a tile lies in a way that it can");
        ways.rotate_left(at);
        if !ways.iter().any(|way| self.replace(index, way, tiles)) {
            return self.lift(index, tiles, words);
        }
        if tiles[index].piece == self.held.piece {
            self.hold_like(&tiles[index]);
        }
        self.say_laid(&tiles[index], words)
    }

    pub fn lift(&mut self, index: usize, tiles: &mut Vec<Tile>, words: &Words) -> Remark<Tile> {
        self.hold_like(&tiles.remove(index));
        Remark::plain(self.say("tiling.builder.lifted", words))
    }

    pub fn lay(&mut self, tiles: &mut Vec<Tile>, words: &Words) -> Remark<Tile> {
        let moved = self.drag.as_ref().and_then(|drag| drag.from);
        if moved.is_none() && !self.board.has_more(self.held.piece, tiles) {
            return Remark::refusal(self.say("tiling.builder.none-left", words));
        }
        if self.board.givens.iter().any(|given| given.shape.has(self.cursor)) {
            return Remark::refusal(self.say("tiling.builder.fixed", words));
        }
        let landing = self.landing(tiles);
        if landing.look == Look::Misfit {
            return Remark::refusal(self.say("tiling.builder.no-room", words)).ghost(Some(landing));
        }
        let remark = self.say_laid(&landing.piece, words);
        match moved {
            Some(index) => tiles[index] = landing.piece,
            None => tiles.push(landing.piece),
        }
        self.refill(tiles);
        self.is_at_tray = false;
        remark
    }

    /// What is under the cursor, and whether the held piece fits there.
    pub fn describe_cursor(&self, tiles: &[Tile], words: &Words) -> Remark<Tile> {
        let mut all = self.board.givens.iter().chain(tiles);
        if let Some(tile) = all.find(|tile| tile.shape.has(self.cursor)) {
            let tile = self.board.describe(tile, words);
            return Remark::plain(say!(
                words,
                "tiling.builder.on-tile",
                cell = self.cursor,
                tile = tile
            ));
        }
        if !self.board.has_more(self.held.piece, tiles) {
            return Remark::plain(self.say("tiling.builder.none-left", words));
        }
        let landing = self.landing(tiles);
        let key = match landing.look {
            Look::Misfit => "tiling.builder.no-room",
            _ => "tiling.builder.fits",
        };
        Remark::plain(self.say(key, words)).ghost(Some(landing))
    }

    pub fn start_drag_from_tray(&mut self, piece: usize) {
        self.hold(piece);
        self.drag = Some(Drag { from: None, grip: self.held.shape.handle(), is_over_board: false });
    }

    /// Of the tile at the cursor.
    pub fn start_drag_from_board(&mut self, tiles: &[Tile]) -> Option<()> {
        let index = self.tile_at_cursor(tiles)?;
        let corner = tiles[index].shape.corner();
        self.hold_like(&tiles[index]);
        let grip = self.cursor.plus(-corner.x, -corner.y);
        self.drag = Some(Drag { from: Some(index), grip, is_over_board: true });
        Some(())
    }

    /// Follows the finger to a point of the figure.
    pub fn drag_to(&mut self, x: i64, y: i64) -> Option<()> {
        let (width, height) = self.board.shape.extent();
        let column = x.div_euclid(CELL.into());
        let row = y.div_euclid(CELL.into());
        self.drag.as_mut()?.is_over_board =
            (0..width.into()).contains(&column) && (0..height.into()).contains(&row);
        self.move_cursor(column, row);
        Some(())
    }

    /// Its words never change, or a screen reader would not stop talking.
    pub fn describe_drag(&self, tiles: &[Tile], words: &Words) -> Option<Remark<Tile>> {
        let ghost = self.drag.as_ref()?.is_over_board.then(|| self.landing(tiles));
        Some(Remark::plain(self.say("tiling.builder.dragging", words)).ghost(ghost))
    }

    /// A tile that is dropped off the board goes back to the tray.
    pub fn drop(&mut self, tiles: &mut Vec<Tile>, words: &Words) -> Option<Remark<Tile>> {
        let remark = match *self.drag.as_ref()? {
            Drag { is_over_board: true, .. } => self.lay(tiles, words),
            Drag { from: Some(index), .. } => self.lift(index, tiles, words),
            Drag { from: None, .. } => Remark::plain(self.say("tiling.builder.held", words)),
        };
        self.drag = None;
        Some(remark)
    }
}

fn without(tiles: &[Tile], index: Option<usize>) -> Vec<Tile> {
    let mut others = tiles.to_vec();
    if let Some(index) = index {
        others.remove(index);
    }
    others
}
