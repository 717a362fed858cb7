//! Finds the narrowest valley of a skyline, and puts a piece in it or gives it up.
//!
//! A *skyline* is a profile whose room is all at the top. A *valley* is a segment that is lower
//! than both its neighbours, which are its *walls*. The square's own sides are the tallest walls.

use crate::kinds::packing::build::solver::profile::{self, Segment};

pub struct Valley<'a> {
    skyline: &'a [Segment],
    /// Which segment it is.
    index: usize,
    pub width: i32,
    pub room: i32,
    /// The room above its left wall.
    left_room: i32,
    /// The room above its right wall.
    right_room: i32,
}

impl<'a> Valley<'a> {
    /// The first of the narrowest valleys. A full square has none.
    #[inline]
    pub fn narrowest(skyline: &'a [Segment]) -> Option<Self> {
        let index = (0..skyline.len())
            .filter(|&index| Self::at(skyline, index).depth() > 0)
            .min_by_key(|&index| skyline[index].width)?;
        Some(Self::at(skyline, index))
    }

    /// A segment with its neighbours. It is truly a valley only if it has some depth.
    #[inline]
    fn at(skyline: &'a [Segment], index: usize) -> Self {
        let Segment { width, room } = skyline[index];
        let left_room = profile::room_before(skyline, index);
        let right_room = profile::room_at(skyline, index + 1);
        Self { skyline, index, width, room, left_room, right_room }
    }

    /// How far the floor is below the lower wall.
    fn depth(&self) -> i32 {
        self.room - self.left_room.max(self.right_room)
    }

    /// A piece goes against the taller wall, or the left one if they are level.
    fn fills_from_left(&self) -> bool {
        self.left_room <= self.right_room
    }

    /// Writes the skyline that putting a piece in the valley leaves.
    pub fn place(&self, width: i32, height: i32, into: &mut Vec<Segment>) {
        let covered = Segment { width, room: self.room - height };
        let bare = Segment { width: self.width - width, room: self.room };
        into.clear();
        into.extend_from_slice(&self.skyline[..self.index]);
        if self.fills_from_left() {
            profile::extend(into, covered);
            profile::extend(into, bare);
        } else {
            profile::extend(into, bare);
            profile::extend(into, covered);
        }
        if let Some((&right_wall, beyond)) = self.skyline[self.index + 1..].split_first() {
            profile::extend(into, right_wall);
            into.extend_from_slice(beyond);
        }
    }

    /// The x at which `place` puts a piece of this width.
    #[inline]
    pub fn x_for(&self, width: i32) -> i32 {
        let start: i32 = self.skyline[..self.index].iter().map(|segment| segment.width).sum();
        if self.fills_from_left() { start } else { start + self.width - width }
    }

    /// The number of segments that `place` would leave.
    #[inline]
    pub fn segments_after(&self, width: i32, height: i32) -> usize {
        let fills_floor = width == self.width;
        let touches_left = fills_floor || self.fills_from_left();
        let touches_right = fills_floor || !self.fills_from_left();
        let room_above = self.room - height;

        let mut segments = self.skyline.len();
        if !fills_floor {
            segments += 1;
        }
        // The piece's top joins a segment that it touches and is level with.
        if room_above == self.left_room && touches_left && self.index > 0 {
            segments -= 1;
        }
        if room_above == self.right_room && touches_right && self.index + 1 < self.skyline.len() {
            segments -= 1;
        }
        segments
    }

    /// Writes the skyline with the valley raised to its lower wall, and returns the wasted area.
    #[inline]
    pub fn give_up(&self, into: &mut Vec<Segment>) -> i64 {
        self.place(self.width, self.depth(), into);
        i64::from(self.width) * i64::from(self.depth())
    }
}
