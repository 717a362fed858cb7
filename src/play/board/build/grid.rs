//! A grid's plan: its cells and walls, its layers, and the clues around it.

use super::outline::{self, Cells};
use super::text_width;
use crate::base::grid::Point;
use crate::play::board::face::fitted;
use crate::play::board::plan::{Area, Form, Ink, Note, Plan, Print};
use crate::play::board::{Face, Glyph, Grid, Spot};
use crate::scene::figure::Xy;
use crate::scene::grid::{CELL, crossing};

const HALF: i32 = CELL / 2;
const CAGE_INSET: i32 = 4;
const CORNER_TEXT: i32 = 11;
const CLUE_TEXT: i32 = 21;
/// A phone shrinks a wider grid than this so much that its clues must be larger.
const LARGE_GRID: i32 = 10;
const LARGE_CLUE_TEXT: i32 = 27;
/// A grid whose clues are lists has a firmer line after this many cells, to count by.
const COUNTING_STEP: i32 = 5;

#[derive(Default)]
pub struct Style {
    /// One of its places.
    pub sample: Option<Spot>,
    /// Whether no border on its outside is a place.
    pub has_fixed_rim: bool,
    pub hides_walls: bool,
    pub is_pyramid: bool,
    pub is_chequered: bool,
}

/// The cells that share each token, in the order of their first cells.
pub fn groups(tokens: &[(Point, String)]) -> Vec<(&str, Cells)> {
    let mut groups: Vec<(&str, Cells)> = Vec::new();
    for (cell, token) in tokens {
        match groups.iter_mut().find(|(name, _)| name == token) {
            Some((_, cells)) => _ = cells.insert(*cell),
            None => groups.push((token, [*cell].into())),
        }
    }
    groups
}

pub fn are_whole(groups: &[(&str, Cells)]) -> bool {
    groups.iter().all(|(_, cells)| outline::is_one_piece(cells))
}

impl Plan {
    pub fn of_grid(grid: &Grid, style: &Style) -> Self {
        let all: Cells = Point::all_within(grid.width, grid.height).collect();
        let walls: Cells = grid.walls.iter().copied().collect();
        let cells = &all - &walls;
        let mut plan = Self::default();
        if style.is_pyramid {
            plan.add_pyramid(grid, &cells);
            return plan;
        }
        let shown = if style.hides_walls { &cells } else { &all };
        let rim = outline::rims(shown, CELL, 0);
        plan.floor.push(Ink::Paper.print(Form::Polygons(rim.clone())));
        if style.is_chequered {
            plan.shade(&cells.iter().copied().filter(|cell| (cell.x + cell.y) % 2 == 1).collect());
        }
        if !style.hides_walls && !walls.is_empty() {
            plan.floor.push(Ink::Wall.print(Form::Polygons(outline::rims(&walls, CELL, 0))));
        }
        let lines = Form::Lines(ruled_lines(grid, shown));
        let fills_borders = matches!(style.sample, Some(Spot::Border(..)));
        if fills_borders && style.has_fixed_rim {
            plan.ruling.push(Ink::Track.print(lines));
            plan.ruling.push(Ink::Thick.print(Form::Polygons(rim)));
        } else if fills_borders {
            let corners: Cells = cells.iter().flat_map(|cell| cell.corners()).collect();
            let pegs = corners.into_iter().map(|corner| vec![crossing(corner); 2]).collect();
            plan.ruling.push(Ink::Faint.print(lines));
            plan.ruling.push(Ink::Pegs.print(Form::Lines(pegs)));
        } else {
            plan.ruling.push(Ink::Thin.print(lines));
            plan.ruling.push(Ink::Thick.print(Form::Polygons(rim)));
        }
        plan
    }

    fn add_pyramid(&mut self, grid: &Grid, cells: &Cells) {
        for y in 0..grid.height {
            let row = || cells.iter().filter(|cell| cell.y == y).map(|cell| cell.x);
            let ends = row().min().unwrap_or(0) + row().max().unwrap_or(0);
            self.shifts.push((grid.width - 1 - ends) * HALF);
        }
        let areas: Vec<_> = cells.iter().flat_map(|cell| self.areas(Spot::Cell(*cell))).collect();
        self.add_areas(&areas, Ink::Medium);
    }

    fn boxes(&self, cells: &Cells) -> Form {
        let areas = cells.iter().flat_map(|cell| self.areas(Spot::Cell(*cell)));
        Form::Polygons(areas.flat_map(|area| area.rims()).collect())
    }

    pub fn shade(&mut self, cells: &Cells) {
        self.floor.push(Ink::Grey.print(self.boxes(cells)));
    }

    pub fn tint(&mut self, cells: &Cells, hue: usize) {
        self.floor.push(Print { hue: Some(hue), ..Ink::Tint.print(self.boxes(cells)) });
    }

    /// With a thick line, or a dashed one just inside.
    pub fn enclose<'a>(&mut self, groups: impl Iterator<Item = &'a Cells>, is_dashed: bool) {
        let (ink, inset) = if is_dashed { (Ink::Dashed, CAGE_INSET) } else { (Ink::Thick, 0) };
        let rims = groups.flat_map(|cells| outline::rims(cells, CELL, inset)).collect();
        self.ruling.push(ink.print(Form::Polygons(rims)));
    }

    pub fn note(&mut self, cell: Point, text: String, is_central: bool) {
        self.notes.push(Note { spot: Spot::Cell(cell), text, is_central });
    }

    /// `is_alone` if no value will be drawn in its cell, so that a colour may fill that.
    pub fn print_in_middle(&mut self, cell: Point, face: Face, is_on_wall: bool, is_alone: bool) {
        let centre = self.middle(cell);
        match &face.glyph {
            Glyph::Text(text) if face == Face::text(text) => {
                let ink = if is_on_wall { Ink::WallClue } else { Ink::Clue };
                self.labels.push(ink.text(centre, fitted(text, (CELL - 4, CELL - 3)), text));
            }
            _ if is_alone => {
                self.emblems.push((Area::Box { centre, width: CELL - 2, height: CELL - 2 }, face))
            }
            _ => self.emblems.push((Area::Disc { centre, radius: HALF - 3 }, face)),
        }
    }

    pub fn print_in_circle(&mut self, cell: Point, text: &str) {
        let centre = self.middle(cell);
        self.labels.push(Ink::Ring.print(Form::Circle(centre, HALF - 5)));
        self.labels.push(Ink::Clue.text(centre, fitted(text, (CELL - 14, CELL - 9)), text));
    }

    pub fn print_in_corner(&mut self, cell: Point, text: &str) {
        let (x, y) = self.middle(cell);
        let size = fitted(text, (CELL - 6, CELL)).min(CORNER_TEXT);
        let centre = (x - HALF + 3 + text_width(text, size) / 2, y - HALF + 8);
        self.labels.push(Ink::Clue.text(centre, size, text));
        self.has_corner_labels = true;
    }

    /// In the half of a split square that is nearer to the cells across from it, or down from it.
    pub fn print_in_half(&mut self, cell: Point, text: &str, is_across: bool, is_on_wall: bool) {
        let (x, y) = self.middle(cell);
        let slash = vec![(x - HALF, y - HALF), (x + HALF, y + HALF)];
        self.ruling.push(Ink::Slash.print(Form::Lines(vec![slash])));
        let centre = if is_across { (x + 9, y - 9) } else { (x - 9, y + 10) };
        let ink = if is_on_wall { Ink::WallClue } else { Ink::Clue };
        self.labels.push(ink.text(centre, fitted(text, (HALF, HALF + 4)), text));
    }

    /// `<` and `>` are turned, so that they read from `one` to `other`.
    pub fn print_between(&mut self, one: Point, other: Point, face: Face) {
        let (from, to) = (self.middle(one), self.middle(other));
        let (x, y) = ((from.0 + to.0) / 2, (from.1 + to.1) / 2);
        let (across, down) = (other.x - one.x, other.y - one.y);
        let Glyph::Text(text) = &face.glyph else {
            self.emblems.push((Area::Disc { centre: (x, y), radius: 10 }, face));
            return;
        };
        let opening = match text.as_str() {
            "<" => Some(1),
            ">" => Some(-1),
            "^" | "v" if across == 0 => Some(if text == "^" { down } else { -down }),
            _ => None,
        };
        self.labels.push(Ink::Patch.print(Form::Circle((x, y), 8)));
        self.labels.push(match opening {
            Some(way) => {
                let at = |along: i32, aside: i32| {
                    (
                        x + along * way * across + aside * down,
                        y + along * way * down + aside * across,
                    )
                };
                Ink::Sign.print(Form::Lines(vec![vec![at(3, -5), at(-3, 0), at(3, 5)]]))
            }
            None => Ink::Clue.text((x, y), fitted(text, (HALF - 2, HALF + 3)), text),
        });
    }

    /// For the top, bottom, left and right: the texts of each line's clue.
    pub fn add_clues(&mut self, grid: &Grid, sides: [Vec<Vec<String>>; 4]) {
        let has_lists = sides.iter().flatten().any(|clue| clue.len() > 1);
        for (side, clues) in sides.into_iter().enumerate() {
            for (line, clue) in clues.iter().enumerate() {
                self.add_clue(grid, side, line as i32 * CELL + HALF, clue);
            }
            self.clues[side] = clues.iter().map(|clue| clue.join(" ")).collect();
        }
        if has_lists && grid.walls.is_empty() {
            let (right, bottom) = (grid.width * CELL, grid.height * CELL);
            let every = |count| (COUNTING_STEP..count).step_by(COUNTING_STEP as usize);
            let down = every(grid.width).map(|x| vec![(x * CELL, 0), (x * CELL, bottom)]);
            let across = every(grid.height).map(|y| vec![(0, y * CELL), (right, y * CELL)]);
            self.ruling.push(Ink::Medium.print(Form::Lines(down.chain(across).collect())));
        }
    }

    fn add_clue(&mut self, grid: &Grid, side: usize, along: i32, clue: &[String]) {
        let (is_upright, is_before) = (side < 2, side.is_multiple_of(2));
        let mut outward: Vec<_> = clue.iter().collect();
        if is_before {
            outward.reverse();
        }
        let usual = if grid.width > LARGE_GRID { LARGE_CLUE_TEXT } else { CLUE_TEXT };
        let mut used = 4;
        for text in outward {
            let size = if is_upright { usual.min(fitted(text, (CELL, 2 * CELL))) } else { usual };
            let room = if is_upright { usual + 3 } else { text_width(text, size) + 11 };
            let far_edge = CELL * if is_upright { grid.height } else { grid.width };
            let out = if is_before { -used - room / 2 } else { far_edge + used + room / 2 };
            let centre = if is_upright { (along, out) } else { (out, along) };
            self.labels.push(Ink::Clue.text(centre, size, text));
            used += room;
        }
    }
}

/// The sides of these cells, joined into long lines.
fn ruled_lines(grid: &Grid, cells: &Cells) -> Vec<Vec<Xy>> {
    let mut lines: Vec<Vec<Xy>> = Vec::new();
    let corners = Point::all_within(grid.width + 1, grid.height + 1);
    let turned =
        Point::all_within(grid.height + 1, grid.width + 1).map(|at| Point::new(at.y, at.x));
    for (corner, (across, down)) in
        corners.map(|at| (at, (1, 0))).chain(turned.map(|at| (at, (0, 1))))
    {
        if !cells.contains(&corner) && !cells.contains(&corner.plus(-down, -across)) {
            continue;
        }
        let (from, to) = (crossing(corner), crossing(corner.plus(across, down)));
        match lines.last_mut() {
            Some(line) if line[1] == from && (line[0].0 == to.0 || line[0].1 == to.1) => {
                line[1] = to
            }
            _ => lines.push(vec![from, to]),
        }
    }
    lines
}
