//! A logic puzzle and its solutions as text, for its audit and for messages.

use super::kind::{Solution, filling};
use super::read::Logic;
use crate::base::grid::Point;
use crate::engine::logic::build::Clash;
use crate::expr::build::Value;
use crate::fixture::Audit;
use crate::fixture::board::{Fill, OWN_LAYER};
use crate::play::board::{Board, Grid, Spot};

/// A message lists this many parts of a clash, or places where two solutions differ.
const MAX_LISTED: usize = 12;

type Position = [Option<usize>];

pub fn write(logic: &Logic, solution: &Solution, audit: &mut Audit) {
    let givens = logic.puzzle.position(&[]);
    if matches!(logic.layout.board, Board::Grid(_)) || givens.iter().any(Option::is_some) {
        audit.section("Board");
        picture(logic, &givens).iter().for_each(|line| audit.line(line));
    }
    write_clues(logic, audit);
    if !logic.rules.is_empty() {
        audit.section("Rules");
    }
    for rule in &logic.rules {
        let say = match (&rule.summary, &rule.sayings[..]) {
            (Some(summary), _) => summary,
            (None, [only]) => &logic.puzzle.sayings[*only],
            (None, _) => &rule.say,
        };
        let say = say.split_whitespace().collect::<Vec<_>>().join(" ");
        audit.line(format_args!("{say} (bindings: {})", rule.bindings));
    }
    if let Some(clash) = &solution.clash {
        audit.section("These cannot all hold");
        clash_lines(logic, clash).iter().for_each(|line| audit.line(line));
    }
    solution.solutions.audit("Solutions", audit, |entries, audit| {
        let lines = picture(logic, &logic.puzzle.position(entries));
        audit.solution("Solution", &lines);
        lines.iter().for_each(|line| audit.line(format_args!("  {line}")));
    });
}

/// The layers and the data, so that a changed clue shows in a diff.
fn write_clues(logic: &Logic, audit: &mut Audit) {
    if let Board::Grid(grid) = &logic.layout.board {
        for layer in &logic.layout.layers {
            let is_empty = layer.values.iter().all(|value| matches!(value, Value::None));
            if layer.name == OWN_LAYER || is_empty {
                continue;
            }
            audit.section(format_args!("Layer {}", layer.name));
            let token = |value: &Value| {
                if matches!(value, Value::None) { ".".to_owned() } else { value.to_string() }
            };
            let rows =
                layer.values.chunks(grid.width as usize).map(|row| row.iter().map(token).collect());
            aligned(&rows.collect::<Vec<_>>()).iter().for_each(|line| audit.line(line));
        }
    }
    if !logic.data.is_empty() {
        audit.section("Data");
    }
    for (name, value) in &logic.data {
        audit.line(format_args!("{name} = {}", value.to_json()));
    }
}

/// Why a fact about the number of solutions is not as an author expected.
pub fn evidence(logic: &Logic, solution: &Solution, fact: &str) -> Option<String> {
    if let Some(clash) = &solution.clash {
        return Some(format!(
            "these cannot all hold:\n{}",
            shortened(clash_lines(logic, clash)).join("\n")
        ));
    }
    match (fact, &solution.solutions.listed[..]) {
        ("unique" | "solutions" | "grade", [one, other, ..]) => {
            Some(side_by_side(logic, &filling(one), &filling(other)))
        }
        _ => None,
    }
}

fn shortened(mut items: Vec<String>) -> Vec<String> {
    let left_out = items.len().saturating_sub(MAX_LISTED);
    if left_out > 0 {
        items.truncate(MAX_LISTED);
        items.push(format!("and {left_out} more"));
    }
    items
}

/// Two solutions, and where they differ.
pub fn side_by_side(logic: &Logic, one: &[usize], other: &[usize]) -> String {
    let differing = (0..one.len()).filter(|place| one[*place] != other[*place]);
    let differing = differing.map(|place| logic.layout.describe(logic.puzzle.places[place].spot));
    let mut text =
        format!("these two solutions differ at {}:", shortened(differing.collect()).join(", "));
    let [left, right] = [one, other]
        .map(|filling| picture(logic, &filling.iter().copied().map(Some).collect::<Vec<_>>()));
    let width = left.iter().map(|line| line.chars().count()).fold(0, usize::max);
    for (left, right) in left.iter().zip(right) {
        text.push_str(&format!("\n{left:width$}     {right}"));
    }
    text
}

fn clash_lines(logic: &Logic, clash: &Clash) -> Vec<String> {
    let puzzle = &logic.puzzle;
    let mut lines = Vec::new();
    for caption in clash.constraints.iter().map(|index| &puzzle.captions[*index]) {
        let saying = &puzzle.sayings[caption.saying];
        let names: Vec<_> = caption.about.iter().map(|spot| logic.layout.describe(*spot)).collect();
        lines.push(match &names[..] {
            [] => saying.clone(),
            [first, _, _, .., last] => format!("{saying} [{first} to {last}]"),
            _ => format!("{saying} [{}]", names.join(", ")),
        });
    }
    for &(place, value) in
        puzzle.model.givens.iter().filter(|(place, _)| clash.givens.contains(place))
    {
        let name = logic.layout.describe(puzzle.places[place].spot);
        lines.push(format!("{name} is given as {}.", logic.algebra.domains[place][value]));
    }
    lines
}

fn picture(logic: &Logic, position: &Position) -> Vec<String> {
    let places = logic.puzzle.places.iter().zip(position).zip(&logic.algebra.domains);
    let filled: Vec<_> = places
        .filter_map(|((place, value), domain)| Some((place.spot, &domain[(*value)?])))
        .collect();
    match &logic.layout.board {
        Board::Grid(grid) => grid_picture(logic, grid, &filled),
        _ => filled
            .iter()
            .map(|(spot, value)| format!("{} = {value}", logic.layout.describe(*spot)))
            .collect(),
    }
}

/// Where lines are filled in, the grid is spread out to make room for them between its cells.
fn grid_picture(logic: &Logic, grid: &Grid, filled: &[(Spot, &Value)]) -> Vec<String> {
    let is_spread = logic.fill != Fill::Sites;
    let at =
        |cell: Point| if is_spread { Point::new(2 * cell.x + 1, 2 * cell.y + 1) } else { cell };
    let end = at(Point::new(grid.width, grid.height));
    let mut rows = vec![vec![String::new(); end.x as usize]; end.y as usize];
    let mut put = |point: Point, text: String| rows[point.y as usize][point.x as usize] = text;
    for cell in Point::all_within(grid.width, grid.height) {
        put(at(cell), if grid.is_cell(cell) { "." } else { "#" }.to_owned());
        if logic.fill.is_of_borders() {
            cell.corners()
                .into_iter()
                .for_each(|corner| put(at(corner).plus(-1, -1), "+".to_owned()));
        }
    }
    let written = logic.layout.written.iter().map(|(spot, given)| (*spot, &given.value));
    for (spot, value) in written.chain(filled.iter().copied()) {
        let (point, if_true, if_false) = match spot {
            Spot::Cell(cell) => (at(cell), "X", "-"),
            Spot::CellLink(one, other) => {
                (Point::new(one.x + other.x + 1, one.y + other.y + 1), stroke(one, other), "")
            }
            Spot::Border(one, other) => {
                (Point::new(one.x + other.x, one.y + other.y), stroke(one, other), "")
            }
            _ => unreachable!("a grid has no other places"),
        };
        put(
            point,
            match value {
                Value::Bool(flag) => if *flag { if_true } else { if_false }.to_owned(),
                _ => value.to_string(),
            },
        );
    }
    aligned(&rows)
}

fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let width = rows.iter().flatten().map(|text| text.chars().count()).fold(1, usize::max);
    let line = |row: &Vec<String>| {
        row.iter().map(|text| format!("{text:>width$}")).collect::<Vec<_>>().join(" ")
    };
    rows.iter().map(|row| line(row).trim_end().to_owned()).collect()
}

fn stroke(one: Point, other: Point) -> &'static str {
    if one.y == other.y { "-" } else { "|" }
}
