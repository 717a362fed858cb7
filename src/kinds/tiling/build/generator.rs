//! Makes tilings with exactly one solution: cuts a box into random pieces, leaves some out to give
//! the board its outline, and hands over a few as givens until the grade is reached.

use super::sketch;
use crate::base::grid::{Point, Pose};
use crate::engine::Budget;
use crate::engine::build::Grade;
use crate::fixture::{Dice, Draft, Generate, Size};
use crate::kinds::tiling::play::board::{Board, Piece, Tile};
use crate::kinds::tiling::play::model::Model;
use crate::kinds::tiling::play::shape::Shape;
use crate::play::cover::CoverModel;

/// Tiles that are left for the learner.
const MIN_OPEN: usize = 3;
const MAX_OPEN: usize = 20;
/// Each is named by a capital letter.
const MAX_PIECES: usize = 26;
/// Fewer pieces than this seldom fit in just one way.
const FEW_PIECES: i32 = 6;
/// At most one cell in this many is left out before the box is cut.
const CELLS_PER_HOLE: usize = 7;
const STEPS_PER_ATTEMPT: u64 = 60_000_000;
const STEPS_PER_BOARD: u64 = STEPS_PER_ATTEMPT / 6;
const STEPS_TO_CUT: usize = 40_000;
const STEPS_PER_PLACEMENT: usize = 300;

/// A board and pieces that fit together in exactly one way
#[derive(clap::Args)]
pub struct Options {
    /// The box around the board, in cells: N, or WIDTHxHEIGHT
    #[arg(long, default_value = "6x5", value_parser = Size::parser(3..=12))]
    size: Size,
    /// The most cells in a piece. Most pieces have this many, or one fewer
    #[arg(long, default_value_t = 5, value_name = "N", value_parser = clap::value_parser!(u32).range(3..=8))]
    piece_size: u32,
}

impl Generate for Options {
    fn advice(&self, wanted: Grade) -> &'static str {
        let has_few_pieces =
            self.size.width * self.size.height < FEW_PIECES * self.piece_size as i32;
        match wanted {
            _ if has_few_pieces => {
                "too few pieces fit: try a larger --size or a smaller --piece-size"
            }
            Grade::Hard => "small pieces seldom make a hard puzzle: try a larger --piece-size",
            _ => "there are too many choices: try a smaller --size",
        }
    }

    fn flags(&self) -> String {
        format!("--size {} --piece-size {}", self.size, self.piece_size)
    }

    fn attempt(&self, wanted: Grade, dice: &mut Dice) -> Option<Draft> {
        let mut budget = Budget::new(STEPS_PER_ATTEMPT);
        while budget.spend(STEPS_TO_CUT) {
            if let Some((board, tiles)) = self.cut_up(dice)
                && let Some(board) = give_until(wanted, board, tiles, &mut budget, dice)
            {
                return Some(draft(&board));
            }
        }
        None
    }
}

/// Turns random `tiles` of a tiling into givens, until the board has the grade or is past it.
fn give_until(
    wanted: Grade,
    mut board: Board,
    mut tiles: Vec<Tile>,
    budget: &mut Budget,
    dice: &mut Dice,
) -> Option<Board> {
    // A puzzle should be mostly the learner's work. On a large board, though, only so many pieces
    // can be open and still fit in just one way.
    let share = if wanted == Grade::Easy { tiles.len() / 2 } else { tiles.len() / 3 };
    let max_givens = share.max(tiles.len().saturating_sub(MAX_OPEN / 2));
    while tiles.len() > MAX_OPEN {
        board.givens.push(tiles.swap_remove(dice.below(tiles.len())));
    }
    loop {
        let model = Model::new(board.clone());
        let grade = budget.lend(STEPS_PER_BOARD, |steps| model.cover().grade_if_sole(steps));
        budget.spend(STEPS_PER_PLACEMENT * model.options().len());
        if grade == Some(wanted) && tiles.len() >= MIN_OPEN {
            return Some(board);
        }
        if grade.is_some_and(|grade| grade <= wanted) || board.givens.len() >= max_givens {
            return None;
        }
        board.givens.push(tiles.swap_remove(dice.below(tiles.len())));
    }
}

impl Options {
    /// A connected board that spans the box and fills most of it, with one tiling of it.
    fn cut_up(&self, dice: &mut Dice) -> Option<(Board, Vec<Tile>)> {
        let Size { width, height } = self.size;
        let mut free: Vec<_> = Point::all_within(width, height).collect();
        let area = free.len();
        for _ in 0..dice.below(area / CELLS_PER_HOLE + 1) {
            free.remove(dice.below(free.len()));
        }
        let least_size = (self.piece_size as usize - 2).max(2);
        let mut pieces = Vec::new();
        let mut tiles = Vec::new();
        while !free.is_empty() {
            let shape = self.cut_piece(&mut free, dice);
            if shape.size() >= least_size {
                tiles.push(Tile { piece: add_copy(&mut pieces, &shape, dice), shape });
            }
        }
        let shape: Shape = tiles.iter().flat_map(|tile| tile.shape.cells()).copied().collect();
        let is_whole = shape.extent() == (width, height) && shape.regions().len() == 1;
        let fills_most = 4 * shape.size() >= 3 * area;
        if !is_whole || !fills_most || pieces.len() > MAX_PIECES {
            return None;
        }
        Some((Board { shape, pieces, givens: Vec::new() }, tiles))
    }

    /// Grows a piece from the first free cell. One in three is a cell short of the full size.
    fn cut_piece(&self, free: &mut Vec<Point>, dice: &mut Dice) -> Shape {
        let mut size = self.piece_size as usize;
        if dice.below(3) == 2 {
            size -= 1;
        }
        let mut cells = vec![free.remove(0)];
        while cells.len() < size {
            let edge: Vec<_> = (0..free.len()).filter(|at| touches(free[*at], &cells)).collect();
            if edge.is_empty() {
                break;
            }
            cells.push(free.remove(edge[dice.below(edge.len())]));
        }
        cells.into_iter().collect()
    }
}

fn touches(cell: Point, cells: &[Point]) -> bool {
    cell.neighbours().iter().any(|neighbour| cells.contains(neighbour))
}

/// Counts one more piece of this shape. A new one is drawn in a random pose, to give nothing away.
fn add_copy(pieces: &mut Vec<Piece>, shape: &Shape, dice: &mut Dice) -> usize {
    if let Some(index) = pieces.iter().position(|piece| piece.pose_of(shape).is_some()) {
        pieces[index].count = pieces[index].count.map(|count| count + 1);
        return index;
    }
    let pose = Pose::numbered(dice.below(Pose::COUNT)).expect("it is below the count");
    let shape = shape.posed(pose);
    pieces.push(Piece { name: String::new(), shape, count: Some(1), turns: true, flips: true });
    pieces.len() - 1
}

fn given_at(board: &Board, cell: Point) -> Option<usize> {
    board.givens.iter().position(|given| given.shape.has(cell))
}

fn sign_at(board: &Board, cell: Point) -> char {
    let letter = given_at(board, cell).and_then(|given| ('a'..='z').cycle().nth(given));
    letter.unwrap_or('#')
}

fn piece_line(piece: &Piece, name: char) -> String {
    let shape = sketch::rows(&piece.shape, |_| '#').join("\\n");
    let count = match piece.count {
        Some(count @ 2..) => format!(", count = {count}"),
        _ => String::new(),
    };
    format!("  {{ name = \"{name}\", shape = \"{shape}\"{count} }},\n")
}

fn draft(board: &Board) -> Draft {
    let drawing = sketch::rows(&board.shape, |cell| sign_at(board, cell)).join("\n");
    // They were cut in reading order, which would tell where each goes.
    let mut pieces: Vec<_> = board.pieces.iter().collect();
    pieces.sort_by_key(|piece| (piece.shape.size(), &piece.shape));
    let lines: String =
        pieces.into_iter().zip('A'..).map(|(piece, name)| piece_line(piece, name)).collect();
    let cells = board.shape.cells().iter();
    Draft {
        keys: format!("board = \"\"\"\n{drawing}\n\"\"\"\npieces = [\n{lines}]\n"),
        expected: &["placements", "solutions", "grade"],
        pattern: cells.map(|cell| (*cell, given_at(board, *cell).is_some().into())).collect(),
    }
}
