//! The audit of a tiling: its board, its pieces, any reason why it is impossible, and its tilings.

use super::kind::Solution;
use super::obstacle::Obstacle;
use super::sketch;
use crate::base::grid::Point;
use crate::fixture::Audit;
use crate::kinds::tiling::play::board::{Board, Tile};

/// Tilings are listed two levels in.
const INDENT: &str = "    ";

pub fn write(board: &Board, solution: &Solution, audit: &mut Audit) {
    let signs = signs(board);
    audit.section("Board");
    for row in sketch::rows(&board.shape, |cell| sign_at(board, cell, &signs)) {
        audit.line(row);
    }
    audit.section("Pieces");
    write_pieces(board, &signs, audit);
    if let Some(obstacle) = solution.obstacle {
        audit.section(format_args!("Ruled out by {}", obstacle.word().name));
        match obstacle {
            Obstacle::Area => write_area(board, audit),
            Obstacle::Colouring => write_colouring(board, audit),
        }
    }
    solution.tilings.audit("Tilings", audit, |tiles, audit| {
        let picture = picture(board, tiles, &signs);
        let names = tiles.iter().map(|tile| &board.pieces[tile.piece].name);
        audit.solution("Tiling", names.chain([&picture]));
        audit.write(picture);
    });
}

/// A character for each piece: its initial, or if an earlier piece has that, a free letter.
fn signs(board: &Board) -> Vec<char> {
    let mut signs = Vec::new();
    for piece in &board.pieces {
        let mut choices = piece.name.chars().take(1).chain('a'..='z').chain('A'..='Z');
        let free = choices.find(|sign| !signs.contains(sign));
        signs.push(free.expect("there are more letters than a board may have pieces"));
    }
    signs
}

fn sign_at(board: &Board, cell: Point, signs: &[char]) -> char {
    let given = board.givens.iter().find(|given| given.shape.has(cell));
    given.map_or('#', |given| signs[given.piece])
}

fn write_pieces(board: &Board, signs: &[char], audit: &mut Audit) {
    let placements = board.placement_counts();
    for (index, piece) in board.pieces.iter().enumerate() {
        let mut line = format!(
            "{} {}: count {}, orientations {}, placements {}",
            piece.name,
            sketch::one_line(&piece.shape),
            piece.count_as_written(),
            piece.orientations().len(),
            placements[index],
        );
        if !piece.name.starts_with(signs[index]) {
            line.push_str(&format!(", drawn as {}", signs[index]));
        }
        audit.line(line);
    }
}

fn write_area(board: &Board, audit: &mut Audit) {
    let cells = board.open_cells(&[]).size();
    audit.line(match board.stock_area() {
        Some(area) => format!("the pieces have {area} cells, and the board has {cells}"),
        None => format!("no choice of the pieces has exactly {cells} cells"),
    });
}

fn write_colouring(board: &Board, audit: &mut Audit) {
    let open = board.open_cells(&[]);
    let dark = open.dark_cells();
    let light = open.light_cells();
    audit.line(format_args!("as a chessboard, it has {dark} dark cells and {light} light ones"));
    for piece in board.stock().map(|piece| &board.pieces[piece]) {
        let name = &piece.name;
        let (more, fewer) = piece.shape.more_and_fewer();
        audit.line(format_args!("{name} covers {more} of one colour and {fewer} of the other"));
    }
    audit.line("no choice of the pieces covers just those");
}

/// Each cell shows its piece's sign. Copies that touch are told apart by the lines between them.
fn picture(board: &Board, tiles: &[Tile], signs: &[char]) -> String {
    let (width, height) = board.shape.extent();
    let all: Vec<_> = board.givens.iter().chain(tiles).collect();
    let mut lines = Vec::new();
    for y in 0..=height {
        let mut edges = String::from(INDENT);
        let mut cells = String::from(INDENT);
        for x in 0..=width {
            let here = owner(&all, x, y);
            let left = owner(&all, x - 1, y);
            let up = owner(&all, x, y - 1);
            let diagonal = owner(&all, x - 1, y - 1);
            edges.push(junction(here != up || left != diagonal, here != left || up != diagonal));
            edges.push(if here == up { ' ' } else { '-' });
            cells.push(if here == left { ' ' } else { '|' });
            cells.push(here.map_or(' ', |tile| signs[all[tile].piece]));
        }
        lines.push(edges);
        if y < height {
            lines.push(cells);
        }
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn owner(tiles: &[&Tile], x: i32, y: i32) -> Option<usize> {
    tiles.iter().position(|tile| tile.shape.has(Point::new(x, y)))
}

fn junction(has_line_across: bool, has_line_down: bool) -> char {
    match (has_line_across, has_line_down) {
        (true, true) => '+',
        (true, false) => '-',
        (false, true) => '|',
        (false, false) => ' ',
    }
}
