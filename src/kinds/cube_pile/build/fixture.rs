//! Reads and validates a cube-pile fixture.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::fault::Fault;
use crate::kinds::cube_pile::play::pile::{Cube, Pile};
use crate::source::At;

/// In each of the three directions.
pub const MAX_ACROSS: i32 = 12;

const MAX_COORDINATE: i32 = 1000;

type Row = At<Vec<At<i64>>>;
type Rows = At<Vec<Row>>;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Keys {
    /// The columns' heights, as heights[y][x], with 0 for no column.
    heights: Option<Rows>,
    /// In place of `heights`: every cube, as [x, y, z]. The floor is z = 0.
    cubes: Option<Rows>,
}

impl Keys {
    pub fn validate(self) -> Result<Pile, Vec<Fault>> {
        let (pile, rows) = match (&self.heights, &self.cubes) {
            (Some(rows), None) => (from_heights(rows)?, rows),
            (None, Some(rows)) => (from_cubes(rows)?, rows),
            (Some(_), Some(cubes)) => {
                return Err(cubes.fault("give `heights` or `cubes`, not both").into());
            }
            (None, None) => {
                return Err(Fault::new(0..0, "the key `heights` is missing")
                    .help("or list the `cubes`")
                    .into());
            }
        };
        if pile.total() == 0 { Err(rows.fault("this pile has no cube").into()) } else { Ok(pile) }
    }
}

fn too_wide<T>(place: &At<T>) -> Fault {
    place.fault(format!(
        "this pile is larger than the limit of {MAX_ACROSS} by {MAX_ACROSS} columns"
    ))
}

fn from_heights(rows: &Rows) -> Result<Pile, Fault> {
    let width = rows.value.first().map_or(0, |row| row.value.len());
    if rows.value.len().max(width) > MAX_ACROSS as usize {
        return Err(too_wide(rows));
    }
    let heights = rows.value.iter().map(|row| read_heights(row, width));
    Ok(Pile { origin: (0, 0), heights: heights.collect::<Result<_, _>>()? })
}

fn read_heights(row: &Row, width: usize) -> Result<Vec<i32>, Fault> {
    let length = row.value.len();
    if length != width {
        let fault = row.fault(format!("this row has length {length}, and the first has {width}"));
        return Err(fault.help("write 0 where there is no column"));
    }
    row.value.iter().map(|height| height.within("a height", 0..=MAX_ACROSS)).collect()
}

fn from_cubes(rows: &Rows) -> Result<Pile, Vec<Fault>> {
    let cubes: Vec<At<Cube>> = rows.value.iter().map(read_cube).collect::<Result<_, _>>()?;
    let (left, width) = span(cubes.iter().map(|cube| cube.value[0]));
    let (back, depth) = span(cubes.iter().map(|cube| cube.value[1]));
    let mut faults = misplaced(&cubes);
    if width.max(depth) > MAX_ACROSS {
        faults.push(too_wide(rows));
    }
    if !faults.is_empty() {
        return Err(faults);
    }
    let mut heights = vec![vec![0; width as usize]; depth as usize];
    for At { value: [x, y, _], .. } in cubes {
        heights[(y - back) as usize][(x - left) as usize] += 1;
    }
    Ok(Pile { origin: (left, back), heights })
}

fn read_cube(row: &Row) -> Result<At<Cube>, Fault> {
    let [x, y, z] = &row.value[..] else {
        return Err(row.fault("a cube is three numbers, such as [0, 1, 0]"));
    };
    Ok(row.with([
        x.within("x", -MAX_COORDINATE..=MAX_COORDINATE)?,
        y.within("y", -MAX_COORDINATE..=MAX_COORDINATE)?,
        z.within("z", 0..=MAX_ACROSS - 1)?,
    ]))
}

/// The least of the values, and how many columns they reach over. With none, that is one at 0.
fn span(values: impl Iterator<Item = i32> + Clone) -> (i32, i32) {
    let least = values.clone().min().unwrap_or(0);
    (least, values.max().unwrap_or(0) - least + 1)
}

/// A fault for each cube that is repeated or floating.
fn misplaced(cubes: &[At<Cube>]) -> Vec<Fault> {
    let all: HashSet<Cube> = cubes.iter().map(|cube| cube.value).collect();
    let mut seen = HashSet::new();
    let mut faults = Vec::new();
    for cube in cubes {
        let [x, y, z] = cube.value;
        if !seen.insert(cube.value) {
            faults.push(cube.fault(format!("the cube at ({x}, {y}, {z}) is repeated")));
        } else if z > 0 && !all.contains(&[x, y, z - 1]) {
            let fault = cube.fault(format!("the cube at ({x}, {y}, {z}) is floating"));
            faults.push(fault.help(format!("put a cube under it, at [{x}, {y}, {}]", z - 1)));
        }
    }
    faults
}
