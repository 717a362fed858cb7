//! A packing as a task on paper: an empty square, and its pieces at the same scale.

use crate::base::words::Words;
use crate::fixture::{Kind, Part, Task};
use crate::kinds::packing::build::fixture::Puzzle;
use crate::kinds::packing::play::decimal::{Decimal, ONE};
use crate::kinds::packing::play::figure::Drawing;
use crate::kinds::packing::play::layout::Layout;
use crate::scene::figure::{Bounds, Figure, Shape};
use crate::scene::{Block, Scene};

const MIN_ZOOM: i64 = 4;
const MAX_ZOOM: i64 = 14;
const KEY_ZOOM: i32 = 8;
const MIN_LENGTH: i32 = 10;
const CUT_OUT_MARGIN: i32 = 20;
/// In CSS pixels.
const MAX_NAME_SIZE: i32 = 16;

/// `best` fits in a square of side `goal`.
pub fn task(puzzle: &Puzzle, best: &Layout, goal: Decimal, words: &Words) -> Part {
    let count = puzzle.pieces.list.len();
    let empty = Layout { side: goal, placements: Vec::new() };
    let drawing = Drawing::of(&puzzle.pieces, &empty);
    let square = drawing.floor(say!(words, "packing.paper.square", side = goal));
    // Small squares need not fill the page: a unit of about 12 mm is easy to handle.
    let handy_zoom = (goal.0 / ONE * 9 / 8).clamp(MIN_ZOOM, MAX_ZOOM);
    let zoom = square.paper_zoom(handy_zoom as i32, 0);
    let note = Block::note(&say!(words, "packing.paper.fits", side = best.side));
    Part::Task(Task {
        ask: say!(words, "packing.paper.task", count = count, side = goal),
        blank: Scene::new(square.zoomed(zoom), Vec::new()),
        needs_lines: false,
        cut_outs: (0..count).map(|index| cut_out(&drawing, index, zoom)).collect(),
        answer: Scene::new(puzzle.figure(Some(best), words).for_paper(KEY_ZOOM), vec![note]),
    })
}

fn cut_out(drawing: &Drawing, index: usize, zoom: i32) -> Figure {
    let piece = drawing.pieces.list[index];
    let width = drawing.length(i64::from(piece.long) * ONE).max(MIN_LENGTH);
    let height = drawing.length(i64::from(piece.short) * ONE).max(MIN_LENGTH);
    let name = format!("{}: {}×{}", index + 1, piece.short, piece.long);
    let name_size = (height / 2).min(width / 5).min(100 * MAX_NAME_SIZE / zoom);
    let bounds = Bounds::around(width, height, CUT_OUT_MARGIN);
    let mut figure = Figure::new(bounds, 0, name.clone()).role("loose");
    figure.add(Shape::rectangle("block", (0, 0), width, height).hue(index));
    figure.add(Shape::text("dark", (width / 2, height / 2), name_size, name));
    figure.zoomed(zoom)
}
