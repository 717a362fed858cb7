//! What only a game has: who plays which side, the computer's turn, the result, and the move that
//! threw it away.

use serde::{Deserialize, Serialize};

use super::{Mode, Player};
use crate::base::words::Words;
use crate::engine::states::{Ending, Standing};
use crate::kinds::moves::play::opponent::Skill;
use crate::play::hint::Hint;
use crate::play::widget::Action;
use crate::scene::{Button, Message, Style, Tone};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Contest {
    /// `None` for two people.
    pub computer: Option<Skill>,
    pub start: Start,
    pub aim: Aim,
    pub fits_a_browser: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Start {
    Chosen,
    Learner,
    Computer,
}

/// What finishes the exercise.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aim {
    Win,
    /// Or to win.
    Draw,
    /// To the end, whatever that is.
    Play,
}

/// Saved positions start with its number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Seat {
    LearnerFirst,
    ComputerFirst,
    TwoPeople,
}

impl Seat {
    pub fn at_first(mode: &Mode) -> Self {
        match mode {
            Mode::Game(Contest { computer: Some(_), .. }) => Self::LearnerFirst,
            _ => Self::TwoPeople,
        }
    }

    /// Whether the computer moves after so many moves.
    pub fn is_computers(self, moves: usize) -> bool {
        match self {
            Self::LearnerFirst => !moves.is_multiple_of(2),
            Self::ComputerFirst => moves.is_multiple_of(2),
            Self::TwoPeople => false,
        }
    }
}

impl Contest {
    /// A saved position's seat, if the author allows it, and its choices.
    pub(super) fn read_seat<'p>(&self, position: &'p [i64]) -> Option<(Seat, &'p [i64])> {
        let (number, choices) = position.split_first()?;
        let has_computer = self.computer.is_some();
        let seat = match number {
            0 if has_computer && (self.start != Start::Computer || choices.is_empty()) => {
                Seat::LearnerFirst
            }
            1 if has_computer && self.start != Start::Learner => Seat::ComputerFirst,
            2 => Seat::TwoPeople,
            _ => return None,
        };
        Some((seat, choices))
    }
}

/// A move after which its player stood worse.
#[derive(Clone, Copy)]
pub(super) struct Slip {
    stage: usize,
    could_have_won: bool,
}

impl Player {
    fn ending(&self) -> Option<Ending> {
        self.line.ending(&self.offers, &self.task.puzzle)
    }

    /// Whether the learner has yet to let the computer start.
    fn is_waiting(&self, contest: &Contest) -> bool {
        contest.start == Start::Computer && self.seat == Seat::LearnerFirst
    }

    pub(super) fn is_learners_turn(&self, contest: &Contest) -> bool {
        self.ending().is_none()
            && !self.seat.is_computers(self.line.moves())
            && !self.is_waiting(contest)
    }

    /// The side that has lost, as 0 for the first.
    fn loser(&self) -> Option<usize> {
        match self.ending()? {
            Ending::Loses => Some(self.line.moves() % 2),
            Ending::Wins => Some(1 - self.line.moves() % 2),
            Ending::Draws => None,
        }
    }

    pub(super) fn has_met(&self, contest: &Contest) -> bool {
        let is_as_set = contest.computer.is_none() || self.seat != Seat::TwoPeople;
        let is_good_enough = match (contest.aim, self.loser()) {
            (Aim::Play, _) | (Aim::Draw, None) => true,
            (_, loser) => loser.is_some_and(|loser| self.seat.is_computers(loser)),
        };
        self.ending().is_some() && is_as_set && is_good_enough
    }

    pub(super) fn take_seat(&mut self, action: &Action) {
        if let Mode::Game(contest) = &self.task.mode
            && let Some((seat, [])) = contest.read_seat(&action.numbers)
        {
            self.seat = seat;
            self.keep_moves(0);
        }
    }

    /// How long the page should wait before it lets the game think, in milliseconds, if it must.
    pub(super) fn pause(&self) -> Option<u32> {
        /// The learner sees their own move before the computer's.
        const BEFORE_REPLY: u32 = 700;
        if self.awaits_hint {
            return Some(0);
        }
        let is_game = matches!(self.task.mode, Mode::Game(_));
        match self.ending() {
            Some(_) => (!self.is_studied).then_some(0),
            None if is_game && self.seat.is_computers(self.line.moves()) => {
                Some(if self.is_studying { 0 } else { BEFORE_REPLY })
            }
            None => None,
        }
    }

    fn study(&mut self) -> bool {
        self.is_studying = true;
        self.is_studied = self.opponent.study(&self.line.last().position);
        self.is_studied
    }

    pub(super) fn think(&mut self, words: &Words) {
        let Mode::Game(contest) = self.task.mode else { return };
        if self.pause().is_none() || !self.study() {
            return;
        }
        if let (None, Some(skill)) = (self.ending(), contest.computer) {
            let prospects = self.opponent.prospects(&self.line.last().position, &self.offers);
            self.play(skill.choose(&prospects, self.here()), words);
        }
        if self.ending().is_some() && self.study() {
            self.slip = self.find_slip();
        }
    }

    /// The last move by which a person made their own result worse, if they have not made up for it.
    fn find_slip(&mut self) -> Option<Slip> {
        let loser = self.loser();
        let mut standings = Vec::new();
        for stage in &self.line.stages {
            standings.push(self.opponent.standing(&stage.position));
        }
        (1..standings.len()).rev().find_map(|stage| {
            let (before, after) = (standings[stage - 1], standings[stage].before());
            let is_known = before != Standing::Open && after != Standing::Open;
            let is_losers = loser.is_none_or(|loser| loser == (stage - 1) % 2);
            let counts = is_known && is_losers && !self.seat.is_computers(stage - 1);
            let could_have_won = matches!(before, Standing::Won(_));
            (counts && after.merit().signum() < before.merit().signum())
                .then_some(Slip { stage, could_have_won })
        })
    }

    /// Goes back to the position before the slip, and shows that move.
    pub(super) fn go_to_slip(&mut self, words: &Words) {
        let Some(Slip { stage, .. }) = self.slip else { return };
        let said = self.line.label(stage, &self.task.puzzle, words);
        let places = self.line.stages[stage].changed.clone();
        self.keep_moves(stage - 1);
        self.remark(say!(words, "moves.game.try-again", said = said), false, places);
    }

    fn last_move(&self, words: &Words) -> String {
        let (stage, puzzle) = (self.line.moves(), &self.task.puzzle);
        let key = match self.seat {
            _ if stage == 0 => return String::new(),
            Seat::TwoPeople => return self.line.numbered_label(stage, puzzle, words),
            seat if seat.is_computers(stage - 1) => "moves.game.computer-moved",
            _ => "moves.game.you-moved",
        };
        say!(words, key, said = self.line.label(stage, puzzle, words))
    }

    pub(super) fn game_message(&self, contest: &Contest, words: &Words) -> Message {
        let moves = self.line.moves();
        if self.ending().is_some() {
            return self.result(contest, words).with_unseen(&self.last_move(words));
        }
        let key = match self.seat {
            Seat::TwoPeople => "moves.game.players-turn",
            seat if seat.is_computers(moves) => "moves.game.computers-turn",
            _ if moves > 0 => "moves.game.your-turn",
            _ if contest.start == Start::Chosen => "moves.game.choose-start",
            _ if self.is_waiting(contest) => "moves.game.let-start",
            _ => "moves.game.you-start",
        };
        let before = if moves == 0 { self.task.about.clone() } else { self.last_move(words) };
        Message::new(Tone::Plain, &format!("{before} {}", say!(words, key, player = moves % 2 + 1)))
    }

    fn result(&self, contest: &Contest, words: &Words) -> Message {
        let loser = self.loser();
        let key = match loser {
            None => "moves.game.drawn",
            Some(_) if self.seat == Seat::TwoPeople => "moves.game.player-wins",
            Some(loser) if self.seat.is_computers(loser) => "moves.game.you-win",
            Some(_) => "moves.game.computer-wins",
        };
        let mut text = say!(words, key, player = loser.map_or(0, |loser| 2 - loser));
        let has_lost = loser.is_some_and(|loser| !self.seat.is_computers(loser));
        let review = match self.slip {
            Some(Slip { stage, could_have_won }) => {
                let key =
                    if could_have_won { "moves.game.threw-win" } else { "moves.game.threw-draw" };
                say!(
                    words,
                    key,
                    number = stage,
                    said = self.line.label(stage, &self.task.puzzle, words)
                )
            }
            None if !has_lost || !self.is_studied || !contest.fits_a_browser => String::new(),
            None if contest.start == Start::Chosen && self.seat != Seat::TwoPeople => {
                say!(words, "moves.game.wrong-side")
            }
            None => say!(words, "moves.game.never-ahead"),
        };
        if !review.is_empty() {
            text = format!("{text} {review}");
        }
        let is_good = self.has_met(contest) && !has_lost || self.seat == Seat::TwoPeople;
        Message::new(if is_good { Tone::Good } else { Tone::Hint }, &text)
    }

    /// The middle one of the main controls.
    pub(super) fn game_button(&self, contest: &Contest, words: &Words) -> Button {
        let has_begun = self.line.moves() > 0;
        match self.seat {
            Seat::LearnerFirst if !has_begun && contest.start != Start::Learner => {
                let style = if self.is_waiting(contest) { Style::Primary } else { Style::Plain };
                Button::new(say!(words, "moves.game.computer-starts"), "seat 1").style(style)
            }
            Seat::TwoPeople => {
                Button::new(say!(words, "moves.game.new"), "seat 2").enabled(has_begun)
            }
            _ => Button::new(say!(words, "moves.game.new"), "restart").enabled(has_begun),
        }
    }

    /// For a game against the computer, which two people may play too.
    pub(super) fn company_button(&self, words: &Words) -> Button {
        match self.seat {
            Seat::TwoPeople => Button::new(say!(words, "moves.game.play-computer"), "seat 0"),
            _ => Button::new(say!(words, "moves.game.play-friend"), "seat 2"),
        }
    }

    /// `None` while the search goes on.
    pub(super) fn game_hint(&mut self, words: &Words) -> Option<Hint<usize>> {
        if !self.study() {
            return None;
        }
        let prospects = self.opponent.prospects(&self.line.last().position, &self.offers);
        let choice = Skill::PERFECT.choose(&prospects, self.here());
        let best = prospects[choice];
        let is_as_good = |other: &&Standing| other.merit().signum() == best.merit().signum();
        let good = prospects.iter().filter(is_as_good).count();
        let key = match best {
            Standing::Won(1) => "moves.hint.wins-now",
            Standing::Won(_) => "moves.hint.winning",
            Standing::Drawn if good == prospects.len() => "moves.hint.all-draw",
            Standing::Drawn => "moves.hint.drawing",
            Standing::Open => "moves.hint.open",
            Standing::Lost(_) => return Some(self.lost_hint(choice, words)),
        };
        let why = say!(words, key, good = good, count = prospects.len());
        Some(self.move_hint(choice, why, words))
    }

    fn lost_hint(&mut self, longest: usize, words: &Words) -> Hint<usize> {
        let look = say!(words, "moves.hint.lost");
        let mut own_turns = (0..self.line.moves()).rev().skip(1).step_by(2);
        let was_safe = |stage: &usize| {
            let standing = self.opponent.standing(&self.line.stages[*stage].position);
            matches!(standing, Standing::Won(_) | Standing::Drawn)
        };
        if let Some(kept) = own_turns.find(was_safe) {
            return self.backward_hint(look, "moves.hint.lost-since", kept, words);
        }
        let can_swap = matches!(self.task.mode, Mode::Game(Contest { start: Start::Chosen, .. }));
        let key = match can_swap && self.seat != Seat::TwoPeople {
            true => "moves.game.wrong-side",
            false => "moves.hint.hold-out",
        };
        Hint { look, ..self.move_hint(longest, say!(words, key), words) }
    }
}
