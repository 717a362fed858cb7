//! Draws a pile as the camera sees it.

use super::pile::{Cube, FACING, Pile};
use super::{Hidden, picture, plan};
use crate::base::words::Words;
use crate::scene::figure::{Bounds, Figure, Shape, Xy};

/// The corners of the faces in `FACING`, from the cube's own corner.
const FACES: [[Cube; 4]; 3] = [
    [[1, 0, 0], [1, 1, 0], [1, 1, 1], [1, 0, 1]],
    [[0, 1, 0], [1, 1, 0], [1, 1, 1], [0, 1, 1]],
    [[0, 0, 1], [1, 0, 1], [1, 1, 1], [0, 1, 1]],
];
const PLAIN: [&str; 3] = ["face right", "face left", "face top"];
const REVEALED: [&str; 3] = ["face right revealed", "face left revealed", "face top revealed"];

/// Where the corner (0, 0, 0) is drawn.
const ORIGIN: Xy = (150, 80);
/// How far a step along the floor goes across and down. A step up is twice `DROP`.
const ACROSS: i32 = 30;
const DROP: i32 = 17;
const MARGIN: i32 = 16;
const FRONT_DOT_GAP: i32 = 10;
const FRONT_DOT_RADIUS: i32 = 4;
const SPOT_RADIUS: i32 = 5;
/// In CSS pixels.
const MAX_WIDTH: i32 = 480;

fn project(pile: &Pile, [x, y, z]: Cube) -> Xy {
    let x = x + pile.origin.0;
    let y = y + pile.origin.1;
    (ORIGIN.0 + ACROSS * (x - y), ORIGIN.1 + DROP * (x + y) - 2 * DROP * z)
}

fn on_floor(pile: &Pile, x: i32, y: i32) -> Xy {
    project(pile, [x, y, 0])
}

fn face(pile: &Pile, [x, y, z]: Cube, which: usize) -> Vec<Xy> {
    FACES[which].map(|[dx, dy, dz]| project(pile, [x + dx, y + dy, z + dz])).to_vec()
}

/// The floor under a pile, in bounds that fit it. A dot marks the front corner.
fn stage(pile: &Pile, title: String) -> Figure {
    let width = pile.width();
    let depth = pile.depth();
    let (front_x, front_y) = on_floor(pile, width, depth);
    let tops = pile.columns().into_iter().map(|column| project(pile, column).1);
    let top = tops.fold(on_floor(pile, 0, 0).1, i32::min) - MARGIN;
    let bottom = front_y + FRONT_DOT_GAP - FRONT_DOT_RADIUS + MARGIN;
    let left = on_floor(pile, 0, depth).0 - MARGIN;
    let right = on_floor(pile, width, 0).0 + MARGIN;
    let bounds = Bounds { left, top, width: right - left, height: bottom - top };
    let mut figure = Figure::new(bounds, (bounds.width * 3 / 2).min(MAX_WIDTH), title).role("pile");
    let along_y = (0..=width).map(|x| vec![on_floor(pile, x, 0), on_floor(pile, x, depth)]);
    let along_x = (0..=depth).map(|y| vec![on_floor(pile, 0, y), on_floor(pile, width, y)]);
    figure.add(Shape::lines("grid", along_y.chain(along_x).collect()));
    figure.add(Shape::circle("front", (front_x, front_y + FRONT_DOT_GAP), FRONT_DOT_RADIUS));
    figure
}

/// Paints the cubes below level `levels`.
fn draw(pile: &Pile, levels: i32, hidden: Hidden, title: String) -> Figure {
    let mut figure = stage(pile, title);
    for cube in pile.cubes().into_iter().filter(|cube| cube[2] < levels) {
        let is_revealed = hidden == Hidden::Marked && pile.is_hidden(cube);
        let is_bared = cube[2] + 1 == levels;
        let roles = if is_revealed { REVEALED } else { PLAIN };
        for (which, direction) in FACING.into_iter().enumerate() {
            let is_top = which == usize::from(picture::TOP);
            if pile.emits(cube, direction) || (is_top && is_bared) {
                figure.add(Shape::polygons(roles[which], vec![face(pile, cube, which)]));
            }
        }
        if is_revealed && is_bared {
            let (x, y) = project(pile, cube);
            figure.add(Shape::circle("spot", (x, y - DROP), SPOT_RADIUS));
        }
    }
    figure
}

/// With only `left` layers standing.
pub fn peeled(pile: &Pile, left: i32, words: &Words) -> Figure {
    draw(pile, left, Hidden::Marked, say!(words, "cube-pile.figure.peeled", count = left))
}

/// For a pile with its scanner beside it.
pub fn scanned(pile: &Pile, words: &Words) -> Figure {
    draw(pile, pile.tallest(), Hidden::Unmarked, say!(words, "cube-pile.figure.scanned"))
}

/// For a pile with no scanner. Its text gives each height that the picture shows.
pub fn described(pile: &Pile, words: &Words) -> Figure {
    let visible = picture::visible_cubes(pile);
    let rows = plan::rows_in_words(pile, words, &|x, y| match pile.height(x, y) {
        0 => say!(words, "cube-pile.figure.empty"),
        height if visible.contains(&[x, y, height - 1]) => height.to_string(),
        _ => say!(words, "cube-pile.figure.out-of-sight"),
    });
    let title = say!(words, "cube-pile.figure.described", rows = rows);
    draw(pile, pile.tallest(), Hidden::Unmarked, title)
}

/// The hidden cubes, solid, inside the outlines of the rest.
pub fn x_ray(pile: &Pile, words: &Words) -> Figure {
    let mut figure = stage(pile, say!(words, "cube-pile.figure.x-ray", count = pile.hidden()));
    let mut outlines = Vec::new();
    for cube in pile.cubes() {
        for (which, direction) in FACING.into_iter().enumerate() {
            if pile.is_hidden(cube) {
                figure.add(Shape::polygons(REVEALED[which], vec![face(pile, cube, which)]));
            } else if pile.emits(cube, direction) {
                outlines.push(face(pile, cube, which));
            }
        }
    }
    figure.add(Shape::polygons("glass", outlines));
    figure
}
