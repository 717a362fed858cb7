//! A puzzle as text, for the keys of saved progress: its places, givens and rules, without `say`.
//!
//! It is made from what the author wrote, and not from the terms, so that a better way to expand
//! rules loses nobody's work. Once released, the text for a given puzzle must never change. So a
//! built-in genre goes by its name and its inputs, and its own keys are free to improve.

use super::expand::Algebra;
use super::keys::Keys;
use crate::base::fault::Span;
use crate::expr::build::Value;
use crate::fixture::Cited;
use crate::fixture::board::{Fill, Layout};
use crate::fixture::genre::Home;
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
    rest.extend(written_keys(keys, layout, cited));
    rest.sort();
    lines.extend(rest);
    lines.join("\n")
}

/// The layers, names and rules, with a built-in genre's name in place of its own.
fn written_keys(keys: &Keys, layout: &Layout, cited: &Cited) -> Vec<String> {
    let built_in = cited.genre.as_ref().filter(|applied| applied.genre.home == Home::BuiltIn);
    let counts = |span: &Span| built_in.is_none_or(|applied| !applied.contains(span));
    let mut lines = Vec::new();
    if let Some(applied) = &cited.genre {
        let name = if built_in.is_some() { applied.genre.name.as_str() } else { "" };
        lines.push(format!("genre {name}{}", cited.inputs_meaning));
    }
    for (layer, _) in
        layout.layers.iter().zip(&keys.layers.0).filter(|(_, key)| counts(&key.0.span))
    {
        lines.push(format!("layer {} {}", layer.name, listed(&layer.values)));
    }
    for (name, given) in keys.data.0.iter().filter(|(name, _)| counts(&name.span)) {
        lines.push(format!("data {} {}", name.value, given.value.0.to_json()));
    }
    for (name, value) in &cited.parameters {
        lines.push(format!("data {name} {}", value.to_json()));
    }
    for (name, given) in keys.definitions.0.iter().filter(|(name, _)| counts(&name.span)) {
        lines.push(format!(
            "let {}",
            unspaced(&format!("{}={}", name.value, given.value.0.to_json()))
        ));
    }
    for rule in keys.rule.iter().filter(|rule| counts(&rule.must.span)) {
        let bindings = rule.bindings.as_ref().map_or("", |text| &text.value);
        lines.push(format!("rule {} {}", unspaced(bindings), unspaced(&rule.must.value)));
    }
    for (key, objective) in [("minimise", &keys.minimise), ("maximise", &keys.maximise)] {
        lines.extend(objective.iter().map(|text| format!("{key} {}", unspaced(&text.value))));
    }
    lines
}

fn listed(values: &[Value]) -> String {
    values.iter().map(Value::quoted).collect::<Vec<_>>().join(",")
}

fn unspaced(text: &str) -> String {
    text.split_whitespace().collect()
}
