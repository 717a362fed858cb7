//! A lower bound on the space that must stay empty, which both searches prune with.
//!
//! 1. The free space is cut into bands, and each band is classed by the largest piece that could
//!    cover it.
//! 2. Going up from the smallest class, what the remaining pieces cannot fill is lost.

use super::instance::Instance;
use super::piece_set::{MAX_PIECES, PieceSet};
use super::profile::{self, Segment};

const WORD_BITS: usize = u64::BITS as usize;

/// The classes that have some space, as bits.
type ClassSet = [u64; MAX_PIECES / WORD_BITS];

/// How well the remaining pieces suit the remaining space.
#[derive(Default)]
pub struct Outlook {
    /// The area that must stay empty.
    pub lost: i64,
    /// The largest share of the small pieces that narrow spaces have already claimed.
    pub pressure: f32,
    /// Space that only small pieces can use, each part divided by their size.
    pub cramped: f32,
}

pub struct WasteBound<'a> {
    instance: &'a Instance,
    /// For each class, the area of the unused pieces in it.
    stock: [i64; MAX_PIECES + 1],
    /// For each class, the area of the bands that have that class. All zero between calls.
    space: [i64; MAX_PIECES],
}

impl<'a> WasteBound<'a> {
    pub fn new(instance: &'a Instance) -> Self {
        Self { instance, stock: [0; MAX_PIECES + 1], space: [0; MAX_PIECES] }
    }

    /// Sets the pieces that are left to fill the space with.
    pub fn take_stock(&mut self, unused: PieceSet) {
        let mut area = 0;
        for (index, piece) in self.instance.pieces.iter().enumerate() {
            if unused.contains(index) {
                area += piece.area();
            }
            self.stock[index + 1] = area;
        }
    }

    /// The outlook once `placed` has left the stock. The pieces from `unused_end` up are all used.
    ///
    /// A piece that is wider than a run of columns passes through one of the run's two ends.
    /// `passable` gives the height of such pieces from the room at those ends.
    #[inline]
    pub fn outlook(
        &mut self,
        profile: &[Segment],
        placed: usize,
        unused_end: usize,
        passable: impl Fn(i32, i32) -> i32,
    ) -> Outlook {
        let classes = self.cut_into_bands(profile, unused_end, passable);
        self.fill_bands(classes, placed)
    }

    /// Adds to `space` the bands that are too narrow for some unused piece.
    ///
    /// A segment's bands come from ever wider runs of columns around it, each reaching as far as
    /// the room stays at or above some level.
    #[inline]
    fn cut_into_bands(
        &mut self,
        profile: &[Segment],
        unused_end: usize,
        passable: impl Fn(i32, i32) -> i32,
    ) -> ClassSet {
        let mut classes = ClassSet::default();
        for (index, segment) in profile.iter().enumerate() {
            let mut run = Run { start: index, end: index + 1, width: segment.width };
            let mut level = segment.room;
            let mut classed_height = 0;
            while level > 0 {
                run.widen(profile, level);
                let class = self.instance.class(run.width, segment.room);
                if class >= unused_end {
                    break;
                }
                let left_room = profile::room_before(profile, run.start);
                let right_room = profile::room_at(profile, run.end);
                let confined_height = segment.room - passable(left_room, right_room);
                if confined_height > classed_height {
                    let band_height = confined_height - classed_height;
                    self.space[class] += i64::from(segment.width) * i64::from(band_height);
                    classes[class / WORD_BITS] |= 1 << (class % WORD_BITS);
                    classed_height = confined_height;
                }
                level = left_room.max(right_room);
            }
        }
        classes
    }

    /// Sets each class's space against its stock, smallest class first, and clears `space`.
    #[inline]
    fn fill_bands(&mut self, classes: ClassSet, placed: usize) -> Outlook {
        let placed_area = self.instance.pieces[placed].area();
        let mut outlook = Outlook::default();
        let mut space_so_far = 0;
        for (word, mut members) in classes.into_iter().enumerate() {
            while members != 0 {
                let class = word * WORD_BITS + members.trailing_zeros() as usize;
                members &= members - 1;

                let own_space = std::mem::take(&mut self.space[class]);
                space_so_far += own_space;
                let mut stock = self.stock[class];
                if placed < class {
                    stock -= placed_area;
                }
                outlook.lost = outlook.lost.max(space_so_far - stock);
                let claimed_share = (space_so_far - outlook.lost) as f32 / (stock + 1) as f32;
                outlook.pressure = outlook.pressure.max(claimed_share);
                outlook.cramped += own_space as f32 * self.instance.inverse_sizes[class];
            }
        }
        outlook
    }
}

/// The segments of a profile from `start` to just before `end`.
struct Run {
    start: usize,
    end: usize,
    /// In columns.
    width: i32,
}

impl Run {
    /// Takes in the neighbours on both sides, for as long as they have `level` room or more.
    #[inline]
    fn widen(&mut self, profile: &[Segment], level: i32) {
        while self.start > 0 && profile[self.start - 1].room >= level {
            self.start -= 1;
            self.width += profile[self.start].width;
        }
        while self.end < profile.len() && profile[self.end].room >= level {
            self.width += profile[self.end].width;
            self.end += 1;
        }
    }
}
