//! The symmetries of a board, and counting its tilings with their help.

use std::collections::BTreeMap;

use crate::base::grid::{Pose, Symmetry};
use crate::engine::cover::build::{Orbits, Shortcuts, Symmetric};
use crate::kinds::tiling::play::board::{Board, Piece};
use crate::kinds::tiling::play::model::Model;
use crate::play::cover::CoverModel;
use crate::source::limits;

impl Board {
    /// Those that leave the board and its givens as they are, and that the pieces can follow.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let mut symmetries = Vec::new();
        for pose in Pose::all().filter(|pose| self.shape.posed(*pose) == self.shape) {
            let symmetry = Symmetry::of(self.shape.cells().iter().copied(), pose);
            let mut givens = self.givens.iter().map(|given| given.image(symmetry));
            let keeps_givens = givens.all(|given| self.givens.contains(&given));
            if keeps_givens && self.stock().all(|piece| can_follow(&self.pieces[piece], pose)) {
                symmetries.push(symmetry);
            }
        }
        symmetries
    }
}

fn can_follow(piece: &Piece, pose: Pose) -> bool {
    piece.orientations().iter().all(|shape| piece.pose_of(&shape.posed(pose)).is_some())
}

pub fn count_and_list(model: &Model, shortcuts: &dyn Shortcuts, effort: u64) -> Orbits {
    let options: BTreeMap<_, _> = model.options().iter().zip(0..).collect();
    let mut symmetries: Vec<Vec<usize>> = Vec::new();
    for symmetry in model.board.symmetries() {
        let images = model.options().iter().map(|tile| options[&tile.image(symmetry)]);
        symmetries.push(images.collect());
    }
    // On a board one cell thick, two poses move everything alike.
    symmetries.sort();
    symmetries.dedup();
    Symmetric { cover: model.cover(), cells: model.cells.len(), symmetries: &symmetries }
        .count_and_list(shortcuts, limits::MAX_GALLERY, effort)
}
