//! Chooses each piece's x and its way up, largest piece first, so that no column is overfull.
//!
//! A piece has no y yet, so it only takes room from its columns. A choice is dropped if it wastes
//! more than the slack, and a whole set of choices is handed on to `upward`.

use super::upward;
use crate::engine::build::Meter;
use crate::kinds::packing::build::solver::instance::{Instance, Spot, ways_up};
use crate::kinds::packing::build::solver::piece_set::PieceSet;
use crate::kinds::packing::build::solver::profile::{self, Segment};
use crate::kinds::packing::build::solver::waste::WasteBound;

/// A piece's place, but for its y. Stances are tried in rising order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stance {
    pub is_upright: bool,
    pub x: i32,
}

impl Stance {
    const FIRST: Self = Self { is_upright: false, x: 0 };
}

/// A packing in which the largest pieces stand as in `opening`, if there is one within the budget.
pub fn search(instance: &Instance, opening: &[Stance], meter: &mut Meter) -> Option<Vec<Spot>> {
    let count = instance.pieces.len();
    let mut search = Search {
        instance,
        bound: WasteBound::new(instance),
        opening,
        spots: vec![Spot::default(); count],
        profiles: vec![Vec::new(); count + 1],
    };
    search.bound.take_stock(PieceSet::all(count));
    search.profiles[count].push(Segment { width: instance.side, room: instance.side });
    if search.place_smallest(count, meter) { Some(search.spots) } else { None }
}

struct Search<'a> {
    instance: &'a Instance,
    bound: WasteBound<'a>,
    /// The stances of the largest pieces, the largest first.
    opening: &'a [Stance],
    spots: Vec<Spot>,
    /// For each number of pieces left, the room in the columns.
    profiles: Vec<Vec<Segment>>,
}

impl Search<'_> {
    /// Places the `count` smallest pieces, and says whether that led to a packing.
    fn place_smallest(&mut self, count: usize, meter: &mut Meter) -> bool {
        if count == 0 {
            return upward::search(self.instance, &self.profiles[0], &mut self.spots, meter);
        }
        let piece = count - 1;
        let shape = self.instance.pieces[piece];
        let fixed = self.opening.get(self.instance.pieces.len() - count).copied();
        let earliest = self.earliest_stance(piece);
        for &is_upright in ways_up(shape) {
            let (width, height) = shape.size(is_upright);
            // The columns from `start` to just before `end` all have room for the piece.
            let mut start = 0;
            let mut end = 0;
            for index in 0..self.profiles[count].len() {
                let segment = self.profiles[count][index];
                let first_x = start.max(end - width + 1);
                end += segment.width;
                if segment.room < height {
                    start = end;
                    continue;
                }
                // Each x here has the piece's last column in this segment.
                for x in first_x..end - width + 1 {
                    let stance = Stance { is_upright, x };
                    if stance < earliest || fixed.is_some_and(|fixed| fixed != stance) {
                        continue;
                    }
                    if !meter.spend(1) {
                        return false;
                    }
                    self.spots[piece] = Spot { x, y: 0, is_upright };
                    self.take_room(piece, x, width, height);
                    if self.is_promising(piece) && self.place_smallest(piece, meter) {
                        return true;
                    }
                }
            }
        }
        false
    }

    /// The first stance worth trying for a piece. Equal pieces go in order, apart from the largest
    /// of all, which symmetry has already confined.
    fn earliest_stance(&self, piece: usize) -> Stance {
        let pieces = &self.instance.pieces;
        let previous = piece + 1;
        let largest = pieces.len() - 1;
        if previous < largest && pieces[previous] == pieces[piece] {
            let twin = self.spots[previous];
            Stance { is_upright: twin.is_upright, x: twin.x }
        } else {
            Stance::FIRST
        }
    }

    /// Works out the profile that is left once `piece` stands at `x`.
    fn take_room(&mut self, piece: usize, x: i32, width: i32, height: i32) {
        let (fewer_left, more_left) = self.profiles.split_at_mut(piece + 1);
        let before = &more_left[0];
        let after = &mut fewer_left[piece];
        after.clear();
        let mut start = 0;
        for segment in before {
            // The piece takes the columns from `from` to just before `to` of this segment.
            let from = (x - start).clamp(0, segment.width);
            let to = (x + width - start).clamp(0, segment.width);
            profile::extend(after, Segment { width: from, room: segment.room });
            profile::extend(after, Segment { width: to - from, room: segment.room - height });
            profile::extend(after, Segment { width: segment.width - to, room: segment.room });
            start += segment.width;
        }
    }

    /// Whether the smaller pieces might still fit in the room that `piece` has left.
    fn is_promising(&mut self, piece: usize) -> bool {
        // With no y values yet, wide pieces may use the room at both ends of a run.
        let profile = &self.profiles[piece];
        let outlook = self.bound.outlook(profile, piece, piece, |left, right| left + right);
        outlook.lost <= self.instance.slack
    }
}
