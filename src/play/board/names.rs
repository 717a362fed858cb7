//! What a learner reads or hears for the parts of a board.

use super::{Board, Graph, Named, Spot};
use crate::base::grid::Point;
use crate::base::words::Words;

impl Board {
    pub fn title(&self, words: &Words) -> String {
        match self {
            Board::Grid(grid) => {
                say!(words, "board.title.grid", rows = grid.height, columns = grid.width)
            }
            Board::Graph(graph) => {
                let (nodes, links) = (graph.nodes.len(), graph.links.len());
                say!(words, "board.title.graph", nodes = nodes, links = links)
            }
            Board::Named(places) => say!(words, "board.title.table", count = places.len()),
        }
    }

    /// For the middle of a sentence: "row 2, column 3", or "the link from A to B".
    pub fn spot_name(&self, spot: Spot, words: &Words) -> String {
        let of_cell = |key, cell: Point| say!(words, key, cell = cell_name(cell, words));
        match (self, spot) {
            (_, Spot::Cell(cell)) => cell_name(cell, words),
            (_, Spot::CellLink(one, other)) if one.y == other.y => {
                of_cell("board.name.link-right", one)
            }
            (_, Spot::CellLink(one, _)) => of_cell("board.name.link-down", one),
            (Board::Grid(grid), Spot::Border(one, other)) => match one.y == other.y {
                true if one.y < grid.height => of_cell("board.name.top", one),
                true => of_cell("board.name.bottom", one.plus(0, -1)),
                false if one.x < grid.width => of_cell("board.name.left", one),
                false => of_cell("board.name.right", one.plus(-1, 0)),
            },
            (_, Spot::Corner(point)) => {
                say!(words, "board.name.corner", row = point.y + 1, column = point.x + 1)
            }
            (Board::Graph(graph), Spot::Node(node)) => graph.nodes[node].name.clone(),
            (Board::Graph(graph), Spot::NodeLink(link)) => link_name(graph, link, words),
            (Board::Named(places), Spot::Named(place)) => named_name(places, place, words),
            _ => String::new(),
        }
    }
}

pub fn cell_name(cell: Point, words: &Words) -> String {
    say!(words, "board.name.cell", row = cell.y + 1, column = cell.x + 1)
}

fn link_name(graph: &Graph, link: usize, words: &Words) -> String {
    let has_twin = twins(graph, link, graph.links.len()) > 1;
    let key = if has_twin { "board.name.twin" } else { "board.name.link" };
    let [from, to] = graph.links[link].ends.map(|end| &graph.nodes[end].name);
    say!(words, key, from = from, to = to, number = twins(graph, link, link) + 1)
}

/// How many of the first so many links join the same two nodes as this one.
pub fn twins(graph: &Graph, link: usize, first: usize) -> usize {
    let [one, other] = graph.links[link].ends;
    let links = graph.links[..first].iter();
    links.filter(|link| link.ends == [one, other] || link.ends == [other, one]).count()
}

/// Its group is left out if its name is enough.
fn named_name(places: &[Named], place: usize, words: &Words) -> String {
    let Named { group, name } = &places[place];
    match group {
        Some(group) if places.iter().filter(|other| other.name == *name).count() > 1 => {
            say!(words, "board.name.member", name = name, group = group)
        }
        _ => name.clone(),
    }
}
