//! The turns and mirrors that leave a board as it is.

use crate::base::grid::{Point, Pose, Symmetry};
use crate::kinds::marked_squares::play::board::Board;

impl Board {
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let corners = [Point::ORIGIN, Point::new(self.width, self.height)];
        let poses = Pose::all().filter(|pose| self.keeps_outline(*pose));
        let symmetries = poses.map(|pose| Symmetry::of(corners, pose));
        symmetries.filter(|symmetry| self.keeps_marks(*symmetry)).collect()
    }

    fn keeps_outline(&self, pose: Pose) -> bool {
        self.width == self.height || pose.quarter_turns().is_multiple_of(2)
    }

    fn keeps_marks(&self, symmetry: Symmetry) -> bool {
        self.marks.iter().all(|mark| {
            let at = symmetry.apply(mark.at);
            self.marks.iter().any(|other| other.at == at && other.is_black == mark.is_black)
        })
    }
}
