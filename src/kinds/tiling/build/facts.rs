//! The facts of a board, and of each of its pieces.

use super::kind::Solution;
use super::obstacle::Obstacle;
use crate::expr::build::{Value, Word};
use crate::fixture::Facts;
use crate::fixture::SolutionFact::{Exhaustive, Grade, Solutions, Solvable, Unique};
use crate::kinds::tiling::play::board::Board;

const NOT_RULED_OUT: Word = Word { name: "no", key: "fact.no" };

pub fn of(board: &Board, solution: &Solution) -> Facts {
    let placements = board.placement_counts();
    let open = board.open_cells(&[]);
    let (width, height) = board.shape.extent();
    let mut facts = Facts::default();
    facts.count("width", width);
    facts.count("height", height);
    facts.count("cells", open.size());
    facts.count("dark", open.dark_cells());
    facts.count("light", open.light_cells());
    facts.count("pieces", board.pieces.len());
    facts.count("givens", board.givens.len());
    facts.count("placements", placements.iter().sum::<usize>());
    facts.count("symmetries", board.symmetries().len());
    solution.tilings.state(&[Solutions], &mut facts);
    facts.add("distinct", solution.distinct.clone());
    solution.tilings.state(&[Exhaustive, Solvable, Unique], &mut facts);
    facts.add("ruled_out", Value::Word(solution.obstacle.map_or(NOT_RULED_OUT, Obstacle::word)));
    let chessboard = (solution.obstacle == Some(Obstacle::Colouring)).then_some(2);
    let colours = solution.colouring.as_ref().map(|it| it.pattern.colours()).or(chessboard);
    facts.add("colouring.rules_out", colours.is_some());
    facts.add("colouring.colours", colours.map_or(Value::None, Value::count));
    solution.tilings.state(&[Grade], &mut facts);
    for (piece, placements) in board.pieces.iter().zip(&placements) {
        let name = &piece.name;
        facts.count(format!("piece.{name}.cells"), piece.shape.size());
        facts.count(format!("piece.{name}.orientations"), piece.orientations().len());
        facts.count(format!("piece.{name}.placements"), *placements);
    }
    let stock = board.stock().map(|piece| (&board.pieces[piece].name, placements[piece]));
    if let Some(rarest) = Value::rarest(stock) {
        facts.add("rarest", rarest);
    }
    facts
}
