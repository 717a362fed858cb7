//! The builder's buttons: for the piece in hand, the tray of pieces, and the cursor.

use super::board::Tile;
use super::kit::TilingKit;
use super::wording::shape_in_words;
use crate::base::grid::Pose;
use crate::base::words::Words;
use crate::scene::{Block, Button, Layout, Style};

/// In CSS pixels.
const PICTURE_WIDTH: i32 = 56;

pub fn hand(kit: &TilingKit, hint: Button, words: &Words) -> Block {
    let turn = Button::new(say!(words, "tiling.builder.turn"), "turn").shortcut("R");
    let flip = Button::new(say!(words, "tiling.builder.flip"), "flip").shortcut("F");
    let buttons = vec![
        turn.enabled(changes_held(kit, Pose::QUARTER_TURN)),
        flip.enabled(changes_held(kit, Pose::FLIP)),
        hint,
    ];
    Block::Buttons { label: say!(words, "tools.help"), layout: Layout::Row, buttons }
}

fn changes_held(kit: &TilingKit, pose: Pose) -> bool {
    let Tile { piece, shape } = &kit.held;
    kit.board.pieces[*piece].allows(pose) && shape.posed(pose) != *shape
}

pub fn tray(kit: &TilingKit, tiles: &[Tile], words: &Words) -> Block {
    let extents = kit.board.pieces.iter().map(|piece| piece.shape.extent());
    let room = extents.fold(1, |room, (width, height)| room.max(width).max(height));
    let pieces = 0..kit.board.pieces.len();
    let buttons = pieces.map(|piece| piece_button(kit, piece, room, tiles, words)).collect();
    Block::Buttons { label: say!(words, "tiling.builder.pieces"), layout: Layout::Tiles, buttons }
}

/// Its picture is `room` cells across, so that all the pieces are to one scale.
fn piece_button(kit: &TilingKit, piece: usize, room: i32, tiles: &[Tile], words: &Words) -> Button {
    let name = &kit.board.pieces[piece].name;
    let is_held = piece == kit.held.piece;
    let tile = if is_held { kit.held.clone() } else { kit.board.loose(piece) };
    let left = kit.board.left_of(piece, tiles);
    let text = match left {
        Some(count @ 2..) => say!(words, "tiling.copies", piece = name, count = count),
        _ => name.clone(),
    };
    let button = Button::new(text, format!("piece {piece}"))
        .picture(kit.board.draw_piece(&tile, (room, room), PICTURE_WIDTH, String::new()))
        .pressed(is_held);
    match left {
        Some(0) => button.style(Style::Blocked).detail(say!(words, "tiling.builder.used")),
        _ => button.detail(shape_in_words(&tile.shape, words)),
    }
}

pub fn cursor(kit: &TilingKit, tiles: &[Tile], words: &Words) -> Block {
    let is_on_tile = tiles.iter().any(|tile| tile.shape.has(kit.cursor));
    let key = if is_on_tile { "tiling.builder.lift" } else { "tiling.builder.place" };
    let mut buttons = Button::arrows(1, words);
    buttons.push(Button::new(say!(words, key), "place").shortcut("P"));
    Block::Buttons { label: say!(words, "tiling.builder.cursor"), layout: Layout::Chips, buttons }
}
