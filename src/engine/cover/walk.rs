//! Backtracking search that branches on the item with the fewest choices and reports each step.

use std::ops::ControlFlow;

use super::{Cover, Position};
use crate::engine::Budget;

/// One thing that the search does or finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// `item` has the fewest choices, `ways` of them, so the search goes on there.
    Pick {
        item: usize,
        ways: usize,
    },
    /// `option` is taken for `item`.
    Take {
        item: usize,
        option: usize,
    },
    /// Nothing can cover `item`.
    DeadEnd {
        item: usize,
    },
    Solution,
    /// Everything that follows from `option` has been seen.
    TakeBack {
        item: usize,
        option: usize,
    },
}

/// Why the search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Every possibility was seen.
    Finished,
    /// The visitor had seen enough.
    Stopped,
    OutOfBudget,
}

/// Sees each step, with the options taken once it is done, and says whether to go on.
type Visitor<'a> = dyn FnMut(Step, &[usize]) -> bool + 'a;

impl Cover {
    /// Searches every way to complete `from`, and shows each step to `visit`.
    pub fn walk(&self, from: &Position, budget: &mut Budget, visit: &mut Visitor) -> Ending {
        let mut walk = Walk { cover: self, taken: Vec::new(), budget, visit };
        match walk.descend(from.clone()) {
            ControlFlow::Continue(()) => Ending::Finished,
            ControlFlow::Break(ending) => ending,
        }
    }
}

/// A search that is under way.
struct Walk<'a> {
    cover: &'a Cover,
    /// The options that lead to the current position.
    taken: Vec<usize>,
    budget: &'a mut Budget,
    visit: &'a mut Visitor<'a>,
}

impl Walk<'_> {
    /// Searches everything that follows from `position`.
    fn descend(&mut self, mut position: Position) -> ControlFlow<Ending> {
        let cover = self.cover;
        if !self.budget.spend(cover.steps_per_position()) {
            return ControlFlow::Break(Ending::OutOfBudget);
        }
        let Some((item, ways)) = cover.tightest(&position) else {
            return self.report(Step::Solution);
        };
        if ways == 0 {
            return self.report(Step::DeadEnd { item });
        }
        self.report(Step::Pick { item, ways })?;
        for option in cover.choices(&position, item).into_iter().take(ways) {
            let mut next = position.clone();
            cover.take(&mut next, option);
            self.taken.push(option);
            self.report(Step::Take { item, option })?;
            self.descend(next)?;
            self.taken.pop();
            self.report(Step::TakeBack { item, option })?;
            position.rule_out(option);
        }
        ControlFlow::Continue(())
    }

    /// Shows a step to the visitor, who may stop the search.
    fn report(&mut self, step: Step) -> ControlFlow<Ending> {
        if (self.visit)(step, &self.taken) {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(Ending::Stopped)
        }
    }
}
