//! Backtracking search that branches on the item with the fewest choices and reports each step.

use std::ops::ControlFlow;

use crate::engine::Budget;
use crate::engine::cover::Cover;
use crate::engine::cover::Position;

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
    pub fn walk(&self, from: &Position, budget: &mut Budget, visit: &mut Visitor) -> Ending {
        let flow = self.descend(from.clone(), &mut Vec::new(), budget, visit);
        flow.break_value().unwrap_or(Ending::Finished)
    }

    /// The first `most` ways to complete `from`.
    pub fn solutions(
        &self,
        from: &Position,
        most: usize,
        budget: &mut Budget,
    ) -> (Vec<Vec<usize>>, Ending) {
        let mut found = Vec::new();
        let ending = self.walk(from, budget, &mut |step, taken| {
            if step == Step::Solution {
                found.push(taken.to_vec());
            }
            found.len() < most
        });
        (found, ending)
    }

    fn descend(
        &self,
        mut position: Position,
        taken: &mut Vec<usize>,
        budget: &mut Budget,
        visit: &mut Visitor,
    ) -> ControlFlow<Ending> {
        let report = |visit: &mut Visitor, step, taken: &[usize]| match visit(step, taken) {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(Ending::Stopped),
        };
        if !budget.spend(self.steps_per_position()) {
            return ControlFlow::Break(Ending::OutOfBudget);
        }
        let (item, ways) = match self.tightest(&position) {
            None => return report(visit, Step::Solution, taken),
            Some((item, 0)) => return report(visit, Step::DeadEnd { item }, taken),
            Some(branch) => branch,
        };
        report(visit, Step::Pick { item, ways }, taken)?;
        for option in self.choices(&position, item).into_iter().take(ways) {
            let mut next = position.clone();
            self.take(&mut next, option);
            taken.push(option);
            report(visit, Step::Take { item, option }, taken)?;
            self.descend(next, taken, budget, visit)?;
            taken.pop();
            report(visit, Step::TakeBack { item, option }, taken)?;
            position.rule_out(option);
        }
        ControlFlow::Continue(())
    }
}
