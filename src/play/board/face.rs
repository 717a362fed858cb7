//! How a value is drawn: in full, or small as a pencil mark.

use serde::{Deserialize, Serialize};

use super::plan::{Area, beside, with_hue};
use crate::scene::figure::{Shape, Xy};

/// A picture's points run from minus half of this to plus half.
pub const PICTURE_SIZE: i32 = 40;
const LINE_GAP: i32 = 8;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Face {
    pub wash: Wash,
    pub glyph: Glyph,
    /// Stands for it where there is little room.
    pub short: String,
}

/// What covers the whole place.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Wash {
    #[default]
    None,
    Shade,
    /// A pale colour that tells words apart.
    Tint(usize),
    /// A colour that is named.
    Paint(usize),
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub enum Glyph {
    #[default]
    None,
    /// It says "not here", so a finished board leaves it out.
    Cross,
    Dot,
    /// Side by side, along a link or a border.
    Lines(i32),
    /// Polygons, and their paint.
    Picture(Vec<Vec<Xy>>, Option<usize>),
    Disc(usize),
    Text(String),
}

/// Who put a value there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hand {
    Author,
    Learner,
    Pencil,
}

/// The size at which `text` fits in `room`.
pub fn fitted(text: &str, (width, height): Xy) -> i32 {
    let length = text.chars().count().max(1) as i32;
    // Words are kept small, so that a short one does not tower over a long one.
    let is_word = length > 2 && text.as_bytes()[1].is_ascii_alphabetic();
    (height * if is_word { 2 } else { 3 } / 5).min(width * 3 / (2 * length)).max(1)
}

impl Face {
    pub fn wash(&self, area: &Area, hand: Hand) -> Option<Shape> {
        if matches!(area, Area::Line(_)) {
            return None;
        }
        Some(match self.wash {
            Wash::None => return None,
            Wash::Shade => area.shape(["shaded given", "shaded", "shaded pencil"][hand as usize]),
            Wash::Tint(hue) => area.shape("tint strong").hue(hue),
            Wash::Paint(hue) => area.shape("paint").hue(hue),
        })
    }

    /// All of it but its wash.
    pub fn draw(&self, area: &Area, hand: Hand, shapes: &mut Vec<Shape>) {
        if let Area::Line(run) = area {
            self.draw_line(run, hand, shapes);
            if !matches!(self.glyph, Glyph::Cross | Glyph::Dot | Glyph::Lines(_) | Glyph::None) {
                shapes.push(Shape::circle("ring", area.centre(), area.room().0 / 2));
            }
        }
        shapes.extend(self.glyph(area.centre(), area.room(), hand));
    }

    fn draw_line(&self, run: &[Xy], hand: Hand, shapes: &mut Vec<Shape>) {
        let single = ["line given", "line", "line pencil"][hand as usize];
        let narrow = ["line narrow given", "line narrow", "line pencil"][hand as usize];
        match (&self.glyph, self.wash) {
            (_, Wash::Paint(hue)) => {
                shapes.push(Shape::lines("line painted", vec![run.to_vec()]).hue(hue));
            }
            (Glyph::Lines(1), _) | (_, Wash::Shade) => {
                shapes.push(Shape::lines(single, vec![run.to_vec()]));
            }
            (&Glyph::Lines(count), _) => {
                shapes.push(Shape::lines("between-lines", vec![run.to_vec()]));
                let offsets = (0..count).map(|index| (2 * index + 1 - count) * LINE_GAP / 2);
                shapes.push(Shape::lines(narrow, offsets.map(|by| beside(run, by)).collect()));
            }
            _ => {}
        }
    }

    fn glyph(&self, (x, y): Xy, room: Xy, hand: Hand) -> Option<Shape> {
        let size = room.0.min(room.1);
        let solid = ["solid given", "solid", "solid pencil"][hand as usize];
        Some(match &self.glyph {
            Glyph::None | Glyph::Lines(_) => return None,
            Glyph::Cross => {
                let role = ["cross given", "cross", "cross pencil"][hand as usize];
                cross(role, (x, y), (size / 6).max(3))
            }
            Glyph::Dot => Shape::circle(solid, (x, y), (size / 10).max(2)),
            Glyph::Disc(hue) => Shape::circle("paint edged", (x, y), size / 3).hue(*hue),
            Glyph::Picture(polygons, hue) => {
                let placed = |(across, down): &Xy| {
                    (x + across * size / PICTURE_SIZE, y + down * size / PICTURE_SIZE)
                };
                let runs = polygons.iter().map(|run| run.iter().map(placed).collect()).collect();
                let role = if hue.is_some() { "paint edged" } else { solid };
                with_hue(Shape::polygons(role, runs), *hue)
            }
            Glyph::Text(text) => {
                let role = match self.wash {
                    Wash::Paint(_) => ["value given", "value dark", "value dark"],
                    _ => ["value given", "value", "value pencil"],
                };
                Shape::text(role[hand as usize], (x, y), fitted(text, room), text)
            }
        })
    }

    /// Draws it small, in a slot of its place.
    pub fn draw_mark(&self, centre: Xy, (width, height): Xy, shapes: &mut Vec<Shape>) {
        let slot = Area::Box { centre, width: width.min(height) - 1, height: height - 1 };
        if !matches!(self.wash, Wash::Tint(_)) {
            shapes.extend(self.wash(&slot, Hand::Pencil));
        }
        if matches!(self.glyph, Glyph::Text(_)) {
            let size = fitted(&self.short, (width, height * 8 / 5));
            shapes.push(Shape::text("value pencil", centre, size, &self.short));
        } else {
            shapes.extend(self.glyph(centre, (width, height), Hand::Pencil));
        }
    }
}

pub fn cross(role: &'static str, (x, y): Xy, arm: i32) -> Shape {
    let strokes = [arm, -arm].map(|rise| vec![(x - arm, y - rise), (x + arm, y + rise)]);
    Shape::lines(role, strokes.to_vec())
}
