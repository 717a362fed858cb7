//! Solves a game a slice of work at a time, and chooses the computer's moves.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::guide::STEPS_PER_SLICE;
use crate::engine::states::{Datum, Limits, Offer, Program, Standing, Tree};

/// For each move of a game that is too large to solve. The learner should not wait long.
const LOOK_AHEAD: Limits = Limits { steps: 20_000_000, ..Limits::BROWSER };

/// How the computer plays. A position always gets the same move.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Skill {
    /// Of each hundred positions, those in which it makes a worse move than it could.
    pub slips: u64,
    pub seed: u64,
}

pub struct Opponent {
    program: Arc<Program>,
    /// Whether the build has shown that all of the game fits.
    solves_all: bool,
    tree: Option<Tree>,
    /// Empty until the tree is solved.
    standings: Vec<Standing>,
}

impl Opponent {
    pub fn new(program: Arc<Program>, solves_all: bool) -> Self {
        Self { program, solves_all, tree: None, standings: Vec::new() }
    }

    /// Whether it now knows all that it can of this position. If not, it should be asked again.
    pub fn study(&mut self, position: &[Datum]) -> bool {
        let is_root = self.tree.as_mut().is_some_and(|tree| tree.space.find(position) == Some(0));
        let is_solved = !self.standings.is_empty();
        if is_solved && (is_root || self.solves_all || self.standing(position) != Standing::Open) {
            return true;
        }
        if is_solved || !(is_root || self.solves_all) {
            self.tree = None;
            self.standings.clear();
        }
        let (root, limits) = match self.solves_all {
            true => (&self.program.opening[..], Limits::BROWSER),
            false => (position, LOOK_AHEAD),
        };
        let tree = self.tree.get_or_insert_with(|| Tree::new(Arc::clone(&self.program), root));
        let pause = tree.space.steps + STEPS_PER_SLICE;
        while !tree.is_whole() && tree.is_within(limits) && tree.grow().is_ok() {
            if tree.space.steps >= pause {
                return false;
            }
        }
        self.standings = tree.solve();
        true
    }

    pub fn standing(&mut self, position: &[Datum]) -> Standing {
        let number = self.tree.as_mut().and_then(|tree| tree.space.find(position));
        number.and_then(|number| self.standings.get(number)).copied().unwrap_or(Standing::Open)
    }

    /// For each allowed move, how the player who makes it would stand.
    pub fn prospects(&mut self, position: &[Datum], offers: &[Offer]) -> Vec<Standing> {
        let mut prospects = Vec::new();
        for offer in offers.iter().filter(|offer| offer.is_allowed()) {
            prospects.push(self.standing(&self.program.after(position, offer)).before());
        }
        prospects
    }
}

impl Skill {
    pub const PERFECT: Self = Self { slips: 0, seed: 0 };

    /// An index in `prospects`, which is not empty. It never misses a win that is one move away.
    pub fn choose(self, prospects: &[Standing], position: &[Datum]) -> usize {
        let seeded =
            Datum::list(vec![Datum::Whole(self.seed as i64), Datum::list(position.to_vec())]);
        let luck = seeded.fingerprint() >> 16;
        let best =
            prospects.iter().map(|prospect| prospect.merit()).max().expect("there is a move");
        let those = |is_wanted: &dyn Fn(i64) -> bool| -> Vec<usize> {
            (0..prospects.len()).filter(|index| is_wanted(prospects[*index].merit())).collect()
        };
        let worse = those(&|merit| merit.signum() < best.signum());
        let slips =
            luck % 100 < self.slips && !worse.is_empty() && best != Standing::Won(1).merit();
        let choices = if slips { worse } else { those(&|merit| merit == best) };
        choices[(luck / 100 % choices.len() as u64) as usize]
    }
}
