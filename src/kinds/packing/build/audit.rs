//! The audit of a packing: what is proved, the records, and the best layout.

use std::fmt::Write;

use super::fixture::Puzzle;
use super::kind::{Proof, Solution};
use crate::kinds::packing::play::layout::Placement;

pub fn write(puzzle: &Puzzle, solution: &Solution) -> String {
    let (pieces, side) = (&puzzle.pieces, solution.best.side);
    let claim = match puzzle.proof(solution) {
        Proof::Area => format!("{side} is optimal, by area"),
        Proof::Longest => format!("{side} is optimal, by the longest piece"),
        Proof::Search => format!("{side} is optimal, by exhaustive search"),
        Proof::SeparateSearch => format!("{side} is optimal, proved by a separate search"),
        Proof::Open if solution.best.is_axis_aligned() => {
            format!("open, from {} to {side}", pieces.lower_bound())
        }
        Proof::Open => {
            format!("at least {}; the best layout has turned pieces", pieces.lower_bound())
        }
    };
    let mut out = format!("\nWhat is proved\n  axis-aligned: {claim}\n");
    let _ = writeln!(out, "  with free turning: from {} to {side}", pieces.free_bound());
    if let Some(refuted) = &puzzle.refuted {
        let _ = writeln!(
            out,
            "  to repeat the refutation of {}: {}",
            refuted.side.value, refuted.command
        );
    }
    if !puzzle.history.is_empty() {
        out.push_str("\nHistory\n");
    }
    for entry in &puzzle.history {
        let basis = if entry.is_verified { "verified" } else { "cited" };
        let _ = writeln!(out, "  {} side {} by {}: {basis}", entry.date, entry.side, entry.by);
    }
    let origin = if puzzle.cited.as_ref() == Some(&solution.best) {
        "cited and verified"
    } else {
        "found by the solver"
    };
    let _ = writeln!(out, "\nBest layout, {origin}");
    for (index, (piece, Placement { x, y, rotated, turn })) in
        pieces.list.iter().zip(&solution.best.placements).enumerate()
    {
        let (width, height) = piece.size(*rotated);
        let turned = if turn.0 == 0 { String::new() } else { format!(", turn {turn}") };
        let _ = writeln!(out, "  piece {}: {width} by {height} at ({x}, {y}){turned}", index + 1);
    }
    out + &picture(puzzle, solution)
}

/// Samples the square at up to 32 rows. Pieces are 1 to 9, then letters.
fn picture(puzzle: &Puzzle, Solution { best, .. }: &Solution) -> String {
    const NAMES: &[u8] = b"123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    let corners: Vec<_> =
        puzzle.pieces.outlines(best).iter().map(|outline| outline.corners()).collect();
    let rows = (best.side.0 / crate::kinds::packing::play::decimal::ONE).clamp(1, 32);
    let at = |index: i64, count: i64| best.side.0 * (2 * index + 1) / (2 * count);
    let mut text = String::from("\n");
    for row in (0..rows).rev() {
        text.push_str("  ");
        for column in 0..2 * rows {
            let [x, y] = [at(column, 2 * rows), at(row, rows)].map(i128::from);
            let is_left_of = |from: [i64; 2], to: [i64; 2]| {
                let ([from_x, from_y], [to_x, to_y]) = (from.map(i128::from), to.map(i128::from));
                (to_x - from_x) * (y - from_y) >= (to_y - from_y) * (x - from_x)
            };
            let piece =
                corners.iter().position(|own| (0..4).all(|k| is_left_of(own[k], own[(k + 1) % 4])));
            text.push(piece.map_or('.', |piece| char::from(NAMES[piece % NAMES.len()])));
        }
        text.push('\n');
    }
    text
}
