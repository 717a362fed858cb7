//! All the positions of a game, with who wins from each.

use std::sync::Arc;

use super::{MAX_LINE, POSITIONS_PER_REPORT, Progress, Stumble};
use crate::engine::states::{Datum, Ending, Limits, Position, Program, Standing, TURN, Tree};

const NO_VALUE: u32 = u32::MAX;
/// Its value waits for those of its children.
const ON_THE_WAY: u32 = u32::MAX - 1;

pub struct GameSurvey {
    pub tree: Tree,
    pub standings: Vec<Standing>,
    /// Where the positions of each number of moves from the opening end.
    layer_ends: Vec<usize>,
    /// Whether a learner's browser can solve all of it.
    pub fits_a_browser: bool,
}

impl GameSurvey {
    pub fn run(
        program: &Arc<Program>,
        limits: Limits,
        progress: Progress,
    ) -> Result<Self, Stumble> {
        let tree = Tree::new(Arc::clone(program), &program.opening);
        let mut survey =
            Self { tree, standings: Vec::new(), layer_ends: vec![1], fits_a_browser: false };
        while !survey.tree.is_whole() && survey.tree.is_within(limits) {
            let number = survey.tree.expanded();
            if survey.layer_ends.last() == Some(&number) {
                survey.layer_ends.push(survey.tree.space.len());
            }
            match survey.tree.grow() {
                Ok(()) => {}
                Err(failure) if failure.problem.is_a_limit() && number > 0 => break,
                Err(_) => return Err(Stumble { way: survey.way_to(number) }),
            }
            if number.is_multiple_of(POSITIONS_PER_REPORT) {
                progress(survey.tree.space.steps as f64 / limits.steps as f64);
            }
        }
        survey.standings = survey.tree.solve();
        survey.fits_a_browser = survey.tree.is_whole() && survey.tree.is_within(Limits::BROWSER);
        Ok(survey)
    }

    /// The fewest moves that reach a position.
    pub fn depth(&self, number: usize) -> usize {
        self.layer_ends.partition_point(|end| *end <= number)
    }

    fn way_to(&mut self, mut number: usize) -> Vec<Position> {
        let mut way = vec![self.tree.space.visit(number).clone()];
        while number > 0 {
            let depth = self.depth(number);
            let layer_before = if depth > 1 { self.layer_ends[depth - 2] } else { 0 };
            let is_parent = |other: &usize| self.tree.children(*other).contains(&(number as u32));
            number = (layer_before..number).find(is_parent).expect("a move led to it");
            way.push(self.tree.space.visit(number).clone());
        }
        way.reverse();
        way
    }

    /// An opening that has its own mark for the turn may be met again without it. That is no new
    /// position.
    pub fn second_opening(&mut self) -> Option<usize> {
        let mut unmarked = self.tree.space.program.opening.clone();
        unmarked[TURN] = Datum::Whole(1);
        self.tree.space.find(&unmarked).filter(|number| *number > 0)
    }

    /// Each number of moves from the opening, with how many positions first come at it.
    pub fn layers(&mut self) -> Vec<(u64, u64)> {
        let mut layers = Vec::new();
        let mut start = 0;
        for (depth, end) in (0..).zip(&self.layer_ends) {
            layers.push((depth, (end - start) as u64));
            start = *end;
        }
        if let Some(number) = self.second_opening()
            && let Some((_, count)) = layers.get_mut(self.depth(number))
        {
            *count -= 1;
        }
        layers.retain(|(_, count)| *count > 0);
        layers
    }

    /// The different positions that one move leads to, if it has been expanded.
    fn successors(&self, number: usize) -> Vec<usize> {
        let mut successors = Vec::new();
        if number < self.tree.expanded() {
            successors.extend(self.tree.children(number).iter().map(|child| *child as usize));
        }
        successors.sort_unstable();
        successors.dedup();
        successors
    }

    /// Best play by both, up to the end, or to the first position that comes again.
    pub fn best_line(&mut self) -> Option<Vec<Position>> {
        if self.standings[0] == Standing::Open {
            return None;
        }
        let mut line = vec![0];
        let mut seen = rustc_hash::FxHashSet::from_iter([0]);
        let mut number = 0;
        while line.len() <= MAX_LINE {
            // Of equal moves, the last to be looked at is taken.
            let successors = self.successors(number).into_iter().rev();
            let best = successors.max_by_key(|next| self.standings[*next].before().merit());
            let Some(next) = best else { break };
            line.push(next);
            number = next;
            if !seen.insert(next) {
                break;
            }
        }
        let positions = line.iter().map(|number| self.tree.space.visit(*number).clone());
        (line.len() <= MAX_LINE).then(|| positions.collect())
    }

    /// Sprague and Grundy's value of each position of a whole game. There are none unless both
    /// players have the same moves, play always ends, and the last to move always wins.
    pub fn grundy_values(&self) -> Option<Vec<u32>> {
        let is_normal = |ending: &Option<Ending>| matches!(ending, None | Some(Ending::Loses));
        if self.tree.space.program.sides.len() > 1 || !self.tree.endings.iter().all(is_normal) {
            return None;
        }
        let mut values = vec![NO_VALUE; self.tree.expanded()];
        values[0] = ON_THE_WAY;
        let mut way = vec![(0, self.tree.children(0).iter())];
        while let Some((number, children)) = way.last_mut() {
            let Some(&child) = children.next() else {
                values[*number] = least_missing(self.tree.children(*number), &values);
                way.pop();
                continue;
            };
            let child = child as usize;
            match values[child] {
                ON_THE_WAY => return None,
                NO_VALUE => {
                    values[child] = ON_THE_WAY;
                    way.push((child, self.tree.children(child).iter()));
                }
                _ => {}
            }
        }
        Some(values)
    }
}

fn least_missing(children: &[u32], values: &[u32]) -> u32 {
    let mut is_there = vec![false; children.len() + 1];
    for child in children {
        if let Some(slot) = is_there.get_mut(values[*child as usize] as usize) {
            *slot = true;
        }
    }
    is_there.iter().position(|is_there| !is_there).expect("there are too few to fill it") as u32
}
