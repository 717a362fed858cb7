//! Advice for a learner, worked out from their own position.

use super::reasoning::LookAhead;
use super::{Cover, Ending, Position, Step};
use crate::engine::Budget;

/// Small enough that a hint on a hard board still comes at once on a phone.
const ADVICE_STEPS: u64 = 40_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    /// The puzzle has no solution at all. The tightest item is the quickest way to see that.
    Impossible {
        item: usize,
        choices: Vec<usize>,
    },
    /// The position cannot be completed. Without these options it can, if that `is_enough`.
    TakeBack {
        options: Vec<usize>,
        is_enough: bool,
    },
    GoOn(Opening),
}

/// The best place to go on from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    /// It has one choice left, or looking ahead settles it, or else it has the fewest choices.
    pub item: usize,
    pub choices: Vec<usize>,
    pub sure_step: Option<LookAhead>,
    /// The sure move, or else a choice that leads to a solution, or else just a choice.
    pub option: usize,
    /// Whether the position is known to have a completion.
    pub is_alive: bool,
}

/// What a search says of a position.
enum Prospect {
    /// These options complete it.
    Alive(Vec<usize>),
    Dead,
    /// The budget ran out.
    Unknown,
}

/// Works out one piece of advice.
struct Adviser<'a> {
    cover: &'a Cover,
    is_hopeless: &'a dyn Fn(&[usize]) -> bool,
    is_wanted: &'a dyn Fn(&[usize]) -> bool,
    known: &'a [usize],
    budget: Budget,
}

impl Cover {
    /// `taken` is in the order played. There is no advice for a solution or for clashing options.
    /// `is_hopeless` may know, with no search, that some options have no completion. Only a
    /// solution that `is_wanted` counts as one. `known` is such a solution, or is empty.
    pub fn advise(
        &self,
        taken: &[usize],
        is_hopeless: &dyn Fn(&[usize]) -> bool,
        is_wanted: &dyn Fn(&[usize]) -> bool,
        known: &[usize],
    ) -> Option<Advice> {
        let position = self.after(taken)?;
        let (item, ways) = self.tightest(&position)?;
        let budget = Budget::new(ADVICE_STEPS);
        let mut adviser = Adviser { cover: self, is_hopeless, is_wanted, known, budget };
        let completion = match adviser.prospect(taken) {
            Prospect::Dead if matches!(adviser.prospect(&[]), Prospect::Dead) => {
                return Some(Advice::Impossible { item, choices: self.choices(&position, item) });
            }
            Prospect::Dead => return Some(adviser.way_back(taken)),
            Prospect::Alive(completion) => Some(completion),
            Prospect::Unknown => None,
        };
        Some(Advice::GoOn(self.opening(&position, item, ways, completion)))
    }

    fn opening(
        &self,
        position: &Position,
        item: usize,
        ways: usize,
        completion: Option<Vec<usize>>,
    ) -> Opening {
        let mut sure_step = None;
        if ways > 1 {
            sure_step = self.look_ahead(position, &mut Budget::new(ADVICE_STEPS));
        }
        let item = sure_step.as_ref().map_or(item, |step| step.item);
        let choices = self.choices(position, item);
        let option = match (&sure_step, &completion) {
            (Some(step), _) => Some(&step.option),
            (None, Some(rest)) => choices.iter().find(|choice| rest.contains(choice)),
            (None, None) => choices.first(),
        };
        let option = *option.expect("an item with no choice makes a position dead at once");
        Opening { item, choices, sure_step, option, is_alive: completion.is_some() }
    }
}

impl Adviser<'_> {
    /// From a dead position: one option if that is enough, the latest first.
    fn way_back(&mut self, taken: &[usize]) -> Advice {
        for &suspect in taken.iter().rev() {
            let others: Vec<_> = taken.iter().copied().filter(|&each| each != suspect).collect();
            if let Prospect::Alive(_) = self.prospect(&others) {
                return Advice::TakeBack { options: vec![suspect], is_enough: true };
            }
        }
        self.keep_the_early_ones(taken)
    }

    fn keep_the_early_ones(&mut self, taken: &[usize]) -> Advice {
        let mut kept = Vec::new();
        let mut wrong = Vec::new();
        for &option in taken {
            kept.push(option);
            match self.prospect(&kept) {
                Prospect::Alive(_) => {}
                Prospect::Dead => {
                    kept.pop();
                    wrong.push(option);
                }
                Prospect::Unknown => {
                    let latest = taken[taken.len() - 1];
                    return Advice::TakeBack { options: vec![latest], is_enough: false };
                }
            }
        }
        Advice::TakeBack { options: wrong, is_enough: true }
    }

    /// `taken` is some of the learner's options.
    fn prospect(&mut self, taken: &[usize]) -> Prospect {
        if !self.known.is_empty() && taken.iter().all(|option| self.known.contains(option)) {
            let mut rest = self.known.to_vec();
            rest.retain(|option| !taken.contains(option));
            return Prospect::Alive(rest);
        }
        if (self.is_hopeless)(taken) {
            return Prospect::Dead;
        }
        let position = self.cover.after(taken).expect("fewer options cannot clash");
        let mut found = None;
        let ending = self.cover.walk(&position, &mut self.budget, &mut |step, rest| {
            if step == Step::Solution && (self.is_wanted)(&[taken, rest].concat()) {
                found = Some(rest.to_vec());
            }
            found.is_none()
        });
        match found {
            Some(completion) => Prospect::Alive(completion),
            None if ending == Ending::OutOfBudget => Prospect::Unknown,
            None => Prospect::Dead,
        }
    }
}
