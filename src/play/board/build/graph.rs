//! A graph's plan: discs, the lines between them, and their names and weights.

use std::collections::BTreeMap;

use super::layout::{Vector, distance, distance_to_line, extent, heading, lay_out};
use super::text_width;
use crate::play::board::face::fitted;
use crate::play::board::plan::{Area, Form, Ink, Plan};
use crate::play::board::{Graph, Node};
use crate::scene::figure::Xy;

const RADIUS: i32 = 19;
const NAME_TEXT: i32 = 15;
/// A longer name is written beside its node.
const MAX_INNER_CHARS: usize = 3;
/// A graph is drawn about this wide, unless its nodes would then be too near or too far apart.
const USUAL_SIZE: f64 = 270.0;
const MAX_SIZE: f64 = 2000.0;
const MIN_GAP: f64 = 66.0;
const MAX_GAP: f64 = 130.0;
/// Between the middles of two links that join the same nodes.
const BEND: f64 = 34.0;
const CURVE_PIECES: i32 = 12;
/// A node's coordinates are in thousandths.
const UNIT: i32 = 1000;
const COLUMN_NAMES: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const MAX_ROWS: i32 = 100;

fn rounded((x, y): Vector) -> Xy {
    (x.round() as i32, y.round() as i32)
}

fn exact((x, y): Xy) -> Vector {
    (x.into(), y.into())
}

/// Where the names of the nodes go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    /// If they are short enough.
    Inside,
    Beside,
    /// Columns have letters and rows have numbers, as on a map.
    OnAxes,
}

impl Naming {
    pub fn is_on_a_square(node: &Node) -> bool {
        let fits = |at: i32, squares: i32| at % UNIT == 0 && (0..squares).contains(&(at / UNIT));
        node.at.is_some_and(|at| fits(at.x, COLUMN_NAMES.len() as i32) && fits(at.y, MAX_ROWS))
    }
}

impl Plan {
    pub fn of_graph(graph: &Graph, fills_links: bool, naming: Naming) -> Self {
        let given = graph.nodes.iter().map(|node| node.at.map(|at| exact((at.x, at.y))));
        let centres = scaled(&given.collect::<Option<Vec<_>>>().unwrap_or_else(|| lay_out(graph)));
        let runs = runs(graph, &centres);
        let mut plan = Self::default();
        let ink = if fills_links { Ink::Track } else { Ink::Medium };
        plan.floor.push(ink.print(Form::Lines(runs.clone())));
        let are_short = graph.nodes.iter().all(|node| node.name.chars().count() <= MAX_INNER_CHARS);
        for (node, &centre) in graph.nodes.iter().zip(&centres) {
            let at = rounded(centre);
            plan.items.push(vec![Area::Disc { centre: at, radius: RADIUS }]);
            plan.floor.push(Ink::Paper.print(Form::Circle(at, RADIUS)));
            plan.ruling.push(Ink::Thick.print(Form::Circle(at, RADIUS)));
            if naming == Naming::OnAxes {
                continue;
            }
            plan.labels.push(if are_short && naming == Naming::Inside {
                Ink::Clue.text(at, fitted(&node.name, (30, 40)).min(18), &node.name)
            } else {
                Ink::Name.text(
                    name_place(&node.name, centre, &centres, &runs),
                    NAME_TEXT,
                    &node.name,
                )
            });
        }
        if naming == Naming::OnAxes {
            plan.name_axes(graph, &centres);
        }
        let mut taken = Vec::new();
        for (index, link) in graph.links.iter().enumerate() {
            if let Some(weight) = &link.weight {
                let at = weight_place(weight, index, &runs, &taken);
                plan.labels.push(Ink::Clue.text(rounded(at), NAME_TEXT, weight));
                taken.push(at);
            }
        }
        plan.links = runs.into_iter().map(Area::Line).collect();
        plan
    }

    /// Only the columns and rows that have a node are named.
    fn name_axes(&mut self, graph: &Graph, centres: &[Vector]) {
        let mut columns = BTreeMap::new();
        let mut rows = BTreeMap::new();
        for (node, &centre) in graph.nodes.iter().zip(centres) {
            let at = node.at.expect("each node is on a square");
            let (x, y) = rounded(centre);
            columns.insert(x, (at.x / UNIT) as usize);
            rows.insert(y, at.y / UNIT + 1);
        }
        let margin = |lines: Option<&i32>| lines.expect("there is a node") - RADIUS - NAME_TEXT;
        let left = margin(columns.keys().next());
        let top = margin(rows.keys().next());
        for (x, column) in columns {
            self.labels.push(Ink::Name.text((x, top), NAME_TEXT, &COLUMN_NAMES[column..=column]));
        }
        for (y, row) in rows {
            self.labels.push(Ink::Name.text((left, y), NAME_TEXT, &row.to_string()));
        }
    }
}

fn scaled(points: &[Vector]) -> Vec<Vector> {
    let (width, height) = extent(points);
    let size = width.max(height).max(f64::EPSILON);
    let mut gap = size;
    for (index, &point) in points.iter().enumerate() {
        let gaps = points[..index].iter().map(|other| distance(point, *other));
        gap = gaps.filter(|gap| *gap > 0.0).fold(gap, f64::min);
    }
    let scale = (USUAL_SIZE / size).clamp(MIN_GAP / gap, MAX_GAP / gap).min(MAX_SIZE / size);
    points.iter().map(|(x, y)| ((x - points[0].0) * scale, (y - points[0].1) * scale)).collect()
}

/// Each link from rim to rim. It bends to keep clear of its twins, and of nodes in its way.
fn runs(graph: &Graph, centres: &[Vector]) -> Vec<Vec<Xy>> {
    let ends_of = |[one, other]: [usize; 2]| (one.min(other), one.max(other));
    let mut twins: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, link) in graph.links.iter().enumerate() {
        twins.entry(ends_of(link.ends)).or_default().push(index);
    }
    let mut runs = vec![Vec::new(); graph.links.len()];
    for ((one, other), links) in twins {
        let (from, to) = (centres[one], centres[other]);
        let spread = |place: usize| BEND * (place as f64 - (links.len() - 1) as f64 / 2.0);
        let is_clear = |bend: f64| {
            let run = curve(from, to, bend);
            let mut others = centres.iter().filter(|centre| ![from, to].contains(centre));
            others.all(|centre| distance_to_run(*centre, &run) > f64::from(RADIUS + 4))
        };
        let mut detours = [0.0, 1.0, -1.0, 1.6, -1.6, 2.2, -2.2].map(|by| by * BEND).into_iter();
        let detour = detours.find(|by| (0..links.len()).all(|place| is_clear(by + spread(place))));
        for (place, &link) in links.iter().enumerate() {
            runs[link] = curve(from, to, detour.unwrap_or(0.0) + spread(place));
        }
    }
    runs
}

/// A parabola whose middle is `bend` to one side.
fn curve(from: Vector, to: Vector, bend: f64) -> Vec<Xy> {
    let length = distance(from, to).max(1.0);
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let at = |share: f64| {
        let aside = 4.0 * bend * share * (1.0 - share) / length;
        (from.0 + share * across - aside * down, from.1 + share * down + aside * across)
    };
    let mut shares = (0..100).map(|step| f64::from(step) / 200.0);
    let rim = shares.find(|share| distance(at(*share), from) >= RADIUS.into()).unwrap_or(0.0);
    let pieces = if bend == 0.0 { 1 } else { CURVE_PIECES };
    let share = |piece| rim + (1.0 - 2.0 * rim) * f64::from(piece) / f64::from(pieces);
    (0..=pieces).map(|piece| rounded(at(share(piece)))).collect()
}

fn distance_to_run(point: Vector, run: &[Xy]) -> f64 {
    let pieces = run.windows(2).map(|ends| distance_to_line(point, exact(ends[0]), exact(ends[1])));
    pieces.fold(f64::MAX, f64::min)
}

/// The first of the places that have most room, where `enough` is as good as more.
fn roomiest(places: Vec<Vector>, enough: f64, room: impl Fn(Vector) -> f64) -> Vector {
    places
        .into_iter()
        .min_by_key(|place| -(room(*place).min(enough) as i64))
        .expect("there are some")
}

fn name_place(name: &str, centre: Vector, centres: &[Vector], runs: &[Vec<Xy>]) -> Xy {
    let half_width = f64::from(text_width(name, NAME_TEXT)) / 2.0;
    let reach = f64::from(RADIUS + 5);
    let places = [0, 8, 4, 12, 2, 14, 6, 10, 1, 15, 7, 9, 3, 13, 5, 11].map(|sixteenths| {
        let (across, down) = heading(f64::from(sixteenths) / 16.0);
        (centre.0 + across * (reach + half_width), centre.1 + down * (reach + 8.0))
    });
    let room = |(x, y): Vector| {
        let gaps = [-half_width, 0.0, half_width].into_iter().flat_map(|along| {
            let to_links = runs.iter().map(move |run| distance_to_run((x + along, y), run));
            let others = centres.iter().filter(|other| **other != centre);
            to_links.chain(others.map(move |other| distance((x + along, y), *other) - 1.5 * reach))
        });
        gaps.fold(f64::MAX, f64::min)
    };
    rounded(roomiest(places.to_vec(), 20.0, room))
}

/// Beside its own link, and as far as may be from the others.
fn weight_place(weight: &str, link: usize, runs: &[Vec<Xy>], taken: &[Vector]) -> Vector {
    /// With more links than this there is no room to find.
    const MAX_COMPARED: usize = 200;
    let run = &runs[link];
    let (from, to) = (exact(run[0]), exact(run[run.len() - 1]));
    let length = distance(from, to).max(1.0);
    let (across, down) = ((to.0 - from.0) / length, (to.1 - from.1) / length);
    let (x, y) = exact(Area::Line(run.clone()).centre());
    let reach = 15.0 + down.abs() * f64::from(text_width(weight, NAME_TEXT) - 9) / 2.0;
    let mut places = Vec::new();
    for along in [0.0, -0.17, 0.17, -0.3, 0.3].map(|share| share * length) {
        for aside in [-reach, reach] {
            places.push((x + along * across - aside * down, y + along * down + aside * across));
        }
    }
    roomiest(places, 24.0, |place| {
        let others = runs.iter().enumerate().take(MAX_COMPARED).filter(|(other, _)| *other != link);
        let to_links = others.map(|(_, run)| distance_to_run(place, run));
        let to_weights = taken.iter().take(MAX_COMPARED).map(|other| distance(place, *other));
        to_links.chain(to_weights).fold(f64::MAX, f64::min)
    })
}
