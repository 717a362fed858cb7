//! A game of rounds: choose the right number in each, with only a few misses to spare.

use serde::{Deserialize, Serialize};

use super::widget::{Action, Tools, Widget, index_below};
use crate::base::words::Words;
use crate::scene::{Block, Button, Counter, Layout, Scene, Style, Tone};

/// What a kind gives the game for one round.
pub trait Round {
    fn question(&self, words: &Words) -> String;
    /// What the question is about. Nothing in it may tell the answer.
    fn picture(&self, words: &Words) -> Scene;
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

    fn is_lost(&self) -> bool {
        self.missed.len() > self.settings.misses
    }

    fn is_running(&self) -> bool {
        !self.is_done() && !self.is_lost()
    }

    /// The last round stays on show once the run is won.
    fn shown(&self) -> usize {
        self.won.min(self.rounds.len() - 1)
    }

    fn score(&self, rounds: usize, words: &Words) -> String {
        words.number(rounds as u64 * u64::from(self.settings.points))
    }

    fn go_to(&mut self, won: usize, missed: Vec<usize>) {
        self.won = won;
        self.missed = missed;
        self.has_repeated = false;
    }

    fn choose(&mut self, option: usize) {
        let round = &self.rounds[self.won];
        self.has_repeated = self.missed.contains(&option);
        if round.is_right(round.options()[option]) {
            self.go_to(self.won + 1, Vec::new());
        } else if !self.has_repeated {
            self.missed.push(option);
        }
    }

    /// The tone and the key of what there is to say, with `left` misses to spare.
    fn news(&self, left: usize) -> (Tone, &'static str) {
        if self.is_done() {
            (Tone::Good, "rounds.won")
        } else if self.is_lost() {
            (Tone::Bad, "rounds.locked")
        } else if self.has_repeated {
            (Tone::Hint, "rounds.repeated")
        } else if !self.missed.is_empty() {
            (Tone::Bad, if left == 0 { "rounds.last-chance" } else { "rounds.missed" })
        } else if self.won > 0 {
            (Tone::Good, "rounds.right")
        } else {
            (Tone::Plain, "rounds.start")
        }
    }

    fn status(&self, words: &Words) -> Block {
        let left = self.settings.misses.saturating_sub(self.missed.len());
        let (tone, key) = self.news(left);
        let score = self.score(self.won, words);
        let round = self.won + 1;
        let points = self.settings.points;
        let text = say!(words, key, score = score, round = round, left = left, points = points);
        Block::status(tone, &text)
    }

    fn option_buttons(&self, words: &Words) -> Block {
        let round = &self.rounds[self.shown()];
        let mut buttons = Vec::new();
        for (index, option) in round.options().iter().enumerate() {
            let mut button = Button::new(option.to_string(), format!("choose {index}"));
            if self.missed.contains(&index) {
                button = button.style(Style::Blocked).detail(say!(words, "rounds.tried"));
            }
            buttons.push(button.enabled(self.is_running()));
        }
        Block::Buttons { label: round.question(words), layout: Layout::Grid, buttons }
    }

    fn counters(&self, words: &Words) -> Block {
        let count = self.rounds.len();
        let round = words.part_of(&(self.shown() + 1), &count);
        let score = words.part_of(&self.score(self.won, words), &self.score(count, words));
        Block::Counters(vec![
            Counter::new(say!(words, "rounds.round"), round),
            Counter::new(say!(words, "rounds.score"), score),
            Counter::new(say!(words, "rounds.misses"), self.missed.len()),
        ])
    }

    /// Of the last round that is over, if any is.
    fn explanation(&self, words: &Words) -> Option<Block> {
        let over = if self.is_lost() { self.won } else { self.won.checked_sub(1)? };
        Some(Block::Fold {
            key: format!("round-{over}"),
            label: say!(words, "rounds.explain", round = over + 1),
            inside: self.rounds[over].explanation(words),
        })
    }
}

impl<R: Round> Widget for Game<R> {
    /// Rounds won, then the indexes of this round's wrong choices.
    fn position(&self) -> Vec<i64> {
        [self.won].iter().chain(&self.missed).map(|number| *number as i64).collect()
    }

    fn restore(&mut self, position: &[i64]) -> Option<()> {
        let (won, choices) = position.split_first()?;
        let won = index_below(*won, self.rounds.len() + 1)?;
        let mut missed = Vec::new();
        for choice in choices {
            let round = self.rounds.get(won)?;
            let option = index_below(*choice, round.options().len())?;
            let was_lost = missed.len() > self.settings.misses;
            if was_lost || missed.contains(&option) || round.is_right(round.options()[option]) {
                return None;
            }
            missed.push(option);
        }
        self.go_to(won, missed);
        Some(())
    }

    fn act(&mut self, action: &Action, _: &Words) {
        let option = action.index(self.rounds[self.shown()].options().len());
        match (action.name, option) {
            ("restart", _) => self.go_to(0, Vec::new()),
            ("choose", Some(option)) if self.is_running() => self.choose(option),
            _ => {}
        }
    }

    fn scene(&self, words: &Words) -> Scene {
        let picture = self.rounds[self.shown()].picture(words);
        // The options come first, so that they keep their place, and the focus, in every round.
        let mut blocks = vec![self.option_buttons(words), self.status(words)];
        blocks.extend(picture.blocks);
        blocks.push(self.counters(words));
        blocks.push(Block::Buttons {
            label: say!(words, "tools.label"),
            layout: Layout::Row,
            buttons: vec![Button::new(say!(words, "rounds.restart"), "restart")],
        });
        blocks.extend(self.explanation(words));
        Scene { figures: picture.figures, blocks }
    }

    fn is_done(&self) -> bool {
        self.won == self.rounds.len()
    }

    fn was_miss(&self, action: &Action) -> bool {
        action.name == "choose" && !self.missed.is_empty() && !self.has_repeated
    }

    /// Restart keeps a completion, so there is a Reset only when there is one to give up.
    fn tools(&self) -> Tools {
        if self.is_done() { Tools::Reset } else { Tools::None }
    }
}
