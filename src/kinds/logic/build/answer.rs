//! Answer files: `cells` by rows, `values` by name, or `lines` with their ends.

use serde_json::{Map, json};

use super::places::index_among;
use super::read::Logic;
use crate::base::fault::Fault;
use crate::base::grid::Point;
use crate::base::json::{self, Fields, Json};
use crate::base::words::Words;
use crate::expr::build::Value;
use crate::fixture::board::{Fill, value_of};
use crate::fixture::whole_number;
use crate::kinds::logic::play::puzzle::Entry;
use crate::play::board::{Board, Grid, Spot};

const CELLS: &str = "cells";
const VALUES: &str = "values";
const LINES: &str = "lines";

pub fn read(logic: &Logic, json: &Json, words: &Words) -> Result<Vec<Entry>, Fault> {
    let mut entries = match (&logic.layout.board, logic.fill) {
        (Board::Grid(grid), Fill::Sites) => {
            read_cells(logic, grid, &Fields::of_answer(json, &[CELLS], words)?)?
        }
        (_, Fill::Sites) => read_values(logic, &Fields::of_answer(json, &[VALUES], words)?)?,
        _ => read_lines(logic, &Fields::of_answer(json, &[LINES], words)?)?,
    };
    entries.sort_unstable();
    Ok(entries)
}

/// `None` for a place that is not filled. A value that the place cannot hold is past its last.
fn entry(logic: &Logic, place: usize, json: &Json) -> Result<Option<Entry>, Fault> {
    let domain = logic.algebra.domains.get(place).map_or(&[][..], |domain| domain);
    let index = match &json.value {
        json::Value::Null => return Ok(None),
        json::Value::Bool(flag) => index_among(&(*flag).into(), domain),
        json::Value::Number(digits) => index_among(&value_of(digits), domain),
        json::Value::Text(text) => index_among(&text.clone().into(), domain)
            .or_else(|| index_among(&value_of(text), domain)),
        _ => {
            return Err(Fault::new(
                json.span.clone(),
                "a value is a number, text, true, false or null",
            ));
        }
    };
    Ok(Some(Entry { place, value: index.unwrap_or(domain.len()) }))
}

fn read_cells(logic: &Logic, grid: &Grid, answer: &Fields) -> Result<Vec<Entry>, Fault> {
    let given = answer.required(CELLS)?;
    let wrong_size = |json: &Json, what: &str| {
        Fault::new(
            json.span.clone(),
            format!("{what}, as the grid is {} wide and {} tall", grid.width, grid.height),
        )
    };
    let rows = given.list().filter(|rows| rows.len() == grid.height as usize);
    let rows = rows.ok_or_else(|| {
        wrong_size(given, &format!("`cells` must be a list of {} rows", grid.height))
    })?;
    let mut entries = Vec::new();
    let mut places = 0..;
    for (y, row) in (0..).zip(rows) {
        let squares = row.list().filter(|squares| squares.len() == grid.width as usize);
        let squares = squares.ok_or_else(|| {
            wrong_size(row, &format!("a row must be a list of {} values", grid.width))
        })?;
        for (x, square) in (0..).zip(squares) {
            let place = match grid.walls.binary_search(&Point::new(x, y)) {
                Ok(wall) => logic.puzzle.places.len() + wall,
                Err(_) => places.next().expect("the numbers never end"),
            };
            entries
                .extend(entry(logic, place, square)?.filter(|_| !logic.puzzle.places.is_empty()));
        }
    }
    Ok(entries)
}

fn read_values(logic: &Logic, answer: &Fields) -> Result<Vec<Entry>, Fault> {
    let given = answer.required(VALUES)?;
    let json::Value::Object(named) = &given.value else {
        return Err(Fault::new(
            given.span.clone(),
            "`values` must be an object, with a value for each name",
        ));
    };
    let names: Vec<_> =
        logic.puzzle.places.iter().map(|place| logic.layout.describe(place.spot)).collect();
    let mut entries = Vec::new();
    for (index, (name, json)) in named.iter().enumerate() {
        let Some(place) = names.iter().position(|known| known == name) else {
            return Err(Fault::unknown(json.span.clone(), "place", name, &names));
        };
        if named[..index].iter().any(|(earlier, _)| earlier == name) {
            return Err(Fault::new(json.span.clone(), format!("`values` has `{name}` twice")));
        }
        entries.extend(entry(logic, place, json)?);
    }
    Ok(entries)
}

/// Of two links between the same nodes, the first entry is for the first.
fn read_lines(logic: &Logic, answer: &Fields) -> Result<Vec<Entry>, Fault> {
    let places = &logic.puzzle.places;
    let lines = answer.entries(LINES, places.len(), &["ends", "value"], |line| {
        let ends = line.required("ends")?;
        Ok((read_ends(ends)?, ends.span.clone(), line.required("value")?.span.start))
    })?;
    let mut unused: Vec<_> =
        places.iter().map(|place| Some(end_names(logic, place.spot))).collect();
    let mut entries = Vec::new();
    for ((ends, span, _), json) in lines.into_iter().zip(answer.list(LINES, places.len())?) {
        let reversed = [ends[1].clone(), ends[0].clone()];
        let Some(place) = unused.iter().position(|known| {
            known.as_ref().is_some_and(|known| *known == ends || *known == reversed)
        }) else {
            return Err(Fault::new(
                span,
                format!("there is no line from {} to {}, or it is here twice", ends[0], ends[1]),
            ));
        };
        unused[place] = None;
        entries.extend(entry(logic, place, json.get("value").expect("it was required"))?);
    }
    Ok(entries)
}

fn end_names(logic: &Logic, line: Spot) -> [String; 2] {
    logic.layout.ends(line).expect("the places are lines").map(|end| logic.layout.describe(end))
}

/// As [`end_names`] gives them.
fn read_ends(json: &Json) -> Result<[String; 2], Fault> {
    let name = |end: &Json| match end.list() {
        Some([x, y]) => Some(Point::new(whole_number(x)?, whole_number(y)?).to_string()),
        _ => end.text().map(str::to_owned),
    };
    let ends = match json.list() {
        Some([one, other]) => name(one).zip(name(other)),
        _ => None,
    };
    ends.map(Into::into)
        .ok_or_else(|| Fault::new(json.span.clone(), "`ends` is two names, or two of [x, y]"))
}

pub fn write(logic: &Logic, entries: &[Entry]) -> String {
    let position = logic.puzzle.position(entries);
    let values = position.iter().zip(&logic.algebra.domains);
    let mut values =
        values.map(|(value, domain)| value.map_or(json!(null), |value| as_json(&domain[value])));
    let spots = logic.puzzle.places.iter().map(|place| place.spot);
    match (&logic.layout.board, logic.fill) {
        (Board::Grid(grid), Fill::Sites) => {
            let mut square =
                |x, y| if grid.is_cell(Point::new(x, y)) { values.next() } else { None };
            one_to_a_line(
                CELLS,
                (0..grid.height)
                    .map(|y| json!((0..grid.width).map(|x| square(x, y)).collect::<Vec<_>>())),
            )
        }
        (_, Fill::Sites) => {
            let named: Map<_, _> =
                spots.map(|spot| logic.layout.describe(spot)).zip(values).collect();
            format!("{:#}\n", json!({ VALUES: named }))
        }
        _ => one_to_a_line(
            LINES,
            spots
                .zip(values)
                .map(|(line, value)| json!({ "ends": ends_as_json(logic, line), "value": value })),
        ),
    }
}

/// `null` is a place that is not filled, so the value `none` is written as a word.
fn as_json(value: &Value) -> serde_json::Value {
    if matches!(value, Value::None) { value.to_string().into() } else { value.to_json() }
}

fn ends_as_json(logic: &Logic, line: Spot) -> [serde_json::Value; 2] {
    logic.layout.ends(line).expect("the places are lines").map(|end| match end {
        Spot::Cell(point) | Spot::Corner(point) => json!([point.x, point.y]),
        _ => logic.layout.describe(end).into(),
    })
}

fn one_to_a_line(key: &str, items: impl Iterator<Item = serde_json::Value>) -> String {
    let lines: Vec<_> = items.map(|item| format!("  {item}")).collect();
    format!("{{\"{key}\": [\n{}\n]}}\n", lines.join(",\n"))
}
