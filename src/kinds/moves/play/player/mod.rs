//! The widget in which a learner plays a puzzle or a game.
//!
//! `taps` turns touches and keys into moves. `solving` has what only a puzzle needs, and `rivalry`
//! what only a game does. `face` shows it all.

mod face;
pub mod rivalry;
mod solving;
mod taps;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use solving::Quest;

use super::gesture::{Gesture, Selection};
use super::guide::Guide;
use super::line::Line;
use super::map::Map;
use super::opponent::Opponent;
use super::puzzle::Puzzle;
use crate::base::words::Words;
use crate::engine::states::{Offer, Position};
use crate::play::hint::{Hinting, Move};
use crate::play::widget::{Action, Face, THINK, Tools, Widget};
use crate::scene::figure::Xy;
use rivalry::{Contest, Seat, Slip};

#[derive(Serialize, Deserialize)]
pub struct Task {
    pub puzzle: Puzzle,
    /// What to do.
    pub about: String,
    pub rules: Vec<String>,
    /// To show, where no words say what the goal is.
    pub goal: Option<Position>,
    pub map: Option<Map>,
    pub mode: Mode,
}

#[derive(Serialize, Deserialize)]
pub enum Mode {
    Puzzle(Quest),
    Game(Contest),
}

/// The answer to a tap that made no move.
struct Remark {
    text: String,
    is_refusal: bool,
    places: Vec<usize>,
}

pub struct Player {
    task: Task,
    line: Line,
    seat: Seat,
    /// Those of the present position, and the gesture of each.
    offers: Vec<Offer>,
    gestures: Vec<Gesture>,
    selection: Selection,
    /// How far a drag has gone, and where it is.
    drag: Option<(Xy, Xy)>,
    cursor: usize,
    shows_cursor: bool,
    remark: Option<Remark>,
    /// A move to make is its choice, and one to take back is how many moves to keep.
    hinting: Hinting<usize>,
    awaits_hint: bool,
    guide: Guide,
    opponent: Opponent,
    /// Whether the opponent has begun on the present position, and whether it has finished.
    is_studying: bool,
    is_studied: bool,
    /// In a game that is over.
    slip: Option<Slip>,
    /// The cost of the best solution so far, and then its choices.
    best: Vec<i64>,
}

impl Player {
    pub fn new(task: Task) -> Self {
        let puzzle = &task.puzzle;
        let solves_all = matches!(&task.mode, Mode::Game(contest) if contest.fits_a_browser);
        let mut player = Self {
            line: Line::new(puzzle),
            seat: Seat::at_first(&task.mode),
            offers: Vec::new(),
            gestures: Vec::new(),
            selection: Selection::default(),
            drag: None,
            cursor: puzzle.look.stops.iter().flatten().next().copied().unwrap_or(0),
            shows_cursor: false,
            remark: None,
            hinting: Hinting::default(),
            awaits_hint: false,
            guide: solving::guide_for(&task),
            opponent: Opponent::new(Arc::clone(&puzzle.program), solves_all),
            is_studying: false,
            is_studied: false,
            slip: None,
            best: Vec::new(),
            task,
        };
        player.arrive();
        player
    }

    fn here(&self) -> &Position {
        &self.line.last().position
    }

    /// Forgets all that was about the position before.
    fn arrive(&mut self) {
        let puzzle = &self.task.puzzle;
        self.offers = self.line.offers(puzzle);
        let gesture = |offer| Gesture::of(offer, self.here(), &puzzle.look);
        self.gestures = self.offers.iter().map(gesture).collect();
        self.selection = Selection::default();
        self.drag = None;
        self.remark = None;
        self.hinting.clear();
        self.awaits_hint = false;
        self.is_studying = false;
        self.is_studied = false;
        self.slip = None;
        self.guide.stop();
    }

    fn play(&mut self, choice: usize, words: &Words) {
        if self.line.play(choice, &self.offers, &self.task.puzzle).is_none() {
            return self.remark(say!(words, "moves.play.too-long"), true, Vec::new());
        }
        self.arrive();
        self.keep_if_best();
    }

    fn keep_moves(&mut self, count: usize) {
        self.line.stages.truncate(count + 1);
        self.arrive();
    }

    fn remark(&mut self, text: String, is_refusal: bool, places: Vec<usize>) {
        self.remark = Some(Remark { text, is_refusal, places });
    }

    /// Whether the learner may make a move now.
    fn can_move(&self) -> bool {
        match &self.task.mode {
            Mode::Puzzle(_) => !self.is_at_goal(),
            Mode::Game(contest) => self.is_learners_turn(contest),
        }
    }

    fn press_hint(&mut self, words: &Words) {
        self.remark = None;
        if self.hinting.hint().is_some() {
            return self.hinting.press(|| None);
        }
        self.selection = Selection::default();
        let hint = match self.task.mode {
            Mode::Puzzle(_) => self.puzzle_hint(words),
            Mode::Game(_) => self.game_hint(words),
        };
        self.awaits_hint = hint.is_none();
        self.hinting.press(|| hint);
    }

    fn accept_hint(&mut self, words: &Words) {
        match self.hinting.offer() {
            Some(&Move::Put(choice)) => self.play(choice, words),
            Some(&Move::TakeBack(kept)) => self.keep_moves(kept),
            None => {}
        }
    }

    fn has_hints(&self) -> bool {
        match self.task.mode {
            Mode::Puzzle(_) => !self.is_done(),
            Mode::Game(_) => self.can_move(),
        }
    }
}

impl Widget for Player {
    fn position(&self) -> Vec<i64> {
        let seat = matches!(self.task.mode, Mode::Game(_)).then_some(self.seat as i64);
        seat.into_iter().chain(self.line.choices()).collect()
    }

    fn restore(&mut self, position: &[i64]) -> Option<()> {
        let (seat, choices) = match &self.task.mode {
            Mode::Puzzle(_) => (self.seat, position),
            Mode::Game(contest) => contest.read_seat(position)?,
        };
        self.line.follow(choices, &self.task.puzzle)?;
        self.seat = seat;
        self.arrive();
        Some(())
    }

    fn act(&mut self, action: &Action, words: &Words) {
        match action.name {
            THINK if self.awaits_hint => self.press_hint(words),
            THINK => self.think(words),
            "hint" if self.has_hints() => self.press_hint(words),
            "accept" => self.accept_hint(words),
            "seat" => self.take_seat(action),
            "review" => self.go_to_slip(words),
            _ => self.handle(action, words),
        }
    }

    fn face(&self, words: &Words) -> Face {
        Face::Framed(Box::new(self.frame(words)))
    }

    fn is_done(&self) -> bool {
        match &self.task.mode {
            Mode::Puzzle(quest) => self.is_at_goal() && quest.is_met_by(self.line.last().cost),
            Mode::Game(contest) => self.has_met(contest),
        }
    }

    fn tools(&self) -> Tools {
        Tools::Board
    }

    fn earlier(&self) -> Option<Vec<i64>> {
        let mut position = self.position();
        let last_own = (1..=self.line.moves()).rfind(|stage| !self.seat.is_computers(stage - 1))?;
        position.truncate(position.len() - (self.line.moves() + 1 - last_own));
        Some(position)
    }

    fn record(&self) -> Vec<i64> {
        self.best.clone()
    }

    fn restore_record(&mut self, record: &[i64]) {
        if record != self.best {
            self.best = if self.is_a_solution(record) { record.to_vec() } else { Vec::new() };
        }
    }
}
