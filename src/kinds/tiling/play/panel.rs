//! What the builder shows: the board, a status line, the pieces, and the controls.

use super::board::{Board, Tile};
use super::builder::{Builder, Latest};
use super::figure::Drawing;
use super::shape::{Cell, FLIP, Shape};
use crate::base::words::Words;
use crate::engine::cover::Advice;
use crate::play::replay::Searched;
use crate::play::rules::{Rules, Verdict};
use crate::scene::{Block, Button, Layout, Scene, Tone};

/// A row of words for each row of its box, for those who cannot see it.
pub fn shape_in_words(shape: &Shape, words: &Words) -> String {
    let (width, height) = shape.extent();
    let word =
        |cell| words.get(if shape.has(cell) { "tiling.figure.full" } else { "tiling.figure.gap" });
    let row = |y| (0..width).map(|x| word(Cell { x, y })).collect::<Vec<_>>().join(" ");
    (0..height).map(row).collect::<Vec<_>>().join("; ")
}

impl Builder {
    pub(super) fn draw(&self, words: &Words) -> Scene {
        let verdict = self.board.check(&self.tiles);
        let stressed = match &self.latest {
            Latest::Hint(Advice::TakeBack { options, .. }) => self.model().tiles(options),
            _ => Vec::new(),
        };
        let (handle, cursor) = (self.held.shape.handle(), self.cursor);
        let ghost = match self.latest {
            Latest::Moved | Latest::NoRoom
                if self.tile_at_cursor().is_none() && self.has_more(self.held.piece) =>
            {
                self.best_fit().or_else(|| {
                    Some(self.held.shape.shifted(cursor.x - handle.x, cursor.y - handle.y))
                })
            }
            _ => None,
        };
        let drawing = Drawing {
            stressed: &stressed,
            ghost: ghost.as_ref(),
            focus: (verdict != Verdict::Solved).then_some(cursor),
            takes_taps: true,
            ..Drawing::of(&self.board, &self.tiles)
        };
        let (tone, status) = self.status(&verdict, words);
        let covered = self.board.shape.size() - self.board.open_cells(&self.tiles).size();
        let counters = vec![
            (say!(words, "tiling.builder.placed-count"), self.tiles.len().to_string()),
            (
                say!(words, "tiling.builder.covered"),
                say!(words, "list.of", part = covered, whole = self.board.shape.size()),
            ),
            verdict.counter(words),
        ];
        let mut blocks = vec![Block::status(tone, &status), self.hand_buttons(&verdict, words)];
        blocks.extend([
            self.piece_buttons(words),
            self.cursor_buttons(words),
            Block::Counters(counters),
        ]);
        Scene::new(drawing.figure(words), blocks)
    }

    fn status(&self, verdict: &Verdict, words: &Words) -> (Tone, String) {
        let (piece, cell) = (&self.board.pieces[self.held.piece].name, self.cursor);
        let mut all = self.board.givens.iter().chain(&self.tiles);
        let under =
            all.find(|tile| tile.shape.has(cell)).map(|tile| self.board.describe(tile, words));
        let (tone, key) = match (&self.latest, verdict) {
            (_, Verdict::Solved) => (Tone::Good, "tiling.solved"),
            (Latest::Hint(hint), _) => return (Tone::Hint, self.hint_text(hint, words)),
            (_, Verdict::Broken { violations }) => {
                return (Tone::Bad, violations[0].message(Board::KIND, words));
            }
            (Latest::Nothing, _) => (Tone::Plain, "tiling.builder.start"),
            (Latest::Held, _) => (Tone::Plain, "tiling.builder.held"),
            (Latest::Placed, _) => (Tone::Plain, "tiling.builder.placed"),
            (Latest::Lifted, _) => (Tone::Plain, "tiling.builder.lifted"),
            (Latest::NoneLeft, _) => (Tone::Bad, "tiling.builder.none-left"),
            (Latest::NoRoom, _) if under.is_some() => (Tone::Bad, "tiling.builder.fixed"),
            (Latest::NoRoom, _) => (Tone::Bad, "tiling.builder.no-room"),
            (Latest::Moved, _) if under.is_some() => (Tone::Plain, "tiling.builder.on-tile"),
            (Latest::Moved, _) if self.best_fit().is_some() => (Tone::Plain, "tiling.builder.fits"),
            (Latest::Moved, _) => (Tone::Plain, "tiling.builder.no-room"),
        };
        (tone, say!(words, key, piece = piece, cell = cell, tile = under.unwrap_or_default()))
    }

    fn hint_text(&self, hint: &Advice, words: &Words) -> String {
        let name = |item| self.model().item_name(item, words);
        let fewest = |item, count: usize| {
            let left = self
                .model()
                .piece_of(item)
                .and_then(|piece| self.board.left_of(piece, &self.tiles))
                .unwrap_or(1);
            let key = if left > 1 { "tiling.hint.copies" } else { "tiling.hint.fewest" };
            say!(words, key, item = name(item), count = count, left = left)
        };
        let take_back = |options: &[usize]| {
            let tile = |tile: &Tile| {
                say!(
                    words,
                    "tiling.hint.tile",
                    piece = self.board.pieces[tile.piece].name,
                    cell = tile.shape.handle()
                )
            };
            let tiles: Vec<_> = self.model().tiles(options).iter().map(tile).collect();
            say!(words, "tiling.hint.take-back", tiles = words.list(&tiles))
        };
        hint.in_words(&name, &fewest, &take_back, words)
    }

    fn hand_buttons(&self, verdict: &Verdict, words: &Words) -> Block {
        let Tile { piece, shape } = &self.held;
        let changes = |pose| self.board.pieces[*piece].allows(pose) && shape.posed(pose) != *shape;
        let buttons = vec![
            Button::new(say!(words, "tiling.builder.turn"), "turn").key("R").enabled(changes(1)),
            Button::new(say!(words, "tiling.builder.flip"), "flip").key("F").enabled(changes(FLIP)),
            Button::new(say!(words, "tools.hint"), "hint").enabled(*verdict != Verdict::Solved),
        ];
        Block::Buttons { label: say!(words, "tools.help"), layout: Layout::Row, buttons }
    }

    fn piece_buttons(&self, words: &Words) -> Block {
        let extents = self.board.pieces.iter().map(|piece| piece.shape.extent());
        let room = extents.map(|(width, height)| width.max(height)).max().unwrap_or(1);
        let button = |piece: usize| {
            let (own, is_held) = (&self.board.pieces[piece], piece == self.held.piece);
            let tile =
                Tile { piece, shape: if is_held { &self.held.shape } else { &own.shape }.clone() };
            let (text, style) = match self.board.left_of(piece, &self.tiles) {
                Some(0) => (own.name.clone(), "blocked"),
                Some(left @ 2..) => {
                    (say!(words, "tiling.copies", piece = own.name, count = left), "")
                }
                _ => (own.name.clone(), ""),
            };
            let detail = if style.is_empty() {
                shape_in_words(&tile.shape, words)
            } else {
                say!(words, "tiling.builder.used")
            };
            Button::new(text, format!("piece {piece}"))
                .picture(self.board.draw_piece(&tile, (room, room), 56, String::new()))
                .detail(detail)
                .pressed(is_held)
                .style(style)
        };
        let buttons = (0..self.board.pieces.len()).map(button).collect();
        Block::Buttons {
            label: say!(words, "tiling.builder.pieces"),
            layout: Layout::Tiles,
            buttons,
        }
    }

    fn cursor_buttons(&self, words: &Words) -> Block {
        let mut buttons = Button::arrows(1, words);
        let key = if self.tile_at_cursor().is_some() {
            "tiling.builder.lift"
        } else {
            "tiling.builder.place"
        };
        buttons.push(Button::new(say!(words, key), "place").key("P"));
        Block::Buttons {
            label: say!(words, "tiling.builder.cursor"),
            layout: Layout::Chips,
            buttons,
        }
    }
}
