//! Where each part of a board is on its figure, and all that is printed there before play begins.
//!
//! The build works it out, so a checker holds no code for laying out.

use serde::{Deserialize, Serialize};

use super::{Face, Spot};
use crate::base::grid::Point;
use crate::scene::figure::{Bounds, Shape, Xy};
use crate::scene::grid::{CELL, crossing, middle};

const CORNER_RADIUS: i32 = 6;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Plan {
    pub top_left: Xy,
    pub bottom_right: Xy,
    /// Under everything.
    pub floor: Vec<Print>,
    /// Over shading, and under lines and values.
    pub ruling: Vec<Print>,
    /// Over the lines that a learner draws.
    pub labels: Vec<Print>,
    /// Clues that are drawn as values are.
    pub emblems: Vec<(Area, Face)>,
    /// Of each node or named place. A letter of a sum may have several.
    pub items: Vec<Vec<Area>>,
    /// Of each link of a graph.
    pub links: Vec<Area>,
    /// How far each row of a pyramid is moved to the right.
    pub shifts: Vec<i32>,
    /// Whether pencil marks must leave room at the top of a cell.
    pub has_corner_labels: bool,
    /// What is printed on cells and nodes, for those who cannot see it.
    pub notes: Vec<Note>,
    /// Above, below, left and right of a grid, in words. A side with no clues is empty.
    pub clues: [Vec<String>; 4],
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Note {
    pub spot: Spot,
    pub text: String,
    /// Whether it takes the place where a value would be written.
    pub is_central: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Area {
    Box { centre: Xy, width: i32, height: i32 },
    Disc { centre: Xy, radius: i32 },
    Line(Vec<Xy>),
    Region { centre: Xy, rims: Vec<Vec<Xy>> },
}

/// A shape that a page's data can carry.
#[derive(Clone, Serialize, Deserialize)]
pub struct Print {
    pub ink: Ink,
    pub hue: Option<usize>,
    pub form: Form,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Form {
    Lines(Vec<Vec<Xy>>),
    Polygons(Vec<Vec<Xy>>),
    Circle(Xy, i32),
    Text(Xy, i32, String),
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ink {
    Paper,
    Tint,
    Grey,
    Wall,
    Faint,
    Thin,
    Medium,
    Thick,
    Dashed,
    Track,
    Pegs,
    Ring,
    Patch,
    Sign,
    Slash,
    Clue,
    WallClue,
    Name,
    Painted,
    Wood,
    Water,
    Grass,
    Goal,
}

impl Ink {
    fn role(self) -> &'static str {
        match self {
            Self::Paper => "paper",
            Self::Tint => "tint",
            Self::Grey => "grey",
            Self::Wall => "wall",
            Self::Faint => "ruled faintly",
            Self::Thin => "ruled",
            Self::Medium => "ruled firmly",
            Self::Thick => "ruled thickly",
            Self::Dashed => "cage",
            Self::Track => "track",
            Self::Pegs => "pegs",
            Self::Ring => "ring",
            Self::Patch => "patch",
            Self::Sign => "sign",
            Self::Slash => "slash",
            Self::Clue => "clue",
            Self::WallClue => "clue on-wall",
            Self::Name => "clue name",
            Self::Painted => "line painted",
            Self::Wood => "wood",
            Self::Water => "water",
            Self::Grass => "grass",
            Self::Goal => "paint edged",
        }
    }
}

impl Print {
    pub fn shape(&self) -> Shape {
        let role = self.ink.role();
        let shape = match &self.form {
            Form::Lines(runs) => Shape::lines(role, runs.clone()),
            Form::Polygons(runs) => Shape::polygons(role, runs.clone()),
            Form::Circle(centre, radius) => Shape::circle(role, *centre, *radius),
            Form::Text(centre, size, text) => Shape::text(role, *centre, *size, text),
        };
        with_hue(shape, self.hue)
    }
}

pub fn with_hue(shape: Shape, hue: Option<usize>) -> Shape {
    match hue {
        Some(hue) => shape.hue(hue),
        None => shape,
    }
}

impl Area {
    pub fn centre(&self) -> Xy {
        match self {
            Self::Box { centre, .. } | Self::Disc { centre, .. } | Self::Region { centre, .. } => {
                *centre
            }
            Self::Line(run) => {
                let (one, other) = (run[(run.len() - 1) / 2], run[run.len() / 2]);
                ((one.0 + other.0) / 2, (one.1 + other.1) / 2)
            }
        }
    }

    /// The width and height that there are to write in.
    pub fn room(&self) -> Xy {
        match *self {
            Self::Box { width, height, .. } => (width, height),
            Self::Disc { radius, .. } => (radius * 9 / 5, radius * 9 / 5),
            Self::Line(_) => (CELL * 3 / 5, CELL * 3 / 5),
            Self::Region { .. } => (CELL * 6 / 5, CELL * 3 / 4),
        }
    }

    /// The polygons around a box or a region.
    pub fn rims(&self) -> Vec<Vec<Xy>> {
        match *self {
            Self::Box { centre: (x, y), width, height } => {
                let (left, top) = (x - width / 2, y - height / 2);
                let (right, bottom) = (left + width, top + height);
                vec![vec![(left, top), (right, top), (right, bottom), (left, bottom)]]
            }
            Self::Region { ref rims, .. } => rims.clone(),
            _ => Vec::new(),
        }
    }

    pub fn shape(&self, role: &'static str) -> Shape {
        match self {
            Self::Disc { centre, radius } => Shape::circle(role, *centre, *radius),
            Self::Line(run) => Shape::lines(role, vec![run.clone()]),
            _ => Shape::polygons(role, self.rims()),
        }
    }

    /// A closed shape around it, which for a line is a narrow band.
    pub fn surround(&self, role: &'static str) -> Shape {
        self.widened(role, 7)
    }

    pub fn widened(&self, role: &'static str, half_width: i32) -> Shape {
        let Self::Line(run) = self else { return self.shape(role) };
        let mut band = beside(run, half_width);
        band.extend(beside(run, -half_width).into_iter().rev());
        Shape::polygons(role, vec![band])
    }
}

/// A line moved sideways.
pub fn beside(run: &[Xy], distance: i32) -> Vec<Xy> {
    let (first, last) = (run[0], run[run.len() - 1]);
    let (across, down) = (last.0 - first.0, last.1 - first.1);
    let length = ((across * across + down * down) as f32).sqrt().max(1.0) as i32;
    let (right, lower) = (-down * distance / length, across * distance / length);
    run.iter().map(|(x, y)| (x + right, y + lower)).collect()
}

impl Plan {
    pub fn bounds(&self) -> Bounds {
        let ((left, top), (right, bottom)) = (self.top_left, self.bottom_right);
        Bounds { left, top, width: (right - left).max(1), height: (bottom - top).max(1) }
    }

    pub fn middle(&self, cell: Point) -> Xy {
        let (x, y) = middle(cell);
        (x + self.shifts.get(cell.y as usize).unwrap_or(&0), y)
    }

    /// There is at least one.
    pub fn areas(&self, spot: Spot) -> Vec<Area> {
        vec![match spot {
            Spot::Cell(cell) => Area::Box { centre: self.middle(cell), width: CELL, height: CELL },
            Spot::CellLink(one, other) => Area::Line(vec![self.middle(one), self.middle(other)]),
            Spot::Border(one, other) => Area::Line(vec![crossing(one), crossing(other)]),
            Spot::Corner(point) => Area::Disc { centre: crossing(point), radius: CORNER_RADIUS },
            Spot::NodeLink(link) => self.links[link].clone(),
            Spot::Node(item) | Spot::Named(item) => return self.items[item].clone(),
        }]
    }

    pub fn centre(&self, spot: Spot) -> Xy {
        self.areas(spot)[0].centre()
    }

    /// One closed shape around it.
    pub fn outline(&self, spot: Spot, role: &'static str) -> Shape {
        match &self.areas(spot)[..] {
            [only] => only.surround(role),
            several => Shape::polygons(role, several.iter().flat_map(Area::rims).collect()),
        }
    }

    pub fn is_taken(&self, spot: Spot) -> bool {
        self.notes.iter().any(|note| note.is_central && note.spot == spot)
    }

    /// The sides of these cells that they do not share, and the outlines of the other spots.
    pub fn rim(&self, spots: &[Spot], role: &'static str) -> Vec<Shape> {
        let mut shapes = Vec::new();
        let mut sides = Vec::new();
        for &spot in spots {
            match spot {
                Spot::Cell(cell) if self.shifts.is_empty() => {
                    let corners = cell.corners().map(crossing);
                    for (side, neighbour) in cell.neighbours().into_iter().enumerate() {
                        if !spots.contains(&Spot::Cell(neighbour)) {
                            sides.push(vec![corners[side], corners[(side + 1) % 4]]);
                        }
                    }
                }
                _ if spot.is_line() => {}
                _ => shapes.push(self.outline(spot, role)),
            }
        }
        if !sides.is_empty() {
            shapes.push(Shape::lines(role, sides));
        }
        shapes
    }
}
