//! One try at a puzzle. It makes a draft with all its clues, and changes that where the reasoning gets
//! stuck, keeping each change that leaves it no worse.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use typed_arena::Arena;

use super::posed::Posed;
use super::steps::{Done, STEP_COST};
use super::{Job, typing};
use crate::base::build::symmetry::Pattern;
use crate::base::fault::Fault;
use crate::base::grid::Point;
use crate::engine::Budget;
use crate::engine::build::Dice;
use crate::engine::logic::Model;
use crate::engine::logic::build::Task;
use crate::engine::logic::reason::build::Standing;
use crate::fixture::{Draft, GenreReader};
use crate::kinds::logic::build::read::Logic;
use crate::source::Diagnostic;

/// An attempt's budget grows with the square of the number of cells, within these limits.
const STEPS_PER_PAIR_OF_CELLS: u64 = 12_000;
const MIN_STEPS: u64 = 10_000_000;
const MAX_STEPS: u64 = 400_000_000;
/// What reading a draft costs in that budget, and each of its places.
const READING_COST: usize = 20_000;
const PLACE_COST: usize = 400;
/// A draft is given up after so many changes that make it no better, and one more for each cell.
const MAX_IDLE_CHANGES: usize = 30;
/// If the genre refuses so many drafts and takes none, its `[generate]` is wrong.
const MAX_REFUSED: usize = 30;
/// An attempt is given up if none of so many drafts has a solution.
const MAX_BARREN: usize = 100;
const MAX_REMEMBERED: usize = 16;

/// Why a draft came to nothing.
pub enum Stop {
    /// Another may do better.
    Discard,
    /// The genre does not take these keys.
    Refused(String),
    /// The recipe has a mistake.
    Mistake(Fault),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Mistake(fault)
    }
}

pub type Outcome<T> = Result<T, Stop>;

pub struct Attempt<'a> {
    pub job: &'a Job<'a>,
    pub dice: &'a mut Dice,
    pub budget: Budget,
    reader: GenreReader<'a>,
    /// As [`Job::reached`], for its own drafts.
    reached: usize,
}

/// A draft with all its clues.
pub struct Candidate {
    pub steps: Vec<Rc<Done>>,
    pub keys: String,
    pub posed: Posed,
    pub standing: Standing,
}

pub fn run(job: &Job, dice: &mut Dice) -> Result<Option<Draft>, Vec<Diagnostic>> {
    let texts = Arena::new();
    let Ok(reader) = GenreReader::new(&job.request.genre, job.order, &texts) else {
        return job.order.read("").map(|_| None);
    };
    let size = job.settings.size;
    let steps = STEPS_PER_PAIR_OF_CELLS * (size.width * size.height).pow(2) as u64;
    let budget = Budget::new(steps.clamp(MIN_STEPS, MAX_STEPS));
    let mut attempt = Attempt { job, dice, budget, reader, reached: 0 };
    let mut drafts = 0;
    let mut refused = 0;
    while attempt.budget.spend(READING_COST) {
        if drafts == MAX_BARREN && attempt.reached <= job.recipe.steps.len() {
            break;
        }
        drafts += 1;
        match attempt.make() {
            Ok(draft) => return Ok(Some(draft)),
            Err(Stop::Discard) => {}
            Err(Stop::Mistake(fault)) => return Err(vec![job.request.genre.text.error(fault)]),
            Err(Stop::Refused(keys)) => {
                refused += 1;
                if refused == drafts && (refused == MAX_REFUSED || attempt.budget.is_spent()) {
                    return Err(refusal(job, &keys));
                }
            }
        }
    }
    Ok(None)
}

fn refusal(job: &Job, keys: &str) -> Vec<Diagnostic> {
    let message = "the genre does not take the inputs that its `[generate]` makes";
    let mut problems = vec![Diagnostic::new(&job.request.genre.text.name, message)];
    problems.extend(job.order.read(keys).err().into_iter().flatten());
    problems
}

impl Attempt<'_> {
    fn make(&mut self) -> Outcome<Draft> {
        let steps = self.all_steps()?;
        let keys = self.keys_after(&steps);
        let candidate = self.judge(steps, keys, usize::MAX)?;
        self.reach(candidate.steps.len() + 1);
        let candidate = self.improve(candidate)?;
        let (keys, model) = match self.job.recipe.first_blanked() {
            Some(_) => self.take_clues_away(&candidate)?,
            None => (candidate.keys.clone(), candidate.posed.model.clone()),
        };
        Ok(Draft { keys, expected: &["unique", "grade"], pattern: pattern(&candidate, &model) })
    }

    pub fn reach(&mut self, stages: usize) {
        self.reached = self.reached.max(stages);
        self.job.reached.fetch_max(stages, Ordering::Relaxed);
    }

    fn keys_after(&self, steps: &[Rc<Done>]) -> String {
        typing::keys(&self.sheet_after(steps), &self.job.recipe)
    }

    pub fn read(&mut self, keys: &str) -> Outcome<Posed> {
        self.read_rules(keys, None)
    }

    /// For keys that other attempts may have too, such as those of an empty board.
    pub fn read_often(&mut self, keys: &str) -> Outcome<Arc<Posed>> {
        self.remembering(Some(keys), |attempt| attempt.read(keys))
    }

    /// With no keys it is the puzzle of the first step. It costs the same whether or not another attempt
    /// has made it, so threads change nothing.
    pub fn remembering(
        &mut self,
        keys: Option<&str>,
        pose: impl FnOnce(&mut Self) -> Outcome<Posed>,
    ) -> Outcome<Arc<Posed>> {
        let memory = || self.job.memory.lock().expect("nothing panics while it is locked");
        let known = memory().iter().find(|(own, _)| own.as_deref() == keys).map(|it| it.1.clone());
        if let Some(posed) = known {
            self.pay_for(&posed);
            return Ok(posed);
        }
        let job = self.job;
        let posed = Arc::new(pose(self)?);
        let mut memory = job.memory.lock().expect("nothing panics while it is locked");
        if memory.len() == MAX_REMEMBERED {
            // The first few are those that every attempt needs.
            memory.remove(MAX_REMEMBERED / 2);
        }
        memory.push((keys.map(str::to_owned), Arc::clone(&posed)));
        Ok(posed)
    }

    /// Its model allows just the puzzle's solutions, even where it has an objective.
    pub fn read_rules(&mut self, keys: &str, only: Option<&[usize]>) -> Outcome<Posed> {
        let read = self.reader.read::<Logic>(keys).ok();
        let posed = read.and_then(|(keys, inputs)| Posed::of_genre(keys, inputs, only).ok());
        let mut posed = posed.ok_or_else(|| Stop::Refused(keys.to_owned()))?;
        self.pay_for(&posed);
        let model = &mut posed.model;
        if model.objective.is_some() {
            let best = model.solve(&Task { effort: 1, max_listed: 2, symmetries: &[] }).best;
            let Some((value, true)) = best else { return Err(Stop::Discard) };
            *model = model.reaching(value);
        }
        Ok(posed)
    }

    pub fn pay_for(&mut self, posed: &Posed) {
        let places = posed.locations.len();
        self.budget.spend(READING_COST + PLACE_COST * places + STEP_COST * posed.steps as usize);
    }

    fn judge(
        &mut self,
        steps: Vec<Rc<Done>>,
        keys: String,
        max_doubt: usize,
    ) -> Outcome<Candidate> {
        let posed = self.read(&keys)?;
        let model = &posed.model;
        let mut fillings = steps.iter().rev().filter_map(|done| done.solution());
        let known = fillings.find(|(own, it)| own.model.sizes == model.sizes && model.allows(it));
        let known = known.map(|(_, filling)| filling);
        let standing = model.standing(self.job.order.grade, known, max_doubt, &mut self.budget);
        Ok(Candidate { standing: standing.ok_or(Stop::Discard)?, steps, keys, posed })
    }

    /// One that is too easy will do if it has clues to lose.
    fn is_good(&self, candidate: &Candidate) -> bool {
        candidate.standing.grade.is_some_and(|grade| {
            grade == self.job.order.grade || self.job.recipe.first_blanked().is_some()
        })
    }

    fn improve(&mut self, mut best: Candidate) -> Outcome<Candidate> {
        let size = self.job.settings.size;
        let max_idle = MAX_IDLE_CHANGES + (size.width * size.height) as usize;
        let mut idle = 0;
        while !self.is_good(&best) {
            idle += 1;
            if idle > max_idle || self.budget.is_spent() {
                return Err(Stop::Discard);
            }
            match self.change(&best) {
                Ok(changed) if changed.standing.shortfall() <= best.standing.shortfall() => {
                    if changed.standing.shortfall() < best.standing.shortfall() {
                        idle = 0;
                    }
                    best = changed;
                }
                Err(Stop::Mistake(fault)) => return Err(fault.into()),
                _ => {}
            }
        }
        Ok(best)
    }

    /// Many changes come to nothing, and are cheap, so it goes on until one alters the inputs.
    fn change(&mut self, old: &Candidate) -> Outcome<Candidate> {
        const TRIES: usize = 8;
        let changeable: Vec<_> =
            (0..old.steps.len()).filter(|it| old.steps[*it].can_change()).collect();
        let places = &old.posed.locations;
        if changeable.is_empty() || places.is_empty() {
            return Err(Stop::Discard);
        }
        for _ in 0..TRIES {
            // A late step upsets less, so each is twice as likely as the one before.
            let back = self.dice.tails() as usize % changeable.len();
            let changed = changeable[changeable.len() - 1 - back];
            let place = match &old.standing.doubtful[..] {
                [] => self.dice.below(places.len()),
                doubtful => self.dice.pick(doubtful),
            };
            let steps = match self.changed_steps(&old.steps, changed, places[place]) {
                Err(Stop::Discard) => continue,
                steps => steps?,
            };
            let keys = self.keys_after(&steps);
            if keys != old.keys {
                return self.judge(steps, keys, old.standing.doubt);
            }
        }
        Err(Stop::Discard)
    }
}

/// The solution, the givens, and how many rules are about each place. A turn or a flip only moves these.
fn pattern(candidate: &Candidate, model: &Model) -> Pattern {
    let mut marks = BTreeMap::new();
    let counts = model.constraints_of_places();
    for (place, given) in model.opening().into_iter().enumerate() {
        let [x, y] = candidate.posed.locations[place];
        let value = candidate.standing.solution[place];
        let mark = 2 * (counts[place] * model.sizes[place] + value) + given.iter().len();
        *marks.entry(Point::new(x, y)).or_insert(0) ^= mark as i32;
    }
    marks.into_iter().collect()
}
