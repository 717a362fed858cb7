//! A game of rounds: choose the right number in each, with only a few misses to spare.

use serde::{Deserialize, Serialize};

use super::widget::{Action, Face, Tools, Widget, index_below};
use crate::base::words::Words;
use crate::scene::{Block, Button, Counter, Frame, Layout, Message, Scene, Style, Tone};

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
    /// Wrong choices in the rounds that were won.
    earlier_misses: usize,
    /// Whether the last choice was one of those again.
    has_repeated: bool,
    /// Whether the last action was a new wrong choice.
    has_just_missed: bool,
}

impl<R: Round> Game<R> {
    /// There is at least one round.
    pub fn new(rounds: Vec<R>, settings: Settings) -> Self {
        Self {
            rounds,
            settings,
            won: 0,
            missed: Vec::new(),
            earlier_misses: 0,
            has_repeated: false,
            has_just_missed: false,
        }
    }

    fn is_lost(&self) -> bool {
        self.missed.len() > self.settings.misses
    }

    fn misses(&self) -> usize {
        self.earlier_misses + self.missed.len()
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

    fn go_to(&mut self, won: usize, missed: Vec<usize>, earlier_misses: usize) {
        self.earlier_misses = earlier_misses;
        self.won = won;
        self.missed = missed;
        self.has_repeated = false;
    }

    fn choose(&mut self, option: usize) {
        let round = &self.rounds[self.won];
        self.has_repeated = self.missed.contains(&option);
        if round.is_right(round.options()[option]) {
            self.go_to(self.won + 1, Vec::new(), self.misses());
        } else if !self.has_repeated {
            self.missed.push(option);
            self.has_just_missed = true;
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

    fn message(&self, words: &Words) -> Message {
        let left = self.settings.misses.saturating_sub(self.missed.len());
        let (tone, key) = self.news(left);
        let score = self.score(self.won, words);
        let round = self.won + 1;
        let points = self.settings.points;
        let text = say!(words, key, score = score, round = round, left = left, points = points);
        Message::new(tone, &text)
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
            Counter::new(say!(words, "rounds.misses"), self.misses()),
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
    /// Rounds won, then the indexes of this round's wrong choices. If there were misses in earlier
    /// rounds, it ends with minus their number.
    fn position(&self) -> Vec<i64> {
        let mut position = vec![self.won as i64];
        position.extend(self.missed.iter().map(|option| *option as i64));
        if self.earlier_misses > 0 {
            position.push(-(self.earlier_misses as i64));
        }
        position
    }

    fn restore(&mut self, position: &[i64]) -> Option<()> {
        let (won, choices, earlier) = match position {
            [won, choices @ .., earlier @ ..0] => (won, choices, earlier.checked_neg()?),
            [won, choices @ ..] => (won, choices, 0),
            [] => return None,
        };
        let won = index_below(*won, self.rounds.len() + 1)?;
        let earlier = index_below(earlier, won * self.settings.misses + 1)?;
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
        self.go_to(won, missed, earlier);
        Some(())
    }

    fn act(&mut self, action: &Action, _: &Words) {
        self.has_just_missed = false;
        let option = action.index(self.rounds[self.shown()].options().len());
        if let ("choose", Some(option)) = (action.name, option)
            && self.is_running()
        {
            self.choose(option);
        }
    }

    fn face(&self, words: &Words) -> Face {
        let picture = self.rounds[self.shown()].picture(words);
        let mut frame = Frame::new(picture.figures, self.message(words), Vec::new());
        frame.tray = picture.blocks;
        frame.tray.push(self.option_buttons(words));
        frame.below.push(self.counters(words));
        frame.below.extend(self.explanation(words));
        Face::Framed(Box::new(frame))
    }

    fn is_done(&self) -> bool {
        self.won == self.rounds.len()
    }

    fn was_miss(&self, action: &Action) -> bool {
        action.name == "choose" && self.has_just_missed
    }

    fn tools(&self) -> Tools {
        Tools::Quiz
    }
}
