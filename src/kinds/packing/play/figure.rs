//! Draws a layout in its square, whose bare floor is the waste, or the loose pieces.

use super::decimal::{Decimal, ONE};
use super::geometry::Outline;
use super::layout::{Layout, Piece, Pieces, Placement};
use crate::base::words::Words;
use crate::play::rules::Verdict;
use crate::scene::figure::{Figure, Point, Shape};

/// The figure's units across the part of the plane that it shows.
pub const UNITS: i32 = 4000;
const MARGIN: i32 = 130;

pub struct Drawing<'a> {
    pub pieces: &'a Pieces,
    pub layout: &'a Layout,
    /// How much of the plane is shown each way, in billionths.
    pub extent: i64,
    /// In the editor: the chosen piece, and the verdict that says which ones offend.
    pub editing: Option<(usize, &'a Verdict)>,
    /// Without numbers or a word on each piece, for a gallery.
    pub is_small: bool,
}

impl<'a> Drawing<'a> {
    pub fn of(pieces: &'a Pieces, layout: &'a Layout) -> Self {
        Self { pieces, layout, extent: layout.side.0, editing: None, is_small: false }
    }

    pub fn length(&self, billionths: i64) -> i32 {
        let units = i128::from(billionths) * i128::from(UNITS) / i128::from(self.extent);
        units.clamp(-1_000_000, 1_000_000) as i32
    }

    fn point(&self, [x, y]: [i64; 2]) -> Point {
        (self.length(x), UNITS - self.length(y))
    }

    fn square(&self, role: &'static str) -> Shape {
        let side = self.layout.side.0;
        Shape::rectangle(role, self.point([0, side]), self.length(side), self.length(side))
    }

    /// The square with nothing in it.
    pub fn floor(&self, title: String) -> Figure {
        let side = self.layout.side;
        let mut figure =
            Figure::new([-MARGIN, -MARGIN, UNITS + 2 * MARGIN, UNITS + 2 * MARGIN], 520, title);
        figure.add(self.square("floor"));
        if side <= Decimal::whole(30) && !self.is_small {
            let lines = (1..=side.0 / ONE)
                .map(|k| k * ONE)
                .flat_map(|at| [[[at, 0], [at, side.0]], [[0, at], [side.0, at]]]);
            figure.add(Shape::lines(
                "floor-grid",
                lines.map(|ends| ends.map(|end| self.point(end)).to_vec()).collect(),
            ));
        }
        figure
    }

    pub fn figure(&self, words: &Words) -> Figure {
        let (side, count) = (self.layout.side, self.pieces.list.len());
        let mut figure =
            self.floor(say!(words, "packing.figure.title", side = side, count = count));
        let outlines = self.pieces.outlines(self.layout);
        // Small pieces go on top, where they can always be reached.
        for (index, outline) in outlines.iter().enumerate().rev() {
            self.add_piece(&mut figure, index, outline, words);
        }
        figure.add(self.square("container"));
        if let Some((chosen, _)) = self.editing {
            let corners = outlines[chosen].corners().map(|corner| self.point(corner));
            figure.add(Shape::polygons("chosen", vec![corners.to_vec()]));
            figure.add(Shape::circle("pivot", corners[0], 45));
        }
        figure
    }

    fn add_piece(&self, figure: &mut Figure, index: usize, outline: &Outline, words: &Words) {
        let corners = outline.corners().map(|corner| self.point(corner));
        let offends = self.editing.is_some_and(|(_, verdict)| verdict.blames(index));
        let mut shape = Shape::polygons(
            if offends { "block offending" } else { "block" },
            vec![corners.to_vec()],
        )
        .hue(index);
        if self.is_small {
            return figure.add(shape);
        }
        if self.editing.is_some() {
            shape = shape.action(format!("grab {index}"));
        } else {
            shape = shape.label(describe(
                index,
                self.pieces.list[index],
                &self.layout.placements[index],
                words,
            ));
        }
        figure.add(shape);
        let centre = ((corners[0].0 + corners[2].0) / 2, (corners[0].1 + corners[2].1) / 2);
        add_number(
            figure,
            index,
            centre,
            self.length(i64::from(self.pieces.list[index].short) * ONE),
        );
    }
}

/// A number too small to read is left out.
fn add_number(figure: &mut Figure, index: usize, centre: Point, short_side: i32) {
    let size = (short_side * 7 / 10).min(230);
    if size >= 70 {
        figure.add(Shape::text("dark", centre, size, index + 1));
    }
}

pub fn describe(index: usize, piece: Piece, placement: &Placement, words: &Words) -> String {
    let Placement { x, y, turn, rotated } = *placement;
    let (width, height) = piece.size(rotated);
    let key = if turn.0 == 0 { "packing.figure.piece" } else { "packing.figure.turned" };
    say!(words, key, piece = index + 1, width = width, height = height, x = x, y = y, turn = turn)
}

/// The pieces standing in rows, each over its size.
pub fn loose_pieces(pieces: &Pieces, words: &Words) -> Figure {
    const GAP: i32 = 160;
    let tallest = pieces.list.iter().map(|piece| i64::from(piece.long)).max().unwrap_or(1);
    let extent = (2 * tallest).max(2 * pieces.area().isqrt());
    let length = |units: i32| (i64::from(units) * i64::from(UNITS) / extent).max(4) as i32;
    let name = |piece: &Piece| format!("{}×{}", piece.short, piece.long);
    let slot = |piece: &Piece| length(piece.short).max(80 * name(piece).len() as i32 - 80) + GAP;
    let (mut rest, mut shapes, mut floor, mut widest) = (&pieces.list[..], Vec::new(), 0, 0);
    while !rest.is_empty() {
        let fits = |count: &usize| rest[..*count].iter().map(slot).sum::<i32>() <= UNITS + GAP;
        let count = (1..=rest.len()).take_while(fits).last().unwrap_or(1);
        let (first, mut x) = (pieces.list.len() - rest.len(), 0);
        floor += rest[..count].iter().map(|piece| length(piece.long)).max().unwrap_or(0);
        for (offset, piece) in rest[..count].iter().enumerate() {
            let (width, height, middle) =
                (length(piece.short), length(piece.long), x + slot(piece) / 2);
            let block =
                Shape::rectangle("block", (middle - width / 2, floor - height), width, height);
            shapes.push(block.hue(first + offset).label(format!("{}.", name(piece))));
            shapes.push(Shape::text("axis", (middle, floor + 130), 150, name(piece)));
            x += slot(piece);
        }
        (rest, floor, widest) = (&rest[count..], floor + 2 * GAP, widest.max(x));
    }
    let view = [-MARGIN, -MARGIN, widest + 2 * MARGIN, floor + MARGIN];
    let mut figure = Figure::new(
        view,
        view[2] / 8,
        say!(words, "packing.figure.loose", count = pieces.list.len()),
    );
    shapes.into_iter().for_each(|shape| figure.add(shape));
    figure
}
