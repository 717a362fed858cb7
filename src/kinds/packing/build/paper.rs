//! A packing as a task on paper: an empty square, and its pieces at the same scale.

use super::fixture::Puzzle;
use crate::base::words::Words;
use crate::fixture::{Part, Task};
use crate::kinds::packing::play::decimal::{Decimal, ONE};
use crate::kinds::packing::play::figure::Drawing;
use crate::kinds::packing::play::layout::{Layout, Piece};
use crate::play::rules::Rules;
use crate::scene::figure::{Figure, Shape};
use crate::scene::{Block, Scene};

/// `best` fits in a square of side `goal`.
pub fn task(puzzle: &Puzzle, best: &Layout, goal: Decimal, words: &Words) -> Part {
    let empty = Layout { side: goal, placements: Vec::new() };
    let drawing = Drawing::of(&puzzle.pieces, &empty);
    let title = say!(words, "packing.paper.square", side = goal);
    let square = drawing.floor(title);
    // Small squares need not fill the page: a unit of about 12 mm is easy to handle.
    let zoom = square.paper_zoom((goal.0 / ONE * 9 / 8).clamp(4, 14) as i32, 0);
    let cut_out = |(index, piece): (usize, &Piece)| {
        let [width, height] =
            [piece.long, piece.short].map(|side| drawing.length(i64::from(side) * ONE).max(10));
        let name = format!("{}: {}×{}", index + 1, piece.short, piece.long);
        let mut figure =
            Figure::new([-20, -20, width + 40, height + 40], 0, name.clone()).role("loose");
        figure.add(Shape::rectangle("block", (0, 0), width, height).hue(index));
        figure.add(Shape::text(
            "dark",
            (width / 2, height / 2),
            (height / 2).min(width / 5).min(1600 / zoom),
            name,
        ));
        figure.zoomed(zoom)
    };
    let note = Block::Note(say!(words, "packing.paper.fits", side = best.side));
    Part::Task(Task {
        ask: say!(words, "packing.paper.task", count = puzzle.pieces.list.len(), side = goal),
        blank: Scene::new(square.zoomed(zoom), Vec::new()),
        needs_lines: false,
        cut_outs: puzzle.pieces.list.iter().enumerate().map(cut_out).collect(),
        answer: Scene::new(puzzle.pieces.figure(Some(best), words).for_paper(8), vec![note]),
    })
}
