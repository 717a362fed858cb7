//! The audit of a tiling: its board, its pieces, any reason why it is impossible, and its tilings.

use std::fmt::Write;

use super::kind::Solution;
use super::obstacle::Obstacle;
use super::sketch;
use crate::fixture::listing_heading;
use crate::kinds::tiling::play::board::Board;
use crate::kinds::tiling::play::shape::Cell;
use crate::source;

pub fn write(board: &Board, solution: &Solution) -> String {
    let signs = sketch::signs(board);
    let initial = |cell: Cell| {
        let given = board.givens.iter().find(|given| given.shape.has(cell));
        given.map_or('#', |given| signs[given.piece])
    };
    let rows: String =
        sketch::rows(&board.shape, initial).iter().flat_map(|row| ["  ", row, "\n"]).collect();
    let mut out = format!("\nBoard\n{rows}\nPieces\n");
    let placements = board.placement_counts();
    for (index, piece) in board.pieces.iter().enumerate() {
        let alias = Some(signs[index]).filter(|sign| !piece.name.starts_with(*sign));
        let _ = writeln!(
            out,
            "  {} {}: count {}, orientations {}, placements {}{}",
            piece.name,
            sketch::rows(&piece.shape, |_| '#').join("/"),
            piece.count.map_or("any".to_owned(), |count| count.to_string()),
            piece.orientations().len(),
            placements[index],
            alias.map(|sign| format!(", drawn as {sign}")).unwrap_or_default(),
        );
    }
    if let Some(obstacle) = solution.obstacle {
        let _ = write!(out, "\nRuled out by {}\n{}", obstacle.name(), reason(board, obstacle));
    }
    out.push_str(&listing_heading("Tilings", solution.listed.len(), solution.count));
    for tiles in &solution.listed {
        // An id from the picture itself stays the same when other tilings come and go.
        let picture = sketch::tiling(board, tiles);
        let names = tiles.iter().map(|tile| &board.pieces[tile.piece].name);
        let _ = write!(
            out,
            "\n  Tiling {}\n{picture}",
            &source::short_digest(names.chain([&picture]))[..6]
        );
    }
    out
}

fn reason(board: &Board, obstacle: Obstacle) -> String {
    let open = board.open_cells(&[]);
    let (cells, (dark, light)) = (open.size(), open.colours());
    let covers = |(piece, _): (usize, _)| {
        let (piece, (dark, light)) = (&board.pieces[piece], board.pieces[piece].shape.colours());
        format!(
            "  {} covers {} of one colour and {} of the other\n",
            piece.name,
            dark.max(light),
            dark.min(light)
        )
    };
    match (obstacle, board.stock_area()) {
        (Obstacle::Area, Some(area)) => {
            format!("  the pieces have {area} cells, and the board has {cells}\n")
        }
        (Obstacle::Area, None) => format!("  no choice of the pieces has exactly {cells} cells\n"),
        (Obstacle::Colouring, _) => format!(
            "  as a chessboard, it has {dark} dark cells and {light} light ones\n{}  no choice of the pieces covers just those\n",
            board.stock().map(covers).collect::<String>()
        ),
    }
}
