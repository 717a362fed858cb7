//! Lays a board out, and so makes its [`Plan`].

pub mod faces;
pub mod graph;
pub mod grid;
pub mod layout;
pub mod map;
mod outline;
pub mod table;

pub use outline::{Cells, cut_off};

use super::plan::{Area, Form, Ink, Plan, Print};
use crate::scene::figure::Xy;

const MARGIN: i32 = 8;

impl Ink {
    pub fn print(self, form: Form) -> Print {
        Print { ink: self, hue: None, form }
    }

    pub fn text(self, centre: Xy, size: i32, text: &str) -> Print {
        self.print(Form::Text(centre, size, text.to_owned()))
    }
}

/// About how wide it is. No font is known at build time.
pub fn text_width(text: &str, size: i32) -> i32 {
    let tenths = text.chars().map(|letter| match letter {
        'M' | 'W' | 'm' | 'w' | '\u{2e80}'.. => 10,
        'A'..='Z' => 7,
        _ => 6,
    });
    tenths.sum::<i32>() * size / 10
}

impl Plan {
    /// Adds boxes or regions to write in.
    pub fn add_areas(&mut self, areas: &[Area], edge: Ink) {
        let rims: Vec<_> = areas.iter().flat_map(Area::rims).collect();
        self.floor.push(Ink::Paper.print(Form::Polygons(rims.clone())));
        self.ruling.push(edge.print(Form::Polygons(rims)));
    }

    /// Sets its bounds around all that is printed.
    pub fn frame(&mut self) {
        let mut points = Vec::new();
        for print in self.floor.iter().chain(&self.ruling).chain(&self.labels) {
            let ((x, y), across, down) = match &print.form {
                Form::Lines(runs) | Form::Polygons(runs) => {
                    points.extend(runs.iter().flatten());
                    continue;
                }
                Form::Circle(centre, radius) => (*centre, *radius, *radius),
                Form::Text(centre, size, text) => (*centre, text_width(text, *size) / 2, size / 2),
            };
            points.extend([(x - across, y - down), (x + across, y + down)]);
        }
        let first = points.first().copied().unwrap_or_default();
        let (left, top) = points.iter().fold(first, |(x, y), at| (x.min(at.0), y.min(at.1)));
        let (right, bottom) = points.iter().fold(first, |(x, y), at| (x.max(at.0), y.max(at.1)));
        self.top_left = (left - MARGIN, top - MARGIN);
        self.bottom_right = (right + MARGIN, bottom + MARGIN);
    }
}
