//! What only a puzzle has: its goal, the personal best, and hints towards the goal.

use serde::{Deserialize, Serialize};

use super::{Mode, Player, Task};
use crate::base::words::Words;
use crate::engine::states::{Datum, Offer};
use crate::kinds::moves::play::gesture::Gesture;
use crate::kinds::moves::play::guide::{Advice, Guide, Route};
use crate::kinds::moves::play::line::{Line, chosen};
use crate::play::hint::{Hint, Move};
use crate::scene::{Counter, Message, Tone};

#[derive(Serialize, Deserialize)]
pub struct Quest {
    /// The choices of a solution that the build found. There are none if it found none.
    pub known: Vec<i64>,
    /// The least cost, if it is proved.
    pub shortest: Option<u64>,
    pub asks_shortest: bool,
    /// How many positions there are, if it is proved that none is a goal.
    pub hopeless: Option<u64>,
}

impl Quest {
    pub(super) fn is_met_by(&self, cost: u64) -> bool {
        !self.asks_shortest || self.shortest == Some(cost)
    }
}

pub(super) fn guide_for(task: &Task) -> Guide {
    let mut line = Line::new(&task.puzzle);
    Guide::new(match &task.mode {
        Mode::Puzzle(quest) if !quest.known.is_empty() => {
            line.follow(&quest.known, &task.puzzle);
            Route::along(&line, quest.shortest.is_some())
        }
        _ => Route::default(),
    })
}

pub(super) fn hint(
    look: String,
    why: String,
    answer: String,
    next: Option<Move<usize>>,
) -> Hint<usize> {
    Hint { place: None, look, why, stuck_at: None, choices: Vec::new(), answer, next }
}

impl Player {
    pub(super) fn is_at_goal(&self) -> bool {
        self.task.puzzle.program.is_goal(self.here()).unwrap_or(false)
    }

    pub(super) fn keep_if_best(&mut self) {
        let cost = self.line.last().cost as i64;
        if self.is_at_goal() && self.best.first().is_none_or(|best| cost < *best) {
            self.best = [vec![cost], self.line.choices()].concat();
        }
    }

    /// A record is believed only if its moves reach the goal at its cost.
    pub(super) fn is_a_solution(&self, record: &[i64]) -> bool {
        let puzzle = &self.task.puzzle;
        let mut line = Line::new(puzzle);
        record.split_first().is_some_and(|(cost, choices)| {
            line.follow(choices, puzzle).is_some()
                && line.last().cost as i64 == *cost
                && puzzle.program.is_goal(&line.last().position).unwrap_or(false)
        })
    }

    /// "7 moves", or where moves have costs, "a cost of 17".
    fn amount(&self, cost: u64, words: &Words) -> String {
        match self.task.puzzle.program.has_costs() {
            true => say!(words, "moves.play.cost-of", count = cost),
            false => say!(words, "moves.play.move-count", count = cost),
        }
    }

    pub(super) fn counters(&self, words: &Words) -> Vec<Counter> {
        let mut counters = vec![Counter::new(say!(words, "moves.play.moves"), self.line.moves())];
        if self.task.puzzle.program.has_costs() {
            counters.push(Counter::new(say!(words, "moves.play.cost"), self.line.last().cost));
        }
        let best = self.best.first().map_or("–".to_owned(), i64::to_string);
        counters.push(Counter::new(say!(words, "moves.play.best"), best));
        counters
    }

    /// After at least one move.
    pub(super) fn puzzle_message(&self, quest: &Quest, words: &Words) -> Message {
        let moved = self.line.numbered_label(self.line.moves(), &self.task.puzzle, words);
        if !self.is_at_goal() {
            let is_stuck = !self.offers.iter().any(Offer::is_allowed);
            let text =
                if is_stuck { say!(words, "moves.play.stuck", moved = moved) } else { moved };
            return Message::new(Tone::Plain, &text);
        }
        let cost = self.line.last().cost;
        let (tone, key) = match quest.shortest {
            Some(shortest) if shortest == cost => (Tone::Good, "moves.play.perfect"),
            Some(_) if quest.asks_shortest => (Tone::Hint, "moves.play.not-shortest"),
            Some(_) => (Tone::Good, "moves.play.solved-slowly"),
            None => (Tone::Good, "moves.play.solved"),
        };
        Message::new(tone, &say!(words, key, amount = self.amount(cost, words))).with_unseen(&moved)
    }

    /// `None` while the search goes on.
    pub(super) fn puzzle_hint(&mut self, words: &Words) -> Option<Hint<usize>> {
        let Mode::Puzzle(quest) = &self.task.mode else { return None };
        if let Some(count) = quest.hopeless {
            let why = say!(words, "moves.hint.all-seen", count = words.number(count));
            let answer = say!(words, "moves.hint.hopeless");
            return Some(hint(say!(words, "moves.hint.invariant"), why, answer, None));
        }
        let wanted = quest.shortest.filter(|_| quest.asks_shortest);
        if self.is_at_goal() {
            return Some(self.detour_hint(0, words));
        }
        Some(match self.guide.advise(&self.line, &self.task.puzzle.program)? {
            Advice::Go { left, is_shortest: true, .. }
                if wanted.is_some_and(|shortest| self.line.last().cost + left > shortest) =>
            {
                self.detour_hint(left, words)
            }
            Advice::Go { next, left, is_shortest } => {
                self.onward_hint(&next, left, is_shortest, words)
            }
            Advice::DeadEnd(kept) => {
                let look = say!(words, "moves.hint.dead-end");
                self.backward_hint(look, "moves.hint.dead-since", kept, words)
            }
            Advice::TooFar(kept) => {
                let look = say!(words, "moves.hint.too-far");
                self.backward_hint(look, "moves.hint.known-until", kept, words)
            }
            Advice::NoWay => {
                let unknown = say!(words, "moves.hint.unknown");
                hint(say!(words, "moves.hint.too-far"), unknown.clone(), unknown, None)
            }
        })
    }

    fn onward_hint(
        &self,
        next: &[Datum],
        left: u64,
        is_shortest: bool,
        words: &Words,
    ) -> Hint<usize> {
        let program = &self.task.puzzle.program;
        let allowed: Vec<_> = self.offers.iter().filter(|offer| offer.is_allowed()).collect();
        let leads_on =
            |choice: &usize| Datum::are_alike(&program.after(self.here(), allowed[*choice]), next);
        let choices = (0..allowed.len()).filter(leads_on);
        let choice = choices.min_by_key(|choice| allowed[*choice].cost).expect("a search made it");
        let key = match allowed.len() {
            _ if left == allowed[choice].cost => "moves.hint.last",
            1 => "moves.hint.only",
            _ if is_shortest => "moves.hint.nearer",
            _ => "moves.hint.some-way",
        };
        let why = say!(words, key, amount = self.amount(left, words), count = allowed.len());
        self.move_hint(choice, why, words)
    }

    /// Its `choices` are the places of the move.
    pub(super) fn move_hint(&self, choice: usize, why: String, words: &Words) -> Hint<usize> {
        let puzzle = &self.task.puzzle;
        let offer = chosen(&self.offers, choice).expect("it is allowed");
        let gesture = Gesture::of(offer, self.here(), &puzzle.look);
        let allowed = self.offers.iter().zip(&self.gestures).filter(|(it, _)| it.is_allowed());
        let count = allowed.clone().count();
        // A place at which every move starts tells nothing.
        let tells =
            |place: &&usize| count == 1 || allowed.clone().any(|(_, it)| !it.starts_at(**place));
        let look = match gesture.places.first().filter(tells) {
            Some(place) => say!(words, "moves.hint.look", place = puzzle.look.sites[*place].name),
            None => say!(words, "moves.hint.look-at-moves", count = count),
        };
        let said = puzzle.label(offer, &self.offers, self.here(), words);
        let answer = say!(words, "moves.hint.try", said = said);
        let shown = if gesture.required > 0 { gesture.required } else { gesture.places.len() };
        let choices = gesture.places[..shown].to_vec();
        Hint { choices, ..hint(look, why, answer, Some(Move::Put(choice))) }
    }

    /// `why` is the key of a string about the move after those that are kept.
    pub(super) fn backward_hint(
        &self,
        look: String,
        why: &str,
        kept: usize,
        words: &Words,
    ) -> Hint<usize> {
        let said = self.line.label(kept + 1, &self.task.puzzle, words);
        let why = say!(words, why, number = kept + 1, said = said);
        let answer = say!(words, "moves.hint.take-back", count = self.line.moves() - kept);
        hint(look, why, answer, Some(Move::TakeBack(kept)))
    }

    /// For a learner who must find a shortest way, and has left them all.
    fn detour_hint(&self, left: u64, words: &Words) -> Hint<usize> {
        let amount = self.amount(self.line.last().cost + left, words);
        let why = say!(words, "moves.hint.at-best", amount = amount);
        let answer = say!(words, "moves.hint.start-again");
        hint(say!(words, "moves.hint.detour"), why, answer, Some(Move::TakeBack(0)))
    }
}
