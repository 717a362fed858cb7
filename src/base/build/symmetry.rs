//! Turning and flipping a whole board.

use crate::base::grid::{Point, Pose, Symmetry};

impl Symmetry {
    pub const IDENTITY: Self = Self { pose: Pose(0), corner: Point::ORIGIN };

    pub fn of(board: impl IntoIterator<Item = Point>, pose: Pose) -> Self {
        let mut corner = Point::new(i32::MAX, i32::MAX);
        for point in board {
            let posed = pose.apply(point);
            corner.x = corner.x.min(posed.x);
            corner.y = corner.y.min(posed.y);
        }
        Self { pose, corner }
    }
}

/// Points with a value each.
pub type Pattern = Vec<(Point, i32)>;

/// The one form that a pattern shares with all its turned, flipped and moved copies.
pub fn canonical(pattern: &Pattern) -> Pattern {
    let forms = Pose::all().map(|pose| posed(pattern, pose));
    forms.min().expect("there are eight poses")
}

fn posed(pattern: &Pattern, pose: Pose) -> Pattern {
    let symmetry = Symmetry::of(pattern.iter().map(|(point, _)| *point), pose);
    let mut form: Pattern =
        pattern.iter().map(|&(point, value)| (symmetry.apply(point), value)).collect();
    form.sort_unstable();
    form
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pattern(points: &[(i32, i32, i32)]) -> Pattern {
        points.iter().map(|&(x, y, value)| (Point::new(x, y), value)).collect()
    }

    #[test]
    fn only_turned_flipped_and_moved_copies_share_a_form() {
        let ell = canonical(&pattern(&[(0, 0, 1), (0, 1, 0), (0, 2, 0), (1, 2, 0)]));
        let mirrored = pattern(&[(5, 7, 1), (4, 7, 0), (3, 7, 0), (3, 6, 0)]);
        let other_end = pattern(&[(0, 0, 0), (0, 1, 0), (0, 2, 0), (1, 2, 1)]);
        assert_eq!(canonical(&mirrored), ell);
        assert_ne!(canonical(&other_end), ell);
    }
}
