//! What the player shows: the board, its message, and its buttons.

use super::{Mode, Player};
use crate::base::words::Words;
use crate::kinds::moves::play::figure::Drawing;
use crate::kinds::moves::play::line::Stage;
use crate::kinds::moves::play::look::Display;
use crate::play::hint::Move;
use crate::play::widget::THINK;
use crate::scene::figure::Figure;
use crate::scene::markup::{attribute, class, flag};
use crate::scene::stops::{Stop, StopRole};
use crate::scene::{Block, Button, Frame, Html, Layout, Message, Pad, Scene, Style, Tone};

/// With more moves than this, a learner first chooses a place.
const MAX_LISTED: usize = 40;

impl Player {
    pub(super) fn frame(&self, words: &Words) -> Frame {
        let mut figures = vec![self.board(words)];
        figures.extend(self.task.map.iter().map(|map| map.draw(&self.line, words)));
        let mut frame = Frame::new(figures, self.message(words), self.bar(words));
        let label = say!(words, "moves.play.choose");
        match self.task.puzzle.look.pad {
            Some((columns, rows)) => {
                let buttons = self.move_buttons(columns * rows, words);
                frame.tray.push(Pad { label, buttons, columns, rows }.to_block());
            }
            None => {
                let buttons = self.move_buttons(MAX_LISTED, words);
                let inside =
                    vec![Block::Buttons { label: String::new(), layout: Layout::Chips, buttons }];
                frame.more.push(Block::Fold {
                    key: "moves".to_owned(),
                    label,
                    inside: inside.into(),
                });
            }
        }
        frame.more.insert(0, self.rule_list());
        match &self.task.mode {
            Mode::Puzzle(_) => frame.below.push(Block::Counters(self.counters(words))),
            Mode::Game(contest) if contest.computer.is_some() => {
                let buttons = vec![self.company_button(words)];
                frame.more.insert(
                    0,
                    Block::Buttons { label: String::new(), layout: Layout::Even, buttons },
                );
            }
            Mode::Game(_) => {}
        }
        frame.below.extend(self.goal_picture(words));
        frame.below.extend(self.pause().map(wake_up_call));
        frame
    }

    fn rule_list(&self) -> Block {
        Block::Written(Html::written(|out| {
            out.open("ul", &[class("play-rules")]);
            for rule in &self.task.rules {
                out.leaf("li", &[], rule);
            }
            out.close("ul");
        }))
    }

    fn goal_picture(&self, words: &Words) -> Option<Block> {
        let puzzle = &self.task.puzzle;
        let stage = Stage::at(self.task.goal.as_ref()?, &puzzle.look);
        let figures = vec![puzzle.draw(&stage, &Drawing::default(), words)];
        let inside = Scene { figures, blocks: Vec::new() };
        Some(Block::Fold { key: "goal".to_owned(), label: say!(words, "moves.play.goal"), inside })
    }

    fn bar(&self, words: &Words) -> Vec<Button> {
        let own = match &self.task.mode {
            Mode::Game(contest) => self.game_button(contest, words),
            Mode::Puzzle(_) => {
                Button::new(say!(words, "rounds.restart"), "restart").enabled(self.line.moves() > 0)
            }
        };
        let last = match self.slip {
            Some(_) => {
                Button::new(say!(words, "moves.game.review"), "review").style(Style::Primary)
            }
            None => self.hinting.button(!self.has_hints() || self.awaits_hint, words),
        };
        vec![own, last]
    }

    /// The moves that fit what has been tapped. If they are too many for the `room`, and nothing
    /// has been, those of each place go under a button for that place.
    fn move_buttons(&self, room: usize, words: &Words) -> Vec<Button> {
        let puzzle = &self.task.puzzle;
        let fitting = if self.can_move() { self.fitting(&self.selection) } else { Vec::new() };
        let first_place = |offer: &usize| self.gestures[*offer].places.first().copied();
        let has_several_starts =
            fitting.iter().any(|it| first_place(it) != first_place(&fitting[0]));
        let is_grouped =
            fitting.len() > room && self.selection.places.is_empty() && has_several_starts;
        let is_singled_out = fitting.len() == 1 && !self.selection.places.is_empty();
        let mut buttons = Vec::new();
        let mut places = Vec::new();
        for index in &fitting {
            match first_place(index).filter(|_| is_grouped) {
                Some(place) if places.contains(&place) => {}
                Some(place) => {
                    places.push(place);
                    let name =
                        say!(words, "moves.play.from", place = puzzle.look.sites[place].name);
                    buttons.push(Button::new(name, format!("tap {place}")));
                }
                None => {
                    let label =
                        puzzle.label(&self.offers[*index], &self.offers, self.here(), words);
                    let style = if is_singled_out { Style::Primary } else { Style::Plain };
                    buttons.push(Button::new(label, format!("choose {index}")).style(style));
                }
            }
        }
        buttons
    }

    fn message(&self, words: &Words) -> Message {
        if let Some(remark) = &self.remark {
            return Message::new(
                if remark.is_refusal { Tone::Bad } else { Tone::Hint },
                &remark.text,
            );
        }
        if self.awaits_hint {
            return Message::new(Tone::Hint, words.get("moves.hint.thinking"));
        }
        if let Some(message) = self.hinting.message() {
            return message;
        }
        if let Some(&place) = self.selection.places.last() {
            return Message::new(Tone::Plain, &self.prompt(place, words));
        }
        let message = match &self.task.mode {
            Mode::Game(contest) => self.game_message(contest, words),
            Mode::Puzzle(_) if self.line.moves() == 0 => {
                Message::new(Tone::Plain, &self.task.about)
            }
            Mode::Puzzle(quest) => self.puzzle_message(quest, words),
        };
        message.with_unseen(&self.task.puzzle.read_places(
            &self.line.last().changed,
            self.here(),
            words,
        ))
    }

    /// What to do after tapping a place.
    fn prompt(&self, place: usize, words: &Words) -> String {
        let puzzle = &self.task.puzzle;
        let site = &puzzle.look.sites[place];
        let key = match (&self.fitting(&self.selection)[..], site.display) {
            (_, Display::Bank { .. }) if self.has_pieces_to_choose(place) => "moves.play.who-goes",
            (&[only], Display::Heap { .. }) if !self.selection.pieces.is_empty() => {
                return say!(
                    words,
                    "moves.play.confirm",
                    said = puzzle.say(&self.offers[only], words)
                );
            }
            _ if self.targets().is_empty() => "moves.play.which",
            _ if puzzle.look.pad.is_some() => "moves.play.where-or-which",
            _ => "moves.play.where",
        };
        say!(words, key, place = site.name)
    }

    /// Where the next tap may go: the last place that each move needs, or else all that it changes.
    fn targets(&self) -> Vec<usize> {
        let mut targets = Vec::new();
        if self.selection.places.is_empty() {
            return targets;
        }
        for offer in self.fitting(&self.selection) {
            let gesture = &self.gestures[offer];
            let ends = match gesture.required {
                required if gesture.is_unordered => &gesture.places[..required],
                2.. if gesture.starts_at(self.selection.places[0]) => {
                    &gesture.places[gesture.required - 1..gesture.required]
                }
                0 => &gesture.places[..],
                _ if gesture.starts_at(self.selection.places[0]) => &gesture.places[..],
                _ => &gesture.places[..1],
            };
            for place in ends {
                if !targets.contains(place) && !self.selection.places.contains(place) {
                    targets.push(*place);
                }
            }
        }
        targets
    }

    fn drawing(&self) -> Drawing {
        let mut drawing = Drawing {
            selection: self.selection.clone(),
            dragged: self.drag.map(|(distance, _)| distance),
            targets: self.targets(),
            cursor: self.shows_cursor.then_some(self.cursor),
            ..Drawing::default()
        };
        if matches!(self.task.mode, Mode::Game(_)) {
            drawing.recent.clone_from(&self.line.last().changed);
        }
        if let Some(hint) = self.hinting.hint() {
            let is_whole = matches!(self.hinting.offer(), Some(Move::Put(_)));
            drawing.lit =
                hint.choices.iter().copied().take(if is_whole { usize::MAX } else { 1 }).collect();
        }
        if let Some(remark) = &self.remark {
            drawing.at_fault.clone_from(&remark.places);
        }
        if self.can_move() {
            let has_pieces = |place: &usize| {
                let display = self.task.puzzle.look.sites[*place].display;
                matches!(display, Display::Heap { .. } | Display::Bank { .. })
                    && self.has_pieces_to_choose(*place)
            };
            drawing.choosable = (0..self.here().len()).filter(has_pieces).collect();
        }
        drawing
    }

    fn board(&self, words: &Words) -> Figure {
        let puzzle = &self.task.puzzle;
        let mut figure = puzzle.draw_undescribed(self.line.last(), &self.drawing(), words);
        let can_move = self.can_move();
        let row =
            |places: &Vec<usize>| places.iter().map(|it| self.stop(*it, can_move, words)).collect();
        let rows: Vec<Vec<Stop>> = puzzle.look.stops.iter().map(row).collect();
        if !rows.is_empty() {
            figure.set_stops(None, &rows);
        }
        figure
    }

    fn stop(&self, place: usize, can_move: bool, words: &Words) -> Stop {
        const LINE_REACH: i32 = 14;
        let puzzle = &self.task.puzzle;
        let site = &puzzle.look.sites[place];
        let mut shape = site.area.widened("stop", LINE_REACH).action(format!("tap {place}"));
        // Anywhere else, a finger scrolls the page.
        let has_something =
            self.here()[place].is_true() && !matches!(site.display, Display::Light | Display::Line);
        if can_move
            && has_something
            && self.moves_from(place).any(|it| self.gestures[it].places.len() > 1)
        {
            shape = shape.drag(format!("lift {place}"));
        }
        let label = puzzle.read_place(place, self.here(), words);
        Stop { shape, role: StopRole::Open, label, is_current: place == self.cursor }
    }
}

/// The page sends its action after so many milliseconds.
fn wake_up_call(delay: u32) -> Block {
    let delay = delay.to_string();
    let attributes =
        [flag("hidden", true), attribute("data-do", THINK), attribute("data-delay", &delay)];
    Block::Written(Html::written(|out| out.leaf("span", &attributes, "")))
}
