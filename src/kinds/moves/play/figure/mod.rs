//! Draws a position: its plan, what each place holds, and what is picked out.

mod contents;

use super::gesture::Selection;
use super::line::Stage;
use super::look::Display;
use super::puzzle::Puzzle;
use crate::base::words::Words;
use crate::engine::states::Datum;
use crate::play::board::plan::Print;
use crate::scene::figure::{Figure, Shape, Xy};

/// In CSS pixels. A small board is shown at up to twice its own size, to come near this.
const USUAL_WIDTH: i32 = 460;

#[derive(Default)]
pub struct Drawing {
    pub selection: Selection,
    /// How far the selected pieces have been dragged.
    pub dragged: Option<Xy>,
    /// Those that the next tap may go to.
    pub targets: Vec<usize>,
    /// Those that the last move changed.
    pub recent: Vec<usize>,
    pub lit: Vec<usize>,
    pub at_fault: Vec<usize>,
    pub cursor: Option<usize>,
    /// Those whose pieces can each be tapped.
    pub choosable: Vec<usize>,
}

impl Puzzle {
    pub fn draw(&self, stage: &Stage, drawing: &Drawing, words: &Words) -> Figure {
        let mut figure = self.draw_undescribed(stage, drawing, words);
        let is_worth_reading = |place: &usize| match self.look.sites[*place].display {
            Display::Token | Display::Line => {
                !matches!(stage.position[*place], Datum::None | Datum::Flag(false))
            }
            _ => true,
        };
        let places: Vec<_> = (0..stage.position.len()).filter(is_worth_reading).collect();
        let description = self.read_places(&places, &stage.position, words);
        figure.add(Shape::lines("", Vec::new()).label(description));
        figure
    }

    /// For a board whose places will each have a name of their own.
    pub fn draw_undescribed(&self, stage: &Stage, drawing: &Drawing, words: &Words) -> Figure {
        let plan = &self.look.plan;
        let mut shapes: Vec<_> = plan.floor.iter().map(Print::shape).collect();
        self.outline(&drawing.recent, "recent", &mut shapes);
        self.outline(&drawing.selection.places, "chosen-place", &mut shapes);
        shapes.extend(plan.ruling.iter().map(Print::shape));
        let mut lifted = Vec::new();
        for place in 0..stage.position.len() {
            self.draw_place(place, stage, drawing, words, [&mut shapes, &mut lifted]);
        }
        shapes.extend(plan.labels.iter().map(Print::shape));
        self.outline(&drawing.targets, "next-tap", &mut shapes);
        self.outline(&drawing.lit, "lit lit-rim", &mut shapes);
        self.outline(&drawing.at_fault, "faulty faulty-rim", &mut shapes);
        self.outline(drawing.cursor.as_slice(), "cursor", &mut shapes);
        shapes.append(&mut lifted);

        let bounds = plan.bounds();
        let width = USUAL_WIDTH.clamp(bounds.width, 2 * bounds.width);
        let mut figure = Figure::new(bounds, width, self.look.title.clone()).role("places turns");
        for shape in shapes {
            figure.add(shape);
        }
        figure
    }

    fn outline(&self, places: &[usize], role: &'static str, shapes: &mut Vec<Shape>) {
        for &place in places.iter().filter(|place| self.look.is_shown(**place)) {
            shapes.push(self.look.sites[place].area.surround(role));
        }
    }
}
