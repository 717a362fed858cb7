//! Finds places for the nodes of a graph that has no coordinates.
//!
//! It tries a circle, and several starts from which distances on the page are drawn towards
//! distances in the graph. The clearest wins.

use std::collections::{BTreeMap, VecDeque};
use std::f64::consts::TAU;
use std::sync::{Mutex, PoisonError};

use crate::play::board::Graph;

pub type Vector = (f64, f64);

const ROUNDS: usize = 80;
const MAX_STARTS: usize = 24;
/// The pairs of nodes or of links that all the starts together may look at.
const MAX_WORK: usize = 20_000_000;
/// As shares of the mean link: nearer than this, two nodes crowd, or a link seems to end at a node.
const CROWDED: f64 = 0.45;
const GRAZING: f64 = 0.22;
const MAX_REMEMBERED: usize = 256;

/// The number of nodes, and the ends of each link.
type Shape = (usize, Vec<[usize; 2]>);

/// A large graph takes a fifth of a second, and a preview asks for it again at every save.
static REMEMBERED: Mutex<BTreeMap<Shape, Vec<Vector>>> = Mutex::new(BTreeMap::new());

pub fn distance(one: Vector, other: Vector) -> f64 {
    let (across, down) = (one.0 - other.0, one.1 - other.1);
    (across * across + down * down).sqrt()
}

pub fn distance_to_line(point: Vector, from: Vector, to: Vector) -> f64 {
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let along = (point.0 - from.0) * across + (point.1 - from.1) * down;
    let share = (along / (across * across + down * down).max(f64::EPSILON)).clamp(0.0, 1.0);
    distance(point, (from.0 + share * across, from.1 + share * down))
}

/// `share` of a turn clockwise from the top. It is rounded, as sines differ between machines.
pub fn heading(share: f64) -> Vector {
    let rounded = |number: f64| (number * 4096.0).round() / 4096.0;
    (rounded((share * TAU).sin()), rounded(-(share * TAU).cos()))
}

pub fn lay_out(graph: &Graph) -> Vec<Vector> {
    let remembered = || REMEMBERED.lock().unwrap_or_else(PoisonError::into_inner);
    let shape = (graph.nodes.len(), graph.links.iter().map(|link| link.ends).collect());
    if let Some(points) = remembered().get(&shape) {
        return points.clone();
    }
    let points = clearest(graph);
    let mut known = remembered();
    if known.len() >= MAX_REMEMBERED {
        known.clear();
    }
    known.insert(shape, points.clone());
    points
}

fn clearest(graph: &Graph) -> Vec<Vector> {
    let count = graph.nodes.len();
    let circle: Vec<_> = (0..count).map(|node| heading(node as f64 / count as f64)).collect();
    let work = ROUNDS * count * count + graph.links.len().pow(2);
    let starts = MAX_STARTS.min(MAX_WORK / work.max(1));
    // Where every two nodes are joined, only a circle treats them alike.
    let is_complete = count > 4 && graph.links.len() >= count * (count - 1) / 2;
    if starts == 0 || graph.links.is_empty() || is_complete {
        return circle;
    }
    let steps: Vec<_> = (0..count).map(|node| steps_from(graph, node)).collect();
    let mut random = fastrand::Rng::with_seed(0);
    let mut tries = Vec::new();
    for start in 0..starts {
        let mut points = circle.clone();
        if start > 0 {
            points.fill_with(|| (random.f64(), random.f64()));
        }
        relax(&mut points, &steps);
        tries.push(levelled(&points));
    }
    // In a large circle, the nodes would be too small to tap.
    tries.insert(if count <= 12 { 0 } else { tries.len() }, circle);
    tries.into_iter().min_by_key(|points| clutter(graph, points)).expect("there is a circle")
}

/// A node that cannot be reached is a little further than any that can.
fn steps_from(graph: &Graph, start: usize) -> Vec<f64> {
    let mut steps = vec![None; graph.nodes.len()];
    steps[start] = Some(0.0);
    let mut queue = VecDeque::from([(start, 0.0)]);
    while let Some((node, so_far)) = queue.pop_front() {
        for link in graph.links.iter().filter(|link| link.ends.contains(&node)) {
            let other = link.ends[0] + link.ends[1] - node;
            if steps[other].is_none() {
                steps[other] = Some(so_far + 1.0);
                queue.push_back((other, so_far + 1.0));
            }
        }
    }
    let apart = (graph.nodes.len() as f64).sqrt();
    steps.into_iter().map(|known| known.unwrap_or(apart)).collect()
}

/// Stress majorization, a node at a time.
fn relax(points: &mut [Vector], steps: &[Vec<f64>]) {
    for node in (0..points.len()).cycle().take(ROUNDS * points.len()) {
        let here = points[node];
        let (mut x, mut y, mut total) = (0.0, 0.0, 0.0);
        for (&there, &wanted) in points.iter().zip(&steps[node]).filter(|(_, steps)| **steps > 0.0)
        {
            let weight = 1.0 / (wanted * wanted);
            let stretch = wanted / distance(here, there).max(f64::EPSILON);
            x += weight * (there.0 + stretch * (here.0 - there.0));
            y += weight * (there.1 + stretch * (here.1 - there.1));
            total += weight;
        }
        points[node] = (x / total, y / total);
    }
}

/// Turned so that the box around it is smallest, and no taller than it is wide.
fn levelled(points: &[Vector]) -> Vec<Vector> {
    const TURNS: usize = 120;
    let turned = (0..TURNS).map(|turn| {
        let (sine, cosine) = heading(turn as f64 / TURNS as f64);
        points
            .iter()
            .map(|(x, y)| (x * cosine - y * sine, x * sine + y * cosine))
            .collect::<Vec<_>>()
    });
    let cost = |points: &Vec<Vector>| {
        let (width, height) = extent(points);
        (1000.0 * (width + 1.5 * height)) as i64
    };
    turned.min_by_key(cost).expect("there are turns")
}

pub fn extent(points: &[Vector]) -> Vector {
    let span = |part: fn(&Vector) -> f64| {
        let values = || points.iter().map(part);
        values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min)
    };
    (span(|point| point.0), span(|point| point.1))
}

/// Crossings, and what is worse than one.
fn clutter(graph: &Graph, points: &[Vector]) -> usize {
    let lines: Vec<_> = graph.links.iter().map(|link| link.ends.map(|end| points[end])).collect();
    let mean =
        lines.iter().map(|[from, to]| distance(*from, *to)).sum::<f64>() / lines.len() as f64;
    let side = |[from, to]: [Vector; 2], point: Vector| {
        (to.0 - from.0) * (point.1 - from.1) - (to.1 - from.1) * (point.0 - from.0)
    };
    let parts = |one, [from, to]: [Vector; 2]| side(one, from) * side(one, to) < 0.0;
    let mut clutter = 0;
    for (index, &line) in lines.iter().enumerate() {
        let crosses = |other: &&[Vector; 2]| parts(line, **other) && parts(**other, line);
        clutter += lines[..index].iter().filter(crosses).count();
        let others = points.iter().filter(|point| !line.contains(point));
        let grazes = |point: &&Vector| distance_to_line(**point, line[0], line[1]) < GRAZING * mean;
        clutter += 3 * others.filter(grazes).count();
    }
    for (index, &point) in points.iter().enumerate() {
        let crowds = |other: &&Vector| distance(point, **other) < CROWDED * mean;
        clutter += 3 * points[..index].iter().filter(crowds).count();
    }
    clutter
}
