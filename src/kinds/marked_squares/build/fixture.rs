//! Reads and validates a marked-squares fixture.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::fault::Fault;
use crate::kinds::marked_squares::play::board::{
    Board, MAX_MARKS, MAX_SQUARES, Mark, Point, Square,
};
use crate::source::At;

const MAX_CELLS_ACROSS: i32 = 64;

pub struct Puzzle {
    pub(super) board: Board,
    /// For white and for black.
    pub(super) least_sides: [i32; 2],
    pub(super) positions: BTreeMap<String, Vec<Square>>,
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
    min_side: Option<LeastSides>,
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

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct LeastSides {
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

impl Keys {
    pub fn validate(self) -> Result<Puzzle, Vec<Fault>> {
        let length = |what, value: &At<i64>| value.within(what, 1..=MAX_CELLS_ACROSS);
        let (width, height) = (length("`width`", &self.width)?, length("`height`", &self.height)?);
        let least = |given: &Option<_>, usual| {
            given.as_ref().map_or(Ok(usual), |side| length("a least side", side))
        };
        let LeastSides { white, black } = self.min_side.unwrap_or_default();
        let least_sides = [least(&white, 2)?, least(&black, 3)?];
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
        board.marks.sort_by_key(|mark| (mark.at.1, mark.at.0));
        name_marks(&mut board.marks);
        let mut positions = BTreeMap::new();
        for (name, squares) in self.positions.iter().flatten() {
            match read_position(name, squares, &board) {
                Ok(squares) => _ = positions.insert(name.clone(), squares),
                Err(fault) => faults.push(fault),
            }
        }
        if faults.is_empty() { Ok(Puzzle { board, least_sides, positions }) } else { Err(faults) }
    }
}

impl MarkKeys {
    /// `board` holds the marks before this one. A mark with no id gets an empty one for now.
    fn validate(&self, board: &Board, least_sides: [i32; 2]) -> Result<Mark, Fault> {
        let [x, y] = &self.at.value[..] else {
            return Err(self.at.fault("`at` must be two numbers, such as [4, 0]"));
        };
        let at = Point(
            x.within("x on this board", 0..=board.width)?,
            y.within("y on this board", 0..=board.height)?,
        );
        if board.marks.iter().any(|mark| mark.at == at) {
            return Err(self.at.fault(format!("there is already a mark at {at}")));
        }
        let id = self.id.as_ref().map(|given| {
            let id = given.fact_name("a mark's id")?;
            match board.marks.iter().any(|mark| mark.id.eq_ignore_ascii_case(&id)) {
                true => Err(given.fault(format!("there is already a mark called `{id}`"))),
                false => Ok(id),
            }
        });
        let color = self.color.keyword("color", &["white", "black"])?;
        let id = id.transpose()?.unwrap_or_default();
        Ok(Mark { id, at, is_black: color == 1, least_side: least_sides[color] })
    }
}

/// Gives each nameless mark the first id of its colour that is free.
pub fn name_marks(marks: &mut [Mark]) {
    for index in 0..marks.len() {
        if marks[index].id.is_empty() {
            let letter = if marks[index].is_black { 'B' } else { 'W' };
            let is_free = |id: &String| marks.iter().all(|mark| !mark.id.eq_ignore_ascii_case(id));
            let id = (1..=MAX_MARKS).map(|number| format!("{letter}{number}")).find(is_free);
            marks[index].id = id.unwrap_or_default();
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
    let square = |keys: &SquareKeys| {
        Ok(Square {
            x: keys.x.within("`x`", -MAX_CELLS_ACROSS..=board.width)?,
            y: keys.y.within("`y`", -MAX_CELLS_ACROSS..=board.height)?,
            side: keys.side.within("`side`", 1..=MAX_CELLS_ACROSS)?,
        })
    };
    squares.value.iter().map(square).collect()
}
