//! The chart of a history: each entry's side in turn, above the bound.

use crate::base::words::Words;
use crate::kinds::packing::build::records::Entry;
use crate::kinds::packing::play::decimal::{Decimal, ONE};
use crate::scene::figure::{Bounds, Figure, Shape, Xy};

const WIDTH: i32 = 400;
const HEIGHT: i32 = 220;
const BOUNDS: Bounds = Bounds { left: -15, top: -40, width: WIDTH + 30, height: HEIGHT + 80 };
const SHOWN_WIDTH: i32 = 520;
const CAPTION_AT: Xy = (WIDTH / 2, HEIGHT + 22);
const CAPTION_SIZE: i32 = 15;
const POINT_RADIUS: i32 = 6;
/// From a point to its side.
const LABEL_OFFSET: Xy = (10, -20);
const LABEL_SIZE: i32 = 16;
/// More labels would run into each other.
const MAX_LABELLED: usize = 8;

pub fn history(entries: &[Entry], bound: Decimal, words: &Words) -> Figure {
    let mut figure = Figure::new(BOUNDS, SHOWN_WIDTH, say!(words, "packing.chart.title"));
    let caption = say!(words, "packing.chart.bound", bound = bound);
    let floor = vec![(0, HEIGHT), (WIDTH, HEIGHT)];
    figure.add(Shape::lines("chart-bound", vec![floor]).label(caption.clone()));
    figure.add(Shape::text("axis", CAPTION_AT, CAPTION_SIZE, caption));
    let points = points(entries, bound);
    figure.add(Shape::lines("chart-line", vec![points.clone()]));
    for (entry, (x, y)) in entries.iter().zip(points) {
        let role = if entry.layout.is_some() { "chart-point verified" } else { "chart-point" };
        let label = format!("{}: {}.", entry.date, entry.side);
        figure.add(Shape::circle(role, (x, y), POINT_RADIUS).label(label));
        if entries.len() <= MAX_LABELLED {
            let at = (x + LABEL_OFFSET.0, y + LABEL_OFFSET.1);
            figure.add(Shape::text("dark", at, LABEL_SIZE, to_hundredths(entry.side)));
        }
    }
    figure
}

/// Evenly spaced, with the bound at the bottom and the largest side at the top.
fn points(entries: &[Entry], bound: Decimal) -> Vec<Xy> {
    let top = entries.iter().map(|entry| entry.side.0).fold(bound.0 + 1, i64::max);
    let mut points = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let across = (2 * index as i32 + 1) * WIDTH / (2 * entries.len() as i32);
        let rise = (entry.side.0 - bound.0) * i64::from(HEIGHT) / (top - bound.0);
        points.push((across, HEIGHT - rise as i32));
    }
    points
}

fn to_hundredths(side: Decimal) -> String {
    let short = Decimal(side.0 - side.0 % (ONE / 100));
    if short == side { side.to_string() } else { format!("{short}…") }
}
