//! Replays the backtracking search one step at a time, for any puzzle that is an exact cover.

use super::stepper::Stepper;
use super::widget::{Action, Tools, Widget};
use crate::base::words::Words;
use crate::engine::Budget;
use crate::engine::cover::Cover;
use crate::engine::cover::Ending;
use crate::engine::cover::Step;
use crate::scene::figure::Figure;
use crate::scene::{Block, Button, Scene, Tone};

/// Nobody presses Next more often. A longer search says that it goes on.
const MAX_STEPS: usize = 2000;

/// How a puzzle names and draws the parts of its exact-cover problem.
pub trait Searched {
    fn cover(&self) -> &Cover;
    fn item_name(&self, item: usize, words: &Words) -> String;
    fn option_name(&self, option: usize, words: &Words) -> String;
    /// The options taken so far, pointing at the item under discussion.
    fn picture(&self, taken: &[usize], item: Option<usize>, words: &Words) -> Figure;
}

pub struct Replay<P> {
    puzzle: P,
    steps: Vec<Step>,
    is_whole: bool,
    /// The number of steps shown. One more than there are is the closing summary.
    stepper: Stepper,
}

impl<P: Searched> Replay<P> {
    pub fn new(puzzle: P) -> Self {
        let (cover, mut steps) = (puzzle.cover(), Vec::new());
        let ending = cover.walk(&cover.start(), &mut Budget::new(u64::MAX), &mut |step, _| {
            steps.push(step);
            steps.len() < MAX_STEPS
        });
        let stepper = Stepper::up_to(steps.len() + 1);
        Self { puzzle, steps, is_whole: ending == Ending::Finished, stepper }
    }

    fn shown(&self) -> &[Step] {
        &self.steps[..self.stepper.at.min(self.steps.len())]
    }

    /// What to say about the current step, and the item to point at.
    fn commentary(&self, found: usize, words: &Words) -> (Tone, String, Option<usize>) {
        if self.stepper.is_at_end() {
            let key = if self.is_whole { "replay.finished" } else { "replay.cut-short" };
            return (Tone::Plain, say!(words, key, count = found), None);
        }
        let about = |tone, key, item, option: Option<usize>, count: usize| {
            let name = self.puzzle.item_name(item, words);
            let option = option.map(|o| self.puzzle.option_name(o, words)).unwrap_or_default();
            (tone, say!(words, key, item = name, option = option, count = count), Some(item))
        };
        match self.shown().last().copied() {
            None => (Tone::Plain, say!(words, "replay.start"), None),
            Some(Step::Solution) => (Tone::Good, say!(words, "replay.found", count = found), None),
            Some(Step::Pick { item, ways }) => about(Tone::Plain, "replay.pick", item, None, ways),
            Some(Step::DeadEnd { item }) => about(Tone::Bad, "replay.dead-end", item, None, 0),
            Some(Step::Take { item, option }) => {
                about(Tone::Plain, "replay.take", item, Some(option), 0)
            }
            Some(Step::TakeBack { item, option }) => {
                about(Tone::Plain, "replay.take-back", item, Some(option), 0)
            }
        }
    }
}

impl<P: Searched> Widget for Replay<P> {
    fn position(&self) -> Vec<i64> {
        self.stepper.position()
    }

    fn restore(&mut self, position: &[i64]) -> Option<()> {
        self.stepper.restore(position)
    }

    fn act(&mut self, action: &Action, _: &Words) {
        self.stepper.act(action);
        if action.name == "skip" {
            let shown = self.shown().len();
            let ahead = self.steps[shown..].iter().position(|step| *step == Step::Solution);
            self.stepper.at = ahead.map_or(self.stepper.last, |ahead| shown + ahead + 1);
        }
    }

    fn scene(&self, words: &Words) -> Scene {
        let (mut taken, mut found, mut dead_ends) = (Vec::new(), 0, 0);
        for step in self.shown() {
            match step {
                Step::Take { option, .. } => taken.push(*option),
                Step::TakeBack { .. } => taken.truncate(taken.len() - 1),
                Step::Solution => found += 1,
                Step::DeadEnd { .. } => dead_ends += 1,
                Step::Pick { .. } => {}
            }
        }
        let (tone, commentary, item) = self.commentary(found, words);
        let skip = Button::new(say!(words, "replay.skip"), "skip").enabled(!self.is_done());
        let blocks = vec![
            self.stepper.buttons(Some(skip), words),
            Block::status(tone, &commentary),
            Block::Counters(vec![
                (say!(words, "replay.steps"), self.shown().len().to_string()),
                (say!(words, "replay.dead-ends"), dead_ends.to_string()),
                (say!(words, "replay.solutions"), found.to_string()),
            ]),
        ];
        Scene::new(self.puzzle.picture(&taken, item, words), blocks)
    }

    fn is_done(&self) -> bool {
        self.stepper.is_at_end()
    }

    fn tools(&self) -> Tools {
        Tools::Tour
    }
}
