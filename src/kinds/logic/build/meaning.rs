//! A puzzle as text, for the keys of saved progress: its places, givens and rules, without `say`.
//!
//! It is made from what the author wrote, and not from the terms, so that a better way to expand
//! rules loses nobody's work. Once released, the text for a given puzzle must never change.

use super::expand::Algebra;
use super::keys::Keys;
use crate::expr::build::{Bindings, Value};
use crate::fixture::board::{Fill, Layout};
use crate::play::board::Board;

pub fn of(
    keys: &Keys,
    layout: &Layout,
    fill: Fill,
    algebra: &Algebra,
    parameters: &Bindings,
) -> String {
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
    rest.extend(
        layout.layers.iter().map(|layer| format!("layer {} {}", layer.name, listed(&layer.values))),
    );
    rest.extend(
        keys.data
            .0
            .iter()
            .map(|(name, given)| format!("data {} {}", name.value, given.value.0.to_json())),
    );
    rest.extend(parameters.iter().map(|(name, value)| format!("data {name} {}", value.to_json())));
    for (name, given) in &keys.definitions.0 {
        rest.push(format!(
            "let {}",
            unspaced(&format!("{}={}", name.value, given.value.0.to_json()))
        ));
    }
    for rule in &keys.rule {
        let bindings = rule.bindings.as_ref().map_or("", |text| &text.value);
        rest.push(format!("rule {} {}", unspaced(bindings), unspaced(&rule.must.value)));
    }
    rest.extend(keys.minimise.iter().map(|text| format!("minimise {}", unspaced(&text.value))));
    rest.extend(keys.maximise.iter().map(|text| format!("maximise {}", unspaced(&text.value))));
    rest.sort();
    lines.extend(rest);
    lines.join("\n")
}

fn listed(values: &[Value]) -> String {
    values.iter().map(Value::quoted).collect::<Vec<_>>().join(",")
}

fn unspaced(text: &str) -> String {
    text.split_whitespace().collect()
}
