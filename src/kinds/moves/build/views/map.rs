//! Lays out the map of all positions.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Solved;
use crate::base::fault::Fault;
use crate::engine::states::{Datum, Position, Program, Space};
use crate::fixture::Request;
use crate::kinds::moves::build::read::Moves;
use crate::kinds::moves::play::line::Line;
use crate::kinds::moves::play::map::Map;
use crate::play::board::build::layout::{Vector, distance, extent, lay_out};
use crate::play::board::plan::{Form, Ink, Plan, Print};
use crate::play::board::{Graph, Link, Node, Spot};
use crate::scene::figure::{Figure, Xy};

const MAX_POSITIONS: u64 = 250;
const SIZE: Vector = (320.0, 250.0);
const MAX_RADIUS: f64 = 14.0;
/// A smaller ring has no room for a label.
const MIN_LABELLED_RADIUS: i32 = 11;
const MAX_LABEL_CHARS: usize = 5;
const GOAL_HUE: usize = 2;

/// Every position in the order in which they are met, and where each one's allowed moves lead.
pub fn explore(program: &Arc<Program>) -> (Vec<Position>, Vec<Vec<usize>>) {
    let mut space = Space::new(Arc::clone(program));
    space.insert(&program.opening);
    let mut positions = Vec::new();
    let mut next = Vec::new();
    while positions.len() < space.len() {
        let position = space.visit(positions.len()).clone();
        let offers = program.offers(&position).expect("the search went through every position");
        let allowed = offers.iter().filter(|offer| offer.is_allowed());
        next.push(allowed.map(|offer| space.insert(&program.after(&position, offer))).collect());
        positions.push(position);
    }
    (positions, next)
}

pub fn of(Solved { puzzle: moves, solution }: &Solved, request: &Request) -> Result<Map, Fault> {
    if !solution.is_whole || solution.positions > MAX_POSITIONS {
        let count = request.fact("positions");
        let message = format!("a map has at most {MAX_POSITIONS} positions, and this has {count}");
        return Err(request.fixtures.fault(message));
    }
    let (positions, next) = explore(moves.program());
    let ways =
        next.iter().enumerate().flat_map(|(from, all)| all.iter().map(move |to| (from, *to)));
    let ways: BTreeSet<_> = ways.filter(|(from, to)| from != to).collect();
    let is_one_way = |&(from, to): &(usize, usize)| !ways.contains(&(to, from));
    let edges: Vec<_> =
        ways.iter().copied().filter(|way| way.0 < way.1 || is_one_way(way)).collect();
    let (points, radius) = place(positions.len(), &edges);

    let mut plan = Plan::default();
    let lines = edges.iter().map(|(from, to)| vec![points[*from], points[*to]]);
    plan.floor.push(Ink::Thin.print(Form::Lines(lines.collect())));
    let heads = edges.iter().filter(|edge| is_one_way(edge));
    let heads = heads.map(|(from, to)| arrowhead(points[*from], points[*to], radius));
    plan.floor.push(Ink::Medium.print(Form::Lines(heads.collect())));
    let labels: Option<Vec<_>> = positions.iter().map(|position| label(moves, position)).collect();
    for (number, position) in positions.iter().enumerate() {
        let ring = Form::Circle(points[number], radius);
        plan.labels.push(match moves.program().is_goal(position) {
            Ok(true) => Print { hue: Some(GOAL_HUE), ..Ink::Goal.print(ring) },
            _ => Ink::Ring.print(ring),
        });
        if let Some(labels) = labels.as_ref().filter(|_| radius >= MIN_LABELLED_RADIUS) {
            let size = (3 * radius / labels[number].chars().count().max(3) as i32).min(12);
            plan.labels.push(Ink::Name.text(points[number], size, &labels[number]));
        }
    }
    plan.frame();
    Ok(Map { plan, radius, points, next })
}

/// With the best line on it, unless `path = false`.
pub fn still(
    map: &Map,
    Solved { puzzle: moves, solution }: &Solved,
    request: &mut Request,
) -> Result<Figure, Vec<Fault>> {
    let has_path = request.keys.take("path")?.unwrap_or(true);
    let line = moves.best_line(solution).filter(|_| has_path);
    Ok(map.draw(&line.unwrap_or_else(|| Line::new(&moves.puzzle)), request.words))
}

/// The points, with the opening in the upper half, and the radius of a ring at each.
fn place(count: usize, edges: &[(usize, usize)]) -> (Vec<Xy>, i32) {
    let nodes = vec![Node { name: String::new(), at: None }; count];
    let links = edges.iter().map(|&(from, to)| Link { ends: [from, to], weight: None }).collect();
    let mut points = lay_out(&Graph { nodes, links });
    let (width, height) = extent(&points);
    let scale = (SIZE.0 / width.max(f64::EPSILON)).min(SIZE.1 / height.max(f64::EPSILON));
    let mean_y = points.iter().map(|(_, y)| y).sum::<f64>() / count as f64;
    let flip = if points[0].1 > mean_y { -1.0 } else { 1.0 };
    let origin = points[0];
    for (x, y) in &mut points {
        (*x, *y) = ((*x - origin.0) * scale, (*y - origin.1) * scale * flip);
    }
    let gaps = points
        .iter()
        .enumerate()
        .flat_map(|(index, one)| points[..index].iter().map(|other| distance(*one, *other)));
    let radius = (gaps.fold(f64::MAX, f64::min) * 0.3).clamp(2.0, MAX_RADIUS);
    (points.iter().map(|(x, y)| (x.round() as i32, y.round() as i32)).collect(), radius as i32)
}

/// Just short of the ring that it points at.
fn arrowhead(from: Xy, to: Xy, radius: i32) -> Vec<Xy> {
    let (across, down) = (f64::from(to.0 - from.0), f64::from(to.1 - from.1));
    let length = across.hypot(down).max(1.0);
    let size = f64::from(radius.clamp(3, 6));
    let at = |back: f64, aside: f64| {
        let back = back + f64::from(radius + 2);
        let x = f64::from(to.0) - (back * across + aside * down) / length;
        let y = f64::from(to.1) - (back * down - aside * across) / length;
        (x.round() as i32, y.round() as i32)
    };
    vec![at(size, size / 2.0), at(0.0, 0.0), at(size, -size / 2.0)]
}

/// "3,2", if the places are just a few numbers.
fn label(moves: &Moves, position: &[Datum]) -> Option<String> {
    let named = moves.parts.places(|spot| matches!(spot, Spot::Named(_)));
    let numbers = named.map(|(place, _)| Some(position[place].whole()?.to_string()));
    let label = numbers.collect::<Option<Vec<_>>>()?.join(",");
    (moves.parts.layout.is_none() && label.len() <= MAX_LABEL_CHARS).then_some(label)
}
