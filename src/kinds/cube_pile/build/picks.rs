//! A stack or a layer to pick. The scanner comes with both, since a picture does not settle a pile.

use crate::base::grid::Point;
use crate::base::words::Words;
use crate::fixture::{Pick, Spot};
use crate::kinds::cube_pile::play::pile::Pile;
use crate::kinds::cube_pile::play::round;
use crate::scene::figure::{Bounds, Figure, Shape};
use crate::scene::grid::{Axes, CELL, crossing};

const AXES_MARGIN: i32 = 28;
const AXES_TEXT_SIZE: i32 = 14;
const MARGIN: i32 = 18;
const FRONT_DOT_GAP: i32 = 8;
const FRONT_DOT_RADIUS: i32 = 5;

pub fn all(pile: &Pile, words: &Words) -> Vec<Pick> {
    let scanned = round::to_count(pile, true, words).figures;
    vec![stacks(pile, scanned.clone(), words), layers(scanned, words)]
}

fn stacks(pile: &Pile, mut figures: Vec<Figure>, words: &Words) -> Pick {
    let cells = Point::all_within(pile.width(), pile.depth());
    let cells: Vec<_> = cells.filter(|cell| pile.height(cell.x, cell.y) > 0).collect();
    figures.push(numbered_plan(pile, &cells, words));
    Pick::cells(figures, cells.into_iter(), CELL)
}

/// The first figure is the pile, and each of the others is a layer.
fn layers(figures: Vec<Figure>, words: &Words) -> Pick {
    let mut spots = Vec::new();
    for (number, layer) in figures.iter().enumerate().skip(1) {
        let text = say!(words, "cube-pile.layer", number = number);
        spots.push(Spot { text, ..Spot::new(number, number, layer.whole_area()) });
    }
    Pick { thing: "layer", figures, spots }
}

/// The footprint, large enough to tap, with axes that name its cells.
fn numbered_plan(pile: &Pile, cells: &[Point], words: &Words) -> Figure {
    let columns = pile.width();
    let rows = pile.depth();
    let (right, bottom) = crossing(Point::new(columns, rows));
    let bounds = Bounds::with_margins(right, bottom, AXES_MARGIN, MARGIN);
    let title = say!(words, "cube-pile.figure.plan");
    let mut figure = Figure::new(bounds, bounds.width * 5 / 4, title).role("pick-plan");
    figure.add(Shape::grid(columns, rows, CELL));
    let distance = AXES_MARGIN / 2;
    Axes { columns, rows, offset: CELL / 2, distance, text_size: AXES_TEXT_SIZE }
        .add_to(&mut figure);
    for cell in cells {
        figure.add(Shape::rectangle("cell", crossing(*cell), CELL, CELL));
    }
    let front = (right + FRONT_DOT_GAP, bottom + FRONT_DOT_GAP);
    figure.add(Shape::circle("front", front, FRONT_DOT_RADIUS));
    figure
}
