//! Draws a board with tiles on it, or one piece by itself.

use super::board::{Board, Tile};
use super::shape::{Shape, is_dark};
use super::wording::list_cells;
use crate::base::grid::Point;
use crate::base::words::Words;
use crate::play::drawn::{Drawn, Look};
use crate::scene::figure::{Bounds, Figure, Shape as Mark, Xy};
use crate::scene::grid::{Axes, CELL, crossing, middle};

const MARGIN: i32 = 10;
const AXES_MARGIN: i32 = 28;
const AXES_TEXT_SIZE: i32 = 14;
const LOOSE_MARGIN: i32 = 6;
const FOCUS_RADIUS: i32 = 15;
const NAME_SIZE: i32 = 22;
/// A name's text size times its characters, at the most.
const NAME_ROOM: i32 = 56;
/// In CSS pixels.
const MAX_WIDTH: i32 = 560;

pub struct Drawing<'a> {
    pub board: &'a Board,
    pub tiles: Vec<Drawn<Tile>>,
    /// The cell with a ring on it.
    pub focus: Option<Point>,
    /// Whether a tap on a cell sends `cell X Y`, and a drag of a tile starts with `carry X Y`.
    pub takes_taps: bool,
    pub is_chequered: bool,
    pub shows_axes: bool,
}

pub fn outline(role: &'static str, shape: &Shape) -> Mark {
    let loops = shape.outline().into_iter();
    Mark::polygons(role, loops.map(|corners| corners.into_iter().map(crossing).collect()).collect())
}

/// The lines between a shape's own cells.
fn seams(role: &'static str, shape: &Shape) -> Mark {
    let mut runs = Vec::new();
    for &cell in shape.cells() {
        for next in [cell.plus(1, 0), cell.plus(0, 1)] {
            if shape.has(next) {
                runs.push(vec![crossing(next), crossing(cell.plus(1, 1))]);
            }
        }
    }
    Mark::lines(role, runs)
}

/// Three slanting lines across a cell.
fn stripes(cell: Point) -> [Vec<Xy>; 3] {
    let (left, top) = crossing(cell);
    let (right, bottom) = crossing(cell.plus(1, 1));
    let (x, y) = middle(cell);
    [vec![(x, top), (left, y)], vec![(right, top), (left, bottom)], vec![(right, y), (x, bottom)]]
}

impl<'a> Drawing<'a> {
    pub fn new(board: &'a Board, tiles: Vec<Drawn<Tile>>) -> Self {
        Self { board, tiles, focus: None, takes_taps: false, is_chequered: false, shows_axes: true }
    }

    pub fn figure(&self, words: &Words) -> Figure {
        let mut figure = self.ground(words);
        if self.takes_taps {
            for cell in self.board.shape.cells() {
                figure.add(self.target(*cell));
            }
        }
        for given in &self.board.givens {
            let given = Drawn::new(given.clone(), Look::Plain);
            self.add_tile(&mut figure, &given, "tile given", "tiling.figure.given", words);
        }
        for drawn in &self.tiles {
            let (role, key) = match drawn.look {
                Look::Plain => ("tile", "tiling.figure.tile"),
                Look::Stressed => ("tile stressed", "tiling.figure.stressed"),
                Look::Faint => ("tile faint", "tiling.figure.tile"),
                Look::Ghost | Look::Misfit => continue,
            };
            self.add_tile(&mut figure, drawn, role, key, words);
        }
        figure.add(outline("rim", &self.board.shape));
        for Drawn { piece, look, .. } in &self.tiles {
            match look {
                Look::Ghost => {
                    figure.add(outline("ghost held", &piece.shape).hue(self.board.hue(piece)))
                }
                Look::Misfit => figure.add(outline("ghost held misfit", &piece.shape)),
                _ => {}
            }
        }
        if let Some(cell) = self.focus {
            figure.add(Mark::circle("focus", middle(cell), FOCUS_RADIUS));
        }
        figure
    }

    fn target(&self, cell: Point) -> Mark {
        let Point { x, y } = cell;
        let target = Mark::rectangle("target", crossing(cell), CELL, CELL);
        let target = target.action(format!("cell {x} {y}"));
        let mut placed = self.tiles.iter().filter(|drawn| drawn.key.is_some());
        if placed.any(|drawn| drawn.piece.shape.has(cell)) {
            target.drag(format!("carry {x} {y}"))
        } else {
            target
        }
    }

    /// The empty board.
    fn ground(&self, words: &Words) -> Figure {
        let shape = &self.board.shape;
        let (width, height) = shape.extent();
        let gaps: Vec<_> = Point::all_within(width, height).filter(|at| !shape.has(*at)).collect();
        let key = if gaps.is_empty() { "tiling.figure.title" } else { "tiling.figure.with-gaps" };
        let title =
            say!(words, key, width = width, height = height, gaps = list_cells(&gaps, words));
        let near = if self.shows_axes { AXES_MARGIN } else { MARGIN };
        let bounds = Bounds::with_margins(width * CELL, height * CELL, near, MARGIN);
        let mut figure = Figure::new(bounds, (bounds.width * 3 / 2).min(MAX_WIDTH), title);
        figure.add(Mark::lines("gap", gaps.into_iter().flat_map(stripes).collect()));
        figure.add(outline("ground", shape));
        if self.is_chequered {
            let dark = shape.cells().iter().filter(|cell| is_dark(**cell));
            let squares = dark.map(|cell| cell.corners().map(crossing).to_vec()).collect();
            let label = say!(words, "tiling.figure.chequered");
            figure.add(Mark::polygons("shade", squares).label(label));
        }
        figure.add(seams("grid", shape));
        if self.shows_axes {
            let axes = Axes {
                columns: width,
                rows: height,
                offset: CELL / 2,
                distance: AXES_MARGIN / 2,
                text_size: AXES_TEXT_SIZE,
            };
            axes.add_to(&mut figure);
        }
        figure
    }

    fn add_tile(
        &self,
        figure: &mut Figure,
        drawn: &Drawn<Tile>,
        role: &'static str,
        label_key: &str,
        words: &Words,
    ) {
        let tile = &drawn.piece;
        let label = say!(words, label_key, tile = self.board.describe(tile, words));
        figure
            .add(outline(role, &tile.shape).hue(self.board.hue(tile)).key(drawn.key).label(label));
        if self.board.pieces.len() > 1 {
            self.board.add_name(figure, tile, drawn.key);
        }
    }
}

impl Board {
    /// A board's only piece takes its colour from the way that it lies.
    fn hue(&self, tile: &Tile) -> usize {
        match &self.pieces[..] {
            [only] => only.pose_of(&tile.shape).map_or(0, |pose| pose.number()),
            _ => tile.piece,
        }
    }

    fn add_name(&self, figure: &mut Figure, tile: &Tile, key: Option<usize>) {
        let name = &self.pieces[tile.piece].name;
        let size = NAME_SIZE.min(NAME_ROOM / name.chars().count().max(1) as i32);
        for part in tile.shape.regions() {
            figure.add(Mark::text("dark", middle(part.handle()), size, name).key(key));
        }
    }

    /// A tile by itself, whose shape is at the origin. It is in the middle of a box of `room` cells.
    pub fn draw_piece(&self, tile: &Tile, room: (i32, i32), width: i32, title: String) -> Figure {
        let own = tile.shape.extent();
        let mut bounds = Bounds::around(room.0 * CELL, room.1 * CELL, LOOSE_MARGIN);
        bounds.left -= (room.0 - own.0) * CELL / 2;
        bounds.top -= (room.1 - own.1) * CELL / 2;
        let mut figure = Figure::new(bounds, width, title).role("loose");
        figure.add(outline("tile", &tile.shape).hue(self.hue(tile)));
        figure.add(seams("seam", &tile.shape));
        if figure.is_described() {
            self.add_name(&mut figure, tile, None);
        }
        figure
    }
}
