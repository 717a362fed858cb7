//! Makes tilings with exactly one solution: cuts a box into random pieces, leaves some out to give
//! the board its outline, and hands over a few as givens until the grade is reached.

use super::sketch;
use crate::engine::Budget;
use crate::engine::build::Grade;
use crate::fixture::{Dice, Draft, Generate, Size};
use crate::kinds::tiling::play::board::{Board, Piece, Tile};
use crate::kinds::tiling::play::model::Model;
use crate::kinds::tiling::play::shape::{Cell, Shape};

const MAX_OPEN: usize = 20;
const STEPS_PER_ATTEMPT: u64 = 60_000_000;
const STEPS_PER_BOARD: u64 = STEPS_PER_ATTEMPT / 6;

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
        let has_few_pieces = self.size.width * self.size.height < 6 * self.piece_size as i32;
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
        while budget.spend(40_000) {
            let Some((mut board, mut tiles)) = self.cut_up(dice) else { continue };
            // A puzzle should be mostly the learner's work.
            // On a large board, though, only so many pieces can be open and still fit in just one way.
            let share = tiles.len() / if wanted == Grade::Easy { 2 } else { 3 };
            let most_givens = share.max(tiles.len().saturating_sub(MAX_OPEN / 2));
            while tiles.len() > MAX_OPEN {
                board.givens.push(tiles.swap_remove(dice.below(tiles.len())));
            }
            loop {
                let model = Model::new(board.clone());
                let grade = budget.lend(STEPS_PER_BOARD, |steps| model.cover.grade_if_sole(steps));
                budget.spend(300 * model.placements.len());
                match grade {
                    Some(grade) if grade == wanted && tiles.len() >= 3 => {
                        return Some(draft(&board));
                    }
                    Some(grade) if grade <= wanted => break,
                    _ if board.givens.len() >= most_givens => break,
                    _ => board.givens.push(tiles.swap_remove(dice.below(tiles.len()))),
                }
            }
        }
        None
    }
}

impl Options {
    /// A connected board that spans the box and fills most of it, with one tiling of it.
    fn cut_up(&self, dice: &mut Dice) -> Option<(Board, Vec<Tile>)> {
        let Size { width, height } = self.size;
        let mut free: Vec<_> =
            (0..height).flat_map(|y| (0..width).map(move |x| Cell { x, y })).collect();
        let area = free.len();
        for _ in 0..dice.below(area / 7 + 1) {
            free.remove(dice.below(free.len()));
        }
        let (mut pieces, mut tiles) = (Vec::<Piece>::new(), Vec::new());
        while !free.is_empty() {
            let mut cells = vec![free.remove(0)];
            for _ in 1..self.piece_size as usize - dice.below(3) / 2 {
                let touches =
                    |at: &usize| free[*at].neighbours().iter().any(|next| cells.contains(next));
                let edge: Vec<_> = (0..free.len()).filter(touches).collect();
                cells.extend((!edge.is_empty()).then(|| free.remove(edge[dice.below(edge.len())])));
            }
            if cells.len() >= (self.piece_size as usize - 2).max(2) {
                let shape: Shape = cells.into_iter().collect();
                tiles.push(Tile { piece: add_copy(&mut pieces, &shape, dice), shape });
            }
        }
        let shape: Shape = tiles.iter().flat_map(|tile| tile.shape.cells()).copied().collect();
        let is_whole = shape.extent() == (width, height) && shape.regions().len() == 1;
        (is_whole && 4 * shape.size() >= 3 * area && pieces.len() <= 26)
            .then_some((Board { shape, pieces, givens: Vec::new() }, tiles))
    }
}

/// Counts one more piece of this shape. A new one is drawn in a random pose, to give nothing away.
fn add_copy(pieces: &mut Vec<Piece>, shape: &Shape, dice: &mut Dice) -> usize {
    let index =
        pieces.iter().position(|piece| piece.pose_of(shape).is_some()).unwrap_or(pieces.len());
    if index == pieces.len() {
        let shape = shape.posed(dice.below(crate::kinds::tiling::play::shape::POSES));
        pieces.push(Piece { name: String::new(), shape, count: Some(0), turns: true, flips: true });
    }
    pieces[index].count = pieces[index].count.map(|count| count + 1);
    index
}

fn draft(board: &Board) -> Draft {
    let given_at = |cell: Cell| board.givens.iter().position(|given| given.shape.has(cell));
    let sign = |cell| given_at(cell).map_or('#', |given| char::from(b'a' + (given % 26) as u8));
    // They were cut in reading order, which would tell where each goes.
    let mut pieces: Vec<_> = board.pieces.iter().collect();
    pieces.sort_by_key(|piece| (piece.shape.size(), &piece.shape));
    let line = |(piece, name): (&Piece, char)| {
        let count =
            piece.count.filter(|count| *count > 1).map(|count| format!(", count = {count}"));
        let shape = sketch::rows(&piece.shape, |_| '#').join("\\n");
        format!("  {{ name = \"{name}\", shape = \"{shape}\"{} }},\n", count.unwrap_or_default())
    };
    Draft {
        keys: format!(
            "board = \"\"\"\n{}\n\"\"\"\npieces = [\n{}]\n",
            sketch::rows(&board.shape, sign).join("\n"),
            pieces.into_iter().zip('A'..).map(line).collect::<String>()
        ),
        expected: &["placements", "solutions", "grade"],
        pattern: board
            .shape
            .cells()
            .iter()
            .map(|cell| (cell.x, cell.y, given_at(*cell).is_some().into()))
            .collect(),
    }
}
