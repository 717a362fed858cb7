//! What a learner should do next, from their own position.

use std::cell::Cell;

use super::bounds::Span;
use super::search::Finish;
use super::{Position, Reasoner, Step, Strength};
use crate::engine::logic::{Filling, Model};

/// The steps for finding a forced step, and for each search, on a board with no more places than a
/// 9 by 9 grid has borders.
const REASONING_STEPS: i64 = 1_600_000;
const SEARCH_STEPS: i64 = 500_000;
const USUAL_PLACES: usize = 180;
/// A larger board gets more, up to this many times as many.
const MAX_SCALE: usize = 6;
/// So many entries are tried as the one to take back.
const MAX_SUSPECTS: usize = 8;

/// The solutions that advice may lead to.
pub struct Goal<'a> {
    pub is_wanted: &'a dyn Fn(&[usize]) -> bool,
    /// One of them. With an objective, it tells which value is the best.
    pub known: Option<&'a [usize]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    Forced(Step),
    /// Nothing was found that the rules force.
    Choose {
        place: usize,
        value: usize,
        outlook: Outlook,
    },
    /// `is_enough` says that the rest is known to lead to a solution.
    TakeBack {
        place: usize,
        doubt: Doubt,
        is_enough: bool,
    },
    /// Even the givens alone lead to no solution that is wanted.
    Impossible,
}

/// What is known of a value that no short argument forces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// It leads to a solution, and so does another value of its place.
    OneOfSeveral,
    /// It leads to a solution, and no other does.
    OnlyOne,
    /// It leads to a solution, and the others only to ones that are not wanted.
    OnlyWanted,
    /// It leads to a solution.
    Works,
    Untested,
}

/// Why a position is given up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// This constraint is broken, by these places.
    Breaks(usize, Vec<usize>),
    /// What is forced from here breaks this constraint, which has these places.
    WillBreak(usize, Vec<usize>),
    /// Every way on was tried.
    DeadEnd,
    /// The rules can be kept, but not with the objective at its best.
    NotBest,
    /// The rules can be kept, but only by solutions that are not wanted.
    NotWanted,
    /// No way on was found, though there may be one.
    NoWayFound,
}

impl Model {
    /// There is none for a solution that is wanted. Following it always ends at one, if one is known.
    pub fn advise(&self, position: &Position, goal: &Goal) -> Option<Advice> {
        let scale = self.sizes.len().div_ceil(USUAL_PLACES).clamp(1, MAX_SCALE) as i64;
        let mut reasoner = Reasoner::new(self, position, 2 * scale * REASONING_STEPS);
        let mut bar = None;
        if let (Some(objective), Some(known)) = (self.objective, goal.known) {
            let best = Span::at(self.evaluate(known)[objective.term]);
            bar = Some(reasoner.add(self.constraints.len(), objective.term, best));
        }
        Adviser { reasoner, goal, scale, bar }.advise(position)
    }
}

struct Adviser<'a> {
    reasoner: Reasoner<'a>,
    goal: &'a Goal<'a>,
    scale: i64,
    /// The rule that the objective is at its best. Searches use it, and arguments do not.
    bar: Option<usize>,
}

impl Adviser<'_> {
    fn advise(&mut self, position: &Position) -> Option<Advice> {
        let (solution, first_choice) = match self.finish(position, SEARCH_STEPS) {
            Finish::Found(solution, first_choice) => (Some(solution), first_choice),
            Finish::Unknown if self.goal.known.is_none() => (None, None),
            finish => return Some(self.retreat(position, matches!(finish, Finish::NoneExists))),
        };
        self.start(position, REASONING_STEPS, false);
        let Ok(step) = self.reasoner.simplest_step(position) else {
            return Some(self.retreat(position, true));
        };
        let (place, value) = match &step {
            Some(step) => (step.place, step.value),
            None => self.reasoner.choose(position, solution.as_deref())?,
        };
        // The next hint must find its way too, or it would ask for this one back.
        let mut next = position.to_vec();
        next[place] = Some(value);
        if let (Some(solution), Some(place)) = (&solution, first_choice)
            && !matches!(self.finish(&next, SEARCH_STEPS), Finish::Found(..))
        {
            return Some(Advice::Choose { place, value: solution[place], outlook: Outlook::Works });
        }
        Some(match (step, solution) {
            (Some(step), _) => Advice::Forced(step),
            (None, Some(_)) => {
                Advice::Choose { place, value, outlook: self.outlook(position, place, value) }
            }
            (None, None) => Advice::Choose { place, value, outlook: Outlook::Untested },
        })
    }

    fn start(&mut self, position: &Position, steps: i64, wants_best: bool) {
        let reasoner = &mut self.reasoner;
        reasoner.bounds.options.start_from(&reasoner.model().sizes, position);
        reasoner.allow(self.scale * steps);
        if let Some(bar) = self.bar {
            reasoner.is_active[bar] = wants_best;
        }
    }

    fn finish(&mut self, position: &Position, steps: i64) -> Finish {
        if let Some(known) = self.goal.known.filter(|known| differences(position, known).is_empty())
        {
            return Finish::Found(known.to_vec(), None);
        }
        self.start(position, steps, true);
        self.reasoner.finish(self.goal.is_wanted)
    }

    fn outlook(&mut self, position: &Position, place: usize, value: usize) -> Outlook {
        self.start(position, SEARCH_STEPS / 2, true);
        if self.reasoner.rule_out(place, value).is_err() {
            return Outlook::OnlyOne;
        }
        let has_met_one = Cell::new(false);
        let is_wanted = |filling: &[usize]| {
            has_met_one.set(true);
            (self.goal.is_wanted)(filling)
        };
        match self.reasoner.finish(&is_wanted) {
            Finish::Found(..) => Outlook::OneOfSeveral,
            Finish::NoneExists if has_met_one.get() => Outlook::OnlyWanted,
            Finish::NoneExists => Outlook::OnlyOne,
            Finish::Unknown => Outlook::Works,
        }
    }

    fn retreat(&mut self, position: &Position, is_hopeless: bool) -> Advice {
        let opening = self.reasoner.model().opening();
        let (doubt, mut suspects) = self.doubt(position, is_hopeless);
        let solution: Option<Filling> = match self.finish(&opening, SEARCH_STEPS) {
            Finish::Found(solution, _) => Some(solution),
            Finish::NoneExists => return Advice::Impossible,
            Finish::Unknown => None,
        };
        let is_entry = |place: &usize| position[*place].is_some() && opening[*place].is_none();
        let wrong = match &solution {
            Some(solution) => differences(position, solution),
            None => (0..position.len()).filter(is_entry).collect(),
        };
        // Those that are in the trouble and not in the solution come first, and the innocent last.
        suspects.retain(is_entry);
        let mut order = suspects.clone();
        order.retain(|place| wrong.contains(place));
        let is_only_one_wrong = wrong.len() == 1 && solution.is_some();
        order.extend_from_slice(&self.reasoner.filled_among(&wrong, position));
        let Some(&first) = order.first() else { return Advice::Impossible };
        if is_only_one_wrong {
            return Advice::TakeBack { place: first, doubt, is_enough: true };
        }
        order.append(&mut suspects);
        let mut tried = Vec::new();
        for place in order {
            if tried.len() < MAX_SUSPECTS && !tried.contains(&place) {
                tried.push(place);
                let mut rest = position.to_vec();
                rest[place] = None;
                if let Finish::Found(..) = self.finish(&rest, SEARCH_STEPS / 4) {
                    return Advice::TakeBack { place, doubt, is_enough: true };
                }
            }
        }
        Advice::TakeBack { place: first, doubt, is_enough: false }
    }

    /// Why a position leads to no solution that is wanted.
    fn dead_end(&mut self, position: &Position) -> Doubt {
        let mut is_open = |wants_best| {
            self.start(position, SEARCH_STEPS / 4, wants_best);
            matches!(self.reasoner.finish(&|_| true), Finish::Found(..))
        };
        if is_open(true) {
            Doubt::NotWanted
        } else if is_open(false) {
            Doubt::NotBest
        } else {
            Doubt::DeadEnd
        }
    }

    /// What is wrong, and the places that may be to blame.
    fn doubt(&mut self, position: &Position, is_hopeless: bool) -> (Doubt, Vec<usize>) {
        if let Some(breach) = self.reasoner.model().breaches(position).into_iter().next() {
            return (Doubt::Breaks(breach.constraint, breach.places.clone()), breach.places);
        }
        self.start(position, SEARCH_STEPS, false);
        let reasoner = &mut self.reasoner;
        if reasoner.settle(Strength::Study).is_ok() {
            return (
                if is_hopeless { self.dead_end(position) } else { Doubt::NoWayFound },
                Vec::new(),
            );
        }
        let rule = &reasoner.rules[reasoner.last_rule];
        let shown =
            if reasoner.is_wide(reasoner.last_rule) { Vec::new() } else { rule.places.clone() };
        (Doubt::WillBreak(rule.constraint, shown), reasoner.filled_among(&rule.places, position))
    }
}

impl Reasoner<'_> {
    /// An empty place with few values left, and best of all one that gets more than a cross.
    pub fn choose(
        &self,
        position: &Position,
        solution: Option<&[usize]>,
    ) -> Option<(usize, usize)> {
        let (model, options) = (self.model(), &self.bounds.options);
        let value_of = |place| match solution {
            Some(solution) => solution[place],
            None => options.values(place).pop().unwrap_or_default(),
        };
        let empty = (0..position.len()).filter(|place| position[*place].is_none());
        let place = empty.min_by_key(|&place| {
            if model.is_cross(place, value_of(place)) { usize::MAX } else { options.count(place) }
        })?;
        Some((place, value_of(place)))
    }
}

/// The filled places whose values are not those of the solution.
fn differences(position: &Position, solution: &[usize]) -> Vec<usize> {
    (0..position.len())
        .filter(|place| position[*place].is_some_and(|value| value != solution[*place]))
        .collect()
}
