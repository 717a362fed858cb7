//! Looks for a way to finish a position, within the steps that a hint can spare.

use super::{Reasoner, Strength};
use crate::engine::logic::Filling;

pub(super) enum Finish {
    /// With the first place at which it had to choose, if any.
    Found(Filling, Option<usize>),
    NoneExists,
    Unknown,
}

impl Reasoner<'_> {
    /// It goes on from the present options, and leaves them as they were.
    pub(super) fn finish(&mut self, is_wanted: &dyn Fn(&[usize]) -> bool) -> Finish {
        let (model, start) = (self.model(), self.mark());
        // Each is a place, the values not yet tried there, and the trail's length before them.
        let mut choices: Vec<(usize, Vec<usize>, usize)> = Vec::new();
        let mut is_alive = self.settle(Strength::Glance).is_ok();
        let finish = loop {
            if is_alive && !self.has_steps() {
                break Finish::Unknown;
            }
            if is_alive {
                self.bounds.spend(model.sizes.len() / 2);
                if let Some(place) = self.tightest(&mut (0..model.sizes.len())) {
                    choices.push((place, self.bounds.options.values(place), self.mark()));
                } else {
                    let options = &self.bounds.options;
                    let filling: Filling =
                        (0..model.sizes.len()).filter_map(|place| options.only(place)).collect();
                    self.bounds.spend(4 * model.terms.len());
                    if model.allows(&filling) && is_wanted(&filling) {
                        break Finish::Found(filling, choices.first().map(|choice| choice.0));
                    }
                }
            }
            while choices.pop_if(|choice| choice.1.is_empty()).is_some() {}
            let Some((place, values, mark)) = choices.last_mut() else { break Finish::NoneExists };
            let (place, value, mark) = (*place, values.pop().unwrap_or_default(), *mark);
            self.undo(mark);
            self.bounds.options.suppose(place, value);
            is_alive = self.follow(mark, Strength::Glance, usize::MAX).is_ok();
        };
        self.undo(start);
        finish
    }
}
