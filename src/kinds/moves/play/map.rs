//! The map of all positions, with a line of play on it.

use serde::{Deserialize, Serialize};

use super::line::Line;
use crate::base::words::Words;
use crate::play::board::Plan;
use crate::play::board::plan::Print;
use crate::scene::figure::{Figure, Shape, Xy};

#[derive(Clone, Serialize, Deserialize)]
pub struct Map {
    /// The moves are its floor, and the positions its labels.
    pub plan: Plan,
    pub radius: i32,
    /// By position, from the opening.
    pub points: Vec<Xy>,
    /// By position: where each allowed move leads.
    pub next: Vec<Vec<usize>>,
}

impl Map {
    pub fn draw(&self, line: &Line, words: &Words) -> Figure {
        let mut way = vec![0];
        let mut here = 0;
        for stage in &line.stages[1..] {
            here = self.next[here][stage.choice];
            way.push(here);
        }
        let seen = (0..self.points.len()).filter(|number| way.contains(number)).count();
        let title = say!(words, "moves.read.map", count = self.points.len(), seen = seen);
        let bounds = self.plan.bounds();
        let mut figure = Figure::new(bounds, bounds.width * 4 / 3, title).role("places map");
        let mut shapes: Vec<_> = self.plan.floor.iter().map(Print::shape).collect();
        let trail = way.iter().map(|number| self.points[*number]).collect();
        shapes.push(Shape::lines("trail", vec![trail]));
        shapes.extend(self.plan.labels.iter().map(Print::shape));
        shapes.push(Shape::circle("here", self.points[here], self.radius + 3).key(Some(0)));
        for shape in shapes {
            figure.add(shape);
        }
        figure
    }
}
