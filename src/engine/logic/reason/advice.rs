//! What a learner should do next, from their own sheet.

use std::cell::Cell;

use super::search::Finish;
use super::span::Span;
use super::{Doubt, Position, Reasoner, Sheet, Step};
use crate::engine::logic::Model;

/// The steps for finding a forced step, and for each search, on a board with no more places than a
/// 9 by 9 grid has borders.
const REASONING_STEPS: i64 = 1_600_000;
pub(super) const SEARCH_STEPS: i64 = 500_000;
const USUAL_PLACES: usize = 180;
/// A larger board gets more, up to this many times as many.
const MAX_SCALE: usize = 6;

/// The solutions that advice may lead to.
pub struct Goal<'a> {
    pub is_wanted: &'a dyn Fn(&[usize]) -> bool,
    pub known: Known<'a>,
}

/// What the build found out. With an objective, a solution also tells which value is the best.
#[derive(Clone, Copy)]
pub enum Known<'a> {
    Nothing,
    NoSolution,
    OneSolution(&'a [usize]),
    OnlySolution(&'a [usize]),
}

impl<'a> Known<'a> {
    fn solution(self) -> Option<&'a [usize]> {
        match self {
            Self::OneSolution(solution) | Self::OnlySolution(solution) => Some(solution),
            Self::Nothing | Self::NoSolution => None,
        }
    }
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

impl Model {
    /// There is none for a solution that is wanted. Following it always ends at one, if one is known.
    ///
    /// It builds on the sheet's notes that are true of every solution, and passes over the others.
    pub fn advise(&self, sheet: &Sheet, goal: &Goal) -> Option<Advice> {
        if let Known::NoSolution = goal.known {
            return Some(Advice::Impossible);
        }
        let scale = self.sizes.len().div_ceil(USUAL_PLACES).clamp(1, MAX_SCALE) as i64;
        let mut reasoner = Reasoner::new(self, &sheet.position, 2 * scale * REASONING_STEPS);
        reasoner.sheet.notation = sheet.notation;
        let mut at_best = None;
        if let (Some(objective), Some(known)) = (self.objective, goal.known.solution()) {
            let best = Span::at(self.evaluate(known)[objective.term]);
            at_best = Some(reasoner.add(self.constraints.len(), objective.term, best));
        }
        Adviser { reasoner, goal, scale, at_best }.advise(sheet)
    }
}

pub(super) struct Adviser<'a> {
    pub reasoner: Reasoner<'a>,
    goal: &'a Goal<'a>,
    scale: i64,
    /// The rule that the objective is at its best. Searches use it, and arguments do not.
    at_best: Option<usize>,
}

impl Adviser<'_> {
    fn advise(&mut self, sheet: &Sheet) -> Option<Advice> {
        let position = &sheet.position;
        let (solution, first_choice) = match self.finish(position, SEARCH_STEPS) {
            Finish::Found(solution, first_choice) => (Some(solution), first_choice),
            Finish::Unknown if self.goal.known.solution().is_none() => (None, None),
            finish => return Some(self.retreat(position, matches!(finish, Finish::NoneExists))),
        };
        let trusted = self.trusted_notes(sheet);
        self.start(position, REASONING_STEPS);
        self.reasoner.sheet.ruled_out = trusted;
        let Ok(mut step) = self.reasoner.simplest_step(self.has_one_solution()) else {
            return Some(self.retreat(position, true));
        };
        // A true note may have been too hard to confirm, and is not to be made twice.
        step.take_if(|step| {
            let is_noted = |value: &usize| sheet.ruled_out.contains(&(step.place, *value));
            step.is_note() && step.lost.iter().all(is_noted)
        });
        let (place, value) = match &step {
            Some(note) if note.is_note() => return step.map(Advice::Forced),
            Some(step) => (step.place, step.left[0]),
            None => self.reasoner.choose(solution.as_deref())?,
        };
        if let (Some(solution), Some(branch)) = (&solution, first_choice) {
            // The next hint must find its way too, or it would ask for this one back.
            let mut next = position.to_vec();
            next[place] = Some(value);
            let is_new = position[branch] != Some(solution[branch]);
            if is_new && !matches!(self.finish(&next, SEARCH_STEPS), Finish::Found(..)) {
                let outlook = Outlook::Works;
                return Some(Advice::Choose { place: branch, value: solution[branch], outlook });
            }
        }
        let outlook = match (step, solution) {
            (Some(step), _) => return Some(Advice::Forced(step)),
            (None, Some(_)) => self.outlook(position, place, value),
            (None, None) => Outlook::Untested,
        };
        Some(Advice::Choose { place, value, outlook })
    }

    fn has_one_solution(&self) -> bool {
        matches!(self.goal.known, Known::OnlySolution(_))
    }

    fn trusted_notes(&mut self, sheet: &Sheet) -> Vec<(usize, usize)> {
        let mut notes = sheet.ruled_out.clone();
        if let Known::OnlySolution(only) = self.goal.known {
            notes.retain(|&(place, value)| only[place] != value);
            return notes;
        }
        self.start(&sheet.position, SEARCH_STEPS);
        self.reasoner.confirm(&notes)
    }

    /// Gets ready to reason from the position, with no notes and with no regard to any objective.
    pub(super) fn start(&mut self, position: &Position, steps: i64) {
        self.reasoner.sheet.position.copy_from_slice(position);
        self.reasoner.sheet.ruled_out.clear();
        self.reasoner.restart();
        self.reasoner.allow(self.scale * steps);
        if let Some(rule) = self.at_best {
            self.reasoner.is_active[rule] = false;
        }
    }

    pub(super) fn start_for_best(&mut self, position: &Position, steps: i64) {
        self.start(position, steps);
        if let Some(rule) = self.at_best {
            self.reasoner.is_active[rule] = true;
        }
    }

    /// Looks for a solution that is wanted, and that agrees with the position.
    pub(super) fn finish(&mut self, position: &Position, steps: i64) -> Finish {
        self.start_for_best(position, steps);
        if let Some(known) = self.goal.known.solution()
            && self.differences(known).is_empty()
        {
            return Finish::Found(known.to_vec(), None);
        }
        if self.has_one_solution() {
            return Finish::NoneExists;
        }
        self.reasoner.finish(self.goal.is_wanted)
    }

    /// The places of the reasoner's sheet whose entries do not agree with the solution.
    pub(super) fn differences(&self, solution: &[usize]) -> Vec<usize> {
        let sheet = &self.reasoner.sheet;
        (0..solution.len()).filter(|place| sheet.contradicts(*place, solution[*place])).collect()
    }

    fn outlook(&mut self, position: &Position, place: usize, value: usize) -> Outlook {
        self.start_for_best(position, SEARCH_STEPS / 2);
        if self.has_one_solution() || self.reasoner.rule_out(place, value).is_err() {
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
}

impl Reasoner<'_> {
    /// A place that lacks its entry and has few values left, and best of all one that gets more
    /// than a cross.
    pub fn choose(&self, solution: Option<&[usize]>) -> Option<(usize, usize)> {
        let mut best = None;
        let mut fewest = usize::MAX;
        for (place, entry) in self.sheet.position.iter().enumerate() {
            let value = match solution {
                Some(solution) => solution[place],
                None => self.bounds.options.values(place).pop()?,
            };
            let choices =
                if self.is_cross(place, value) { usize::MAX - 1 } else { self.count(place) };
            if *entry != Some(value) && choices < fewest {
                best = Some((place, value));
                fewest = choices;
            }
        }
        best
    }
}
