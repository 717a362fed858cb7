//! Reads the drawing of a map, which must show just the links that its graph has.

use std::collections::BTreeSet;

use crate::base::fault::Fault;
use crate::base::grid::Point;
use crate::play::board::Graph;
use crate::play::board::build::Cells;
use crate::source::At;

const MAX_SIDE: usize = 60;

/// The squares of each node.
pub fn read(drawing: &At<String>, graph: &Graph) -> Result<Vec<Cells>, Fault> {
    let names: Vec<_> = graph.nodes.iter().map(|node| node.name.as_str()).collect();
    let lines = drawing.value.lines().map(str::trim).filter(|line| !line.is_empty());
    let has_spaces = lines.clone().any(|line| line.contains(' '));
    let mut regions = vec![Cells::new(); names.len()];
    for (y, line) in lines.enumerate() {
        let tokens: Vec<_> = match has_spaces {
            true => line.split_whitespace().collect(),
            false => line.split_inclusive(|_| true).collect(),
        };
        if y >= MAX_SIDE || tokens.len() > MAX_SIDE {
            return Err(drawing.fault(format!("a map has at most {MAX_SIDE} squares each way")));
        }
        for (x, token) in tokens.into_iter().enumerate().filter(|(_, token)| *token != ".") {
            let Some(node) = names.iter().position(|name| *name == token) else {
                return Err(Fault::unknown(drawing.span.clone(), "node", token, &names));
            };
            regions[node].insert(Point::new(x as i32, y as i32));
        }
    }
    match regions.iter().position(Cells::is_empty) {
        Some(node) => Err(drawing.fault(format!("the map has no region for `{}`", names[node]))),
        None => mismatch(&regions, graph).map_or(Ok(regions), |why| Err(drawing.fault(why))),
    }
}

/// Names two nodes of which the map and the links tell different stories.
fn mismatch(regions: &[Cells], graph: &Graph) -> Option<String> {
    let pair = |one: usize, other: usize| (one.min(other), one.max(other));
    let linked: BTreeSet<_> = graph.links.iter().map(|it| pair(it.ends[0], it.ends[1])).collect();
    let mut touching = BTreeSet::new();
    for (node, cells) in regions.iter().enumerate() {
        for next in cells.iter().flat_map(|cell| cell.neighbours()) {
            let other = regions.iter().position(|region| region.contains(&next));
            touching.extend(other.filter(|other| *other != node).map(|other| pair(node, other)));
        }
    }
    let &(one, other) = linked.symmetric_difference(&touching).next()?;
    let names = format!("`{}` and `{}`", graph.nodes[one].name, graph.nodes[other].name);
    Some(match linked.contains(&(one, other)) {
        true => format!("{names} have a link, but share no side on the map"),
        false => format!("{names} share a side on the map, but have no link"),
    })
}
