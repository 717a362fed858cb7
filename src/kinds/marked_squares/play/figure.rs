//! Draws a board with squares on it, large or as a thumbnail.

use super::board::{Board, Mark};
use super::square::{Square, Stretch, shared_stretches};
use crate::base::grid::Point;
use crate::base::words::Words;
use crate::play::drawn::{Drawn, Look};
use crate::scene::figure::{Bounds, Figure, Shape, Xy};
use crate::scene::grid::{Axes, CELL, crossing, middle};

const MARGIN: i32 = 26;
const AXES_MARGIN: i32 = 46;
const AXES_DISTANCE: i32 = 33;
const TEXT_SIZE: i32 = 15;
const MARK_RADIUS: i32 = 16;
const FOCUS_RADIUS: i32 = 22;
const TARGET_RADIUS: i32 = 19;
const BADGE_RADIUS: i32 = 13;
const BADGE_TEXT_SIZE: i32 = 17;
/// An id's text size times its characters, at the most.
const ID_ROOM: i32 = 44;
/// In CSS pixels.
const MAX_WIDTH: i32 = 600;
/// A link can hold thousands.
const MAX_CLASHES_DRAWN: usize = 64;

pub struct Drawing<'a> {
    pub board: &'a Board,
    pub squares: Vec<Drawn<Square>>,
    /// The mark with a ring around it.
    pub focus: Option<usize>,
    /// The name of the action that a tap on a mark sends, with the mark's index.
    pub on_tap: Option<&'a str>,
    /// The candidates of the mark in focus that a tap can choose, in the order of their trials.
    pub offers: Vec<Offer>,
    pub shows_axes: bool,
    /// Off for a picture that a question asks about.
    pub shows_clashes: bool,
}

pub struct Offer {
    pub square: Square,
    pub is_blocked: bool,
}

pub fn outline(role: &'static str, square: Square) -> Shape {
    // A position from a link may hold any size, and a negative one is an error in SVG.
    let side = square.side.max(0) * CELL;
    Shape::rectangle(role, crossing(square.top_left()), side, side)
}

fn run(stretch: Stretch) -> Vec<Xy> {
    vec![crossing(stretch.from), crossing(stretch.to)]
}

impl Mark {
    /// Where a tap is on it.
    pub fn target(&self) -> Shape {
        Shape::circle("target", crossing(self.at), TARGET_RADIUS)
    }
}

impl<'a> Drawing<'a> {
    pub fn new(board: &'a Board, squares: Vec<Drawn<Square>>) -> Self {
        Self {
            board,
            squares,
            focus: None,
            on_tap: None,
            offers: Vec::new(),
            shows_axes: true,
            shows_clashes: true,
        }
    }

    pub fn of(board: &'a Board, squares: &[Square]) -> Self {
        Self::new(board, Drawn::plain(squares))
    }

    pub fn figure(&self, words: &Words) -> Figure {
        let Board { width, height, .. } = *self.board;
        let near = if self.shows_axes { AXES_MARGIN } else { MARGIN };
        let bounds = Bounds::with_margins(width * CELL, height * CELL, near, MARGIN);
        let title = say!(words, "marked-squares.figure.title", width = width, height = height);
        let mut figure = Figure::new(bounds, (bounds.width * 5 / 4).min(MAX_WIDTH), title);
        figure.add(Shape::grid(width, height, CELL));
        if self.shows_axes {
            let axes = Axes {
                columns: width + 1,
                rows: height + 1,
                offset: 0,
                distance: AXES_DISTANCE,
                text_size: TEXT_SIZE,
            };
            axes.add_to(&mut figure);
        }
        for drawn in &self.squares {
            figure.add(self.square(drawn, words));
        }
        if self.shows_clashes {
            self.add_clashes(&mut figure, words);
        }
        if let Some(mark) = self.focus {
            // A smaller square lies on top of a larger one, so each can be tapped where it shows.
            for offer in self.offers.iter().rev() {
                self.add_offer(&mut figure, mark, offer);
            }
        }
        for (index, mark) in self.board.marks.iter().enumerate() {
            self.add_mark(&mut figure, index, mark, words);
        }
        figure
    }

    fn coloured(&self, role: &'static str, square: Square) -> Shape {
        match self.board.anchor(square) {
            Some(mark) => outline(role, square).hue(mark),
            None => outline(role, square),
        }
    }

    fn square(&self, drawn: &Drawn<Square>, words: &Words) -> Shape {
        let square = drawn.piece;
        let (shape, key) = match drawn.look {
            Look::Plain => (self.coloured("piece", square), "marked-squares.figure.square"),
            Look::Faint => (self.coloured("piece faint", square), "marked-squares.figure.square"),
            Look::Stressed => {
                (self.coloured("piece stressed", square), "marked-squares.figure.stressed")
            }
            Look::Ghost | Look::Misfit => (outline("ghost", square), "marked-squares.figure.ghost"),
        };
        shape.key(drawn.key).label(say!(words, key, at = square.top_left(), side = square.side))
    }

    fn add_clashes(&self, figure: &mut Figure, words: &Words) {
        let squares: Vec<_> = self.squares.iter().map(|drawn| drawn.piece).collect();
        for shared in shared_stretches(&squares).take(MAX_CLASHES_DRAWN) {
            let Stretch { from, to } = shared;
            let label = say!(words, "marked-squares.figure.shared", from = from, to = to);
            figure.add(Shape::lines("clash", vec![run(shared)]).label(label));
            figure.add(Shape::lines("clash-stripes", vec![run(shared)]));
        }
    }

    /// Its side is written in the cell that is furthest from its mark.
    fn add_offer(&self, figure: &mut Figure, mark: usize, offer: &Offer) {
        let Square { x, y, side } = offer.square;
        let anchor = self.board.marks[mark].at;
        let far_x = if x < anchor.x { x } else { x + side - 1 };
        let far_y = if y < anchor.y { y } else { y + side - 1 };
        let centre = middle(Point::new(far_x, far_y));
        let (area, badge) = if offer.is_blocked {
            ("offer blocked", "offer-badge blocked")
        } else {
            ("offer", "offer-badge")
        };
        figure.add(outline(area, offer.square).hue(mark).action(format!("place {x} {y} {side}")));
        figure.add(Shape::circle(badge, centre, BADGE_RADIUS).hue(mark));
        if offer.is_blocked {
            figure.add(Shape::text("axis", centre, BADGE_TEXT_SIZE, "×"));
        } else {
            figure.add(Shape::text("dark", centre, BADGE_TEXT_SIZE, side));
        }
    }

    fn add_mark(&self, figure: &mut Figure, index: usize, mark: &Mark, words: &Words) {
        let centre = crossing(mark.at);
        if self.focus == Some(index) {
            figure.add_in_front(Shape::circle("focus", centre, FOCUS_RADIUS));
        }
        let color = mark.color_name(words);
        let label =
            say!(words, "marked-squares.figure.mark", mark = mark.id, color = color, at = mark.at);
        let (disc, ink) = if mark.is_black { ("mark black", "light") } else { ("mark", "dark") };
        figure.add_in_front(Shape::circle(disc, centre, MARK_RADIUS).label(label));
        let size = TEXT_SIZE.min(ID_ROOM / mark.id.chars().count().max(1) as i32);
        figure.add_in_front(Shape::text(ink, centre, size, &mark.id));
        if let Some(action) = self.on_tap {
            figure.add_in_front(mark.target().action(format!("{action} {index}")));
        }
    }
}
