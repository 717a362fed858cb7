//! A tiling in the builder: its saved positions, its actions, its hints and its picture.

use std::cell::OnceCell;

use super::board::{Board, MAX_CELLS, Tile};
use super::controls;
use super::figure::{self, Drawing};
use super::hand::Hand;
use super::impossible::Proof;
use super::model::Model;
use crate::base::grid::{Pose, Symmetry};
use crate::base::words::Words;
use crate::play::builder::{Kit, Remark, Sight};
use crate::play::cover;
use crate::play::drawn::{Drawn, Look};
use crate::play::hint::{Aim, Hint};
use crate::play::rules::Rules;
use crate::play::widget::{Action, index_below};
use crate::scene::figure::{Figure, Shape};
use crate::scene::grid::Place;
use crate::scene::{Counter, Frame};

/// A tile's piece, its pose, and the left and top of its box.
const NUMBERS_PER_TILE: usize = 4;

pub struct TilingKit {
    hand: Hand,
    proof: Option<Proof>,
    /// Only hints need it, and on a large board it is slow to make.
    model: OnceCell<Model>,
    /// The cursor's ring would only puzzle a learner who has not touched the board yet.
    shows_cursor: bool,
}

impl TilingKit {
    pub fn new(board: Board, proof: Option<Proof>) -> Self {
        Self { hand: Hand::new(board), proof, model: OnceCell::new(), shows_cursor: false }
    }

    fn model(&self) -> &Model {
        self.model.get_or_init(|| {
            let mut model = Model::new(self.hand.board.clone());
            model.is_impossible = self.proof.is_some();
            model
        })
    }

    fn read_tile(&self, numbers: &[i64]) -> Option<Tile> {
        let &[piece, pose, x, y] = numbers else { return None };
        let piece = index_below(piece, self.hand.board.pieces.len())?;
        let pose = Pose::numbered(pose.try_into().ok()?)?;
        let x = index_below(x, MAX_CELLS)? as i32;
        let y = index_below(y, MAX_CELLS)? as i32;
        let shape = self.hand.board.pieces[piece].shape.posed(pose).shifted(x, y);
        self.hand.board.pieces[piece].allows(pose).then_some(Tile { piece, shape })
    }
}

impl Kit for TilingKit {
    type Piece = Tile;
    type Rules = Board;

    const SOLVED: &'static str = "tiling.solved";

    fn rules(&self) -> &Board {
        &self.hand.board
    }

    fn numbers(&self, tile: &Tile) -> Vec<i64> {
        let pose = self.hand.board.pieces[tile.piece].pose_of(&tile.shape);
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
        let verdict = self.hand.board.check_silently(&tiles);
        let has_fault = (0..tiles.len()).any(|index| verdict.blames(index));
        let has_given = tiles.iter().any(|tile| self.hand.board.givens.contains(tile));
        if has_fault || has_given { None } else { Some(tiles) }
    }

    fn is_same_piece(&self, old: &Tile, new: &Tile) -> bool {
        old.piece == new.piece
    }

    fn image(&self, tile: &Tile, symmetry: Symmetry) -> Tile {
        tile.image(symmetry)
    }

    fn act(
        &mut self,
        action: &Action,
        tiles: &mut Vec<Tile>,
        words: &Words,
    ) -> Option<Remark<Tile>> {
        let hand = &mut self.hand;
        if !matches!(action.name, "drag" | "drop") {
            hand.drag = None;
        }
        self.shows_cursor |= matches!(action.name, "cell" | "move" | "place" | "drop");
        match (action.name, &action.numbers[..]) {
            ("piece", _) => Some(hand.choose(action.index(hand.board.pieces.len())?, tiles, words)),
            ("turn", []) => Some(hand.repose(Pose::QUARTER_TURN, tiles, words)),
            ("flip", []) => Some(hand.repose(Pose::FLIP, tiles, words)),
            ("lift", []) => Some(hand.lift(hand.tile_at_cursor(tiles)?, tiles, words)),
            ("cell", &[x, y]) => {
                hand.move_cursor(x, y);
                Some(hand.tap(tiles, words))
            }
            ("move", &[x @ -1..=1, y @ -1..=1]) => {
                hand.move_cursor(i64::from(hand.cursor.x) + x, i64::from(hand.cursor.y) + y);
                Some(hand.describe_cursor(tiles, words))
            }
            ("place", []) => Some(match hand.tile_at_cursor(tiles) {
                Some(index) => hand.lift(index, tiles, words),
                None => hand.lay(tiles, words),
            }),
            ("take", _) => {
                hand.start_drag_from_tray(action.index(hand.board.pieces.len())?);
                hand.describe_drag(tiles, words)
            }
            ("carry", &[x, y]) => {
                hand.move_cursor(x, y);
                hand.start_drag_from_board(tiles)?;
                hand.describe_drag(tiles, words)
            }
            ("drag", &[_, _, x, y]) => {
                hand.drag_to(x, y)?;
                hand.describe_drag(tiles, words)
            }
            ("drop", []) => hand.drop(tiles, words),
            ("cancel", []) => Some(Remark::plain(say!(words, "tiling.builder.begin"))),
            _ => None,
        }
    }

    fn settle(&mut self, tiles: &[Tile]) {
        self.hand.drag = None;
        self.hand.refill(tiles);
    }

    fn hint(&mut self, tiles: &[Tile], aim: &Aim<Tile>, words: &Words) -> Option<Hint<Tile>> {
        let of_proof = self.proof.and_then(|proof| proof.hint(&self.hand.board, words));
        of_proof.or_else(|| cover::hint(self.model(), tiles, aim, words))
    }

    fn select(&mut self, place: Place) {
        self.shows_cursor = matches!(place, Place::Cell(_));
        match place {
            Place::Item(piece) => self.hand.hold(piece),
            Place::Cell(cell) | Place::Crossing(cell) => self.hand.cursor = cell,
        }
    }

    fn prepare(&mut self, tile: &Tile) {
        self.hand.hold(tile.piece);
        self.hand.hold_like(tile);
    }

    fn resting_message(&self, tiles: &[Tile], _: &str, words: &Words) -> String {
        let count = self.hand.board.open_cells(tiles).size();
        match tiles {
            [] => say!(words, "tiling.builder.begin"),
            _ => say!(words, "tiling.builder.to-go", count = count),
        }
    }

    fn figure(&self, sight: Sight<Tile>, words: &Words) -> Figure {
        let mut drawing = Drawing::new(&self.hand.board, sight.drawn);
        drawing.takes_taps = true;
        drawing.is_chequered = sight.is_hinting && self.proof == Some(Proof::Colouring);
        if let Some(drag) = &self.hand.drag {
            if let Some(carried) = drag.from {
                drawing.tiles[carried].look = Look::Faint;
            }
        } else if self.shows_cursor && !sight.is_solved {
            drawing.focus = Some(self.hand.cursor);
        }
        drawing.figure(words)
    }

    fn picture(&self, tiles: &[Tile], words: &Words) -> Figure {
        Drawing { shows_axes: false, ..Drawing::new(&self.hand.board, Drawn::plain(tiles)) }
            .figure(words)
    }

    fn outline(&self, tile: &Tile, role: &'static str) -> Shape {
        figure::outline(role, &tile.shape)
    }

    fn add_controls(&self, frame: &mut Frame, tiles: &[Tile], words: &Words) {
        frame.tray.push(controls::tray(&self.hand, tiles, words));
        frame.bar.extend(controls::bar(&self.hand, tiles, words));
        frame.more.insert(0, controls::cursor(&self.hand, tiles, words));
    }

    fn counters(&self, tiles: &[Tile], words: &Words) -> Vec<Counter> {
        let cells = self.hand.board.shape.size();
        let covered = cells - self.hand.board.open_cells(tiles).size();
        vec![
            Counter::new(say!(words, "tiling.builder.placed-count"), tiles.len()),
            Counter::new(say!(words, "tiling.builder.covered"), words.part_of(&covered, &cells)),
        ]
    }
}
