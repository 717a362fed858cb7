//! A pile from above: the scanner's layers, and the footprint.

use super::Hidden;
use super::pile::Pile;
use crate::base::words::Words;
use crate::scene::figure::{Bounds, Figure, Shape, Xy};

const CELL: i32 = 20;
/// A narrower grid still has this much room for its caption.
const MIN_ROOM: i32 = 3 * CELL;
const DOT_RADIUS: i32 = 3;
const FRONT_DOT_GAP: i32 = 5;
/// In CSS pixels.
const WIDTH: i32 = 96;

/// A sentence for each row, from the back, with `cell` of each x and y.
pub fn rows_in_words(pile: &Pile, words: &Words, cell: &dyn Fn(i32, i32) -> String) -> String {
    let mut sentences = Vec::new();
    for y in 0..pile.depth() {
        let cells: Vec<_> = (0..pile.width()).map(|x| cell(x, y)).collect();
        let key = if y == 0 { "cube-pile.figure.back-row" } else { "cube-pile.figure.next-row" };
        sentences.push(say!(words, key, cells = cells.join(words.get("list.comma"))));
    }
    sentences.join(" ")
}

pub fn middle(x: i32, y: i32) -> Xy {
    (x * CELL + CELL / 2, y * CELL + CELL / 2)
}

/// The grid with a caption over it, and the cells of level `z` filled. A dot marks the front.
pub fn grid(pile: &Pile, z: i32, caption: &str, rows: &str, hidden: Hidden) -> Figure {
    let width = pile.width() * CELL;
    let depth = pile.depth() * CELL;
    let across = width.max(MIN_ROOM) + CELL;
    // A character is about five eighths as wide as it is high.
    let fitting_size = across * 8 / 5 / caption.chars().count().max(1) as i32;
    let text_size = fitting_size.min(across / 5);
    let headroom = text_size * 7 / 4;
    let height = headroom + depth + CELL / 2;
    let bounds = Bounds { left: (width - across) / 2, top: -headroom, width: across, height };
    let mut figure = Figure::new(bounds, WIDTH, format!("{caption}. {rows}")).role("plan");
    figure.add(Shape::text("axis", (width / 2, -headroom / 2), text_size, caption));
    figure.add(Shape::grid(pile.width(), pile.depth(), CELL));
    for [x, y, _] in pile.columns().into_iter().filter(|column| column[2] > z) {
        let is_revealed = hidden == Hidden::Marked && pile.is_hidden([x, y, z]);
        let role = if is_revealed { "cell revealed" } else { "cell" };
        figure.add(Shape::rectangle(role, (x * CELL, y * CELL), CELL, CELL));
        if is_revealed {
            figure.add(Shape::circle("spot", middle(x, y), DOT_RADIUS));
        }
    }
    figure.add(Shape::circle("front", (width + FRONT_DOT_GAP, depth + FRONT_DOT_GAP), DOT_RADIUS));
    figure
}

fn level(pile: &Pile, z: i32, caption: &str, hidden: Hidden, words: &Words) -> Figure {
    let rows = rows_in_words(pile, words, &|x, y| {
        let has_cube = pile.height(x, y) > z;
        say!(words, if has_cube { "cube-pile.figure.cube" } else { "cube-pile.figure.empty" })
    });
    grid(pile, z, caption, &rows, hidden)
}

/// Each level from the bottom up. It gives no sums.
pub fn scanner(pile: &Pile, hidden: Hidden, words: &Words) -> Vec<Figure> {
    (0..pile.tallest())
        .map(|z| level(pile, z, &say!(words, "cube-pile.layer", number = z + 1), hidden, words))
        .collect()
}

pub fn footprint(pile: &Pile, words: &Words) -> Figure {
    level(pile, 0, words.get("cube-pile.footprint"), Hidden::Unmarked, words)
}
