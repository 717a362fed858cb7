//! The turns and flips of a grid whose cells are filled in.

use super::read::Logic;
use crate::base::grid::{Pose, Symmetry};
use crate::fixture::board::Fill;
use crate::play::board::{Board, Spot};

impl Logic {
    /// Those that keep the grid and its walls, the identity included. Other boards have none.
    pub(super) fn grid_symmetries(&self) -> Vec<Symmetry> {
        let (Board::Grid(grid), Fill::Sites, false) =
            (&self.layout.board, self.fill, self.puzzle.places.is_empty())
        else {
            return Vec::new();
        };
        let squares = || crate::base::grid::Point::all_within(grid.width, grid.height);
        let all = Pose::all().map(|pose| Symmetry::of(squares(), pose));
        let keeps_size = |symmetry: &Symmetry| {
            grid.width == grid.height || symmetry.pose.quarter_turns().is_multiple_of(2)
        };
        all.filter(keeps_size)
            .filter(|symmetry| grid.cells().all(|cell| grid.is_cell(symmetry.apply(cell))))
            .collect()
    }

    /// Where one of those takes each place.
    pub(super) fn images(&self, symmetry: Symmetry) -> Vec<usize> {
        let cell = |spot| if let Spot::Cell(cell) = spot { Some(cell) } else { None };
        let cells: Vec<_> =
            self.puzzle.places.iter().filter_map(|place| cell(place.spot)).collect();
        let image =
            |cell: &_| cells.binary_search(&symmetry.apply(*cell)).expect("it keeps the cells");
        cells.iter().map(image).collect()
    }
}
