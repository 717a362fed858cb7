//! Replays the backtracking search one step at a time.

use super::CoverModel;
use crate::base::words::Words;
use crate::engine::Budget;
use crate::engine::cover::{Ending, Step};
use crate::play::drawn::{Drawn, Look};
use crate::play::stepper::Stepper;
use crate::play::widget::{Action, Face, Tools, Widget};
use crate::scene::{Block, Button, Counter, Frame, Message, Tone};

/// Nobody presses Next more often. A longer search says that it goes on.
const MAX_STEPS: usize = 2000;

pub struct Replay<M> {
    model: M,
    steps: Vec<Step>,
    is_whole: bool,
    /// The number of steps shown. One more than there are is the closing summary.
    stepper: Stepper,
}

/// Where the steps so far have led.
#[derive(Default)]
struct Progress {
    taken: Vec<usize>,
    solutions: usize,
    dead_ends: usize,
}

impl<M: CoverModel> Replay<M> {
    pub fn new(model: M) -> Self {
        let cover = model.cover();
        let mut steps = Vec::new();
        let ending = cover.walk(&cover.start(), &mut Budget::new(u64::MAX), &mut |step, _| {
            steps.push(step);
            steps.len() < MAX_STEPS
        });
        let stepper = Stepper::up_to(steps.len() + 1);
        Self { model, steps, is_whole: ending == Ending::Finished, stepper }
    }

    fn shown(&self) -> &[Step] {
        &self.steps[..self.stepper.at.min(self.steps.len())]
    }

    fn progress(&self) -> Progress {
        let mut progress = Progress::default();
        for step in self.shown() {
            match step {
                Step::Take { option, .. } => progress.taken.push(*option),
                Step::TakeBack { option, .. } => progress.taken.retain(|taken| taken != option),
                Step::Solution => progress.solutions += 1,
                Step::DeadEnd { .. } => progress.dead_ends += 1,
                Step::Pick { .. } => {}
            }
        }
        progress
    }

    /// The item that the current step is about.
    fn item(&self) -> Option<usize> {
        match *self.shown().last()? {
            _ if self.stepper.is_at_end() => None,
            Step::Solution => None,
            Step::Pick { item, .. }
            | Step::DeadEnd { item }
            | Step::Take { item, .. }
            | Step::TakeBack { item, .. } => Some(item),
        }
    }

    fn message(&self, solutions: usize, words: &Words) -> Message {
        if self.stepper.is_at_end() {
            let key = if self.is_whole { "replay.finished" } else { "replay.cut-short" };
            return Message::new(Tone::Plain, &say!(words, key, count = solutions));
        }
        let Some(&step) = self.shown().last() else {
            return Message::new(Tone::Plain, words.get("replay.start"));
        };
        let tone = match step {
            Step::Solution => Tone::Good,
            Step::DeadEnd { .. } => Tone::Bad,
            _ => Tone::Plain,
        };
        Message::new(tone, &self.commentary(step, solutions, words))
    }

    fn commentary(&self, step: Step, solutions: usize, words: &Words) -> String {
        match step {
            Step::Solution => say!(words, "replay.found", count = solutions),
            Step::Pick { item, ways } => {
                say!(words, "replay.pick", item = self.model.item_name(item, words), count = ways)
            }
            Step::DeadEnd { item } => {
                say!(words, "replay.dead-end", item = self.model.item_name(item, words))
            }
            Step::Take { item, option } => self.say_choice("replay.take", item, option, words),
            Step::TakeBack { item, option } => {
                self.say_choice("replay.take-back", item, option, words)
            }
        }
    }

    fn say_choice(&self, key: &str, item: usize, option: usize, words: &Words) -> String {
        let item = self.model.item_name(item, words);
        let option = self.model.option_name(option, words);
        say!(words, key, item = item, option = option)
    }

    fn skip_to_next_solution(&mut self) {
        let shown = self.shown().len();
        let ahead = self.steps[shown..].iter().position(|step| *step == Step::Solution);
        self.stepper.at = ahead.map_or(self.stepper.last, |ahead| shown + ahead + 1);
    }

    fn drawn(&self, option: usize) -> Drawn<M::Piece> {
        Drawn { piece: self.model.options()[option].clone(), look: Look::Plain, key: Some(option) }
    }
}

impl<M: CoverModel> Widget for Replay<M> {
    fn position(&self) -> Vec<i64> {
        self.stepper.position()
    }

    fn restore(&mut self, position: &[i64]) -> Option<()> {
        self.stepper.restore(position)
    }

    fn act(&mut self, action: &Action, _: &Words) {
        match action.name {
            "skip" => self.skip_to_next_solution(),
            _ => self.stepper.act(action),
        }
    }

    fn face(&self, words: &Words) -> Face {
        let progress = self.progress();
        let drawn = progress.taken.iter().map(|option| self.drawn(*option)).collect();
        let place = self.item().map(|item| self.model.item_place(item));
        let figure = self.model.picture(drawn, place, words);
        let mut bar = self.stepper.buttons(words);
        bar.push(Button::new(say!(words, "replay.skip"), "skip").enabled(!self.is_done()));
        let mut frame = Frame::new(vec![figure], self.message(progress.solutions, words), bar);
        frame.below.push(Block::Counters(vec![
            Counter::new(say!(words, "replay.steps"), self.shown().len()),
            Counter::new(say!(words, "replay.dead-ends"), progress.dead_ends),
            Counter::new(say!(words, "replay.solutions"), progress.solutions),
        ]));
        Face::Framed(Box::new(frame))
    }

    fn is_done(&self) -> bool {
        self.stepper.is_at_end()
    }

    fn tools(&self) -> Tools {
        Tools::Tour
    }
}
