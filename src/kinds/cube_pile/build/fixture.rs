//! Reads and validates a cube-pile fixture.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::fault::Fault;
use crate::kinds::cube_pile::play::pile::{Cube, Pile};
use crate::source::At;

/// In each of the three directions.
pub const MAX_ACROSS: i32 = 12;

type Rows = At<Vec<At<Vec<At<i64>>>>>;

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
    let read_row = |row: &At<Vec<At<i64>>>| match row.value.len() {
        length if length == width => {
            row.value.iter().map(|height| height.within("a height", 0..=MAX_ACROSS)).collect()
        }
        length => Err(row
            .fault(format!("this row has length {length}, and the first has {width}"))
            .help("write 0 where there is no column")),
    };
    Ok(Pile { origin: (0, 0), heights: rows.value.iter().map(read_row).collect::<Result<_, _>>()? })
}

fn from_cubes(rows: &Rows) -> Result<Pile, Vec<Fault>> {
    let read = |row: &At<Vec<At<i64>>>| {
        let [x, y, z] = &row.value[..] else {
            return Err(row.fault("a cube is three numbers, such as [0, 1, 0]"));
        };
        Ok(row.with([
            x.within("x", -1000..=1000)?,
            y.within("y", -1000..=1000)?,
            z.within("z", 0..=MAX_ACROSS - 1)?,
        ]))
    };
    let cubes: Vec<At<Cube>> = rows.value.iter().map(read).collect::<Result<_, _>>()?;
    let (all, mut seen): (HashSet<Cube>, _) =
        (cubes.iter().map(|cube| cube.value).collect(), HashSet::new());
    let mut faults = Vec::new();
    for cube @ At { value: [x, y, z], .. } in &cubes {
        if !seen.insert(cube.value) {
            faults.push(cube.fault(format!("the cube at ({x}, {y}, {z}) is repeated")));
        } else if *z > 0 && !all.contains(&[*x, *y, z - 1]) {
            faults.push(
                cube.fault(format!("the cube at ({x}, {y}, {z}) is floating"))
                    .help(format!("put a cube under it, at [{x}, {y}, {}]", z - 1)),
            );
        }
    }
    let [(left, width), (back, depth)] = [0, 1].map(|axis| {
        let values = all.iter().map(|cube| cube[axis]);
        let least = values.clone().min().unwrap_or(0);
        (least, values.max().unwrap_or(0) - least + 1)
    });
    faults.extend((width.max(depth) > MAX_ACROSS).then(|| too_wide(rows)));
    if !faults.is_empty() {
        return Err(faults);
    }
    let mut heights = vec![vec![0; width as usize]; depth as usize];
    all.iter().for_each(|[x, y, _]| heights[(y - back) as usize][(x - left) as usize] += 1);
    Ok(Pile { origin: (left, back), heights })
}
