//! Draws a board with squares on it, large or as a thumbnail.

use super::board::{Board, Mark};
use super::square::{Square, Stretch, shared_stretches};
use crate::base::words::Words;
use crate::play::drawn::{Drawn, Look};
use crate::scene::figure::{Bounds, Figure, Shape, Xy};
use crate::scene::grid::{Axes, CELL, crossing};

const MARGIN: i32 = 26;
const AXES_MARGIN: i32 = 46;
const AXES_DISTANCE: i32 = 33;
const TEXT_SIZE: i32 = 15;
const MARK_RADIUS: i32 = 16;
const FOCUS_RADIUS: i32 = 22;
const TARGET_RADIUS: i32 = 23;
/// An id's text size times its characters, at the most.
const ID_ROOM: i32 = 44;
/// In CSS pixels.
const MAX_WIDTH: i32 = 600;
const THUMBNAIL_SIZE: i32 = 64;
/// A link can hold thousands.
const MAX_CLASHES_DRAWN: usize = 64;

pub struct Drawing<'a> {
    pub board: &'a Board,
    pub squares: Vec<Drawn<Square>>,
    /// The mark with a ring around it.
    pub focus: Option<usize>,
    /// The name of the action that a tap on a mark sends, with the mark's index.
    pub on_tap: Option<&'a str>,
    pub shows_axes: bool,
    /// Off for a picture that a question asks about.
    pub shows_clashes: bool,
}

fn outline(role: &'static str, square: Square) -> Shape {
    // A position from a link may hold any size, and a negative one is an error in SVG.
    let side = square.side.max(0) * CELL;
    Shape::rectangle(role, crossing(square.top_left()), side, side)
}

fn run(stretch: Stretch) -> Vec<Xy> {
    vec![crossing(stretch.from), crossing(stretch.to)]
}

impl<'a> Drawing<'a> {
    pub fn new(board: &'a Board, squares: Vec<Drawn<Square>>) -> Self {
        Self { board, squares, focus: None, on_tap: None, shows_axes: true, shows_clashes: true }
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
        for (index, mark) in self.board.marks.iter().enumerate() {
            self.add_mark(&mut figure, index, mark, words);
        }
        figure
    }

    /// A small picture for beside a description of its ghost or stressed square.
    pub fn thumbnail(&self) -> Figure {
        let Board { width, height, .. } = *self.board;
        let margin = CELL.max(width.max(height) * CELL / 12);
        let bounds = Bounds::around(width * CELL, height * CELL, margin);
        let size = THUMBNAIL_SIZE * bounds.width / bounds.width.max(bounds.height);
        let mut figure = Figure::new(bounds, size, String::new());
        figure.add(Shape::rectangle("mini-board", (0, 0), width * CELL, height * CELL));
        for (index, drawn) in self.squares.iter().enumerate() {
            match drawn.look {
                Look::Plain | Look::Faint => figure.add(outline("mini-faint", drawn.piece)),
                Look::Stressed => figure.add(self.coloured("mini-piece", drawn.piece)),
                Look::Ghost => {
                    let others = self.squares[..index].iter();
                    let shared = others.flat_map(|other| other.piece.shared_with(drawn.piece));
                    figure.add(outline("mini-ghost", drawn.piece));
                    figure.add(Shape::lines("mini-clash", shared.map(run).collect()));
                }
            }
        }
        if let Some(mark) = self.focus {
            let centre = crossing(self.board.marks[mark].at);
            figure.add(Shape::circle("mini-mark", centre, margin * 2 / 3));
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
            Look::Ghost => (outline("ghost", square), "marked-squares.figure.ghost"),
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

    fn add_mark(&self, figure: &mut Figure, index: usize, mark: &Mark, words: &Words) {
        let centre = crossing(mark.at);
        if self.focus == Some(index) {
            figure.add(Shape::circle("focus", centre, FOCUS_RADIUS));
        }
        let color = mark.color_name(words);
        let label =
            say!(words, "marked-squares.figure.mark", mark = mark.id, color = color, at = mark.at);
        let (disc, ink) = if mark.is_black { ("mark black", "light") } else { ("mark", "dark") };
        figure.add(Shape::circle(disc, centre, MARK_RADIUS).label(label));
        let size = TEXT_SIZE.min(ID_ROOM / mark.id.chars().count().max(1) as i32);
        figure.add(Shape::text(ink, centre, size, &mark.id));
        if let Some(action) = self.on_tap {
            let target = Shape::circle("target", centre, TARGET_RADIUS);
            figure.add(target.action(format!("{action} {index}")));
        }
    }
}
