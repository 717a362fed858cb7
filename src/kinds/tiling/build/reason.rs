//! Shows what area or a colouring says of a board.

use super::colouring::{Colouring, among};
use super::kind::Solution;
use super::obstacle::Obstacle;
use crate::base::words::Words;
use crate::kinds::tiling::play::board::Board;
use crate::kinds::tiling::play::figure::Drawing;
use crate::scene::figure::Shape as Mark;
use crate::scene::grid::{CELL, crossing, middle};
use crate::scene::{Block, Counter, Html, Scene, Tone};

const LETTER_SIZE: i32 = 18;

pub fn scene(board: &Board, solution: &Solution, words: &Words) -> Scene {
    if let Some(colouring) = &solution.colouring {
        return coloured(board, colouring, words);
    }
    let obstacle = solution.obstacle;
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

/// Each colour has a letter too, and those that the argument counts stand out.
fn coloured(
    board: &Board,
    Colouring { pattern, chosen, covers }: &Colouring,
    words: &Words,
) -> Scene {
    let open = board.open_cells(&[]);
    let letter = |colour: usize| char::from(b'A' + colour as u8).to_string();
    let mut figure = Drawing::new(board, Vec::new()).figure(words);
    for &cell in open.cells() {
        let colour = pattern.colour_of(cell);
        let (patch, ink) =
            if chosen.contains(&colour) { ("tile", "dark") } else { ("tile faint", "axis") };
        figure.add(Mark::rectangle(patch, crossing(cell), CELL, CELL).hue(colour));
        figure.add(Mark::text(ink, middle(cell), LETTER_SIZE, letter(colour)));
    }
    let counts = pattern.counts(&open);
    let counters =
        (0..pattern.colours()).map(|colour| Counter::new(letter(colour), counts[colour]));
    let letters = words.list(&chosen.iter().map(|colour| letter(*colour)).collect::<Vec<_>>());
    let mut sentences = Vec::new();
    for piece in board.stock().filter(|piece| !covers[*piece].is_empty()) {
        let numbers: Vec<_> = covers[piece].iter().map(usize::to_string).collect();
        let numbers = numbers.join(words.get("tiling.reason.or"));
        sentences.push(say!(
            words,
            "tiling.reason.covers-marked",
            piece = board.pieces[piece].name,
            numbers = numbers
        ));
    }
    let marked = among(&counts, chosen);
    let look = say!(words, "tiling.reason.look", marked = marked, letters = letters);
    let conclusion = say!(words, "tiling.reason.marked", cells = open.size(), marked = marked);
    let blocks = vec![
        Block::Counters(counters.collect()),
        Block::note(&look),
        Block::list(&sentences),
        Block::Callout(Tone::Bad, Html::paragraph(&conclusion)),
    ];
    Scene::new(figure, blocks)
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
