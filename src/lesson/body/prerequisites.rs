//! Finds the exercise that an `after` names, and makes sure that a learner can finish it.

use crate::base::fault::Fault;
use crate::lesson::embed::NamedBlock;
use crate::source::At;

/// A block, with all that stands between a learner and it.
pub struct PlacedBlock {
    pub block: NamedBlock,
    /// The index of its section.
    pub section: usize,
    /// The ids of the exercises that it waits for.
    pub after: Vec<At<String>>,
}

/// For each block, whether some order of work opens it.
pub fn reachable(blocks: &[PlacedBlock], is_gated: bool) -> Vec<bool> {
    let mut reached = vec![false; blocks.len()];
    loop {
        let mut has_grown = false;
        for (index, placed) in blocks.iter().enumerate() {
            if reached[index] {
                continue;
            }
            let mut others = blocks.iter().zip(&reached);
            if others.all(|(other, &is_reached)| is_reached || !placed.waits_for(other, is_gated)) {
                reached[index] = true;
                has_grown = true;
            }
        }
        if !has_grown {
            return reached;
        }
    }
}

impl PlacedBlock {
    fn waits_for(&self, other: &Self, is_gated: bool) -> bool {
        let is_behind_gate = is_gated && other.block.is_required && other.section < self.section;
        is_behind_gate || self.after.iter().any(|id| id.value == other.block.id)
    }
}

/// `reachable` has an item for each of `blocks`.
pub fn find_exercise<'b>(
    id: &At<String>,
    blocks: &'b [PlacedBlock],
    reachable: &[bool],
) -> Result<&'b PlacedBlock, Fault> {
    let name = &id.value;
    let mut named = blocks.iter().zip(reachable).filter(|(placed, _)| placed.block.id == *name);
    let Some((placed, is_reachable)) = named.next() else {
        return Err(unknown_exercise(id, blocks));
    };
    if named.next().is_some() {
        let fault = id.fault(format!("more than one block is called `{name}`"));
        return Err(fault.help("give the one that you mean an `id` of its own"));
    }
    if !placed.block.can_be_finished {
        let fault = id.fault(format!("this would never open: `{name}` cannot be finished"));
        return Err(fault.help("name a question, or a puzzle that is an exercise with a solution"));
    }
    if !is_reachable {
        let fault = id.fault(format!("this would never open: `{name}` stays shut itself"));
        return Err(fault.help("exercises wait for each other in a circle, by `after` or `gated`"));
    }
    Ok(placed)
}

fn unknown_exercise(id: &At<String>, blocks: &[PlacedBlock]) -> Fault {
    let exercises = blocks.iter().filter(|placed| placed.block.can_be_finished);
    let known: Vec<_> = exercises.map(|placed| &placed.block.id).collect();
    if known.is_empty() {
        return id.fault(format!("unknown exercise `{}`: this lesson has none", id.value));
    }
    Fault::unknown(id.span.clone(), "exercise", &id.value, &known)
}
