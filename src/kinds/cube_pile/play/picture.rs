//! What the camera sees of a pile, exactly, on the triangular lattice.
//!
//! The screen is cut into upright strips half a cube wide, and each strip into triangles, which
//! are numbered upward. A column fills a run of triangles in two strips. Nearer columns start lower
//! down, so what they cover in a strip is everything up to a *horizon*.

use super::pile::{Cube, Pile};

/// The strips of a column's left and right halves, with the index in `FACING` of the side that
/// shows in each.
pub fn strips(pile: &Pile, [x, y, _]: Cube) -> [(usize, u8); 2] {
    let left = (x - y + pile.depth() - 1) as usize;
    [(left, 1), (left + 1, 0)]
}

/// The triangle at the foot of a column.
pub fn foot(pile: &Pile, [x, y, _]: Cube) -> usize {
    (pile.width() + pile.depth() - x - y) as usize
}

/// The triangle that is a column's top face. The ones below it are its sides.
pub fn top(pile: &Pile, column: Cube) -> usize {
    foot(pile, column) + 2 * column[2] as usize
}

pub const TOP: u8 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Triangle {
    /// An index in `FACING`.
    pub face: u8,
    pub cube: Cube,
}

/// By strip, then from the bottom up.
pub fn of(pile: &Pile) -> Vec<Vec<Option<Triangle>>> {
    let across = (pile.width() + pile.depth()) as usize;
    let mut picture = vec![vec![None; across + 2 * pile.tallest() as usize + 1]; across];
    for column @ [x, y, height] in pile.columns() {
        for (strip, side) in strips(pile, column) {
            let covered = &mut picture[strip][foot(pile, column)..=top(pile, column)];
            for (step, triangle) in covered.iter_mut().enumerate() {
                let z = step as i32 / 2;
                let face = if z == height { TOP } else { side };
                *triangle = Some(Triangle { face, cube: [x, y, z.min(height - 1)] });
            }
        }
    }
    picture
}

/// The cubes that show at all. A cube that is not `hidden` may still be wholly painted over.
pub fn visible_cubes(pile: &Pile) -> Vec<Cube> {
    let mut cubes = Vec::new();
    for triangle in of(pile).into_iter().flatten().flatten() {
        if !cubes.contains(&triangle.cube) {
            cubes.push(triangle.cube);
        }
    }
    cubes
}
