//! Takes away the clues that a draft can do without at its grade.

use std::sync::Arc;

use super::attempt::{Attempt, Candidate, Outcome, Stop};
use super::recipe::Action;
use super::sheet::centre_of;
use super::typing;
use crate::base::fault::Fault;
use crate::base::grid::Point;
use crate::engine::build::Grade;
use crate::engine::logic::Model;
use crate::engine::logic::reason::build::{Clue, Location, Standing};
use crate::expr::build::{Value, equal};

/// How often a puzzle that is too easy trades some of its clues for others, and how many.
const MAX_TRADES: usize = 24;
const CLUES_TRADED: usize = 4;

/// A draft's clues, in the order of its steps.
pub struct Clues<'a> {
    pub candidate: &'a Candidate,
    /// Of each, if it is in a drawing.
    pub squares: Vec<Option<Location>>,
    /// What each adds to the model. Without this, each choice of clues has to be read.
    parts: Option<Vec<Clue>>,
}

/// The value with the blank in place of each clue that is not kept. It asks about each in turn.
fn thinned(value: &Value, blank: &Value, keeps: &mut dyn FnMut() -> bool) -> Result<Value, Fault> {
    match value {
        Value::List(items) => Value::list(
            items.iter().map(|item| thinned(item, blank, keeps)).collect::<Result<_, _>>()?,
        ),
        Value::Table(table) => {
            let entry =
                |(key, item): &(String, Value)| Ok((key.clone(), thinned(item, blank, keeps)?));
            Ok(Value::Table(table.iter().map(entry).collect::<Result<Arc<_>, Fault>>()?))
        }
        Value::None => Ok(Value::None),
        _ if equal(value, blank) == Some(true) || keeps() => Ok(value.clone()),
        _ => Ok(blank.clone()),
    }
}

impl Attempt<'_> {
    /// The puzzle's keys and its model.
    pub fn take_clues_away(&mut self, candidate: &Candidate) -> Outcome<(String, Model)> {
        let mut clues =
            Clues { candidate, squares: self.squares_of_clues(candidate)?, parts: None };
        clues.parts = self.parts_of_clues(&clues)?;
        self.check_blanks(&clues)?;
        let mut is_kept = self.fewest(&clues)?;
        self.add_extras(&clues, &mut is_kept)?;
        Ok((self.keys_keeping(candidate, &is_kept)?, self.model_keeping(&clues, &is_kept)?))
    }

    /// A blank that the genre reads as a clue would leave every clue in place, with no word of why.
    fn check_blanks(&mut self, clues: &Clues) -> Outcome<()> {
        let Candidate { posed, standing, .. } = clues.candidate;
        let keys = self.keys_keeping(clues.candidate, &[])?;
        let Ok(bare) = self.read_often(&keys) else { return Ok(()) };
        if posed.had_objective()
            || !bare.has_board_of(posed)
            || bare.model.allows(&standing.solution)
        {
            return Ok(());
        }
        let recipe = &self.job.recipe;
        let step = &recipe.steps[recipe.first_blanked().expect("there are clues to take away")];
        let message = "with `blank` in place of its clues, the solution breaks a rule";
        let help = "`blank` is what the genre takes as no clue, such as \".\"";
        Err(Fault::new(step.span.clone(), message).help(help).into())
    }

    fn squares_of_clues(&self, candidate: &Candidate) -> Outcome<Vec<Option<Location>>> {
        let mut squares = Vec::new();
        for (step, done) in self.job.recipe.steps.iter().zip(&candidate.steps) {
            let Some(blank) = &step.blank else { continue };
            let mut add = |value: &Value, square| {
                thinned(value, blank, &mut || {
                    squares.push(square);
                    true
                })
            };
            if let Action::Draw(_) = step.action {
                let grid = done.sheet.grid()?;
                let layer = done.sheet.layers.last().expect("the step has drawn one");
                for (square, value) in Point::all_within(grid.width, grid.height).zip(&layer.values)
                {
                    add(value, Some(centre_of(square)))?;
                }
            } else {
                add(done.sheet.get(&step.name).expect("the step has named its result"), None)?;
            }
        }
        Ok(squares)
    }

    /// Clues past the end of the list are not kept.
    pub fn keys_keeping(&mut self, candidate: &Candidate, is_kept: &[bool]) -> Outcome<String> {
        let mut is_kept = is_kept.iter();
        let keeps = &mut || is_kept.next() == Some(&true);
        let recipe = &self.job.recipe;
        let first = recipe.first_blanked().expect("there are clues to take away");
        let mut sheet = self.sheet_after(&candidate.steps[..first]);
        for (step, done) in recipe.steps.iter().zip(&candidate.steps).skip(first) {
            let Some(blank) = &step.blank else {
                sheet = self.repeat(step, done, sheet)?;
                continue;
            };
            let whole = done.sheet.get(&step.name).expect("the step has named its result");
            let value = thinned(whole, blank, keeps)?;
            match step.action {
                Action::Draw(_) => sheet.draw(&step.name, value),
                _ => sheet.set(&step.name, value),
            }
        }
        Ok(typing::keys(&sheet, recipe))
    }

    fn model_keeping(&mut self, clues: &Clues, is_kept: &[bool]) -> Outcome<Model> {
        if let Some(parts) = &clues.parts {
            return Ok(clues.candidate.posed.model.keeping(parts, is_kept));
        }
        let keys = self.keys_keeping(clues.candidate, is_kept)?;
        if self.job.order.read(&keys).is_err() {
            return Err(Stop::Refused(keys));
        }
        Ok(self.read(&keys)?.model)
    }

    /// `None` unless those clues leave the same one solution, and no more than the wanted grade.
    fn standing_with(&mut self, clues: &Clues, is_kept: &[bool]) -> Outcome<Option<Standing>> {
        let model = match self.model_keeping(clues, is_kept) {
            Err(Stop::Refused(_)) => return Ok(None),
            model => model?,
        };
        let full = clues.candidate;
        let solution = &full.standing.solution[..];
        let is_solution = model.sizes == full.posed.model.sizes && model.allows(solution);
        let known = is_solution.then_some(solution);
        let standing = model.standing(self.job.order.grade, known, 0, &mut self.budget);
        if self.budget.is_spent() { Err(Stop::Discard) } else { Ok(standing) }
    }

    /// A set of the wanted grade, from which none can go.
    fn fewest(&mut self, clues: &Clues) -> Outcome<Vec<bool>> {
        let mut order = self.dice.shuffled(0..clues.squares.len());
        let mut best: Option<(Vec<bool>, Standing)> = None;
        for _ in 0..MAX_TRADES {
            let is_kept = self.thin(clues, order)?;
            if self.job.order.grade == Grade::Easy {
                return Ok(is_kept);
            }
            if best.as_ref().is_none_or(|(known, _)| *known != is_kept)
                && let Some(standing) = self.standing_with(clues, &is_kept)?
            {
                if standing.grade == Some(self.job.order.grade) {
                    return Ok(is_kept);
                }
                if best.as_ref().is_none_or(|(_, known)| standing.shortfall() <= known.shortfall())
                {
                    best = Some((is_kept, standing));
                }
            }
            let Some((is_kept, _)) = &best else { break };
            let (kept, gone): (Vec<_>, Vec<_>) =
                (0..clues.squares.len()).partition(|clue| is_kept[*clue]);
            if gone.is_empty() || kept.is_empty() {
                break;
            }
            order = self.dice.shuffled(kept);
            order.extend(self.dice.shuffled(gone).into_iter().take(CLUES_TRADED));
        }
        Err(Stop::Discard)
    }

    /// Tries to do without each clue of the order. Those that are not in it are gone already.
    fn thin(&mut self, clues: &Clues, mut order: Vec<usize>) -> Outcome<Vec<bool>> {
        let Some(parts) = &clues.parts else {
            return self.thin_by_reading(clues, &order);
        };
        // A genre's own sort of clue is what makes it that genre, so givens go first.
        order.sort_by_key(|clue| parts[*clue].givens.is_empty());
        let Candidate { posed, standing, .. } = clues.candidate;
        let wanted = self.job.order.grade;
        let model = &posed.model;
        model.thin(parts, &order, &standing.solution, wanted, &mut self.budget).ok_or(Stop::Discard)
    }

    /// Here taking one clue away may make another needless, so it goes round until none can go.
    fn thin_by_reading(&mut self, clues: &Clues, order: &[usize]) -> Outcome<Vec<bool>> {
        let mut is_kept: Vec<_> =
            (0..clues.squares.len()).map(|clue| order.contains(&clue)).collect();
        let mut untested = order.len();
        for &clue in order.iter().cycle() {
            if untested == 0 {
                break;
            }
            untested -= 1;
            if is_kept[clue] {
                is_kept[clue] = false;
                match self.standing_with(clues, &is_kept)? {
                    Some(_) => untested = order.len() - 1,
                    None => is_kept[clue] = true,
                }
            }
        }
        Ok(is_kept)
    }

    /// Gives back as many clues as were asked for, of those that leave the grade as it is.
    fn add_extras(&mut self, clues: &Clues, is_kept: &mut [bool]) -> Outcome<()> {
        let mut wanted = self.job.request.extra_clues;
        if wanted == 0 {
            return Ok(());
        }
        for clue in self.dice.shuffled((0..clues.squares.len()).filter(|clue| !is_kept[*clue])) {
            is_kept[clue] = true;
            let grade = self.standing_with(clues, is_kept)?.and_then(|standing| standing.grade);
            if grade != Some(self.job.order.grade) {
                is_kept[clue] = false;
                continue;
            }
            wanted -= 1;
            if wanted == 0 {
                return Ok(());
            }
        }
        Err(Stop::Discard)
    }
}
