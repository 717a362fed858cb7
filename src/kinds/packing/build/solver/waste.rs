//! A lower bound on the space that must stay empty, which both searches prune with.
//!
//! The free space is cut into bands, and each band is classed by the largest piece that could
//! cover it. Going up from the smallest class, what the remaining pieces cannot fill is lost.

use super::instance::{Instance, MAX_PIECES};

/// A run of columns that all have the same room left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Segment {
    pub width: i32,
    pub room: i32,
}

/// Adds a segment, joining it to the last one if they are level.
pub fn extend(profile: &mut Vec<Segment>, width: i32, room: i32) {
    match profile.last_mut() {
        _ if width == 0 => {}
        Some(last) if last.room == room => last.width += width,
        _ => profile.push(Segment { width, room }),
    }
}

/// Whether some run of columns has room for a piece.
pub fn has_room(profile: &[Segment], width: i32, height: i32) -> bool {
    let mut run = 0;
    profile.iter().any(|segment| {
        run = if segment.room >= height { run + segment.width } else { 0 };
        run >= width
    })
}

#[derive(Default)]
pub struct Outlook {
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
    /// All zero between calls.
    space: [i64; MAX_PIECES],
}

impl<'a> WasteBound<'a> {
    pub fn new(instance: &'a Instance) -> Self {
        Self { instance, stock: [0; MAX_PIECES + 1], space: [0; MAX_PIECES] }
    }

    pub fn take_stock(&mut self, unused: u128) {
        for (index, piece) in self.instance.pieces.iter().enumerate() {
            self.stock[index + 1] = self.stock[index] + piece.area() * (unused >> index & 1) as i64;
        }
    }

    /// The outlook once `placed` has left the stock. The pieces from `top` up are all used.
    ///
    /// A piece that is wider than a run of columns passes through one of the run's two ends.
    /// `passable` gives the height of such pieces from the room at those ends.
    pub fn outlook(
        &mut self,
        profile: &[Segment],
        placed: usize,
        top: usize,
        passable: impl Fn(i32, i32) -> i32,
    ) -> Outlook {
        let mut classes = [0u64; 2];
        for (index, &Segment { width, room }) in profile.iter().enumerate() {
            let (mut left, mut right, mut run) = (index, index + 1, width);
            let (mut level, mut covered) = (room, 0);
            while level > 0 {
                while left > 0 && profile[left - 1].room >= level {
                    left -= 1;
                    run += profile[left].width;
                }
                while right < profile.len() && profile[right].room >= level {
                    run += profile[right].width;
                    right += 1;
                }
                let class = self.instance.class(run, room);
                if class >= top {
                    break;
                }
                let room_at = |at: usize| profile.get(at).map_or(0, |end| end.room);
                let ends = (room_at(left.wrapping_sub(1)), room_at(right));
                let narrow = room - passable(ends.0, ends.1);
                if narrow > covered {
                    self.space[class] += i64::from(width) * i64::from(narrow - covered);
                    classes[class / 64] |= 1 << (class % 64);
                    covered = narrow;
                }
                level = ends.0.max(ends.1);
            }
        }
        let (mut outlook, mut space) = (Outlook::default(), 0);
        let gone = self.instance.pieces[placed].area();
        for (word, mut members) in classes.into_iter().enumerate() {
            while members != 0 {
                let class = word * 64 + members.trailing_zeros() as usize;
                members &= members - 1;
                let own = std::mem::take(&mut self.space[class]);
                let stock = self.stock[class] - if placed < class { gone } else { 0 };
                space += own;
                outlook.lost = outlook.lost.max(space - stock);
                outlook.pressure =
                    outlook.pressure.max((space - outlook.lost) as f32 / (stock + 1) as f32);
                outlook.cramped += own as f32 * self.instance.inverse_sizes[class];
            }
        }
        outlook
    }
}
