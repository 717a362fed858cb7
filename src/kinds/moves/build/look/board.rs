//! Lays out a grid or a graph, with its layers and its coloured edges.

use super::{LookKeys, Style, hexagons};
use crate::base::fault::Fault;
use crate::base::grid::Point;
use crate::base::words::Words;
use crate::expr::build::Value;
use crate::fixture::board::{Layer, Layout};
use crate::kinds::moves::build::parts::Parts;
use crate::kinds::moves::play::look::{Display, Look, Site};
use crate::play::board::build::faces::{colour, colour_names};
use crate::play::board::build::graph::Naming;
use crate::play::board::build::grid::{self, groups};
use crate::play::board::plan::{Form, Ink, Print};
use crate::play::board::{Area, Board, Grid, Plan, Spot};
use crate::scene::figure::Xy;
use crate::scene::grid::CELL;
use crate::source::At;

pub const SIDES: [&str; 4] = ["top", "bottom", "left", "right"];
const WAYS: [&str; 5] = ["corner", "middle", "shade", "tint", "hidden"];
/// A coloured edge is this far outside its grid.
const EDGE_GAP: i32 = 6;

fn is_on(flag: &Option<At<bool>>) -> bool {
    flag.as_ref().is_some_and(|flag| flag.value)
}

pub fn lay_out(
    keys: &LookKeys,
    style: Option<Style>,
    parts: &Parts,
    words: &Words,
    look: &mut Look,
) -> Result<(), Fault> {
    let board = parts.layout.as_ref().map(|layout| (layout, &layout.board));
    if !matches!(board, Some((_, Board::Grid(_)))) {
        refuse_keys_of_a_grid(keys)?;
    }
    let Some((layout, board)) = board else { return Ok(()) };
    look.title = board.title(words);
    look.plan = match board {
        Board::Graph(graph) => Plan::of_graph(graph, false, Naming::Beside),
        Board::Grid(grid) if is_on(&keys.hexagons) => hexagons::plan(grid),
        Board::Grid(grid) => {
            let hides_walls = keys.walls.as_ref().is_some_and(|walls| !walls.value);
            Plan::of_grid(
                grid,
                &grid::Style {
                    hides_walls,
                    is_chequered: is_on(&keys.chequered),
                    ..Default::default()
                },
            )
        }
        Board::Named(_) => unreachable!("named places are no board"),
    };
    for (place, spot) in parts.places(|spot| !matches!(spot, Spot::Named(_))) {
        let display = match style {
            _ if spot.is_line() => Display::Line,
            Some(Style::Lights) => Display::Light,
            _ => Display::Token,
        };
        let name = match (board, spot) {
            (Board::Grid(Grid { height: 1, .. }), Spot::Cell(cell)) => {
                say!(words, "moves.read.cell", number = cell.x + 1)
            }
            _ => look.name_of(&board.spot_name(spot, words)).to_owned(),
        };
        look.sites[place] = Site { name, area: area_of(spot, keys, &look.plan), display };
    }
    if let Board::Grid(grid) = board {
        add_layers(keys, layout, grid, &mut look.plan)?;
        add_edges(keys, grid, &mut look.plan)?;
    }
    // The areas of the places now say all that a page needs of these.
    look.plan.items.clear();
    look.plan.links.clear();
    Ok(())
}

fn area_of(spot: Spot, keys: &LookKeys, plan: &Plan) -> Area {
    match spot {
        Spot::Cell(cell) if is_on(&keys.hexagons) => hexagons::area(cell),
        Spot::CellLink(one, other) if is_on(&keys.hexagons) => {
            Area::Line(vec![hexagons::area(one).centre(), hexagons::area(other).centre()])
        }
        _ => plan.areas(spot).remove(0),
    }
}

fn refuse_keys_of_a_grid(keys: &LookKeys) -> Result<(), Fault> {
    let flags =
        [&keys.hexagons, &keys.walls, &keys.chequered].into_iter().flatten().map(|flag| &flag.span);
    let entries = keys.layers.0.iter().chain(&keys.edges.0).map(|(key, _)| &key.span);
    match flags.chain(entries).next() {
        Some(span) => Err(Fault::new(span.clone(), "this is only for a grid")),
        None => Ok(()),
    }
}

fn add_layers(keys: &LookKeys, layout: &Layout, grid: &Grid, plan: &mut Plan) -> Result<(), Fault> {
    let names: Vec<_> = layout.layers.iter().map(|layer| &layer.name).collect();
    let mut ways = vec![WAYS[0]; names.len()];
    for (name, way) in &keys.layers.0 {
        ways[name.keyword("layer", &names)?] = WAYS[way.keyword("way to draw a layer", &WAYS)?];
    }
    for (layer, way) in layout.layers.iter().zip(ways) {
        add_layer(layer, way, keys, grid, plan);
    }
    Ok(())
}

fn add_layer(layer: &Layer, way: &str, keys: &LookKeys, grid: &Grid, plan: &mut Plan) {
    let squares = Point::all_within(grid.width, grid.height).zip(&layer.values);
    let filled =
        squares.filter(|(square, value)| grid.is_cell(*square) && !matches!(value, Value::None));
    let tokens: Vec<_> = filled.map(|(square, value)| (square, value.to_string())).collect();
    for (index, (token, cells)) in groups(&tokens).into_iter().enumerate() {
        for cell in cells {
            let area = area_of(Spot::Cell(cell), keys, plan);
            let (x, y) = area.centre();
            let wash = Form::Polygons(area.rims());
            match way {
                "corner" => plan.labels.push(Ink::Clue.text((x - 12, y - 12), 11, token)),
                "middle" => plan.floor.push(Ink::Name.text((x, y), 18, token)),
                "shade" => plan.floor.push(Ink::Grey.print(wash)),
                "tint" => plan.floor.push(Print { hue: Some(index), ..Ink::Tint.print(wash) }),
                _ => {}
            }
        }
    }
}

fn add_edges(keys: &LookKeys, grid: &Grid, plan: &mut Plan) -> Result<(), Fault> {
    for (side, name) in &keys.edges.0 {
        let side = side.keyword("edge", &SIDES)?;
        let unknown = || Fault::unknown(name.span.clone(), "colour", &name.value, &colour_names());
        let hue = colour(name.value.trim()).ok_or_else(unknown)?;
        let run = if is_on(&keys.hexagons) {
            hexagons::edge(grid, side)
        } else {
            straight_edge(grid, side)
        };
        plan.floor.push(Print { hue: Some(hue), ..Ink::Painted.print(Form::Lines(vec![run])) });
    }
    Ok(())
}

fn straight_edge(grid: &Grid, side: usize) -> Vec<Xy> {
    let (right, bottom) = (grid.width * CELL, grid.height * CELL);
    match SIDES[side] {
        "top" => vec![(0, -EDGE_GAP), (right, -EDGE_GAP)],
        "bottom" => vec![(0, bottom + EDGE_GAP), (right, bottom + EDGE_GAP)],
        "left" => vec![(-EDGE_GAP, 0), (-EDGE_GAP, bottom)],
        _ => vec![(right + EDGE_GAP, 0), (right + EDGE_GAP, bottom)],
    }
}
