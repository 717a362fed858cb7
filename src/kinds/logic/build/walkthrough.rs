//! The view `walkthrough`: a whole deduction, with each step put in words.

use super::builder;
use super::kind::filling;
use super::read::Logic;
use crate::base::words::Words;
use crate::engine::logic::Model;
use crate::engine::logic::reason::{Reason, Step};
use crate::fixture::{Interactive, Part, Request, Shown};
use crate::kinds::logic::play::Widgets;
use crate::kinds::logic::play::hint::reasons::after;
use crate::kinds::logic::play::hint::{Deed, deed_of};
use crate::kinds::logic::play::puzzle::{Entry, Puzzle};
use crate::kinds::logic::play::walkthrough::{Stage, Walkthrough};
use crate::scene::{Block, Scene};

type Solved = crate::fixture::Solved<Logic>;

/// Less than a hint has, as here the reason and the move share one message.
const ROOM_FOR_RULES: usize = 75;

/// Why there are no more steps.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Solved,
    /// There is more than one solution.
    Open,
    /// There is none.
    Impossible,
    /// The number of solutions is not known, or the steps ran out.
    Stuck,
}

pub fn view(solved: &Solved, request: &mut Request) -> Shown {
    let words = request.words;
    let puzzle = &solved.puzzle.puzzle;
    let (steps, ending) = deduce(solved);
    let mut stages = vec![word(say!(words, "walkthrough.start"))];
    for (index, step) in steps.iter().enumerate() {
        let mut stage = stage_of(puzzle, step, words);
        let rules = puzzle.quote(&step.constraints, usize::MAX).text;
        // The message may have had no room for them all.
        let key = if stage.message.contains(&rules) {
            "walkthrough.step"
        } else {
            "walkthrough.step-rules"
        };
        stage.footnote = say!(words, key, step = index + 1, steps = steps.len(), rules = rules);
        stages.push(stage);
    }
    stages.push(word(say!(words, ending.key())));
    let lines: Vec<_> = stages[1..].iter().map(|stage| stage.message.clone()).collect();
    // The reasoning is done, so the page needs no terms, and none of the rules' words.
    let Model { sizes, givens, .. } = puzzle.model.clone();
    let model = Model { sizes, givens, ..Model::default() };
    let puzzle = Puzzle { model, captions: Vec::new(), sayings: Vec::new(), ..puzzle.clone() };
    let walkthrough = Walkthrough { puzzle, stages, is_solved: ending == Ending::Solved };
    let figure = walkthrough.figure(lines.len(), words);
    Ok(vec![Part::Interactive(Interactive {
        is_exercise: true,
        fallback: Some(Scene::new(figure, vec![Block::list(&lines)])),
        ..Interactive::new(Widgets::Walkthrough(walkthrough), words)
    })])
}

fn deduce(Solved { puzzle: Logic { puzzle, .. }, solution }: &Solved) -> (Vec<Step>, Ending) {
    let model = &puzzle.model;
    let solutions = &solution.solutions;
    let is_unique = solutions.count.is_one();
    let only = match solutions.listed.first() {
        Some(first) if is_unique == Some(true) => Some(filling(first)),
        _ => None,
    };
    let steps = model.deduce(only.as_deref(), builder::notation(puzzle));
    let mut position = model.opening();
    for (place, value) in steps.iter().flat_map(Step::entries) {
        position[place] = Some(value);
    }
    let ending = match position.into_iter().collect::<Option<Vec<_>>>() {
        Some(filling) if model.allows(&filling) && solutions.listed.len() <= 1 => Ending::Solved,
        _ if solutions.listed.len() > 1 => Ending::Open,
        _ if is_unique == Some(false) && solutions.listed.is_empty() => Ending::Impossible,
        _ => Ending::Stuck,
    };
    (steps, ending)
}

impl Ending {
    fn key(self) -> &'static str {
        match self {
            Self::Solved => "walkthrough.solved",
            Self::Open => "walkthrough.open",
            Self::Impossible => "walkthrough.impossible",
            Self::Stuck => "walkthrough.stuck",
        }
    }
}

/// A stage that changes nothing on the board.
fn word(message: String) -> Stage {
    Stage { message, ..Stage::default() }
}

fn stage_of(puzzle: &Puzzle, step: &Step, words: &Words) -> Stage {
    let mut stage = word(tell(puzzle, step, words));
    stage.lit = puzzle.spots_of(step.constraints_shown(), &step.shown);
    match deed_of(step) {
        (Deed::Pencil, entries) => stage.pencilled = entries,
        (Deed::Strike, entries) => stage.struck = entries,
        (_, entries) => stage.entries = entries,
    }
    stage
}

/// A step's reason and what it comes to.
fn tell(puzzle: &Puzzle, step: &Step, words: &Words) -> String {
    let why = match &step.reason {
        Reason::OnlyValue if is_tried(puzzle, step) => {
            let claim = puzzle.claim(Entry { place: step.place, value: step.left[0] }, words);
            return say!(words, "walkthrough.trying", claim = claim);
        }
        Reason::OnlyValue => rules_of(puzzle, step, words),
        Reason::Supposing { refuted, .. } if refuted.len() == 1 => {
            let claim = puzzle.claim(Entry::of(&refuted[0]), words);
            say!(
                words,
                "walkthrough.if",
                claim = claim,
                rule = puzzle.quote(&step.constraints, 0).text
            )
        }
        _ => puzzle.why(step, words),
    };
    let told = after(why, &puzzle.conclusion(step, words));
    match step.also.len() {
        0 => told,
        count => after(told, &say!(words, "walkthrough.also", count = count)),
    }
}

/// Whether it names nothing that forces it, and so was taken from the solution.
fn is_tried(puzzle: &Puzzle, step: &Step) -> bool {
    step.constraints.is_empty() && !step.uses_notes && puzzle.model.sizes[step.place] > 1
}

fn rules_of(puzzle: &Puzzle, step: &Step, words: &Words) -> String {
    let quoted = puzzle.quote(&step.constraints, ROOM_FOR_RULES);
    if quoted.untold > 0 {
        return after(quoted.text, &say!(words, "walkthrough.with-more", more = quoted.untold));
    }
    if step.uses_notes {
        return after(quoted.text, words.get("walkthrough.with-notes"));
    }
    quoted.text
}
