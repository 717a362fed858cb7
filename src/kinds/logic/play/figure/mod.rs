//! Draws a puzzle: its plan, its values and pencil marks, and what is lit.

mod marks;
mod reading;

pub use reading::Reading;

use super::puzzle::{Entry, Puzzle};
use crate::base::words::Words;
use crate::play::board::plan::Print;
use crate::play::board::{Board, Glyph, Hand, Spot, Wash};
use crate::scene::figure::{Figure, Shape};

/// How large a figure is shown, as a percentage of its own units.
const ZOOM: i32 = 150;
const SMALL_ZOOM: i32 = 70;
/// In CSS pixels. A large board is shown at its own size rather than be wider than this.
const MAX_ZOOMED_WIDTH: i32 = 520;
/// A small grid is shown up to twice its own size, to come near this.
const MIN_GRID_WIDTH: i32 = 280;

#[derive(Default)]
pub struct Drawing {
    /// Givens are always drawn, and are ignored here.
    pub entries: Vec<Entry>,
    /// Pencil marks.
    pub marks: Vec<Entry>,
    /// Pencil marks that are crossed out.
    pub struck: Vec<Entry>,
    pub lit: Vec<Spot>,
    pub at_fault: Vec<Spot>,
    /// Those that stand out among the spots at fault.
    pub blamed: Vec<Spot>,
    /// Where the cursor is, or what a step has just changed.
    pub selected: Vec<Spot>,
    pub is_small: bool,
    /// Otherwise a board with no blank leaves out its crosses, as a printed answer does.
    pub keeps_crosses: bool,
}

/// A value on the board, and who put it there.
pub type Written = Option<(usize, Hand)>;

impl Puzzle {
    pub fn draw(&self, drawing: &Drawing, words: &Words) -> Figure {
        let mut figure = self.draw_undescribed(drawing, words);
        let description = Reading::new(self, drawing, words).description();
        figure.add(Shape::lines("", Vec::new()).label(description));
        figure
    }

    /// For a board whose places will each have a name of their own.
    pub fn draw_undescribed(&self, drawing: &Drawing, words: &Words) -> Figure {
        let plan = &self.look.plan;
        let bounds = plan.bounds();
        let width = match (drawing.is_small, &self.board) {
            (true, _) => bounds.width * SMALL_ZOOM / 100,
            (_, Board::Grid(_)) if bounds.width * ZOOM / 100 < MIN_GRID_WIDTH => {
                MIN_GRID_WIDTH.min(2 * bounds.width)
            }
            _ => (bounds.width * ZOOM / 100).min(MAX_ZOOMED_WIDTH.max(bounds.width)),
        };
        let (washes, values) = self.value_shapes(drawing);
        let mut shapes: Vec<_> = plan.floor.iter().map(Print::shape).collect();
        shapes.extend(washes);
        shapes.extend(drawing.lit.iter().map(|spot| self.outline(*spot, "lit")));
        shapes.extend(drawing.at_fault.iter().map(|spot| self.outline(*spot, "faulty")));
        shapes.extend(plan.ruling.iter().map(Print::shape));
        shapes.extend(plan.rim(&drawing.lit, "lit-rim"));
        shapes.extend(plan.rim(&drawing.at_fault, "faulty-rim"));
        shapes.extend(drawing.blamed.iter().map(|spot| self.outline(*spot, "blamed")));
        for &spot in &drawing.selected {
            let role = if spot.is_line() { "cursor slim" } else { "cursor" };
            shapes.extend(plan.areas(spot).iter().map(|area| area.surround(role)));
        }
        shapes.extend(values);
        for (area, face) in &plan.emblems {
            shapes.extend(face.wash(area, Hand::Author));
            face.draw(area, Hand::Author, &mut shapes);
        }
        shapes.extend(plan.labels.iter().map(Print::shape));
        let mut figure = Figure::new(bounds, width, self.board.title(words)).role("places");
        for shape in shapes {
            figure.add(shape);
        }
        figure
    }

    /// A closed shape around it. That of a line is a narrow band.
    pub fn outline(&self, spot: Spot, role: &'static str) -> Shape {
        self.look.plan.outline(spot, role)
    }

    /// For each place.
    fn written(&self, drawing: &Drawing) -> Vec<Written> {
        let mut written = vec![None; self.places.len()];
        for entry in &drawing.entries {
            written[entry.place] = Some((entry.value, Hand::Learner));
        }
        for &(place, value) in &self.model.givens {
            written[place] = Some((value, Hand::Author));
        }
        written
    }

    /// What goes under the grid's lines, and what goes over them.
    fn value_shapes(&self, drawing: &Drawing) -> (Vec<Shape>, Vec<Shape>) {
        let plan = &self.look.plan;
        let written = self.written(drawing);
        let shows_crosses = drawing.keeps_crosses || written.contains(&None);
        let marks = marks::by_place(drawing, self.places.len());
        let mut washes = Vec::new();
        let mut values = Vec::new();
        for (index, place) in self.places.iter().enumerate() {
            let faces = self.faces(index);
            for area in plan.areas(place.spot) {
                let Some((value, hand)) = written[index] else {
                    marks::draw(&marks[index], faces, &area, plan.has_corner_labels, &mut values);
                    continue;
                };
                let face = &faces[value];
                let is_aside = matches!(face.glyph, Glyph::Cross | Glyph::Dot);
                if face.glyph == Glyph::Cross && !shows_crosses {
                    continue;
                }
                washes.extend(face.wash(&area, hand));
                // A clue in the middle of a cell must stay readable.
                if !plan.is_taken(place.spot) || !is_aside && face.wash == Wash::None {
                    face.draw(&area, hand, &mut values);
                } else if is_aside && shows_crosses {
                    face.draw(&marks::corner_of(&area), hand, &mut values);
                }
            }
        }
        (washes, values)
    }
}
