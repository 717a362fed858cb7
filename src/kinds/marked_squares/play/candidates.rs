//! Finds a mark's candidates, by trying every size in every direction.

use super::board::Board;
use super::square::Square;
use crate::base::grid::Point;

/// Which way a square grows from its anchor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trial {
    pub direction: Direction,
    pub square: Square,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Kept,
    TooSmall,
    /// So is every larger square in this direction.
    OffBoard,
    /// This other mark is on a corner.
    Corner(usize),
}

impl Direction {
    const ALL: [Self; 4] = [Self::UpLeft, Self::UpRight, Self::DownLeft, Self::DownRight];

    pub fn of(square: Square, anchor: Point) -> Self {
        match (square.y < anchor.y, square.x < anchor.x) {
            (true, true) => Self::UpLeft,
            (true, false) => Self::UpRight,
            (false, true) => Self::DownLeft,
            (false, false) => Self::DownRight,
        }
    }

    fn square(self, Point { x, y }: Point, side: i32) -> Square {
        match self {
            Self::UpLeft => Square { x: x - side, y: y - side, side },
            Self::UpRight => Square { x, y: y - side, side },
            Self::DownLeft => Square { x: x - side, y, side },
            Self::DownRight => Square { x, y, side },
        }
    }
}

impl Board {
    /// Every size in every direction, up to the first that leaves the board.
    pub fn trials(&self, mark: usize) -> Vec<Trial> {
        let mut trials = Vec::new();
        for direction in Direction::ALL {
            for side in 1.. {
                let square = direction.square(self.marks[mark].at, side);
                let outcome = self.outcome(mark, square);
                trials.push(Trial { direction, square, outcome });
                if outcome == Outcome::OffBoard {
                    break;
                }
            }
        }
        trials
    }

    fn outcome(&self, mark: usize, square: Square) -> Outcome {
        if !self.holds(square) {
            Outcome::OffBoard
        } else if square.side < self.marks[mark].least_side {
            Outcome::TooSmall
        } else {
            let other = self.marks_on_corners(square).find(|other| *other != mark);
            other.map_or(Outcome::Kept, Outcome::Corner)
        }
    }

    pub fn candidates(&self, mark: usize) -> Vec<Square> {
        let kept = self.trials(mark).into_iter().filter(|trial| trial.outcome == Outcome::Kept);
        kept.map(|trial| trial.square).collect()
    }
}
