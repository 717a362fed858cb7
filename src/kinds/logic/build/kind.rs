//! Solves a logic puzzle.

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use super::facts::{self, Agreement};
use super::keys::Keys;
use super::read::Logic;
use super::{answer, audit, generate, views};
use crate::base::fault::Fault;
use crate::base::json::Json;
use crate::base::words::Words;
use crate::engine::logic::Model;
use crate::engine::logic::build::{Clash, Task};
use crate::fixture::{Audit, Cited, Effort, Facts, Generator, Kind, Pick, Solutions, View};
use crate::kinds::logic::play::Widgets;
use crate::kinds::logic::play::figure::Drawing;
use crate::kinds::logic::play::puzzle::{Entry, Puzzle};
use crate::play::rules::{Rules, Verdict, Violation};
use crate::play::widget::Spec;
use crate::scene::figure::Figure;
use crate::source::{self, limits};

static GENRES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/kinds/logic/build/genres");

#[derive(Serialize, Deserialize)]
pub struct Solution {
    /// Each has an entry for every place, in order.
    pub solutions: Solutions<Vec<Entry>>,
    pub distinct: Option<u128>,
    /// The best value of the objective's term that was found, and whether none is better.
    pub best: Option<(i64, bool)>,
    pub clash: Option<Clash>,
    /// For each of the author's own facts.
    pub agreements: Vec<Agreement>,
}

pub fn entries(filling: &[usize]) -> Vec<Entry> {
    filling.iter().enumerate().map(|(place, &value)| Entry { place, value }).collect()
}

/// Of a solution, which has an entry for every place.
pub fn filling(solution: &[Entry]) -> Vec<usize> {
    solution.iter().map(|entry| entry.value).collect()
}

impl Kind for Logic {
    type Rules = Puzzle;
    type Keys = Keys;
    type Solution = Solution;

    const NAME: &'static str = Widgets::MODULE;
    const STARTER: &'static str = include_str!("starter.toml");
    const GENERATOR: Option<Generator> = Some(Generator::OfGenres(generate::run));
    const HAS_OWN_RULES: bool = true;
    const GENRES: Option<&'static Dir<'static>> = Some(&GENRES);

    fn read(keys: Keys, cited: &mut Cited) -> Result<Self, Vec<Fault>> {
        Self::from_keys(keys, cited)
    }

    fn rules(&self) -> &Puzzle {
        &self.puzzle
    }

    fn meaning(&self) -> String {
        self.meaning.clone()
    }

    fn read_answer(&self, json: &Json, words: &Words) -> Result<Vec<Entry>, Fault> {
        answer::read(self, json, words)
    }

    fn write_answer(&self, entries: &Vec<Entry>) -> String {
        answer::write(self, entries)
    }

    /// With an objective, a filling that keeps the rules is a solution only if none is better.
    fn judge(&self, entries: &Vec<Entry>, effort: u64, words: &Words) -> Verdict {
        let verdict = self.puzzle.check(entries, words);
        let model = &self.puzzle.model;
        let (Verdict::Solved, Some(objective)) = (&verdict, model.objective) else {
            return verdict;
        };
        let filling: Vec<_> = self.puzzle.position(entries).into_iter().flatten().collect();
        let reached = model.evaluate(&filling)[objective.term];
        match model.solve(&Task { effort, max_listed: 2, symmetries: &[] }).best {
            Some((best, _)) if best != reached && (best > reached) == objective.is_maximum => {
                let [value, best] =
                    [reached, best].map(|term| self.objective_value(term).in_words(words));
                let message = say!(words, "logic.not-best", value = value, best = best);
                Verdict::of(vec![Violation::new("best", message)])
            }
            _ => verdict,
        }
    }

    fn solver_input(&self) -> String {
        let model = postcard::to_allocvec(&self.puzzle.model).expect("a model is plain data");
        source::digest([&model[..], self.meaning.as_bytes(), self.facts_meaning.as_bytes()])
            .to_string()
    }

    fn solve(&self, effort: &Effort) -> Solution {
        let model = &self.puzzle.model;
        let symmetries: Vec<_> =
            self.grid_symmetries().into_iter().map(|way| self.images(way)).collect();
        let effort = effort.factor;
        let outcome =
            model.solve(&Task { effort, max_listed: limits::MAX_GALLERY, symmetries: &symmetries });
        let grade = match (outcome.count.is_one(), outcome.listed.first()) {
            (Some(true), Some(only)) => at_best(model, outcome.best).grade(only, effort),
            _ => None,
        };
        Solution {
            agreements: facts::agreements(self, &outcome, effort),
            solutions: Solutions {
                total: outcome.count.into(),
                count: outcome.count,
                listed: outcome.listed.iter().map(|one| entries(one)).collect(),
                grade,
            },
            distinct: outcome.distinct,
            best: outcome.best,
            clash: outcome.clash,
        }
    }

    fn answers(&self, solution: &Solution) -> Vec<Vec<Entry>> {
        solution.solutions.listed.clone()
    }

    fn disproved(&self, solution: &Solution) -> Vec<Fault> {
        facts::disagreements(self, solution)
    }

    fn facts(&self, solution: &Solution) -> Facts {
        facts::of(self, solution)
    }

    fn evidence(&self, solution: &Solution, fact: &str) -> Option<String> {
        audit::evidence(self, solution, fact)
    }

    fn audit(&self, solution: &Solution, audit: &mut Audit) {
        audit::write(self, solution, audit);
    }

    fn figure(&self, answer: Option<&Vec<Entry>>, words: &Words) -> Figure {
        self.puzzle.draw(
            &Drawing { entries: answer.cloned().unwrap_or_default(), ..Drawing::default() },
            words,
        )
    }

    fn views(&self) -> Vec<View<Self>> {
        views::all(self)
    }

    fn picks(&self, words: &Words) -> Vec<Pick> {
        views::picks(self, words)
    }
}

/// The model whose fillings are the puzzle's solutions.
pub fn at_best(model: &Model, best: Option<(i64, bool)>) -> Model {
    best.map_or_else(|| model.clone(), |(value, _)| model.reaching(value))
}
