//! Hints that lead to this site's best layout, the biggest piece first.
//!
//! That layout can be turned or flipped with its square. The hints follow the copy that keeps the
//! most of the learner's big pieces where they are.

use super::Editor;
use crate::base::grid::{Point, Pose};
use crate::base::words::Words;
use crate::kinds::packing::play::decimal::{Decimal, ONE};
use crate::kinds::packing::play::layout::{Layout, Piece, Placement};
use crate::play::hint::{Hint, Move};
use crate::play::rules::Rules;
use crate::scene::grid::Place;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Piece(usize, Placement),
    Side(Decimal),
}

impl Change {
    pub fn apply(self, layout: &mut Layout) {
        match self {
            Self::Piece(index, placement) => layout.placements[index] = placement,
            Self::Side(side) => layout.side = side,
        }
    }
}

/// Where an unturned piece goes when its square is posed.
fn posed(piece: Piece, from: Placement, side: Decimal, pose: Pose) -> Placement {
    let mut to = from;
    // The image of a point with two different coordinates shows what the pose does to the axes.
    let image = pose.apply(Point::new(1, 2));
    if image.x.abs() == 2 {
        to = Placement { x: from.y, y: from.x, rotated: !from.rotated, ..from };
    }
    let (width, height) = piece.size(to.rotated);
    if image.x < 0 {
        to.x = Decimal(side.0 - to.x.0 - i64::from(width) * ONE);
    }
    if image.y < 0 {
        to.y = Decimal(side.0 - to.y.0 - i64::from(height) * ONE);
    }
    to
}

impl Editor {
    /// The biggest piece that is not where `target` has it, with its place there.
    fn first_difference(&self, target: &[Placement]) -> Option<(usize, Placement)> {
        let pieces = &self.setup.pieces.list;
        let misplaced = (0..pieces.len()).filter(|&index| {
            let own = self.layout.placements[index];
            let is_square = pieces[index].short == pieces[index].long;
            let rotated = if is_square { target[index].rotated } else { own.rotated };
            Placement { rotated, ..own } != target[index]
        });
        let biggest = misplaced.max_by_key(|index| pieces[*index].area())?;
        Some((biggest, target[biggest]))
    }

    fn next_piece(&self) -> Option<(usize, Placement)> {
        let Layout { side, placements } = &self.setup.best;
        let pieces = &self.setup.pieces.list;
        let mut next = self.first_difference(placements)?;
        if placements.iter().any(|placement| placement.turn.0 != 0) {
            return Some(next);
        }
        for pose in Pose::all() {
            let copy =
                pieces.iter().zip(placements).map(|(piece, at)| posed(*piece, *at, *side, pose));
            let other = self.first_difference(&copy.collect::<Vec<_>>())?;
            if (pieces[other.0].area(), other.0) < (pieces[next.0].area(), next.0) {
                next = other;
            }
        }
        Some(next)
    }

    pub(super) fn hint(&self, words: &Words) -> Option<Hint<Change>> {
        if self.is_finished() {
            return None;
        }
        let side = self.setup.goal.unwrap_or(self.setup.best.side);
        let fits_already = self.setup.pieces.accepts(&Layout { side, ..self.layout.clone() });
        Some(match self.next_piece() {
            Some((index, placement)) if !fits_already => piece_hint(index, placement, side, words),
            _ => side_hint(side, words),
        })
    }

    pub(super) fn hinted_piece(&self) -> Option<usize> {
        match self.hinting.hint()?.place? {
            Place::Item(index) => Some(index),
            _ => None,
        }
    }

    /// Whether the move from `before` was on the way to the hint's move, and is not there yet.
    pub(super) fn is_following_hint(&self, before: &Layout) -> bool {
        let Some(Hint { next: Some(Move::Put(change)), .. }) = self.hinting.hint() else {
            return false;
        };
        let [mut from_before, mut from_now] = [before.clone(), self.layout.clone()];
        change.apply(&mut from_before);
        change.apply(&mut from_now);
        from_before == from_now && from_now != self.layout
    }
}

fn piece_hint(index: usize, placement: Placement, side: Decimal, words: &Words) -> Hint<Change> {
    let piece = index + 1;
    let Placement { x, y, .. } = placement;
    Hint {
        place: Some(Place::Item(index)),
        look: say!(words, "packing.hint.look", piece = piece),
        why: say!(words, "packing.hint.biggest", side = side),
        stuck_at: None,
        choices: vec![Change::Side(side)],
        answer: say!(words, "packing.hint.put", piece = piece, x = x, y = y),
        next: Some(Move::Put(Change::Piece(index, placement))),
    }
}

fn side_hint(side: Decimal, words: &Words) -> Hint<Change> {
    Hint {
        place: None,
        look: say!(words, "packing.hint.look-walls"),
        why: say!(words, "packing.hint.fits", side = side),
        stuck_at: None,
        choices: vec![Change::Side(side)],
        answer: say!(words, "packing.hint.side", side = side),
        next: Some(Move::Put(Change::Side(side))),
    }
}
