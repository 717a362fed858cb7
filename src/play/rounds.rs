//! A game of rounds: choose the right number in each, with only a few misses to spare.

use serde::{Deserialize, Serialize};

use super::widget::{Action, Tools, Widget, index_below};
use crate::base::words::Words;
use crate::scene::{Block, Button, Layout, Scene, Tone};

/// What a kind gives the game for one round.
pub trait Round {
    /// The question and its pictures. Nothing in them may tell the answer.
    fn question(&self, words: &Words) -> (String, Scene);
    fn options(&self) -> &[i32];
    fn is_right(&self, option: i32) -> bool;
    fn explanation(&self, words: &Words) -> Scene;
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Settings {
    /// For each round won.
    pub points: u32,
    /// Different wrong choices that a round can survive.
    pub misses: usize,
}

pub struct Game<R> {
    rounds: Vec<R>,
    settings: Settings,
    /// Rounds won, which is also the index of the one being played.
    won: usize,
    /// This round's wrong choices, by index.
    missed: Vec<usize>,
    /// Whether the last choice was one of those again.
    has_repeated: bool,
}

impl<R: Round> Game<R> {
    /// There is at least one round.
    pub fn new(rounds: Vec<R>, settings: Settings) -> Self {
        Self { rounds, settings, won: 0, missed: Vec::new(), has_repeated: false }
    }

    fn is_locked(&self) -> bool {
        self.missed.len() > self.settings.misses
    }

    /// The last round stays on show once the run is won.
    fn shown(&self) -> usize {
        self.won.min(self.rounds.len() - 1)
    }

    fn score(&self, rounds: usize, words: &Words) -> String {
        words.number(rounds as u64 * u64::from(self.settings.points))
    }

    fn choose(&mut self, option: usize) {
        let round = &self.rounds[self.won];
        self.has_repeated = self.missed.contains(&option);
        if round.is_right(round.options()[option]) {
            self.won += 1;
            self.missed.clear();
        } else if !self.has_repeated {
            self.missed.push(option);
        }
    }

    fn status(&self, words: &Words) -> Block {
        let (score, left) =
            (self.score(self.won, words), self.settings.misses.saturating_sub(self.missed.len()));
        let (tone, key) = match () {
            () if self.is_done() => (Tone::Good, "rounds.won"),
            () if self.is_locked() => (Tone::Bad, "rounds.locked"),
            () if self.has_repeated => (Tone::Hint, "rounds.repeated"),
            () if !self.missed.is_empty() && left == 0 => (Tone::Bad, "rounds.last-chance"),
            () if !self.missed.is_empty() => (Tone::Bad, "rounds.missed"),
            () if self.won > 0 => (Tone::Good, "rounds.right"),
            () => (Tone::Plain, "rounds.start"),
        };
        Block::status(
            tone,
            &say!(
                words,
                key,
                score = score,
                round = self.won + 1,
                left = left,
                points = self.settings.points
            ),
        )
    }

    fn option_buttons(&self, label: String, words: &Words) -> Block {
        let button = |(index, option): (usize, &i32)| {
            let button = Button::new(option.to_string(), format!("choose {index}"))
                .enabled(!self.is_done() && !self.is_locked());
            match self.missed.contains(&index) {
                true => button.style("blocked").detail(say!(words, "rounds.tried")),
                false => button,
            }
        };
        let buttons = self.rounds[self.shown()].options().iter().enumerate().map(button).collect();
        Block::Buttons { label, layout: Layout::Grid, buttons }
    }
}

impl<R: Round> Widget for Game<R> {
    /// Rounds won, then the indexes of this round's wrong choices.
    fn position(&self) -> Vec<i64> {
        [self.won].iter().chain(&self.missed).map(|number| *number as i64).collect()
    }

    fn restore(&mut self, position: &[i64]) -> Option<()> {
        let (won, given) = position.split_first()?;
        let (won, mut missed) = (index_below(*won, self.rounds.len() + 1)?, Vec::new());
        for number in given {
            let round = self.rounds.get(won).filter(|_| missed.len() <= self.settings.misses)?;
            let is_new_miss = |option: &usize| {
                !missed.contains(option) && !round.is_right(round.options()[*option])
            };
            missed.push(index_below(*number, round.options().len()).filter(is_new_miss)?);
        }
        (self.won, self.missed, self.has_repeated) = (won, missed, false);
        Some(())
    }

    fn act(&mut self, action: &Action, _: &Words) {
        let option = action.index(self.rounds[self.shown()].options().len());
        match (action.name, option) {
            ("restart", _) => _ = self.restore(&[0]),
            ("choose", Some(option)) if !self.is_done() && !self.is_locked() => self.choose(option),
            _ => {}
        }
    }

    fn scene(&self, words: &Words) -> Scene {
        let (question, mut scene) = self.rounds[self.shown()].question(words);
        let of = |part: String, whole: String| say!(words, "list.of", part = part, whole = whole);
        let count = self.rounds.len();
        // The options come first, so that they keep their place, and the focus, in every round.
        let mut blocks = vec![self.option_buttons(question, words), self.status(words)];
        blocks.append(&mut scene.blocks);
        blocks.push(Block::Counters(vec![
            (say!(words, "rounds.round"), of((self.shown() + 1).to_string(), count.to_string())),
            (
                say!(words, "rounds.score"),
                of(self.score(self.won, words), self.score(count, words)),
            ),
            (say!(words, "rounds.misses"), self.missed.len().to_string()),
        ]));
        let restart = vec![Button::new(say!(words, "rounds.restart"), "restart")];
        blocks.push(Block::Buttons {
            label: say!(words, "tools.label"),
            layout: Layout::Row,
            buttons: restart,
        });
        if let Some(over) = if self.is_locked() { Some(self.won) } else { self.won.checked_sub(1) }
        {
            blocks.push(Block::Fold(
                say!(words, "rounds.explain", round = over + 1),
                self.rounds[over].explanation(words),
            ));
        }
        Scene { blocks, ..scene }
    }

    fn is_done(&self) -> bool {
        self.won == self.rounds.len()
    }

    /// Restart keeps a completion, so there is a Reset only when there is one to give up.
    fn tools(&self) -> Tools {
        if self.is_done() { Tools::Reset } else { Tools::None }
    }
}
