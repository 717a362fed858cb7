//! Solves a board: by an obstacle if it has one, and else by counting, with the shortcuts that tilings have.

use std::cell::OnceCell;

use num_bigint::BigUint;

use super::colouring::{self, Colouring};
use super::kind::Solution;
use super::{dominoes, finder, symmetry};
use crate::engine::build::{Count, Total};
use crate::engine::cover::build::Shortcuts;
use crate::fixture::Solutions;
use crate::kinds::tiling::play::board::Board;
use crate::kinds::tiling::play::model::Model;
use crate::play::cover::CoverModel;

pub fn solve(board: &Board, effort: u64) -> Solution {
    let obstacle = board.obstacle();
    if obstacle.is_some() {
        let distinct = Count::Exactly(0).into();
        return Solution { tilings: Solutions::none(), distinct, obstacle, colouring: None };
    }
    let model = Model::new(board.clone());
    let shortcuts = OfTilings { model: &model, effort, colouring: OnceCell::new() };
    let found = symmetry::count_and_list(&model, &shortcuts, effort);
    let Total { number, is_exact } = &found.count;
    let colouring =
        (*is_exact && *number == BigUint::ZERO).then(|| shortcuts.colouring().clone()).flatten();
    let tilings = Solutions::of_cover(&model, found.count, found.listed, effort);
    Solution { tilings, distinct: found.distinct, obstacle, colouring }
}

struct OfTilings<'a> {
    model: &'a Model,
    effort: u64,
    colouring: OnceCell<Option<Colouring>>,
}

impl OfTilings<'_> {
    fn colouring(&self) -> &Option<Colouring> {
        self.colouring.get_or_init(|| colouring::find(&self.model.board, self.model.options()))
    }
}

impl Shortcuts for OfTilings<'_> {
    fn count(&self) -> Option<BigUint> {
        let board = &self.model.board;
        board.has_only_dominoes().then(|| dominoes::count(&board.open_cells(&[])))
    }

    fn is_ruled_out(&self) -> bool {
        self.colouring().is_some()
    }

    fn find_one(&self) -> Option<Vec<usize>> {
        let (board, tiles) = (&self.model.board, self.model.options());
        if board.has_only_dominoes() {
            let dominoes = dominoes::one_tiling(&board.open_cells(&[]))?;
            return dominoes
                .iter()
                .map(|shape| tiles.iter().position(|it| it.shape == *shape))
                .collect();
        }
        let problem = finder::Problem {
            cells: &self.model.cells,
            placements: tiles.iter().map(|tile| (tile.piece, tile.shape.cells())).collect(),
            copies: (0..board.pieces.len()).map(|piece| board.left_of(piece, &[])).collect(),
        };
        finder::find(&problem, self.effort)
    }
}
