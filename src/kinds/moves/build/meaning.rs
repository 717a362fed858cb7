//! A puzzle as text, for the keys of saved progress: its opening, moves and rules, without `say`.
//!
//! It is made from what the author wrote, and not from the terms. Once released, the text for a
//! given puzzle must never change.

use super::keys::{Keys, Move};
use super::parts::Parts;
use crate::fixture::Cited;
use crate::fixture::authored::{Names, counts_in_meaning, unspaced};
use crate::play::board::{Board, Spot};
use crate::source::At;

pub fn of(keys: &Keys, parts: &Parts, cited: &Cited) -> String {
    let mut lines = Vec::new();
    // Whether a grid's lines are places depends on the words of its facts too.
    for (place, _) in parts.places(|spot| !matches!(spot, Spot::CellLink(..) | Spot::Border(..))) {
        lines.push(format!("{} {}", parts.describe(place), parts.quoted(&parts.opening[place])));
    }
    if let Some(Board::Graph(graph)) = parts.layout.as_ref().map(|layout| &layout.board) {
        lines.extend(graph.links.iter().filter_map(|link| link.weight.clone()));
    }
    // A saved move goes by its place among the others, so their order counts.
    let moves = keys.moves.iter().filter(|each| counts_in_meaning(&each.say.span, cited));
    lines.extend(moves.map(of_move));
    lines.push(format!("players {}", keys.players.as_ref().map_or(1, |players| players.value)));
    for (key, text) in
        [("goal", &keys.goal), ("wins", &keys.wins), ("loses", &keys.loses), ("stuck", &keys.stuck)]
    {
        let text = text.as_ref().filter(|text| counts_in_meaning(&text.span, cited));
        lines.extend(text.map(|text| format!("{key} {}", unspaced(&text.value))));
    }

    let Keys { layers, data, definitions, rule: rules, .. } = keys;
    let board_layers = parts.layout.as_ref().map_or(&[][..], |layout| &layout.layers);
    let mut rest = Names { layers, data, definitions, rules }.meaning(board_layers, cited);
    rest.sort();
    lines.extend(rest);
    lines.join("\n")
}

fn of_move(keys: &Move) -> String {
    let text =
        |text: &Option<At<String>>| text.as_ref().map_or(String::new(), |it| unspaced(&it.value));
    let assignments = keys.assignments.clone().into_list().value;
    let assignments: Vec<_> = assignments.iter().map(|text| unspaced(&text.value)).collect();
    let cost =
        keys.cost.as_ref().map_or("1".to_owned(), |cost| unspaced(&cost.value.0.to_string()));
    format!("move {} {} {} {cost}", text(&keys.bindings), text(&keys.when), assignments.join(";"))
}
