//! Reads and validates a marked-squares fixture.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::fault::Fault;
use crate::base::grid::Point;
use crate::kinds::marked_squares::play::board::{Board, MAX_MARKS, MAX_SQUARES, Mark};
use crate::kinds::marked_squares::play::square::Square;
use crate::source::At;

const MAX_CELLS_ACROSS: i32 = 64;

pub struct Puzzle {
    pub(super) board: Board,
    pub(super) least_sides: LeastSides,
    pub(super) positions: BTreeMap<String, Vec<Square>>,
}

/// The least side of a square, by the colour of its anchor.
#[derive(Clone, Copy)]
pub struct LeastSides {
    pub white: i32,
    pub black: i32,
}

impl LeastSides {
    pub const USUAL: Self = Self { white: 2, black: 3 };

    /// A mark that has no id yet.
    pub fn mark(self, at: Point, is_black: bool) -> Mark {
        let least_side = if is_black { self.black } else { self.white };
        Mark { id: String::new(), at, is_black, least_side }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Keys {
    /// Cells across.
    width: At<i64>,
    /// Cells down.
    height: At<i64>,
    /// Each mark gets exactly one square.
    marks: At<Vec<MarkKeys>>,
    /// The least side of a square, by the colour of its anchor.
    min_side: Option<LeastSideKeys>,
    /// Named lists of squares, for worked examples and pictures.
    positions: Option<BTreeMap<String, At<Vec<SquareKeys>>>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct MarkKeys {
    /// B1, B2, W1 and so on in reading order, if left out.
    id: Option<At<String>>,
    /// The grid point [x, y], from the top left with y downward.
    at: At<Vec<At<i64>>>,
    #[schemars(extend("enum" = ["white", "black"]))]
    color: At<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct LeastSideKeys {
    /// 2 if left out.
    white: Option<At<i64>>,
    /// 3 if left out.
    black: Option<At<i64>>,
}

/// A square, by its top-left corner.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SquareKeys {
    x: At<i64>,
    y: At<i64>,
    side: At<i64>,
}

fn read_length(what: &str, value: &At<i64>) -> Result<i32, Fault> {
    value.within(what, 1..=MAX_CELLS_ACROSS)
}

impl Keys {
    pub fn validate(self) -> Result<Puzzle, Vec<Fault>> {
        let width = read_length("`width`", &self.width)?;
        let height = read_length("`height`", &self.height)?;
        let least_sides = match &self.min_side {
            Some(keys) => keys.validate()?,
            None => LeastSides::USUAL,
        };
        if !(1..=MAX_MARKS).contains(&self.marks.value.len()) {
            return Err(self.marks.fault(format!("a board needs 1 to {MAX_MARKS} marks")).into());
        }
        let mut board = Board { width, height, marks: Vec::new() };
        let mut faults = Vec::new();
        for keys in &self.marks.value {
            match keys.validate(&board, least_sides) {
                Ok(mark) => board.marks.push(mark),
                Err(fault) => faults.push(fault),
            }
        }
        board.marks.sort_by_key(|mark| mark.at);
        name_marks(&mut board.marks);
        let mut positions = BTreeMap::new();
        for (name, squares) in self.positions.iter().flatten() {
            match read_position(name, squares, &board) {
                Ok(squares) => {
                    positions.insert(name.clone(), squares);
                }
                Err(fault) => faults.push(fault),
            }
        }
        if faults.is_empty() { Ok(Puzzle { board, least_sides, positions }) } else { Err(faults) }
    }
}

impl LeastSideKeys {
    fn validate(&self) -> Result<LeastSides, Fault> {
        let mut sides = LeastSides::USUAL;
        if let Some(white) = &self.white {
            sides.white = read_length("a least side", white)?;
        }
        if let Some(black) = &self.black {
            sides.black = read_length("a least side", black)?;
        }
        Ok(sides)
    }
}

impl MarkKeys {
    /// `board` holds the marks before this one. A mark with no id gets an empty one for now.
    fn validate(&self, board: &Board, least_sides: LeastSides) -> Result<Mark, Fault> {
        const COLORS: [&str; 2] = ["white", "black"];
        let [x, y] = &self.at.value[..] else {
            return Err(self.at.fault("`at` must be two numbers, such as [4, 0]"));
        };
        let x = x.within("x on this board", 0..=board.width)?;
        let y = y.within("y on this board", 0..=board.height)?;
        let at = Point::new(x, y);
        if board.marks.iter().any(|mark| mark.at == at) {
            return Err(self.at.fault(format!("there is already a mark at {at}")));
        }
        let color = COLORS[self.color.keyword("color", &COLORS)?];
        let mut mark = least_sides.mark(at, color == "black");
        if let Some(given) = &self.id {
            mark.id = given.fact_name("a mark's id")?;
            if is_taken(&mark.id, &board.marks) {
                return Err(given.fault(format!("there is already a mark called `{}`", mark.id)));
            }
        }
        Ok(mark)
    }
}

fn is_taken(id: &str, marks: &[Mark]) -> bool {
    marks.iter().any(|mark| mark.id.eq_ignore_ascii_case(id))
}

/// Gives each nameless mark the first id of its colour that is free.
pub fn name_marks(marks: &mut [Mark]) {
    for index in 0..marks.len() {
        if marks[index].id.is_empty() {
            let letter = if marks[index].is_black { 'B' } else { 'W' };
            let mut ids = (1..=marks.len()).map(|number| format!("{letter}{number}"));
            let free = ids.find(|id| !is_taken(id, marks));
            marks[index].id = free.expect("the other marks cannot take every number");
        }
    }
}

/// A position may break the rules, to show them. It only has to be near enough to draw.
fn read_position(
    name: &str,
    squares: &At<Vec<SquareKeys>>,
    board: &Board,
) -> Result<Vec<Square>, Fault> {
    squares.with(name.to_owned()).fact_name("a position's name")?;
    if squares.value.len() > MAX_SQUARES {
        return Err(squares.fault(format!("a position has at most {MAX_SQUARES} squares")));
    }
    squares.value.iter().map(|keys| keys.validate(board)).collect()
}

impl SquareKeys {
    fn validate(&self, board: &Board) -> Result<Square, Fault> {
        Ok(Square {
            x: self.x.within("`x`", -MAX_CELLS_ACROSS..=board.width)?,
            y: self.y.within("`y`", -MAX_CELLS_ACROSS..=board.height)?,
            side: read_length("`side`", &self.side)?,
        })
    }
}
