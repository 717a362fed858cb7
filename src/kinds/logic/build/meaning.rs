//! A puzzle as text, for the keys of saved progress: its places, givens and rules, without `say`.
//!
//! It is made from what the author wrote, and not from the terms, so that a better way to expand
//! rules loses nobody's work. Once released, the text for a given puzzle must never change. So a
//! built-in genre goes by its name and its inputs, and its own keys are free to improve.

use super::expand::Algebra;
use super::keys::Keys;
use crate::fixture::Cited;
use crate::fixture::authored::{Names, listed, unspaced};
use crate::fixture::board::{Fill, Layout};
use crate::play::board::Board;

pub fn of(keys: &Keys, layout: &Layout, fill: Fill, algebra: &Algebra, cited: &Cited) -> String {
    let mut lines = Vec::new();
    let mut last_domain = String::new();
    for (spot, domain) in layout.spots(fill).into_iter().zip(&algebra.domains) {
        let domain = listed(domain);
        lines.push(format!(
            "{} {}",
            layout.describe(spot),
            if domain == last_domain { "" } else { &domain }
        ));
        last_domain = domain;
    }
    if let Board::Graph(graph) = &layout.board {
        lines.extend(
            graph.links.iter().map(|link| {
                format!("link {:?} {}", link.ends, link.weight.as_deref().unwrap_or(""))
            }),
        );
    }

    // The order of the rest makes no difference.
    let mut rest = Vec::new();
    rest.extend(
        layout
            .written
            .iter()
            .map(|(spot, given)| format!("given {} {}", layout.describe(*spot), given.value)),
    );
    let Keys { layers, data, definitions, rule: rules, .. } = keys;
    rest.extend(Names { layers, data, definitions, rules }.meaning(&layout.layers, cited));
    for (key, objective) in [("minimise", &keys.minimise), ("maximise", &keys.maximise)] {
        rest.extend(objective.iter().map(|text| format!("{key} {}", unspaced(&text.value))));
    }
    rest.sort();
    lines.extend(rest);
    lines.join("\n")
}
