//! A pile from above: the scanner's layers, the footprint, and the columns' heights.

use super::pile::Pile;
use crate::base::words::Words;
use crate::scene::figure::{Figure, Shape};

const CELL: i32 = 20;

/// A sentence for each row, from the back, with `cell` of each x and y.
pub fn rows_in_words(pile: &Pile, words: &Words, cell: &dyn Fn(i32, i32) -> String) -> String {
    let row = |y| {
        let cells: Vec<_> = (0..pile.width()).map(|x| cell(x, y)).collect();
        let key = if y == 0 { "cube-pile.figure.back-row" } else { "cube-pile.figure.next-row" };
        say!(words, key, cells = cells.join(words.get("list.comma")))
    };
    (0..pile.depth()).map(row).collect::<Vec<_>>().join(" ")
}

/// The grid with a caption over it, and the cells of level `z` filled. A dot marks the front.
fn grid(pile: &Pile, z: i32, caption: &str, rows: &str, reveals: bool) -> Figure {
    let (width, depth) = (pile.width() * CELL, pile.depth() * CELL);
    let across = width.max(3 * CELL) + CELL;
    let size = (across / 5).min(across * 8 / 5 / caption.chars().count().max(1) as i32);
    let view = [(width - across) / 2, -size * 7 / 4, across, depth + size * 7 / 4 + CELL / 2];
    let mut figure = Figure::new(view, 96, format!("{caption}. {rows}")).role("plan");
    figure.add(Shape::text("axis", (width / 2, -size * 7 / 8), size, caption));
    figure.add(Shape::grid(pile.width(), pile.depth(), CELL));
    for [x, y, _] in pile.columns().into_iter().filter(|column| column[2] > z) {
        let is_revealed = reveals && pile.is_hidden([x, y, z]);
        figure.add(Shape::rectangle(
            if is_revealed { "cell revealed" } else { "cell" },
            (x * CELL, y * CELL),
            CELL,
            CELL,
        ));
        if is_revealed {
            figure.add(Shape::circle("spot", (x * CELL + CELL / 2, y * CELL + CELL / 2), 3));
        }
    }
    figure.add(Shape::circle("front", (width + 5, depth + 5), 3));
    figure
}

fn level(pile: &Pile, z: i32, caption: &str, reveals: bool, words: &Words) -> Figure {
    let cell = |x, y| {
        say!(
            words,
            if pile.height(x, y) > z { "cube-pile.figure.cube" } else { "cube-pile.figure.empty" }
        )
    };
    grid(pile, z, caption, &rows_in_words(pile, words, &cell), reveals)
}

/// Each level from the bottom up. It gives no sums.
pub fn scanner(pile: &Pile, reveals: bool, words: &Words) -> Vec<Figure> {
    (0..pile.tallest())
        .map(|z| level(pile, z, &say!(words, "cube-pile.layer", number = z + 1), reveals, words))
        .collect()
}

pub fn footprint(pile: &Pile, words: &Words) -> Figure {
    level(pile, 0, words.get("cube-pile.footprint"), false, words)
}

pub fn heights(pile: &Pile, words: &Words) -> Figure {
    let rows = rows_in_words(pile, words, &|x, y| pile.height(x, y).to_string());
    let mut figure =
        grid(pile, 0, words.get("cube-pile.heights"), &rows, false).role("plan numbered");
    for [x, y, height] in pile.columns() {
        figure.add(Shape::text("dark", (x * CELL + CELL / 2, y * CELL + CELL / 2), 13, height));
    }
    figure
}
