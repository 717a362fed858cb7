//! Draws the pieces standing in rows, each over its size.

use crate::base::words::Words;
use crate::fixture::{Pick, Spot};
use crate::kinds::packing::play::figure::{MARGIN, UNITS};
use crate::kinds::packing::play::layout::{Piece, Pieces};
use crate::scene::figure::{Bounds, Figure, Shape};

const GAP: i32 = 160;
/// So that the smallest of a thousandfold range of pieces still shows.
const MIN_LENGTH: i64 = 4;
const NAME_SIZE: i32 = 150;
const NAME_DROP: i32 = 130;
const CHARACTER_WIDTH: i32 = 80;
const UNITS_PER_PIXEL: i32 = 8;

/// What is written under each piece.
#[derive(Clone, Copy)]
enum Caption {
    Size,
    NumberAndSize,
}

/// A piece in the figure's units.
struct Standing {
    index: usize,
    name: String,
    width: i32,
    height: i32,
}

impl Standing {
    /// `extent` is the length that would span the figure.
    fn of(index: usize, piece: Piece, extent: i64, caption: Caption) -> Self {
        let [width, height] = [piece.short, piece.long]
            .map(|side| (i64::from(side) * i64::from(UNITS) / extent).max(MIN_LENGTH) as i32);
        let size = format!("{}×{}", piece.short, piece.long);
        let name = match caption {
            Caption::Size => size,
            Caption::NumberAndSize => format!("{}: {size}", index + 1),
        };
        Self { index, name, width, height }
    }

    /// The room that it takes in its row.
    fn slot(&self) -> i32 {
        self.width.max(CHARACTER_WIDTH * self.name.chars().count() as i32) + GAP
    }

    fn shapes(&self, left: i32, floor: i32) -> [Shape; 2] {
        let middle = left + self.slot() / 2;
        let corner = (middle - self.width / 2, floor - self.height);
        let block = Shape::rectangle("block", corner, self.width, self.height).hue(self.index);
        [
            block.label(format!("{}.", self.name)),
            Shape::text("axis", (middle, floor + NAME_DROP), NAME_SIZE, &self.name),
        ]
    }
}

fn rows(pieces: &Pieces, caption: Caption) -> Vec<Vec<Standing>> {
    let extent = 2 * i64::from(pieces.longest()).max(pieces.area().isqrt());
    let mut rows: Vec<Vec<Standing>> = Vec::new();
    for (index, piece) in pieces.list.iter().enumerate() {
        let next = Standing::of(index, *piece, extent, caption);
        match rows.last_mut() {
            Some(row) if width(row) + next.slot() <= UNITS + GAP => row.push(next),
            _ => rows.push(vec![next]),
        }
    }
    rows
}

fn width(row: &[Standing]) -> i32 {
    row.iter().map(Standing::slot).sum()
}

pub fn loose_pieces(pieces: &Pieces, words: &Words) -> Figure {
    draw(pieces, Caption::Size, words).0
}

/// Pieces go by their numbers, as in the editor's messages.
pub fn piece_to_pick(pieces: &Pieces, words: &Words) -> Pick {
    let (figure, slots) = draw(pieces, Caption::NumberAndSize, words);
    let mut spots = Vec::new();
    for (number, slot) in (1..).zip(slots) {
        let text = say!(words, "packing.pick-piece", piece = number);
        spots.push(Spot { text, ..Spot::new(number, 0, slot) });
    }
    Pick { thing: "piece", figures: vec![figure], spots }
}

/// The figure, and the room that each piece has on it with its caption.
fn draw(pieces: &Pieces, caption: Caption, words: &Words) -> (Figure, Vec<Shape>) {
    let mut shapes = Vec::new();
    let mut slots = Vec::new();
    let mut floor = 0;
    let mut widest = 0;
    for row in rows(pieces, caption) {
        let tallest = row.iter().fold(0, |tallest, piece| piece.height.max(tallest));
        // The ring round a picked piece must clear its caption.
        let top = floor - GAP / 4;
        floor += tallest;
        let mut left = 0;
        for piece in &row {
            shapes.extend(piece.shapes(left, floor));
            slots.push(Shape::rectangle("", (left, top), piece.slot(), tallest + 2 * GAP));
            left += piece.slot();
        }
        floor += 2 * GAP;
        widest = widest.max(left);
    }
    let bounds = Bounds::around(widest, floor - MARGIN, MARGIN);
    let title = say!(words, "packing.figure.loose", count = pieces.list.len());
    let mut figure = Figure::new(bounds, bounds.width / UNITS_PER_PIXEL, title);
    for shape in shapes {
        figure.add(shape);
    }
    (figure, slots)
}
