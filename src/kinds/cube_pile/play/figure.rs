//! Draws a pile as the camera sees it.

use super::picture;
use super::pile::{Cube, FACING, Pile};
use crate::base::words::Words;
use crate::scene::figure::{Figure, Point, Shape};

/// The corners of the faces in `FACING`, from the cube's own corner.
const FACES: [[Cube; 4]; 3] = [
    [[1, 0, 0], [1, 1, 0], [1, 1, 1], [1, 0, 1]],
    [[0, 1, 0], [1, 1, 0], [1, 1, 1], [0, 1, 1]],
    [[0, 0, 1], [1, 0, 1], [1, 1, 1], [0, 1, 1]],
];
const PLAIN: [&str; 3] = ["face right", "face left", "face top"];
const REVEALED: [&str; 3] = ["face right revealed", "face left revealed", "face top revealed"];

fn project(pile: &Pile, [x, y, z]: Cube) -> Point {
    let (x, y) = (x + pile.origin.0, y + pile.origin.1);
    (150 + 30 * (x - y), 80 + 17 * (x + y) - 34 * z)
}

fn face(pile: &Pile, [x, y, z]: Cube, which: usize) -> Vec<Point> {
    FACES[which].map(|[dx, dy, dz]| project(pile, [x + dx, y + dy, z + dz])).to_vec()
}

/// The floor under a pile, in a view box that fits it. A dot marks the front corner.
fn stage(pile: &Pile, title: String) -> Figure {
    const MARGIN: i32 = 16;
    let (width, depth) = (pile.width(), pile.depth());
    let floor = |x, y| project(pile, [x, y, 0]);
    let (left, right, front) = (floor(0, depth).0, floor(width, 0).0, floor(width, depth));
    let top = pile
        .columns()
        .into_iter()
        .map(|column| project(pile, column).1)
        .fold(floor(0, 0).1, i32::min);
    let view =
        [left - MARGIN, top - MARGIN, right - left + 2 * MARGIN, front.1 - top + 2 * MARGIN + 6];
    let mut figure = Figure::new(view, (view[2] * 3 / 2).min(480), title).role("pile");
    let lines = (0..=width)
        .map(|x| vec![floor(x, 0), floor(x, depth)])
        .chain((0..=depth).map(|y| vec![floor(0, y), floor(width, y)]));
    figure.add(Shape::lines("grid", lines.collect()));
    figure.add(Shape::circle("front", (front.0, front.1 + 10), 4));
    figure
}

/// Paints the cubes below level `levels`, with the hidden ones marked if `reveals`.
pub fn draw(pile: &Pile, levels: i32, reveals: bool, title: String) -> Figure {
    let mut figure = stage(pile, title);
    for cube in pile.cubes().into_iter().filter(|cube| cube[2] < levels) {
        let is_revealed = reveals && pile.is_hidden(cube);
        for which in (0..3).filter(|which| {
            pile.emits(cube, FACING[*which]) || (*which == 2 && cube[2] + 1 == levels)
        }) {
            figure.add(Shape::polygons(
                if is_revealed { REVEALED[which] } else { PLAIN[which] },
                vec![face(pile, cube, which)],
            ));
        }
        if is_revealed && cube[2] + 1 == levels {
            let (x, y) = project(pile, cube);
            figure.add(Shape::circle("spot", (x, y - 17), 5));
        }
    }
    figure
}

/// For a pile with no scanner beside it. Its text gives each height that the picture shows.
pub fn described(pile: &Pile, words: &Words) -> Figure {
    let visible = picture::visible_cubes(pile);
    let rows = super::plan::rows_in_words(pile, words, &|x, y| match pile.height(x, y) {
        0 => say!(words, "cube-pile.figure.empty"),
        height if visible.contains(&[x, y, height - 1]) => height.to_string(),
        _ => say!(words, "cube-pile.figure.out-of-sight"),
    });
    draw(pile, pile.tallest(), false, say!(words, "cube-pile.figure.described", rows = rows))
}

/// The hidden cubes, solid, inside the outlines of the rest.
pub fn x_ray(pile: &Pile, words: &Words) -> Figure {
    let mut figure = stage(pile, say!(words, "cube-pile.figure.x-ray", count = pile.hidden()));
    let mut outlines = Vec::new();
    for cube in pile.cubes() {
        for which in 0..3 {
            if pile.is_hidden(cube) {
                figure.add(Shape::polygons(REVEALED[which], vec![face(pile, cube, which)]));
            } else if pile.emits(cube, FACING[which]) {
                outlines.push(face(pile, cube, which));
            }
        }
    }
    figure.add(Shape::polygons("glass", outlines));
    figure
}
