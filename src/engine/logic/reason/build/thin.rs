//! Takes away each clue that a puzzle can do without.
//!
//! A clue is tested with all the others that are still there. Halving the list lets those tests
//! share their reasoning: what one half tells is worked out once, for every test in the other half.

use std::ops::Range;

use super::grade::Using;
use super::standing::PROVER_STEPS;
use crate::engine::Budget;
use crate::engine::build::Grade;
use crate::engine::logic::Model;
use crate::engine::logic::build::Search;
use crate::engine::logic::build::prove::{Prover, Switch};
use crate::engine::logic::reason::{Reasoner, Strength};

const DEAD_ENDS: usize = 30;

/// What one clue adds to a model.
#[derive(Clone, Default)]
pub struct Clue {
    pub givens: Vec<(usize, usize)>,
    /// Indexes in [`Model::constraints`].
    pub constraints: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Untested,
    Dropped,
    /// Without it there is another solution, or direct steps are stuck. That stays so with fewer clues.
    Needed,
    /// Without it short suppositions were stuck. With fewer clues their rounds may fall out better.
    Doubtful,
}

impl Model {
    /// The model with only the clues that are kept.
    pub fn keeping(&self, clues: &[Clue], is_kept: &[bool]) -> Self {
        let mut is_dropped = vec![false; self.constraints.len()];
        let mut model = self.clone();
        for (clue, _) in clues.iter().zip(is_kept).filter(|(_, is_kept)| !**is_kept) {
            model.givens.retain(|given| !clue.givens.contains(given));
            for &constraint in &clue.constraints {
                is_dropped[constraint] = true;
            }
        }
        let mut is_dropped = is_dropped.into_iter();
        model.constraints.retain(|_| is_dropped.next() == Some(false));
        model
    }

    /// Which clues to keep, of those in `order`, which are tried in that order. With them all, the
    /// model has only this solution, and is no harder than is `wanted`. `None` if the budget runs out.
    pub fn thin(
        &self,
        clues: &[Clue],
        order: &[usize],
        solution: &[usize],
        wanted: Grade,
        budget: &mut Budget,
    ) -> Option<Vec<bool>> {
        let bare = self.keeping(clues, &vec![false; clues.len()]);
        let fates = self.reason(&bare.opening(), budget, |reasoner, budget| {
            let mut thinning = Thinning {
                rules: reasoner.switch_off(clues),
                reasoner,
                bare: &bare,
                prover: None,
                clues,
                order,
                fates: vec![Fate::Dropped; clues.len()],
                solution,
                wanted,
                budget,
            };
            thinning.run()?;
            Some(thinning.fates)
        })?;
        let mut is_kept: Vec<_> = fates.iter().map(|fate| *fate != Fate::Dropped).collect();
        let last_dropped = order.iter().rposition(|clue| !is_kept[*clue]).unwrap_or(0);
        let is_doubtful = |clue: &usize| fates[*clue] == Fate::Doubtful;
        let mut waiting: Vec<_> =
            order[..last_dropped].iter().copied().filter(is_doubtful).collect();
        while let Some(clue) = waiting.pop() {
            is_kept[clue] = false;
            let model = self.keeping(clues, &is_kept);
            let grade = model.reason(&model.opening(), budget, |it, _| it.grade(solution))?;
            if grade == Grade::Hard {
                is_kept[clue] = true;
            } else {
                waiting = (0..clues.len()).filter(|it| is_kept[*it] && is_doubtful(it)).collect();
            }
        }
        Some(is_kept)
    }
}

impl Reasoner<'_> {
    /// Leaves out the rules of every clue, and gives those of each.
    fn switch_off(&mut self, clues: &[Clue]) -> Vec<Vec<usize>> {
        let mut owners = vec![None; self.model().constraints.len()];
        for (index, clue) in clues.iter().enumerate() {
            for &constraint in &clue.constraints {
                owners[constraint] = Some(index);
            }
        }
        let mut rules = vec![Vec::new(); clues.len()];
        for rule in 0..self.rules.len() {
            if let Some(owner) = owners[self.rules[rule].constraint] {
                rules[owner].push(rule);
                self.is_active[rule] = false;
            }
        }
        rules
    }
}

struct Thinning<'a, 'm> {
    reasoner: &'a mut Reasoner<'m>,
    /// The reasoner's rules for each clue.
    rules: Vec<Vec<usize>>,
    /// The model with no clue.
    bare: &'a Model,
    /// With a switch for each clue. It is made when it is first needed.
    prover: Option<(Prover<'a>, Vec<Switch>)>,
    clues: &'a [Clue],
    order: &'a [usize],
    fates: Vec<Fate>,
    solution: &'a [usize],
    wanted: Grade,
    budget: &'a mut Budget,
}

impl Thinning<'_, '_> {
    fn run(&mut self) -> Option<()> {
        for &clue in self.order {
            self.fates[clue] = Fate::Untested;
        }
        self.reasoner.settle(Strength::Study).ok()?;
        self.test(0..self.order.len())
    }

    /// Decides on these clues of the order. The reasoner has used every other that is still there.
    fn test(&mut self, part: Range<usize>) -> Option<()> {
        if self.reasoner.is_full() || part.is_empty() {
            for &clue in &self.order[part] {
                self.fates[clue] = Fate::Dropped;
            }
        } else if part.len() == 1 {
            let clue = self.order[part.start];
            self.fates[clue] = self.fate(clue)?;
        } else {
            let middle = part.start.midpoint(part.end);
            self.test_with(part.start..middle, middle..part.end)?;
            self.test_with(middle..part.end, part.start..middle)?;
        }
        self.reasoner.has_steps().then_some(())
    }

    fn test_with(&mut self, tested: Range<usize>, others: Range<usize>) -> Option<()> {
        let mark = self.reasoner.mark();
        let mut others = self.order[others].to_vec();
        others.retain(|clue| self.fates[*clue] != Fate::Dropped);
        let rules: Vec<_> = others.iter().flat_map(|clue| self.rules[*clue].clone()).collect();
        for &(place, value) in others.iter().flat_map(|clue| &self.clues[*clue].givens) {
            self.reasoner.bounds.options.suppose(place, value);
        }
        self.reasoner.switch_on(&rules, mark)?;
        self.test(tested)?;
        self.reasoner.undo(mark);
        self.reasoner.set_active(&rules, false);
        Some(())
    }

    /// Of a clue without which direct steps are stuck.
    fn fate(&mut self, clue: usize) -> Option<Fate> {
        if self.wanted == Grade::Easy {
            return Some(Fate::Needed);
        }
        let mut rival = self.reasoner.rival(self.solution, DEAD_ENDS);
        if self.wanted == Grade::Hard && matches!(rival, Search::OutOfBudget) {
            rival = self.rival_by_prover(clue);
        }
        match (rival, self.wanted) {
            (Search::Found(_), _) => Some(Fate::Needed),
            (Search::NoneExists, Grade::Hard) => Some(Fate::Dropped),
            (Search::OutOfBudget, Grade::Hard) => None,
            _ => {
                self.reasoner.suppose_until_stuck(&[self.solution], Using::AllRules).ok()?;
                Some(if self.reasoner.is_full() { Fate::Dropped } else { Fate::Doubtful })
            }
        }
    }

    fn rival_by_prover(&mut self, without: usize) -> Search {
        let constraints = &self.reasoner.model().constraints;
        let (prover, switches) = self.prover.get_or_insert_with(|| {
            let mut prover = Prover::new(self.bare);
            prover.rule_out(self.solution);
            let mut switches = Vec::new();
            for clue in self.clues {
                let tests: Vec<_> = clue.constraints.iter().map(|it| constraints[*it]).collect();
                switches.push(prover.switch(&clue.givens, &tests));
            }
            (prover, switches)
        });
        let is_on = |clue: &usize| *clue != without && self.fates[*clue] != Fate::Dropped;
        let on: Vec<_> = (0..switches.len()).filter(is_on).map(|clue| switches[clue]).collect();
        prover.search(&on, PROVER_STEPS, self.budget)
    }
}

impl Reasoner<'_> {
    /// Brings in these rules, and follows up all that has changed since the mark.
    fn switch_on(&mut self, rules: &[usize], mark: usize) -> Option<()> {
        for &rule in rules {
            self.is_active[rule] = true;
            self.wake(rule);
        }
        self.follow(mark, Strength::Study, usize::MAX).ok()
    }
}
