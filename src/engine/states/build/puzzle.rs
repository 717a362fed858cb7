//! All the positions of a puzzle, from the cheapest on.

use std::sync::Arc;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::dive::dive;
use super::{MAX_LINE, POSITIONS_PER_REPORT, Progress, Stumble};
use crate::engine::states::{Limits, Outcome, Paths, Position, Program, Space};

/// A count of ways and a goal's number, with room to grow.
const BYTES_PER_POSITION: u64 = 16;
const BYTES_PER_LAYER: u64 = 32;
/// A dive gets this share of the steps and of the memory, once those have run out.
const DIVE_SHARE: u64 = 4;

pub struct PuzzleSurvey {
    pub paths: Paths,
    pub is_whole: bool,
    /// Each least cost in order, with how many positions have it. The last count may be short
    /// unless it is whole.
    pub layers: Vec<(u64, u64)>,
    /// The goals that were reached, the cheapest first.
    pub goals: Vec<u32>,
    /// The ways to the cheapest goals, if all of those were found.
    pub ways: Option<BigUint>,
    /// To the cheapest goal, or else to one that a dive found.
    pub solution: Option<Vec<Position>>,
}

/// By position: how many cheapest ways lead to it. Nearly all counts fit a word.
#[derive(Default)]
struct Ways {
    small: Vec<u64>,
    /// Their entries in `small` are `LARGE`.
    large: FxHashMap<u32, BigUint>,
    large_bytes: u64,
}

const LARGE: u64 = u64::MAX;

/// With its entry in a table.
fn bytes_of(count: &BigUint) -> u64 {
    64 + count.bits() / 8
}

impl Ways {
    fn get(&self, number: u32) -> BigUint {
        match self.small[number as usize] {
            LARGE => self.large[&number].clone(),
            small => small.into(),
        }
    }

    fn add(&mut self, from: u32, to: u32) {
        let sum = self.small[to as usize].saturating_add(self.small[from as usize]);
        if sum == LARGE {
            let sum = self.get(to) + self.get(from);
            self.large_bytes += bytes_of(&sum);
            self.large_bytes -= self.large.insert(to, sum).as_ref().map_or(0, bytes_of);
        }
        self.small[to as usize] = sum;
    }

    /// Passes the ways to a position that has just been expanded on to its successors.
    fn pass_on(&mut self, from: usize, paths: &mut Paths) {
        self.small.resize(paths.space.len(), 0);
        let Paths { space, costs, parents, .. } = paths;
        let cost = costs[from];
        space.edges.retain(|edge| costs[edge.to as usize] == cost + edge.cost);
        // Two moves with one result are one way.
        space.edges.sort_unstable();
        space.edges.dedup();
        for edge in &space.edges {
            let is_new_best = parents[edge.to as usize] as usize == from;
            if is_new_best {
                self.small[edge.to as usize] = 0;
            }
            self.add(from as u32, edge.to);
        }
        if self.small[from] == LARGE {
            let spent = self.large.remove(&(from as u32)).expect("a large count is kept");
            self.large_bytes -= bytes_of(&spent);
        }
    }
}

impl PuzzleSurvey {
    pub fn run(
        program: &Arc<Program>,
        limits: Limits,
        progress: Progress,
    ) -> Result<Self, Stumble> {
        let mut paths = Paths::new(Space::new(Arc::clone(program)));
        paths.start(&program.opening);
        let (layers, goals) = (Vec::new(), Vec::new());
        let mut survey = Self { paths, is_whole: false, layers, goals, ways: None, solution: None };
        survey.explore(limits, progress)?;
        survey.solution = match survey.goals.first() {
            Some(&goal) => {
                let is_short = survey.paths.way_to(goal as usize).len() <= MAX_LINE + 1;
                is_short.then(|| survey.way_to(goal as usize))
            }
            None if survey.is_whole || program.goal.is_none() => None,
            None => {
                let share =
                    Limits { steps: limits.steps / DIVE_SHARE, bytes: limits.bytes / DIVE_SHARE };
                dive(program, share)?
            }
        };
        Ok(survey)
    }

    fn explore(&mut self, limits: Limits, progress: Progress) -> Result<(), Stumble> {
        let mut ways = Ways { small: vec![1], ..Ways::default() };
        let mut to_goals = BigUint::ZERO;
        let mut settled = 0;
        while let Some((number, cost)) = self.paths.settle() {
            if self.shortest().is_some_and(|shortest| cost > shortest) && self.ways.is_none() {
                self.ways = Some(to_goals.clone());
            }
            match self.layers.last_mut() {
                Some((last, count)) if *last == cost => *count += 1,
                _ => self.layers.push((cost, 1)),
            }
            match self.step(number, &mut ways, &mut to_goals) {
                Err(failure) if failure.problem.is_a_limit() && number > 0 => return Ok(()),
                outcome => outcome.map_err(|_| Stumble { way: self.way_to(number) })?,
            }
            let own_bytes = BYTES_PER_POSITION * self.paths.space.len() as u64
                + BYTES_PER_LAYER * self.layers.len() as u64
                + ways.large_bytes;
            if !self.paths.is_within(limits, own_bytes) {
                return Ok(());
            }
            settled += 1;
            if settled % POSITIONS_PER_REPORT == 0 {
                progress(self.paths.space.steps as f64 / limits.steps as f64);
            }
        }
        self.is_whole = true;
        self.ways = Some(to_goals);
        Ok(())
    }

    fn step(&mut self, number: usize, ways: &mut Ways, to_goals: &mut BigUint) -> Outcome<()> {
        if self.paths.space.is_goal(number)? {
            self.goals.push(number as u32);
            if self.ways.is_none() {
                *to_goals += ways.get(number as u32);
            }
        }
        self.paths.expand(number)?;
        if self.goals.is_empty() {
            ways.pass_on(number, &mut self.paths);
        }
        Ok(())
    }

    pub fn shortest(&self) -> Option<u64> {
        self.goals.first().map(|goal| self.cost(*goal as usize))
    }

    /// The least that is known.
    pub fn cost(&self, number: usize) -> u64 {
        self.paths.costs[number]
    }

    fn way_to(&mut self, number: usize) -> Vec<Position> {
        let way = self.paths.way_to(number).into_iter();
        way.map(|(number, _)| self.paths.space.visit(number).clone()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_count_that_grows_is_charged_for_once() {
        let mut ways = Ways { small: vec![LARGE - 1, 0], ..Ways::default() };
        (0..5).for_each(|_| ways.add(0, 1));
        assert_eq!(ways.get(1), BigUint::from(LARGE - 1) * 5u8);
        assert_eq!(ways.large_bytes, bytes_of(&ways.get(1)));
    }
}
