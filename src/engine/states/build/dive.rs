//! Looks for any solution, depth first. Where moves cannot be undone, as in peg solitaire, that
//! often reaches a goal far beyond the last whole layer.

use std::sync::Arc;

use super::Stumble;
use crate::engine::states::{Limits, Outcome, Position, Program, Space};

/// No learner would follow a longer way.
const MAX_DEPTH: usize = 1000;

struct Dive {
    space: Space,
    /// From the opening to the present position.
    way: Vec<usize>,
    /// For each position on the way: its successors that are new, and still to be tried.
    untried: Vec<Vec<usize>>,
}

pub fn dive(program: &Arc<Program>, limits: Limits) -> Result<Option<Vec<Position>>, Stumble> {
    let mut space = Space::new(Arc::clone(program));
    let opening = space.insert(&program.opening);
    let mut dive = Dive { space, way: Vec::new(), untried: vec![vec![opening]] };
    let outcome = dive.run(limits);
    let way = dive.way.iter().map(|number| dive.space.visit(*number).clone()).collect();
    match outcome {
        Ok(is_found) => Ok(is_found.then_some(way)),
        Err(failure) if failure.problem.is_a_limit() => Ok(None),
        Err(_) => Err(Stumble { way }),
    }
}

impl Dive {
    /// Whether its way now ends at a goal.
    fn run(&mut self, limits: Limits) -> Outcome<bool> {
        while let Some(untried) = self.untried.last_mut()
            && self.space.is_within(limits, 8 * self.space.len() as u64)
        {
            let Some(number) = untried.pop() else {
                self.untried.pop();
                self.way.pop();
                continue;
            };
            self.way.push(number);
            if self.space.is_goal(number)? {
                return Ok(true);
            }
            let first_new = self.space.len();
            if self.way.len() < MAX_DEPTH {
                self.space.expand(number)?;
            }
            self.untried.push((first_new..self.space.len()).rev().collect());
        }
        Ok(false)
    }
}
