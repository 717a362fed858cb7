//! What a learner reads or hears for the parts of a board, and for values.

use super::look::Name;
use super::puzzle::{Entry, Puzzle, Token};
use crate::base::grid::Point;
use crate::base::words::Words;
use crate::play::board::{Board, Glyph, Graph, Named, Spot};

const LINE_COUNTS: [&str; 4] =
    ["logic.value.undrawn", "logic.value.drawn", "logic.value.double", "logic.value.triple"];

impl Puzzle {
    /// For the middle of a sentence: "row 2, column 3", or "the link from A to B".
    pub fn spot_name(&self, spot: Spot, words: &Words) -> String {
        let of_cell = |key, cell: Point| say!(words, key, cell = cell_name(cell, words));
        match (&self.board, spot) {
            (_, Spot::Cell(cell)) => cell_name(cell, words),
            (_, Spot::CellLink(one, other)) if one.y == other.y => {
                of_cell("logic.name.link-right", one)
            }
            (_, Spot::CellLink(one, _)) => of_cell("logic.name.link-down", one),
            (Board::Grid(grid), Spot::Border(one, other)) => match one.y == other.y {
                true if one.y < grid.height => of_cell("logic.name.top", one),
                true => of_cell("logic.name.bottom", one.plus(0, -1)),
                false if one.x < grid.width => of_cell("logic.name.left", one),
                false => of_cell("logic.name.right", one.plus(-1, 0)),
            },
            (_, Spot::Corner(point)) => {
                say!(words, "logic.name.corner", row = point.y + 1, column = point.x + 1)
            }
            (Board::Graph(graph), Spot::Node(node)) => graph.nodes[node].name.clone(),
            (Board::Graph(graph), Spot::NodeLink(link)) => link_name(graph, link, words),
            (Board::Named(places), Spot::Named(place)) => named_name(places, place, words),
            _ => String::new(),
        }
    }

    pub fn place_name(&self, place: usize, words: &Words) -> String {
        self.spot_name(self.places[place].spot, words)
    }

    /// To follow "draw a line": "between A and B", or "along the top side of row 1, column 2".
    pub fn line_place(&self, place: usize, words: &Words) -> String {
        match (&self.board, self.places[place].spot) {
            (_, Spot::CellLink(one, other)) => {
                let key = if one.y == other.y {
                    "logic.name.going-right"
                } else {
                    "logic.name.going-down"
                };
                say!(words, key, cell = cell_name(one, words))
            }
            (Board::Graph(graph), Spot::NodeLink(link))
                if twins(graph, link, graph.links.len()) == 1 =>
            {
                let [one, other] = graph.links[link].ends.map(|end| &graph.nodes[end].name);
                say!(words, "logic.name.between", from = one, to = other)
            }
            _ => say!(words, "logic.name.along", place = self.place_name(place, words)),
        }
    }

    /// How many lines a value is drawn as, unless the author has a name of their own for it.
    pub fn lines_of(&self, entry: Entry) -> Option<usize> {
        let place = self.places[entry.place];
        let is_authors_name = match &self.look.names[place.palette][entry.value] {
            Name::Key(_) => false,
            Name::Text(name) => {
                !matches!(&self.tokens(entry.place)[entry.value], Token::Number(number) if number == name)
            }
        };
        match self.face(entry).glyph {
            _ if is_authors_name || !place.spot.is_line() => None,
            Glyph::Cross => Some(0),
            Glyph::Lines(count) => Some(count as usize),
            _ => None,
        }
    }

    /// To follow "is": "5", "red", "shaded" or "a queen".
    pub fn value_name(&self, place: usize, value: usize, words: &Words) -> String {
        if let Some(count) = self.lines_of(Entry { place, value }) {
            return say!(words, LINE_COUNTS[count]);
        }
        match &self.look.names[self.places[place].palette][value] {
            Name::Key(key) => say!(words, key),
            Name::Text(text) => text.clone(),
        }
    }

    /// What is printed at a spot or joined to it, for those who cannot see that.
    pub fn spot_notes(&self, spot: Spot, words: &Words) -> Vec<String> {
        let printed = self.look.plan.notes.iter().filter(|note| note.spot == spot);
        let mut notes: Vec<_> = printed.map(|note| note.text.clone()).collect();
        match (&self.board, spot) {
            (Board::Grid(grid), Spot::Cell(cell)) if grid.walls.contains(&cell) => {
                notes.insert(0, say!(words, "logic.read.wall"));
            }
            (Board::Graph(graph), Spot::Node(node)) => {
                let links = graph.links.iter().filter(|link| link.ends.contains(&node));
                let others = links.map(|link| &graph.nodes[link.ends[0] + link.ends[1] - node]);
                let names: Vec<_> = others.map(|other| other.name.clone()).collect();
                if !names.is_empty() {
                    notes.push(say!(words, "logic.read.beside", names = words.list(&names)));
                }
            }
            (Board::Graph(graph), Spot::NodeLink(link)) => {
                if let Some(weight) = &graph.links[link].weight {
                    notes.push(say!(words, "logic.read.weight", weight = weight));
                }
                for note in &self.look.plan.notes {
                    if let Spot::Node(node) = note.spot
                        && graph.links[link].ends.contains(&node)
                    {
                        notes.push(format!("{} {}", graph.nodes[node].name, note.text));
                    }
                }
            }
            _ => {}
        }
        notes
    }
}

fn cell_name(cell: Point, words: &Words) -> String {
    say!(words, "logic.name.cell", row = cell.y + 1, column = cell.x + 1)
}

fn link_name(graph: &Graph, link: usize, words: &Words) -> String {
    let has_twin = twins(graph, link, graph.links.len()) > 1;
    let key = if has_twin { "logic.name.twin" } else { "logic.name.link" };
    let [from, to] = graph.links[link].ends.map(|end| &graph.nodes[end].name);
    say!(words, key, from = from, to = to, number = twins(graph, link, link) + 1)
}

/// How many of the first so many links join the same two nodes as this one.
fn twins(graph: &Graph, link: usize, first: usize) -> usize {
    let [one, other] = graph.links[link].ends;
    let links = graph.links[..first].iter();
    links.filter(|link| link.ends == [one, other] || link.ends == [other, one]).count()
}

/// Its group is left out if its name is enough.
fn named_name(places: &[Named], place: usize, words: &Words) -> String {
    let Named { group, name } = &places[place];
    match group {
        Some(group) if places.iter().filter(|other| other.name == *name).count() > 1 => {
            say!(words, "logic.name.member", name = name, group = group)
        }
        _ => name.clone(),
    }
}
