//! For the builder: tap a mark, and then one of its candidates where it lies.

use super::board::{Board, MAX_SQUARES};
use super::candidates::Direction;
use super::figure::{self, Drawing, Offer};
use super::model::Model;
use super::square::{Square, Stretch};
use super::tally::Tally;
use crate::base::grid::Symmetry;
use crate::base::words::Words;
use crate::play::builder::{Kit, Remark, Sight};
use crate::play::cover;
use crate::play::drawn::{Drawn, Look};
use crate::play::hint::{Aim, Hint};
use crate::play::widget::Action;
use crate::scene::figure::{Figure, Shape};
use crate::scene::grid::Place;
use crate::scene::{Block, Button, Counter, Frame, Layout, Style};

/// A link may hold squares that are off the board, but none too far off to draw.
const MAX_COORDINATE: i64 = 1000;

pub struct SquaresKit {
    board: Board,
    /// The selected one.
    mark: usize,
    /// Whether its candidates are on show. They would hide a square that has just been placed.
    is_choosing: bool,
}

fn read_coordinate(number: i64) -> Option<i32> {
    (-MAX_COORDINATE..=MAX_COORDINATE).contains(&number).then_some(number as i32)
}

fn read_square(numbers: &[i64]) -> Option<Square> {
    let &[x, y, side] = numbers else { return None };
    Some(Square { x: read_coordinate(x)?, y: read_coordinate(y)?, side: read_coordinate(side)? })
}

/// The first of `others` that shares a line with `candidate`, and that line.
fn blocker(others: &[Square], candidate: Square) -> Option<(Square, Stretch)> {
    others.iter().find_map(|other| Some((*other, other.shared_with(candidate).next()?)))
}

impl SquaresKit {
    pub fn new(board: Board) -> Self {
        Self { board, mark: 0, is_choosing: true }
    }

    fn id(&self) -> &str {
        &self.board.marks[self.mark].id
    }

    fn is_selected(&self, square: Square) -> bool {
        square.has_corner(self.board.marks[self.mark].at)
    }

    /// The squares that would stay if the selected mark got a new one.
    fn others(&self, squares: &[Square]) -> Vec<Square> {
        squares.iter().copied().filter(|square| !self.is_selected(*square)).collect()
    }

    fn place(
        &mut self,
        candidate: Square,
        squares: &mut Vec<Square>,
        words: &Words,
    ) -> Remark<Square> {
        let others = self.others(squares);
        if let Some((other, Stretch { from, to })) = blocker(&others, candidate) {
            let other = self.board.anchor(other).map_or("?", |mark| &self.board.marks[mark].id);
            let key = "marked-squares.builder.blocked";
            let text = say!(words, key, other = other, from = from, to = to);
            return Remark::refusal(text).ghost(Some(Drawn::new(candidate, Look::Misfit)));
        }
        if !squares.contains(&candidate) {
            *squares = others;
            squares.push(candidate);
        }
        self.is_choosing = false;
        let square = self.board.describe(self.mark, candidate, words);
        Remark::plain(say!(
            words,
            "marked-squares.builder.placed",
            mark = self.id(),
            square = square
        ))
    }

    fn candidate_button(&self, candidate: Square, others: &[Square], words: &Words) -> Button {
        let Square { x, y, side } = candidate;
        let (style, key) = match blocker(others, candidate) {
            Some(_) => (Style::Blocked, "marked-squares.builder.blocked-detail"),
            None => (Style::Plain, "marked-squares.builder.detail"),
        };
        let direction = Direction::of(candidate, self.board.marks[self.mark].at);
        // The selector after each arrow keeps a phone from drawing it as an emoji.
        let arrow = match direction {
            Direction::UpLeft => "↖\u{fe0e}",
            Direction::UpRight => "↗\u{fe0e}",
            Direction::DownLeft => "↙\u{fe0e}",
            Direction::DownRight => "↘\u{fe0e}",
        };
        let text = format!("{arrow} {}", say!(words, "marked-squares.builder.side", side = side));
        Button::new(text, format!("place {x} {y} {side}"))
            .detail(say!(
                words,
                key,
                direction = direction.in_words(words),
                at = candidate.top_left()
            ))
            .style(style)
    }

    fn offers(&self, squares: &[Square]) -> Vec<Offer> {
        let others = self.others(squares);
        let candidates = self.board.candidates(self.mark).into_iter();
        candidates
            .map(|square| Offer { square, is_blocked: blocker(&others, square).is_some() })
            .collect()
    }

    fn candidate_buttons(&self, squares: &[Square], words: &Words) -> Block {
        let others = self.others(squares);
        let mut buttons = Vec::new();
        for candidate in self.board.candidates(self.mark) {
            let button = self.candidate_button(candidate, &others, words);
            buttons.push(button.pressed(squares.contains(&candidate)));
        }
        let label = say!(words, "marked-squares.builder.candidates", mark = self.id());
        Block::Buttons { label, layout: Layout::Chips, buttons }
    }
}

impl Kit for SquaresKit {
    type Piece = Square;
    type Rules = Board;

    const SOLVED: &'static str = "marked-squares.solved";

    fn rules(&self) -> &Board {
        &self.board
    }

    fn numbers(&self, square: &Square) -> Vec<i64> {
        vec![square.x.into(), square.y.into(), square.side.into()]
    }

    fn read_position(&self, position: &[i64]) -> Option<Vec<Square>> {
        let squares: Vec<_> = position.chunks(3).map(read_square).collect::<Option<_>>()?;
        (squares.len() <= MAX_SQUARES).then_some(squares)
    }

    fn is_same_piece(&self, old: &Square, new: &Square) -> bool {
        self.board.anchor(*old) == self.board.anchor(*new)
    }

    fn image(&self, square: &Square, symmetry: Symmetry) -> Square {
        square.image(symmetry)
    }

    fn act(
        &mut self,
        action: &Action,
        squares: &mut Vec<Square>,
        words: &Words,
    ) -> Option<Remark<Square>> {
        match action.name {
            "mark" => {
                self.mark = action.index(self.board.marks.len())?;
                self.is_choosing = true;
                Some(Remark::plain(self.board.describe_mark(self.mark, words)))
            }
            "place" => {
                let square = read_square(&action.numbers)?;
                let is_candidate = self.board.candidates(self.mark).contains(&square);
                is_candidate.then(|| self.place(square, squares, words))
            }
            "remove" if squares.iter().any(|square| self.is_selected(*square)) => {
                *squares = self.others(squares);
                self.is_choosing = true;
                Some(Remark::plain(say!(words, "marked-squares.builder.removed", mark = self.id())))
            }
            _ => None,
        }
    }

    fn settle(&mut self, squares: &[Square]) {
        self.is_choosing = !squares.iter().any(|square| self.is_selected(*square));
    }

    fn hint(
        &mut self,
        squares: &[Square],
        aim: &Aim<Square>,
        words: &Words,
    ) -> Option<Hint<Square>> {
        cover::hint(&Model::new(self.board.clone()), squares, aim, words)
    }

    fn select(&mut self, place: Place) {
        self.mark = self.board.mark_at(place).unwrap_or(self.mark);
        self.is_choosing = true;
    }

    fn resting_message(&self, squares: &[Square], to_do: &str, words: &Words) -> String {
        match squares {
            [] => say!(words, "marked-squares.builder.begin"),
            _ => to_do.to_owned(),
        }
    }

    fn figure(&self, sight: Sight<Square>, words: &Words) -> Figure {
        let mut drawing = Drawing::new(&self.board, sight.drawn);
        if drawing.squares.iter().any(|each| each.look == Look::Misfit) {
            // The mark's own square is left out, or the picture would show a clash with it too.
            drawing
                .squares
                .retain(|each| each.look == Look::Misfit || !self.is_selected(each.piece));
        }
        if self.is_choosing {
            let squares: Vec<_> = drawing.squares.iter().map(|each| each.piece).collect();
            drawing.offers = self.offers(&squares);
        }
        if self.is_choosing || !sight.is_solved {
            drawing.focus = Some(self.mark);
        }
        Drawing { on_tap: Some("mark"), ..drawing }.figure(words)
    }

    fn picture(&self, squares: &[Square], words: &Words) -> Figure {
        Drawing { shows_axes: false, ..Drawing::of(&self.board, squares) }.figure(words)
    }

    fn outline(&self, square: &Square, role: &'static str) -> Shape {
        figure::outline(role, *square)
    }

    fn add_controls(&self, frame: &mut Frame, squares: &[Square], words: &Words) {
        let remove = Button::new(say!(words, "marked-squares.builder.remove"), "remove");
        frame.bar.push(remove.enabled(squares.iter().any(|square| self.is_selected(*square))));
        frame.more.push(self.board.mark_buttons(self.mark, squares, words));
        frame.more.push(self.candidate_buttons(squares, words));
    }

    fn counters(&self, squares: &[Square], words: &Words) -> Vec<Counter> {
        let tally = Tally::of(&self.board, squares);
        vec![
            Counter::new(say!(words, "marked-squares.count.placed"), squares.len()),
            tally.anchors_counter(&self.board, words),
            Counter::new(say!(words, "marked-squares.count.segments"), tally.segments),
        ]
    }
}
