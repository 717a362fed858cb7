//! A short depth-first search for a filling, which soon gives up. Most that the generator asks is
//! settled before a prover could have read the model.

use super::grade::STEPS;
use crate::engine::Budget;
use crate::engine::logic::build::Search;
use crate::engine::logic::reason::{Position, Reasoner, Strength};
use crate::engine::logic::{Filling, Model};

/// Puts the values that a place still has in order, with the one to try first at the end.
pub(super) type Arrange<'a> = dyn FnMut(usize, &mut Vec<usize>) + 'a;

struct Choice {
    place: usize,
    untried: Vec<usize>,
    /// The trail's length before it.
    mark: usize,
}

impl Model {
    /// Lends a reasoner at this position, and takes what it spends from the budget.
    pub(super) fn reason<T>(
        &self,
        position: &Position,
        budget: &mut Budget,
        work: impl FnOnce(&mut Reasoner, &mut Budget) -> T,
    ) -> T {
        let steps = STEPS.min(budget.left().try_into().unwrap_or(STEPS));
        let mut reasoner = Reasoner::new(self, position, steps);
        let result = work(&mut reasoner, budget);
        budget.spend((steps - reasoner.steps_left()) as usize);
        result
    }
}

impl Reasoner<'_> {
    /// It goes on from settled options, and leaves them as they were. Of the places with the fewest
    /// values it chooses the first of `places`, which has every open one.
    pub(super) fn explore(
        &mut self,
        places: &[usize],
        arrange: &mut Arrange,
        unwanted: Option<&[usize]>,
        mut dead_ends: usize,
    ) -> Search {
        let start = self.mark();
        let mut choices: Vec<Choice> = Vec::new();
        let mut is_alive = true;
        let search = loop {
            if !self.has_steps() || dead_ends == 0 {
                break Search::OutOfBudget;
            }
            self.bounds.spend(places.len() / 4);
            if !is_alive {
                dead_ends -= 1;
            } else if let Some(place) = self.tightest(&mut places.iter().copied()) {
                let mut untried = self.bounds.options.values(place);
                arrange(place, &mut untried);
                choices.push(Choice { place, untried, mark: self.mark() });
            } else if Some(&self.filling()[..]) != unwanted {
                break Search::Found(self.filling());
            }
            while choices.pop_if(|choice| choice.untried.is_empty()).is_some() {}
            let Some(Choice { place, untried, mark }) = choices.last_mut() else {
                break Search::NoneExists;
            };
            self.undo(*mark);
            self.bounds.options.suppose(*place, untried.pop().expect("spent choices are gone"));
            is_alive = self.follow(*mark, Strength::Glance, usize::MAX).is_ok();
        };
        self.undo(start);
        search
    }

    /// Another solution. It looks first at those that are most like this one.
    pub(super) fn rival(&mut self, solution: &[usize], dead_ends: usize) -> Search {
        let places: Vec<_> = self.unsettled().collect();
        let mut arrange =
            |place: usize, values: &mut Vec<usize>| values.sort_by_key(|it| *it == solution[place]);
        self.explore(&places, &mut arrange, Some(solution), dead_ends)
    }

    /// Once each place has one value left.
    pub(super) fn filling(&self) -> Filling {
        (0..self.watchers.len()).filter_map(|place| self.bounds.options.only(place)).collect()
    }
}
