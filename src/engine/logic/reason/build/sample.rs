//! Random solutions of a model, and random changes to one that keep it a solution.

use crate::engine::Budget;
use crate::engine::build::Dice;
use crate::engine::logic::build::Search;
use crate::engine::logic::build::prove::Prover;
use crate::engine::logic::reason::{Reasoner, Strength};
use crate::engine::logic::{Filling, Lines, Model, Term};

const RESTARTS: usize = 3;
const DEAD_ENDS: usize = 60;
/// How many places are filled in again for a small change.
const PATCH: usize = 12;
/// The most small changes that grow a line, for each place.
const CHANGES_TO_GROW: usize = 2;
/// A line grows until it is drawn at this many places in a hundred.
const PERCENT_TO_DRAW: usize = 45;
/// The prover is told to guess at one place in this many.
const PLACES_PER_GUESS: usize = 6;
const PROVER_STEPS: u64 = 60_000;

/// Where a place is, in half squares.
pub type Location = [i32; 2];

/// The index of each location, from the nearest to the farthest.
pub fn nearest(locations: &[Location], focus: Location, dice: &mut Dice) -> Vec<usize> {
    let mut indexes = dice.shuffled(0..locations.len());
    let apart = |index: usize, axis: usize| i64::from(locations[index][axis] - focus[axis]).pow(2);
    indexes.sort_by_cached_key(|index| apart(*index, 0) + apart(*index, 1));
    indexes
}

pub struct Sampler<'a> {
    pub model: &'a Model,
    /// For each value, the odds that it is tried first. One past the end has 1.
    pub odds: &'a [usize],
    pub locations: &'a [Location],
    pub dice: &'a mut Dice,
}

impl Sampler<'_> {
    pub fn sample(&mut self, budget: &mut Budget) -> Option<Filling> {
        let model = self.model;
        let filling = model.reason(&model.opening(), budget, |reasoner, budget| {
            reasoner.settle(Strength::Study).ok()?;
            if self.draws_one_line() {
                return self.grow(reasoner, budget);
            }
            for _ in 0..RESTARTS {
                match self.fill(reasoner, None) {
                    Search::Found(filling) => return Some(filling),
                    Search::NoneExists => return None,
                    Search::OutOfBudget => {}
                }
            }
            self.by_prover(budget)
        });
        filling.filter(|filling| model.allows(filling))
    }

    /// A solution that differs from `old` near the `focus`, and in as small a patch as it can.
    pub fn change(
        &mut self,
        old: &[usize],
        focus: Location,
        budget: &mut Budget,
    ) -> Option<Filling> {
        let nearest = self.nearest(focus);
        let changed = nearest[0];
        self.in_growing_patches(old, &nearest, budget, |sampler, reasoner| {
            let mark = reasoner.mark();
            reasoner.rule_out(changed, old[changed]).ok()?;
            reasoner.follow(mark, Strength::Glance, usize::MAX).ok()?;
            // Keeping all else as it was makes a finer change, and a fresh patch a bolder one.
            let kept = if sampler.dice.below(2) == 0 { Some(old) } else { None };
            sampler.fill(reasoner, kept).found()
        })
    }

    /// The solution that is most like `old`, which was one before the model changed at the `focus`.
    pub fn mend(&mut self, old: &[usize], focus: Location, budget: &mut Budget) -> Option<Filling> {
        if self.model.allows(old) {
            return Some(old.to_vec());
        }
        let nearest = self.nearest(focus);
        self.in_growing_patches(old, &nearest, budget, |sampler, reasoner| {
            sampler.fill(reasoner, Some(old)).found()
        })
    }

    fn in_growing_patches(
        &mut self,
        old: &[usize],
        nearest: &[usize],
        budget: &mut Budget,
        mut fill: impl FnMut(&mut Self, &mut Reasoner) -> Option<Filling>,
    ) -> Option<Filling> {
        let model = self.model;
        let filling = model.reason(&model.opening(), budget, |reasoner, _| {
            let mut size = PATCH;
            loop {
                let patch = &nearest[..size.min(nearest.len())];
                if reasoner.reopen(old, patch)
                    && let Some(filling) = fill(self, reasoner)
                {
                    return Some(filling);
                }
                if size >= nearest.len() {
                    return None;
                }
                size *= 2;
            }
        });
        filling.filter(|filling| model.allows(filling))
    }

    fn nearest(&mut self, focus: Location) -> Vec<usize> {
        nearest(self.locations, focus, self.dice)
    }

    /// Fills the open places at random, but tries what they have in `kept` first.
    fn fill(&mut self, reasoner: &mut Reasoner, kept: Option<&[usize]>) -> Search {
        let places = self.dice.shuffled(reasoner.unsettled());
        let mut arrange = |place: usize, values: &mut Vec<usize>| {
            self.arrange_by_odds(values);
            if let Some(kept) = kept {
                values.sort_by_key(|value| *value == kept[place]);
            }
        };
        reasoner.explore(&places, &mut arrange, None, DEAD_ENDS)
    }

    fn arrange_by_odds(&mut self, values: &mut [usize]) {
        let odds = |value: &usize| self.odds.get(*value).copied().unwrap_or(1);
        for end in (2..=values.len()).rev() {
            let total: usize = values[..end].iter().map(odds).sum();
            if total == 0 {
                return;
            }
            let mut roll = self.dice.below(total);
            let mut index = 0;
            while roll >= odds(&values[index]) {
                roll -= odds(&values[index]);
                index += 1;
            }
            values.swap(index, end - 1);
        }
    }

    /// Scattered guesses at a loop or a path almost never join up.
    fn draws_one_line(&self) -> bool {
        let is_line =
            |term: &Term| matches!(term, Term::Lines { shape: Lines::Loop | Lines::Path, .. });
        self.model.terms.iter().any(is_line)
    }

    /// Starts from as little as the rules allow, and makes small changes wherever something is drawn.
    fn grow(&mut self, reasoner: &mut Reasoner, budget: &mut Budget) -> Option<Filling> {
        let start = self.dice.pick(self.locations);
        let mut places = self.nearest(start);
        places.reverse();
        let sparse = reasoner.explore(&places, &mut |_, values| values.reverse(), None, DEAD_ENDS);
        let mut filling = sparse.found().or_else(|| self.by_prover(budget))?;
        for _ in 0..CHANGES_TO_GROW * places.len() {
            let drawn = drawn_places(&filling);
            if 100 * drawn.len() >= PERCENT_TO_DRAW * places.len() {
                break;
            }
            let place = self.dice.pick(if drawn.is_empty() { &places } else { &drawn });
            let nearest = self.nearest(self.locations[place]);
            if reasoner.reopen_solution(&filling, &nearest[..PATCH.min(nearest.len())])
                && let Some(changed) = self.fill(reasoner, None).found()
                && drawn_places(&changed).len() >= drawn.len()
            {
                filling = changed;
            }
        }
        Some(filling)
    }

    /// The prover always gives the same answer, so it gets some guesses, and fewer each time it fails.
    fn by_prover(&mut self, budget: &mut Budget) -> Option<Filling> {
        let sizes = &self.model.sizes;
        let mut guesses = Vec::new();
        for place in self.dice.shuffled(0..sizes.len()).into_iter().step_by(PLACES_PER_GUESS) {
            let mut values: Vec<_> = (0..sizes[place]).collect();
            self.arrange_by_odds(&mut values);
            guesses.extend(values.pop().map(|value| (place, value)));
        }
        let mut prover = Prover::new(self.model);
        loop {
            let assumed: Vec<_> =
                guesses.iter().map(|guess| prover.switch(&[*guess], &[])).collect();
            let found = prover.search(&assumed, PROVER_STEPS, budget).found();
            if found.is_some() || guesses.is_empty() {
                return found;
            }
            guesses.truncate(guesses.len() / 2);
        }
    }
}

fn drawn_places(filling: &[usize]) -> Vec<usize> {
    (0..filling.len()).filter(|place| filling[*place] != 0).collect()
}

impl Reasoner<'_> {
    /// Starts again from a filling, with only the patch open. It says whether the rules may hold.
    fn reopen(&mut self, filling: &[usize], patch: &[usize]) -> bool {
        self.clear_patch(filling, patch);
        self.settle(Strength::Glance).is_ok()
    }

    /// The same for a solution, which still keeps every rule that is away from the patch.
    fn reopen_solution(&mut self, solution: &[usize], patch: &[usize]) -> bool {
        self.clear_patch(solution, patch);
        for &place in patch {
            for watcher in 0..self.watchers[place].len() {
                self.wake(self.watchers[place][watcher]);
            }
        }
        self.follow(self.mark(), Strength::Glance, usize::MAX).is_ok()
    }

    fn clear_patch(&mut self, filling: &[usize], patch: &[usize]) {
        let model = self.model();
        let mut position: Vec<_> = filling.iter().copied().map(Some).collect();
        for &place in patch {
            position[place] = None;
        }
        for &(place, value) in &model.givens {
            position[place] = Some(value);
        }
        self.bounds.spend(position.len());
        self.bounds.options.start_from(&model.sizes, &position);
    }
}
