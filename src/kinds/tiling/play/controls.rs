//! The builder's controls: the tray of pieces, the buttons for a tile, and the cursor's arrows.

use super::board::{Board, Tile};
use super::hand::Hand;
use super::wording::shape_in_words;
use crate::base::grid::Pose;
use crate::base::words::Words;
use crate::scene::{Block, Button, Layout, Style};

/// In CSS pixels.
const PICTURE_WIDTH: i32 = 56;

/// Turn and Flip are there only if some piece has a use for them.
pub fn bar(hand: &Hand, tiles: &[Tile], words: &Words) -> Vec<Button> {
    let board = &hand.board;
    let tile = hand.last_touched(tiles).map_or(&hand.held, |index| &tiles[index]);
    let mut buttons = Vec::new();
    if board.stock().any(|piece| board.changes(&board.loose(piece), Pose::QUARTER_TURN)) {
        let turn = Button::new(say!(words, "tiling.builder.turn"), "turn").shortcut("R");
        buttons.push(turn.enabled(board.changes(tile, Pose::QUARTER_TURN)));
    }
    if board.stock().any(|piece| needs_flipping(board, piece)) {
        let flip = Button::new(say!(words, "tiling.builder.flip"), "flip").shortcut("F");
        buttons.push(flip.enabled(board.changes(tile, Pose::FLIP)));
    }
    let lift = Button::new(say!(words, "tiling.builder.lift"), "lift");
    buttons.push(lift.enabled(hand.tile_at_cursor(tiles).is_some()));
    buttons
}

/// Whether it can lie in a way that turning alone does not reach.
fn needs_flipping(board: &Board, piece: usize) -> bool {
    let piece = &board.pieces[piece];
    piece.pose_of(&piece.shape.posed(Pose::FLIP)).is_some_and(Pose::is_flipped)
}

pub fn tray(hand: &Hand, tiles: &[Tile], words: &Words) -> Block {
    let extents = hand.board.pieces.iter().map(|piece| piece.shape.extent());
    let room = extents.fold(1, |room, (width, height)| room.max(width).max(height));
    let pieces = hand.board.stock();
    let buttons = pieces.map(|piece| piece_button(hand, piece, room, tiles, words)).collect();
    Block::Buttons { label: say!(words, "tiling.builder.pieces"), layout: Layout::Tray, buttons }
}

/// Its picture is `room` cells across, so that all the pieces are to one scale.
fn piece_button(hand: &Hand, piece: usize, room: i32, tiles: &[Tile], words: &Words) -> Button {
    let name = &hand.board.pieces[piece].name;
    let is_held = piece == hand.held.piece;
    let tile = if is_held { hand.held.clone() } else { hand.board.loose(piece) };
    let left = hand.board.left_of(piece, tiles);
    let text = match left {
        Some(count @ 2..) => say!(words, "tiling.copies", piece = name, count = count),
        _ => name.clone(),
    };
    let button = Button::new(text, format!("piece {piece}"))
        .picture(hand.board.draw_piece(&tile, (room, room), PICTURE_WIDTH, String::new()))
        .pressed(is_held && left != Some(0) && hand.last_touched(tiles).is_none());
    match left {
        Some(0) => button.style(Style::Blocked).detail(say!(words, "tiling.builder.used")),
        _ => button.drag(format!("take {piece}")).detail(shape_in_words(&tile.shape, words)),
    }
}

pub fn cursor(hand: &Hand, tiles: &[Tile], words: &Words) -> Block {
    let is_on_tile = hand.tile_at_cursor(tiles).is_some();
    let key = if is_on_tile { "tiling.builder.lift" } else { "tiling.builder.place" };
    let mut buttons = Button::arrows(1, words);
    buttons.push(Button::new(say!(words, key), "place").shortcut("P"));
    Block::Buttons { label: say!(words, "tiling.builder.cursor"), layout: Layout::Even, buttons }
}
