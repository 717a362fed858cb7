//! Turns taps, drags and keys into moves.

use super::Player;
use crate::base::words::Words;
use crate::engine::states::Refusal;
use crate::kinds::moves::play::gesture::{Selection, gather_places, without};
use crate::kinds::moves::play::look::Display;
use crate::play::widget::{Action, index_below};

/// No figure is so large. It keeps sums of coordinates from overflowing.
const FAR: i64 = 10_000;

impl Player {
    pub(super) fn handle(&mut self, action: &Action, words: &Words) {
        let look = &self.task.puzzle.look;
        let place = action.numbers.first().and_then(|number| usize::try_from(*number).ok());
        let place = place.filter(|place| look.is_shown(*place));
        let numbers: Vec<_> =
            action.numbers.iter().map(|it| (*it).clamp(-FAR, FAR) as i32).collect();
        match (action.name, &numbers[..], place) {
            ("move" | "trail", &[across, down], _) => {
                let step = (across.signum(), down.signum());
                self.cursor = look.stop_after(self.cursor, step).unwrap_or(self.cursor);
                self.shows_cursor = true;
            }
            ("go", _, Some(place)) => self.cursor = place,
            ("erase" | "cancel", ..) => self.let_go(),
            _ if !self.can_move() => {}
            ("paint", ..) if look.is_shown(self.cursor) => {
                self.shows_cursor = true;
                self.tap(self.cursor, words);
            }
            ("tap", _, Some(place)) => {
                self.cursor = place;
                self.shows_cursor = false;
                self.tap(place, words);
            }
            ("piece", &[_, index], Some(place)) => self.tap_piece(place, index, words),
            ("choose", ..) => {
                if let Some(offer) = action.index(self.offers.len()) {
                    self.attempt(offer, words);
                }
            }
            ("lift", _, Some(place)) => self.lift(place, numbers.get(1).copied()),
            ("drag", &[across, down, x, y], _) => self.drag = Some(((across, down), (x, y))),
            ("drop", ..) => self.put_down(words),
            _ => {}
        }
    }

    fn let_go(&mut self) {
        self.selection = Selection::default();
        self.drag = None;
        self.remark = None;
    }

    fn is_unmet(&self, offer: usize) -> bool {
        matches!(self.offers[offer].refusal, Some(Refusal::Unmet))
    }

    /// The moves that a learner may try, with one for each result. They may break a rule.
    pub(super) fn fitting(&self, selection: &Selection) -> Vec<usize> {
        let items = selection.items(self.here());
        let mut fitting: Vec<_> = (0..self.offers.len())
            .filter(|offer| !self.is_unmet(*offer))
            .filter(|offer| self.gestures[*offer].includes(&selection.places, &items))
            .collect();
        // A move can be begun at a later place only if no move starts there.
        if let Some(&first) = selection.places.first()
            && self.starts_a_move(first)
        {
            fitting.retain(|offer| self.gestures[*offer].starts_at(first));
        }
        let mut kept: Vec<usize> = Vec::new();
        for offer in fitting {
            let is_alike =
                |other: &&mut usize| self.offers[**other].changes == self.offers[offer].changes;
            match kept.iter_mut().find(is_alike) {
                Some(other) if self.offers[offer].cost < self.offers[*other].cost => *other = offer,
                Some(_) => {}
                None => kept.push(offer),
            }
        }
        kept
    }

    /// Those that start at a place.
    pub(super) fn moves_from(&self, place: usize) -> impl Iterator<Item = usize> {
        let starts = move |offer: &usize| self.gestures[*offer].starts_at(place);
        (0..self.offers.len()).filter(starts).filter(|offer| !self.is_unmet(*offer))
    }

    pub(super) fn starts_a_move(&self, place: usize) -> bool {
        self.moves_from(place).next().is_some()
    }

    /// Whether the moves from a place differ in the pieces that they take from it.
    pub(super) fn has_pieces_to_choose(&self, place: usize) -> bool {
        let taken: Vec<_> =
            self.moves_from(place).map(|offer| &self.gestures[offer].items).collect();
        taken.iter().all(|items| !items.is_empty()) && taken.iter().any(|items| *items != taken[0])
    }

    fn tap(&mut self, place: usize, words: &Words) {
        self.remark = None;
        if self.selection.places.contains(&place) {
            return match self.fitting(&self.selection)[..] {
                [only] => self.attempt(only, words),
                _ => self.let_go(),
            };
        }
        let mut longer = self.selection.clone();
        longer.places.push(place);
        let fitting = self.fitting(&longer);
        if let Some(offer) = self.singled_out(&longer, &fitting) {
            self.attempt(offer, words);
        } else if !fitting.is_empty() {
            self.selection = longer;
        } else if let Some(offer) = self.explained_refusal(&longer) {
            self.attempt(offer, words);
        } else if longer.places.len() > 1 && self.starts_a_move(place) {
            // The learner has changed their mind. That alone should not make a move.
            self.selection = Selection::of(place);
        } else {
            let key = if longer.places.len() > 1 {
                "moves.play.impossible"
            } else {
                "moves.play.nothing"
            };
            self.let_go();
            self.remark(say!(words, key), true, vec![place]);
        }
    }

    fn singled_out(&self, selection: &Selection, fitting: &[usize]) -> Option<usize> {
        let has_gone_on = selection.places.len() > 1;
        if let [only] = *fitting {
            let gesture = &self.gestures[only];
            // A place that every move has, such as a gap, tells nothing.
            let is_implied = |place: &usize| {
                let mut others = (0..self.offers.len()).filter(|offer| !self.is_unmet(*offer));
                selection.places.contains(place)
                    || others.all(|offer| self.gestures[offer].places.contains(place))
            };
            let is_named_by_tap = self.offers[only].caption.taps.is_some();
            let rest = &gesture.places[..gesture.required];
            let is_whole = rest.len() <= 1 || !is_named_by_tap && rest.iter().all(is_implied);
            return (has_gone_on || is_whole).then_some(only);
        }
        if !has_gone_on {
            return None;
        }
        // The pieces that every move takes, such as a ferryman, need not be chosen.
        let chosen = selection.items(self.here());
        let takes_no_more = |offer: &&usize| {
            let more = without(&self.gestures[**offer].items, &chosen);
            let mut all = self.moves_from(selection.places[0]);
            all.all(|other| without(&more, &self.gestures[other].items).is_empty())
        };
        let exact: Vec<_> = fitting.iter().filter(takes_no_more).collect();
        let ends_here = |offer: &&&usize| {
            let gesture = &self.gestures[***offer];
            gesture.places[..gesture.required].last() == selection.places.last()
        };
        match (&exact[..], &exact.iter().filter(ends_here).collect::<Vec<_>>()[..]) {
            ([only], _) | (_, &[only]) => Some(**only),
            _ => None,
        }
    }

    /// A move that these taps would make but for its `when`, and that has a `why`.
    fn explained_refusal(&self, selection: &Selection) -> Option<usize> {
        (0..self.offers.len()).find(|offer| {
            let gesture = &self.gestures[*offer];
            self.is_unmet(*offer)
                && self.task.puzzle.moves[self.offers[*offer].caption.statement].why.is_some()
                && gesture.starts_at(selection.places[0])
                && gesture.includes(&selection.places, &[])
        })
    }

    fn piece_index(&self, place: usize, index: i32) -> Option<usize> {
        let count = self.task.puzzle.look.sites[place].pieces(&self.here()[place]).len();
        index_below(index.into(), count).filter(|_| self.has_pieces_to_choose(place))
    }

    fn tap_piece(&mut self, place: usize, index: i32, words: &Words) {
        let Some(index) = self.piece_index(place, index) else { return };
        self.cursor = place;
        self.shows_cursor = false;
        self.remark = None;
        let mut selection = Selection::of(place);
        let is_again = self.selection.places == [place];
        let was_chosen = is_again && self.selection.pieces.contains(&index);
        match self.task.puzzle.look.sites[place].display {
            Display::Heap { .. } if was_chosen => return self.tap(place, words),
            Display::Bank { .. } if is_again => selection.pieces.clone_from(&self.selection.pieces),
            _ => {}
        }
        selection.pieces.retain(|piece| *piece != index);
        if !was_chosen {
            selection.pieces.push(index);
        }
        if self.fitting(&selection).is_empty() {
            let is_a_heap = self.here()[place].items().is_none();
            let key = if is_a_heap { "moves.play.not-so-many" } else { "moves.play.not-those" };
            self.remark(say!(words, key), true, Vec::new());
            selection.pieces.pop();
        }
        self.selection = selection;
    }

    fn lift(&mut self, place: usize, piece: Option<i32>) {
        let piece = piece.and_then(|index| self.piece_index(place, index));
        if self.selection.places != [place] {
            self.selection = Selection::of(place);
        }
        self.selection.pieces.extend(piece.filter(|piece| !self.selection.pieces.contains(piece)));
        self.remark = None;
    }

    fn put_down(&mut self, words: &Words) {
        let Some((_, point)) = self.drag.take() else { return };
        let Some(&from) = self.selection.places.first() else { return };
        match self.task.puzzle.look.place_at(point) {
            // A drag that gets nowhere was a clumsy tap.
            Some(place) if place == from => {}
            Some(place)
                if self.moves_from(from).any(|it| self.gestures[it].places.contains(&place)) =>
            {
                self.tap(place, words);
            }
            Some(place) => {
                let refusal = self.explained_refusal(&Selection {
                    places: vec![from, place],
                    pieces: Vec::new(),
                });
                self.let_go();
                match refusal {
                    Some(offer) => self.attempt(offer, words),
                    None => self.remark(say!(words, "moves.play.impossible"), true, vec![place]),
                }
            }
            None => self.let_go(),
        }
    }

    /// Makes the move, or says why not.
    fn attempt(&mut self, index: usize, words: &Words) {
        let offer = &self.offers[index];
        let Some(objection) = self.task.puzzle.objection(offer, words) else {
            let choice = self.offers[..index].iter().filter(|offer| offer.is_allowed()).count();
            return self.play(choice, words);
        };
        let mut places = Vec::new();
        if let Some(Refusal::Breaks(breach)) = &offer.refusal {
            for bound in &breach.bound {
                gather_places(bound, &self.task.puzzle.look, &mut places);
            }
        }
        if places.is_empty() {
            places = self.gestures[index].named().to_vec();
        }
        self.let_go();
        self.remark(objection, true, places);
    }
}
