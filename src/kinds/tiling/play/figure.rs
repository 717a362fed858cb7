//! Draws a board with tiles on it, or one piece by itself.

use super::board::{Board, Tile};
use super::shape::{Cell, Shape};
use crate::base::words::Words;
use crate::scene::figure::{Figure, Point, Shape as Mark};

const CELL: i32 = 40;

pub struct Drawing<'a> {
    pub board: &'a Board,
    pub tiles: &'a [Tile],
    /// When there are any, the other tiles are drawn faintly.
    pub stressed: &'a [Tile],
    /// Drawn dashed: held over the board, but not placed.
    pub ghost: Option<&'a Shape>,
    /// The cell with a ring on it.
    pub focus: Option<Cell>,
    /// Whether a tap on a cell sends `cell X Y`.
    pub takes_taps: bool,
    pub is_chequered: bool,
    pub shows_axes: bool,
}

fn corner(cell: Cell) -> Point {
    (cell.x * CELL, cell.y * CELL)
}

fn middle(cell: Cell) -> Point {
    (cell.x * CELL + CELL / 2, cell.y * CELL + CELL / 2)
}

fn outline(role: &'static str, shape: &Shape) -> Mark {
    let points = |corners: Vec<Cell>| corners.into_iter().map(corner).collect();
    Mark::polygons(role, shape.outline().into_iter().map(points).collect())
}

/// The lines between a shape's own cells.
fn seams(role: &'static str, shape: &Shape) -> Mark {
    let mut runs = Vec::new();
    for &cell in shape.cells() {
        for next in [cell.plus(1, 0), cell.plus(0, 1)].into_iter().filter(|next| shape.has(*next)) {
            runs.push(vec![corner(next), corner(cell.plus(1, 1))]);
        }
    }
    Mark::lines(role, runs)
}

impl<'a> Drawing<'a> {
    pub fn of(board: &'a Board, tiles: &'a [Tile]) -> Self {
        Self {
            board,
            tiles,
            stressed: &[],
            ghost: None,
            focus: None,
            takes_taps: false,
            is_chequered: false,
            shows_axes: true,
        }
    }

    pub fn figure(&self, words: &Words) -> Figure {
        let shape = &self.board.shape;
        let ((width, height), near, far) =
            (shape.extent(), if self.shows_axes { 28 } else { 10 }, 10);
        let view = [-near, -near, width * CELL + near + far, height * CELL + near + far];
        let mut figure = Figure::new(view, (view[2] * 3 / 2).min(560), self.title(words));
        let stripes = |cell: &Cell| {
            let (x, y) = corner(*cell);
            let half = CELL / 2;
            [[(half, 0), (0, half)], [(CELL, 0), (0, CELL)], [(CELL, half), (half, CELL)]]
                .map(|ends| ends.map(|(u, v)| (x + u, y + v)).to_vec())
        };
        figure.add(Mark::lines("gap", self.gaps().iter().flat_map(stripes).collect()));
        figure.add(outline("ground", shape));
        if self.is_chequered {
            let square = |cell: &Cell| {
                [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| corner(cell.plus(x, y))).to_vec()
            };
            let dark = shape.cells().iter().filter(|cell| cell.is_dark()).map(square);
            figure.add(
                Mark::polygons("shade", dark.collect())
                    .label(say!(words, "tiling.figure.chequered")),
            );
        }
        figure.add(seams("grid", shape));
        if self.shows_axes {
            (0..width)
                .for_each(|x| figure.add(Mark::text("axis", (x * CELL + CELL / 2, -14), 14, x)));
            (0..height)
                .for_each(|y| figure.add(Mark::text("axis", (-14, y * CELL + CELL / 2), 14, y)));
        }
        // What never changes goes first, so that a move patches little of the page.
        for cell in shape.cells().iter().filter(|_| self.takes_taps) {
            let target = Mark::rectangle("target", corner(*cell), CELL, CELL);
            figure.add(target.action(format!("cell {} {}", cell.x, cell.y)));
        }
        self.board.givens.iter().for_each(|given| self.add_tile(&mut figure, given, true, words));
        self.tiles.iter().for_each(|tile| self.add_tile(&mut figure, tile, false, words));
        figure.add(outline("rim", shape));
        if let Some(ghost) = self.ghost {
            figure.add(outline("ghost held", ghost));
        }
        if let Some(cell) = self.focus {
            figure.add(Mark::circle("focus", middle(cell), 15));
        }
        figure
    }

    /// The cells of the board's box that are not on the board.
    fn gaps(&self) -> Vec<Cell> {
        let (width, height) = self.board.shape.extent();
        let all = (0..height).flat_map(|y| (0..width).map(move |x| Cell { x, y }));
        all.filter(|cell| !self.board.shape.has(*cell)).collect()
    }

    fn title(&self, words: &Words) -> String {
        let (width, height) = self.board.shape.extent();
        let gaps: Vec<_> = self.gaps().iter().map(Cell::to_string).collect();
        let key = if gaps.is_empty() { "tiling.figure.title" } else { "tiling.figure.with-gaps" };
        say!(words, key, width = width, height = height, gaps = words.list(&gaps))
    }

    fn add_tile(&self, figure: &mut Figure, tile: &Tile, is_given: bool, words: &Words) {
        let (role, key) = match self.stressed {
            _ if is_given => ("tile given", "tiling.figure.given"),
            [] => ("tile", "tiling.figure.tile"),
            some if some.contains(tile) => ("tile stressed", "tiling.figure.stressed"),
            _ => ("tile faint", "tiling.figure.tile"),
        };
        let label = say!(words, key, tile = self.board.describe(tile, words));
        figure.add(outline(role, &tile.shape).hue(self.board.hue(tile)).label(label));
        if self.board.pieces.len() > 1 {
            self.board.add_name(figure, tile);
        }
    }
}

impl Board {
    /// A board's only piece takes its colour from the way that it lies.
    fn hue(&self, tile: &Tile) -> usize {
        match &self.pieces[..] {
            [only] => only.pose_of(&tile.shape).unwrap_or(0),
            _ => tile.piece,
        }
    }

    fn add_name(&self, figure: &mut Figure, tile: &Tile) {
        let name = &self.pieces[tile.piece].name;
        let size = 22.min(56 / name.chars().count().max(1) as i32);
        for part in tile.shape.regions() {
            figure.add(Mark::text("dark", middle(part.handle()), size, name));
        }
    }

    /// A tile by itself, whose shape is at the origin. It is in the middle of a box of `room` cells.
    pub fn draw_piece(&self, tile: &Tile, room: (i32, i32), width: i32, title: String) -> Figure {
        let (own, margin) = (tile.shape.extent(), 6);
        let start = |own: i32, room: i32| (own - room) * CELL / 2 - margin;
        let length = |room: i32| room * CELL + 2 * margin;
        let view = [start(own.0, room.0), start(own.1, room.1), length(room.0), length(room.1)];
        let mut figure = Figure::new(view, width, title).role("loose");
        figure.add(outline("tile", &tile.shape).hue(self.hue(tile)));
        figure.add(seams("seam", &tile.shape));
        if figure.is_described() {
            self.add_name(&mut figure, tile);
        }
        figure
    }
}
