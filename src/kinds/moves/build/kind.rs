//! Ties the parts of the kind together.

use include_dir::{Dir, include_dir};

use super::answer::{Step, choices_of};
use super::keys::Keys;
use super::read::Moves;
use super::solve::Solution;
use super::{facts, views};
use crate::base::fault::Fault;
use crate::base::json::Json;
use crate::base::words::Words;
use crate::fixture::{Audit, Cited, Effort, Facts, Kind, Pick, View};
use crate::kinds::moves::play::Widgets;
use crate::play::widget::Spec;
use crate::scene::figure::Figure;
use crate::source;

static GENRES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/kinds/moves/build/genres");

impl Kind for Moves {
    type Rules = Self;
    type Keys = Keys;
    type Solution = Solution;

    const NAME: &'static str = Widgets::MODULE;
    const STARTER: &'static str = include_str!("starter.toml");
    const HAS_OWN_RULES: bool = true;
    const TELLING_KEY: Option<&'static str> = Some("move");
    const GENRES: Option<&'static Dir<'static>> = Some(&GENRES);

    fn read(keys: Keys, cited: &mut Cited) -> Result<Self, Vec<Fault>> {
        Self::from_keys(keys, cited)
    }

    fn rules(&self) -> &Self {
        self
    }

    fn meaning(&self) -> String {
        self.meaning.clone()
    }

    fn read_answer(&self, json: &Json, words: &Words) -> Result<Vec<Step>, Fault> {
        Self::read_steps(json, words)
    }

    fn write_answer(&self, steps: &Vec<Step>) -> String {
        self.write_steps(steps)
    }

    fn solver_input(&self) -> String {
        let own = &self.own_facts;
        let input = (self.program(), &own.program, own.terms(), &own.mentions, &self.meaning);
        source::digest([postcard::to_allocvec(&input).expect("a program is plain data")])
            .to_string()
    }

    fn solve(&self, effort: &Effort) -> Solution {
        self.search(effort)
    }

    /// Best play in a game that never ends is no answer.
    fn answers(&self, solution: &Solution) -> Vec<Vec<Step>> {
        let line = solution.line.iter().filter(|_| solution.line_ends);
        line.map(|line| line.iter().copied().map(Step::Choice).collect()).collect()
    }

    fn disproved(&self, solution: &Solution) -> Vec<Fault> {
        match &solution.stumble {
            Some(choices) => vec![self.fault_after(choices)],
            None => self.own_facts.faults(&solution.own),
        }
    }

    fn facts(&self, solution: &Solution) -> Facts {
        facts::of(self, solution)
    }

    fn audit(&self, solution: &Solution, audit: &mut Audit) {
        self.write_audit(solution, audit);
    }

    fn figure(&self, answer: Option<&Vec<Step>>, words: &Words) -> Figure {
        let choices = answer.map_or(Vec::new(), |steps| choices_of(steps));
        self.draw(&self.play_out(&choices).position, words)
    }

    fn views(&self) -> Vec<View<Self>> {
        views::all(self)
    }

    fn picks(&self, words: &Words) -> Vec<Pick> {
        views::picks(self, words)
    }
}
