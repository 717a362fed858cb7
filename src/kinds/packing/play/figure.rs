//! Draws a layout in its square, whose bare floor is the waste.

use super::decimal::{Decimal, ONE};
use super::geometry::Outline;
use super::layout::{Layout, Piece, Pieces, Placement};
use crate::base::words::Words;
use crate::play::rules::Verdict;
use crate::scene::figure::{Bounds, Figure, Shape, Xy};

/// The figure's units across the part of the plane that it shows.
pub const UNITS: i32 = 4000;
pub const MARGIN: i32 = 130;
/// Whatever is further out cannot be seen anyway.
const MAX_LENGTH: i128 = 1_000_000;
/// A larger square's grid would be a grey blur.
const MAX_GRID_SIDE: i32 = 30;
const PIVOT_RADIUS: i32 = 45;
const MIN_NUMBER_SIZE: i32 = 70;
const MAX_NUMBER_SIZE: i32 = 230;
/// In CSS pixels.
const WIDTH: i32 = 520;

pub struct Drawing<'a> {
    pub pieces: &'a Pieces,
    pub layout: &'a Layout,
    pub window: Window,
    pub editing: Option<Editing<'a>>,
    /// Without numbers or a word on each piece, for a gallery.
    pub is_small: bool,
}

/// The part of the plane that is shown. It is the same along both axes, and in billionths.
#[derive(Clone, Copy)]
pub struct Window {
    pub low: i64,
    pub extent: i64,
}

#[derive(Clone, Copy)]
pub struct Editing<'a> {
    pub chosen: usize,
    /// Whether a hint points at the chosen piece.
    pub is_hinted: bool,
    /// It says which pieces offend.
    pub verdict: &'a Verdict,
}

impl<'a> Drawing<'a> {
    pub fn of(pieces: &'a Pieces, layout: &'a Layout) -> Self {
        let window = Window { low: 0, extent: layout.side.0 };
        Self { pieces, layout, window, editing: None, is_small: false }
    }

    pub fn length(&self, billionths: i64) -> i32 {
        let units = i128::from(billionths) * i128::from(UNITS) / i128::from(self.window.extent);
        units.clamp(-MAX_LENGTH, MAX_LENGTH) as i32
    }

    fn point(&self, [x, y]: [i64; 2]) -> Xy {
        (self.length(x - self.window.low), UNITS - self.length(y - self.window.low))
    }

    fn corners(&self, outline: &Outline) -> [Xy; 4] {
        outline.corners().map(|corner| self.point(corner))
    }

    pub fn piece(&self, role: &'static str, index: usize, placement: &Placement) -> Shape {
        let corners = self.corners(&Outline::of(self.pieces.list[index], placement));
        Shape::polygons(role, vec![corners.to_vec()])
    }

    pub fn square(&self, role: &'static str, Decimal(side): Decimal) -> Shape {
        Shape::rectangle(role, self.point([0, side]), self.length(side), self.length(side))
    }

    /// The square with nothing in it.
    pub fn floor(&self, title: String) -> Figure {
        let side = self.layout.side;
        let mut figure = Figure::new(Bounds::around(UNITS, UNITS, MARGIN), WIDTH, title);
        let floor = self.square("floor", side);
        figure.add(match self.editing {
            Some(_) => floor.aimed_action("put".to_owned()),
            None => floor,
        });
        if side <= Decimal::whole(MAX_GRID_SIDE) && !self.is_small {
            let mut lines = Vec::new();
            for at in (1..=side.0 / ONE).map(|units| units * ONE) {
                lines.push(vec![self.point([at, 0]), self.point([at, side.0])]);
                lines.push(vec![self.point([0, at]), self.point([side.0, at])]);
            }
            figure.add(Shape::lines("floor-grid", lines));
        }
        figure
    }

    pub fn figure(&self, words: &Words) -> Figure {
        let count = self.pieces.list.len();
        let title = say!(words, "packing.figure.title", side = self.layout.side, count = count);
        let mut figure = self.floor(title);
        let outlines = self.pieces.outlines(self.layout);
        // Small pieces go on top, where they can always be reached.
        for (index, outline) in outlines.iter().enumerate().rev() {
            self.add_piece(&mut figure, index, outline, words);
        }
        figure.add(self.square("container", self.layout.side));
        if let Some(editing) = self.editing {
            self.add_selection(&mut figure, editing, &outlines[editing.chosen]);
        }
        figure
    }

    fn add_selection(&self, figure: &mut Figure, editing: Editing, outline: &Outline) {
        let corners = self.corners(outline);
        let role = match (editing.is_hinted, editing.verdict.blames(editing.chosen)) {
            (true, _) => "hint-place",
            (false, true) => "chosen offending",
            (false, false) => "chosen",
        };
        let key = Some(editing.chosen);
        figure.add(Shape::polygons(role, vec![corners.to_vec()]).key(key));
        if self.layout.placements[editing.chosen].turn.0 != 0 {
            figure.add(Shape::circle("pivot", corners[0], PIVOT_RADIUS));
        }
    }

    fn add_piece(&self, figure: &mut Figure, index: usize, outline: &Outline, words: &Words) {
        let piece = self.pieces.list[index];
        let corners = self.corners(outline);
        let offends = self.editing.is_some_and(|editing| editing.verdict.blames(index));
        let role = if offends { "block offending" } else { "block" };
        let key = self.editing.map(|_| index);
        let shape = Shape::polygons(role, vec![corners.to_vec()]).hue(index).key(key);
        if self.is_small {
            return figure.add(shape);
        }
        figure.add(match self.editing {
            Some(_) => shape.action(format!("grab {index}")).drag(format!("grab {index}")),
            None => shape.label(describe(index, piece, &self.layout.placements[index], words)),
        });
        let centre = ((corners[0].0 + corners[2].0) / 2, (corners[0].1 + corners[2].1) / 2);
        let size = self.length(i64::from(piece.short) * ONE) * 7 / 10;
        if size >= MIN_NUMBER_SIZE {
            figure.add(Shape::text("dark", centre, size.min(MAX_NUMBER_SIZE), index + 1).key(key));
        }
    }
}

pub fn describe(index: usize, piece: Piece, placement: &Placement, words: &Words) -> String {
    let Placement { x, y, turn, rotated } = *placement;
    let (width, height) = piece.size(rotated);
    let key = if turn.0 == 0 { "packing.figure.piece" } else { "packing.figure.turned" };
    say!(words, key, piece = index + 1, width = width, height = height, x = x, y = y, turn = turn)
}
