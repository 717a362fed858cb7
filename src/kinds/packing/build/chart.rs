//! The chart of a history: each entry's side in turn, above the bound.

use super::records::Entry;
use crate::base::words::Words;
use crate::kinds::packing::play::decimal::Decimal;
use crate::scene::figure::{Figure, Shape};

const WIDTH: i32 = 400;
const HEIGHT: i32 = 220;

pub fn history(entries: &[Entry], bound: Decimal, words: &Words) -> Figure {
    let top = entries.iter().map(|entry| entry.side.0).fold(bound.0 + 1, i64::max);
    let height =
        |side: Decimal| HEIGHT - ((side.0 - bound.0) * i64::from(HEIGHT) / (top - bound.0)) as i32;
    let across = |index: usize| (2 * index as i32 + 1) * WIDTH / (2 * entries.len() as i32);
    let mut figure =
        Figure::new([-15, -40, WIDTH + 30, HEIGHT + 80], 520, say!(words, "packing.chart.title"));
    let floor = say!(words, "packing.chart.bound", bound = bound);
    figure.add(
        Shape::lines("chart-bound", vec![vec![(0, HEIGHT), (WIDTH, HEIGHT)]]).label(floor.clone()),
    );
    figure.add(Shape::text("axis", (WIDTH / 2, HEIGHT + 22), 15, floor));
    let points: Vec<_> = entries
        .iter()
        .enumerate()
        .map(|(index, entry)| (across(index), height(entry.side)))
        .collect();
    figure.add(Shape::lines("chart-line", vec![points.clone()]));
    for (entry, (x, y)) in entries.iter().zip(points) {
        let role = if entry.is_verified { "chart-point verified" } else { "chart-point" };
        figure
            .add(Shape::circle(role, (x, y), 6).label(format!("{}: {}.", entry.date, entry.side)));
        if entries.len() <= 8 {
            let short = Decimal(entry.side.0 / 10_000_000 * 10_000_000);
            let cut = if short == entry.side { "" } else { "…" };
            figure.add(Shape::text("dark", (x + 10, y - 20), 16, format!("{short}{cut}")));
        }
    }
    figure
}
