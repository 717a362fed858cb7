//! The audit of a packing: what is proved, the records, and the best layout.

use super::fixture::Puzzle;
use super::kind::Solution;
use super::proof::Proof;
use crate::fixture::Audit;
use crate::kinds::packing::play::decimal::ONE;
use crate::kinds::packing::play::layout::{Layout, Pieces, Placement};

const MAX_PICTURE_ROWS: i64 = 32;
const PIECE_SIGNS: &[u8] = b"123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub fn write(puzzle: &Puzzle, solution: &Solution, audit: &mut Audit) {
    let best = &solution.best;
    let free_bound = puzzle.pieces.free_bound();
    audit.section("What is proved");
    audit.line(format_args!("axis-aligned: {}", claim(puzzle, solution)));
    audit.line(format_args!("with free turning: from {free_bound} to {}", best.side));
    if let Some(refuted) = &puzzle.refuted {
        let side = refuted.side.value;
        audit.line(format_args!("to repeat the refutation of {side}: {}", refuted.command));
    }
    if !puzzle.history.is_empty() {
        audit.section("History");
    }
    for entry in &puzzle.history {
        let basis = if entry.layout.is_some() { "verified" } else { "cited" };
        audit.line(format_args!("{} side {} by {}: {basis}", entry.date, entry.side, entry.by));
    }
    let origin = if puzzle.cites(best) { "cited and verified" } else { "found by the solver" };
    audit.section(format_args!("Best layout, {origin}"));
    write_placements(&puzzle.pieces, best, audit);
    audit.write("\n");
    write_picture(&puzzle.pieces, best, audit);
}

fn claim(puzzle: &Puzzle, solution: &Solution) -> String {
    let side = solution.best.side;
    let bound = puzzle.pieces.lower_bound();
    match puzzle.proof(solution) {
        Proof::Area => format!("{side} is optimal, by area"),
        Proof::Longest => format!("{side} is optimal, by the longest piece"),
        Proof::Search => format!("{side} is optimal, by exhaustive search"),
        Proof::SeparateSearch => format!("{side} is optimal, proved by a separate search"),
        Proof::Open if solution.best.is_axis_aligned() => format!("open, from {bound} to {side}"),
        Proof::Open => format!("at least {bound}; the best layout has turned pieces"),
    }
}

fn write_placements(pieces: &Pieces, layout: &Layout, audit: &mut Audit) {
    for (index, placement) in layout.placements.iter().enumerate() {
        let Placement { x, y, rotated, turn } = *placement;
        let (width, height) = pieces.list[index].size(rotated);
        let turned = if turn.0 == 0 { String::new() } else { format!(", turn {turn}") };
        audit.line(format_args!("piece {}: {width} by {height} at ({x}, {y}){turned}", index + 1));
    }
}

/// Samples the square, at two characters to a row's height.
fn write_picture(pieces: &Pieces, layout: &Layout, audit: &mut Audit) {
    let corners: Vec<_> = pieces.outlines(layout).iter().map(|outline| outline.corners()).collect();
    let side = layout.side.0;
    let rows = (side / ONE).clamp(1, MAX_PICTURE_ROWS);
    for row in (0..rows).rev() {
        let mut line = String::new();
        for column in 0..2 * rows {
            let point = [middle_of_part(side, column, 2 * rows), middle_of_part(side, row, rows)];
            line.push(match corners.iter().position(|corners| holds(corners, point)) {
                Some(piece) => char::from(PIECE_SIGNS[piece % PIECE_SIGNS.len()]),
                None => '.',
            });
        }
        audit.line(line);
    }
}

fn middle_of_part(length: i64, index: i64, parts: i64) -> i64 {
    length * (2 * index + 1) / (2 * parts)
}

/// The corners go counter-clockwise, so a point inside is to the left of every edge.
fn holds(corners: &[[i64; 2]; 4], point: [i64; 2]) -> bool {
    let [x, y] = point.map(i128::from);
    (0..4).all(|edge| {
        let [from_x, from_y] = corners[edge].map(i128::from);
        let [to_x, to_y] = corners[(edge + 1) % 4].map(i128::from);
        (to_x - from_x) * (y - from_y) >= (to_y - from_y) * (x - from_x)
    })
}
