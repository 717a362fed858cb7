//! Shows what area and the chessboard colouring say of a board.

use super::obstacle::Obstacle;
use crate::base::words::Words;
use crate::kinds::tiling::play::board::Board;
use crate::kinds::tiling::play::figure::Drawing;
use crate::scene::{Block, Counter, Html, Scene, Tone};

pub fn scene(board: &Board, obstacle: Option<Obstacle>, words: &Words) -> Scene {
    let open = board.open_cells(&[]);
    let is_chequered = obstacle != Some(Obstacle::Area);
    let mut counters = vec![Counter::new(say!(words, "tiling.fact.cells"), open.size())];
    if is_chequered {
        counters.push(Counter::new(say!(words, "tiling.reason.dark"), open.dark_cells()));
        counters.push(Counter::new(say!(words, "tiling.reason.light"), open.light_cells()));
    }
    let mut blocks = vec![Block::Counters(counters)];
    if is_chequered {
        blocks.push(Block::list(&what_each_piece_covers(board, words)));
    }
    let tone = if obstacle.is_some() { Tone::Bad } else { Tone::Hint };
    blocks.push(Block::Callout(tone, Html::paragraph(&conclusion(board, obstacle, words))));
    Scene::new(Drawing { is_chequered, ..Drawing::new(board, Vec::new()) }.figure(words), blocks)
}

fn what_each_piece_covers(board: &Board, words: &Words) -> Vec<String> {
    let mut sentences = Vec::new();
    for piece in board.stock().map(|piece| &board.pieces[piece]) {
        let (more, fewer) = piece.shape.more_and_fewer();
        let key = "tiling.reason.covers";
        sentences.push(say!(words, key, piece = piece.name, more = more, fewer = fewer));
    }
    sentences
}

fn conclusion(board: &Board, obstacle: Option<Obstacle>, words: &Words) -> String {
    let open = board.open_cells(&[]);
    match (obstacle, board.stock_area()) {
        (Some(Obstacle::Area), Some(area)) => {
            say!(words, "tiling.reason.area", area = area, cells = open.size())
        }
        (Some(Obstacle::Area), None) => say!(words, "tiling.reason.no-sum", cells = open.size()),
        (Some(Obstacle::Colouring), _) => {
            let key = "tiling.reason.colouring";
            say!(words, key, dark = open.dark_cells(), light = open.light_cells())
        }
        (None, _) => say!(words, "tiling.reason.neither"),
    }
}
