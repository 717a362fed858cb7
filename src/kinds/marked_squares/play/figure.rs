//! Draws a board with squares on it, large or as a thumbnail.

use super::board::{Board, Mark, Point, Square, Stretch, shared_stretches};
use crate::base::words::Words;
use crate::scene::figure::{self, Figure, Shape};

const CELL: i32 = 40;
const MARK_RADIUS: i32 = 16;

pub struct Drawing<'a> {
    pub board: &'a Board,
    pub squares: &'a [Square],
    /// When there are any, the other squares are drawn faintly.
    pub stressed: &'a [Square],
    /// Drawn dashed: tried, but not placed.
    pub ghost: Option<Square>,
    /// The mark with a ring around it.
    pub focus: Option<usize>,
    /// The name of the action that a tap on a mark sends, with the mark's index.
    pub on_tap: Option<&'a str>,
    pub shows_axes: bool,
    /// Off for a picture that a question asks about.
    pub shows_clashes: bool,
}

fn place(Point(x, y): Point) -> figure::Point {
    (x * CELL, y * CELL)
}

fn outline(role: &'static str, square: Square) -> Shape {
    // A position from a link may hold any size, and a negative one is an error in SVG.
    let side = square.side.max(0) * CELL;
    Shape::rectangle(role, place(square.top_left()), side, side)
}

impl<'a> Drawing<'a> {
    pub fn of(board: &'a Board, squares: &'a [Square]) -> Self {
        Self {
            board,
            squares,
            stressed: &[],
            ghost: None,
            focus: None,
            on_tap: None,
            shows_axes: true,
            shows_clashes: true,
        }
    }

    pub fn figure(&self, words: &Words) -> Figure {
        let Board { width, height, .. } = *self.board;
        let (near, far) = (if self.shows_axes { 46 } else { 26 }, 26);
        let view = [-near, -near, width * CELL + near + far, height * CELL + near + far];
        let title = say!(words, "marked-squares.figure.title", width = width, height = height);
        let mut figure = Figure::new(view, (view[2] * 5 / 4).min(600), title);
        figure.add(Shape::grid(width, height, CELL));
        if self.shows_axes {
            (0..=width).for_each(|x| figure.add(Shape::text("axis", (x * CELL, -33), 15, x)));
            (0..=height).for_each(|y| figure.add(Shape::text("axis", (-33, y * CELL), 15, y)));
        }
        self.add_squares(&mut figure, words);
        for (index, mark) in self.board.marks.iter().enumerate() {
            self.add_mark(&mut figure, index, mark, words);
        }
        figure
    }

    /// A small picture for beside a description of its ghost or stressed square.
    pub fn thumbnail(&self) -> Figure {
        let Board { width, height, .. } = *self.board;
        let margin = CELL.max(width.max(height) * CELL / 12);
        let view = [-margin, -margin, width * CELL + 2 * margin, height * CELL + 2 * margin];
        let mut figure = Figure::new(view, 64 * view[2] / view[2].max(view[3]), String::new());
        figure.add(Shape::rectangle("mini-board", (0, 0), width * CELL, height * CELL));
        self.squares.iter().for_each(|square| figure.add(outline("mini-faint", *square)));
        self.stressed.iter().for_each(|square| figure.add(self.colored("mini-piece", *square)));
        if let Some(ghost) = self.ghost {
            figure.add(outline("mini-ghost", ghost));
            let shared = self.squares.iter().flat_map(|square| square.shared_with(ghost));
            figure.add(Shape::lines("mini-clash", shared.map(run).collect()));
        }
        if let Some(mark) = self.focus {
            figure.add(Shape::circle(
                "mini-mark",
                place(self.board.marks[mark].at),
                margin * 2 / 3,
            ));
        }
        figure
    }

    fn colored(&self, role: &'static str, square: Square) -> Shape {
        match self.board.anchor(square) {
            Some(mark) => outline(role, square).hue(mark),
            None => outline(role, square),
        }
    }

    fn add_squares(&self, figure: &mut Figure, words: &Words) {
        let describe =
            |key, square: Square| say!(words, key, at = square.top_left(), side = square.side);
        for &square in self.squares {
            let (role, key) = match self.stressed {
                [] => ("piece", "marked-squares.figure.square"),
                some if some.contains(&square) => {
                    ("piece stressed", "marked-squares.figure.stressed")
                }
                _ => ("piece faint", "marked-squares.figure.square"),
            };
            figure.add(self.colored(role, square).label(describe(key, square)));
        }
        if let Some(ghost) = self.ghost {
            figure
                .add(outline("ghost", ghost).label(describe("marked-squares.figure.ghost", ghost)));
        }
        let all: Vec<_> = self.squares.iter().copied().chain(self.ghost).collect();
        for (_, _, shared) in shared_stretches(&all).filter(|_| self.shows_clashes).take(64) {
            let label = say!(words, "marked-squares.figure.shared", from = shared.0, to = shared.1);
            figure.add(Shape::lines("clash", vec![run(shared)]).label(label));
            figure.add(Shape::lines("clash-stripes", vec![run(shared)]));
        }
    }

    fn add_mark(&self, figure: &mut Figure, index: usize, mark: &Mark, words: &Words) {
        let centre = place(mark.at);
        if self.focus == Some(index) {
            figure.add(Shape::circle("focus", centre, MARK_RADIUS + 6));
        }
        let color = mark.color_name(words);
        let label =
            say!(words, "marked-squares.figure.mark", mark = mark.id, color = color, at = mark.at);
        let (disc, ink) = if mark.is_black { ("mark black", "light") } else { ("mark", "dark") };
        figure.add(Shape::circle(disc, centre, MARK_RADIUS).label(label));
        let size = 15.min(44 / mark.id.chars().count().max(1) as i32);
        figure.add(Shape::text(ink, centre, size, &mark.id));
        if let Some(action) = self.on_tap {
            figure.add(Shape::circle("target", centre, 23).action(format!("{action} {index}")));
        }
    }
}

fn run(Stretch(from, to): Stretch) -> Vec<figure::Point> {
    vec![place(from), place(to)]
}
