//! Looks for a way to finish a position, within the steps that a hint can spare.

use super::{Reasoner, Strength};
use crate::engine::logic::Filling;

pub(super) enum Finish {
    /// With the first place at which it had to choose, if any.
    Found(Filling, Option<usize>),
    NoneExists,
    Unknown,
}

/// A place at which the search branches.
struct Choice {
    place: usize,
    untried: Vec<usize>,
    /// The trail's length before any was tried.
    mark: usize,
}

impl Reasoner<'_> {
    /// It goes on from the present options, and leaves them as they were.
    pub(super) fn finish(&mut self, is_wanted: &dyn Fn(&[usize]) -> bool) -> Finish {
        let start = self.mark();
        let finish = self.search(is_wanted);
        self.undo(start);
        finish
    }

    fn search(&mut self, is_wanted: &dyn Fn(&[usize]) -> bool) -> Finish {
        let model = self.model();
        let mut choices: Vec<Choice> = Vec::new();
        let mut is_alive = self.settle(Strength::Glance).is_ok();
        loop {
            if is_alive && !self.has_steps() {
                return Finish::Unknown;
            }
            if is_alive {
                self.bounds.spend(model.sizes.len() / 2);
                if let Some(place) = self.tightest(&mut (0..model.sizes.len())) {
                    let untried = self.bounds.options.values(place);
                    choices.push(Choice { place, untried, mark: self.mark() });
                } else {
                    let options = &self.bounds.options;
                    let filling: Filling =
                        (0..model.sizes.len()).filter_map(|place| options.only(place)).collect();
                    self.bounds.spend(4 * model.terms.len());
                    if model.allows(&filling) && is_wanted(&filling) {
                        return Finish::Found(filling, choices.first().map(|first| first.place));
                    }
                }
            }
            let Some(choice) = choices.last_mut() else { return Finish::NoneExists };
            let Some(value) = choice.untried.pop() else {
                choices.pop();
                is_alive = false;
                continue;
            };
            self.undo(choice.mark);
            self.bounds.options.suppose(choice.place, value);
            is_alive = self.follow(choice.mark, Strength::Glance, usize::MAX).is_ok();
        }
    }
}
