//! Some of the positions, near the opening and far from it, to lay the figure out by.

use std::sync::Arc;

use crate::base::words::Words;
use crate::engine::build::Dice;
use crate::engine::states::{Offer, Position, Program, Refusal, Space};
use crate::kinds::moves::play::puzzle::Puzzle;

/// Of those that are nearest to the opening, and of those on random walks from it.
const MAX_NEAR: usize = 60;
const MAX_FAR: usize = 180;
const MAX_WALK: usize = 60;
/// With many moves or many places, fewer positions have to do.
const MAX_WORK: usize = 200_000;
const MAX_SAYINGS: usize = 6;

pub struct Sample {
    /// The opening comes first.
    pub positions: Vec<(Position, Vec<Offer>)>,
    work: usize,
}

impl Sample {
    pub fn of(program: &Arc<Program>) -> Self {
        let mut sample = Self { positions: Vec::new(), work: 0 };
        let mut space = Space::new(Arc::clone(program));
        space.insert(&program.opening);
        let mut next = 0;
        while next < space.len().min(MAX_NEAR) && sample.work < MAX_WORK / 2 {
            let position = space.visit(next).clone();
            for offer in sample.add(program, &position).iter().take(MAX_NEAR) {
                space.insert(&program.after(&position, offer));
            }
            next += 1;
        }
        if next < space.len() {
            sample.wander(program);
        }
        sample
    }

    fn wander(&mut self, program: &Program) {
        let mut dice = Dice::new(0);
        let mut position = program.opening.clone();
        for step in 1..=MAX_FAR {
            let allowed = self.add(program, &position);
            if self.work > MAX_WORK {
                return;
            }
            position = match allowed.is_empty() || step % MAX_WALK == 0 {
                true => program.opening.clone(),
                false => program.after(&position, &allowed[dice.below(allowed.len())]),
            };
        }
    }

    /// Gives the moves that are allowed. A mistake in the rules is for the search to report.
    fn add(&mut self, program: &Program, position: &Position) -> Vec<Offer> {
        let offers = program.offers(position).unwrap_or_default();
        let size: u64 = position.iter().map(|held| held.bytes() / 16).sum();
        self.work += (offers.len() + 1) * (size as usize + offers.len() / 8);
        let allowed = offers.iter().filter(|offer| offer.is_allowed()).cloned().collect();
        self.positions.push((position.clone(), offers));
        allowed
    }

    /// For each move, and then for each rule: some of the different things that it says.
    pub fn sayings(&self, puzzle: &Puzzle, words: &Words) -> [Vec<Vec<String>>; 2] {
        let mut of_moves = vec![Vec::new(); puzzle.moves.len()];
        let mut of_rules = vec![Vec::new(); puzzle.rules.len()];
        for offer in self.positions.iter().flat_map(|(_, offers)| offers) {
            match &offer.refusal {
                None => {
                    add_saying(&mut of_moves[offer.caption.statement], || puzzle.say(offer, words))
                }
                Some(Refusal::Breaks(breach)) => {
                    add_saying(&mut of_rules[breach.statement], || {
                        puzzle.rule_words(breach, words)
                    });
                }
                Some(Refusal::Unmet) => {}
            }
        }
        [of_moves, of_rules]
    }
}

fn add_saying(sayings: &mut Vec<String>, saying: impl FnOnce() -> String) {
    if sayings.len() < MAX_SAYINGS {
        let saying = saying();
        if !sayings.contains(&saying) {
            sayings.push(saying);
        }
    }
}
