//! What a learner reads or hears for the parts of a board, and for values.

use super::look::Name;
use super::puzzle::{Entry, Puzzle, Token};
use crate::base::words::Words;
use crate::play::board::names::{cell_name, twins};
use crate::play::board::{Board, Glyph, Spot};

const LINE_COUNTS: [&str; 4] =
    ["logic.value.undrawn", "logic.value.drawn", "logic.value.double", "logic.value.triple"];

impl Puzzle {
    pub fn spot_name(&self, spot: Spot, words: &Words) -> String {
        self.board.spot_name(spot, words)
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
