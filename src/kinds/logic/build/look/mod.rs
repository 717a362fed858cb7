//! The table `[look]`, and how a puzzle looks without it.

mod faces;
mod grid;
mod map;
mod sum;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::fault::Fault;
use crate::expr::build::{Bindings, Value};
use crate::fixture::Cited;
use crate::fixture::board::Layer;
use crate::kinds::logic::play::look::Look;
use crate::kinds::logic::play::puzzle::Puzzle;
use crate::play::board::build::graph::Naming;
use crate::play::board::plan::Note;
use crate::play::board::{Area, Board, Glyph, Graph, Plan, Spot};
use crate::source::{At, Named};

type Texts = At<Named<At<String>>>;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LookKeys {
    /// What to draw for a value, or for a token of a layer: a picture such as "queen", a colour,
    /// "shade", "cross", "dot", "disc", "circle", or any other text.
    #[schemars(with = "Option<std::collections::BTreeMap<String, String>>")]
    symbols: Option<Texts>,
    /// What hints and screen readers call a value, as in { true = "paved" }.
    #[schemars(with = "Option<std::collections::BTreeMap<String, String>>")]
    names: Option<Texts>,
    /// How to draw a layer: "hidden", "middle", "circle", "corner", "outline", "cages", "labelled",
    /// "tint", "shade", "across", "down", "right" or "below".
    #[schemars(with = "Option<std::collections::BTreeMap<String, String>>")]
    layers: Option<Texts>,
    /// Signs between neighbouring cells.
    signs: Option<At<Vec<SignKeys>>>,
    /// Thick lines around boxes of this width and height.
    boxes: Option<At<[At<i64>; 2]>>,
    /// If false, walls are gaps.
    walls: Option<At<bool>>,
    /// Whether every other cell is grey.
    chequered: Option<At<bool>>,
    /// Whether each row's cells are centred, like bricks.
    pyramid: Option<At<bool>>,
    /// Whether a graph is on squared paper, with its columns and rows named in place of its nodes.
    squared: Option<At<bool>>,
    /// If false, a blank never counts as the first value, so every place must be filled in.
    pub blanks: Option<bool>,
    /// A drawing of the nodes' names, which shows the graph as a map.
    map: Option<At<String>>,
    /// Sets unknowns out in columns, as in "SEND + MORE = MONEY".
    sum: Option<At<String>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SignKeys {
    /// Two cells that share a side, each as [x, y].
    between: At<[[i64; 2]; 2]>,
    /// "<" and ">" read from the first cell to the second.
    sign: At<String>,
}

fn entries(table: &Option<Texts>) -> &[(At<String>, At<String>)] {
    table.as_ref().map_or(&[], |table| &table.value.0)
}

fn is_on(flag: &Option<At<bool>>) -> bool {
    flag.as_ref().is_some_and(|flag| flag.value)
}

impl LookKeys {
    fn misplaced(&self, board: &Board) -> Vec<Fault> {
        fn span<T>(key: &Option<At<T>>) -> Option<At<()>> {
            key.as_ref().map(|key| key.with(()))
        }
        let grid = ("a grid", matches!(board, Board::Grid(_)));
        let keys = [
            ("layers", span(&self.layers), grid),
            ("signs", span(&self.signs), grid),
            ("boxes", span(&self.boxes), grid),
            ("walls", span(&self.walls), grid),
            ("chequered", span(&self.chequered), grid),
            ("pyramid", span(&self.pyramid), grid),
            ("map", span(&self.map), ("a graph", matches!(board, Board::Graph(_)))),
            ("squared", span(&self.squared), ("a graph", matches!(board, Board::Graph(_)))),
            ("sum", span(&self.sum), ("`[unknowns]`", matches!(board, Board::Named(_)))),
        ];
        let faults = keys.into_iter().filter_map(|(name, key, (board, fits))| {
            Some(key.filter(|_| !fits)?.fault(format!("`{name}` is only for {board}")))
        });
        faults.collect()
    }
}

/// Sets `puzzle.look`. The rest of the puzzle must be ready.
pub fn read(
    keys: LookKeys,
    puzzle: &mut Puzzle,
    layers: &[Layer],
    data: &Bindings,
    cited: &mut Cited,
) -> Result<(), Vec<Fault>> {
    let misplaced = keys.misplaced(&puzzle.board);
    if !misplaced.is_empty() {
        return Err(misplaced);
    }
    faces::check(&keys, puzzle, layers, cited)?;
    let (faces, names) = faces::read(&keys, puzzle);
    puzzle.look = Look { plan: Plan::default(), faces, names };
    let mut plan = match &puzzle.board {
        Board::Grid(grid) => grid::plan(&keys, puzzle, grid, layers, data)?,
        Board::Graph(graph) => graph_plan(&keys, puzzle, graph, layers)?,
        Board::Named(places) => {
            let sum = keys.sum.as_ref().map(|text| sum::read(text, places)).transpose()?;
            let longest: Vec<_> = (0..places.len()).map(|place| longest(puzzle, place)).collect();
            Plan::of_named(places, &longest, &sum.unwrap_or_default())
        }
    };
    plan.frame();
    puzzle.look.plan = plan;
    Ok(())
}

/// Where nodes are not filled, a layer may give them clues.
fn graph_plan(
    keys: &LookKeys,
    puzzle: &Puzzle,
    graph: &Graph,
    layers: &[Layer],
) -> Result<Plan, Fault> {
    let values = layers.iter().flat_map(|layer| layer.values.iter().enumerate());
    let clues: Vec<_> = values.filter(|(_, value)| !matches!(value, Value::None)).collect();
    let sample = puzzle.places.first().map(|place| place.spot);
    let fills_links = sample.is_some_and(Spot::is_line);
    let mut plan = match &keys.map {
        Some(drawing) if fills_links => return Err(drawing.fault("a map has no links to fill")),
        Some(drawing) => Plan::of_map(graph, &map::read(drawing, graph)?),
        None => {
            let hold_values = !clues.is_empty() || sample.is_some() && !fills_links;
            Plan::of_graph(graph, fills_links, naming(keys, graph, hold_values)?)
        }
    };
    for (node, clue) in clues {
        let text = clue.to_string();
        let area = match plan.items[node][0].clone() {
            Area::Disc { centre, radius } => Area::Disc { centre, radius: radius - 1 },
            region => region,
        };
        plan.emblems.push((area, keys.clue_face(&text, puzzle)));
        plan.notes.push(Note { spot: Spot::Node(node), text, is_central: true });
    }
    Ok(plan)
}

fn naming(keys: &LookKeys, graph: &Graph, nodes_hold_values: bool) -> Result<Naming, Fault> {
    match &keys.squared {
        Some(key) if key.value && graph.nodes.iter().all(Naming::is_on_a_square) => {
            Ok(Naming::OnAxes)
        }
        Some(key) if key.value => {
            Err(key
                .fault("on squared paper, each node is at whole numbers from [0, 0] to [25, 99]"))
        }
        _ if nodes_hold_values => Ok(Naming::Beside),
        _ => Ok(Naming::Inside),
    }
}

/// The longest text that is drawn for a value of this place.
fn longest(puzzle: &Puzzle, place: usize) -> String {
    let texts = puzzle.faces(place).iter().filter_map(|face| match &face.glyph {
        Glyph::Text(text) => Some(text),
        _ => None,
    });
    texts.max_by_key(|text| text.chars().count()).cloned().unwrap_or_default()
}
