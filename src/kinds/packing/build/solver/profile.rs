//! A *profile* is the room that is left in each column of the square, as segments from left to
//! right. Neighbouring segments are never level.

/// A run of columns that all have the same room left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Segment {
    pub width: i32,
    pub room: i32,
}

/// Adds a segment unless it is empty, joining it to the last one if they are level.
#[inline]
pub fn extend(profile: &mut Vec<Segment>, segment: Segment) {
    if segment.width == 0 {
        return;
    }
    match profile.last_mut() {
        Some(last) if last.room == segment.room => last.width += segment.width,
        _ => profile.push(segment),
    }
}

/// The room in the segment at `index`. There is none beyond the square's right side.
#[inline]
pub fn room_at(profile: &[Segment], index: usize) -> i32 {
    profile.get(index).map_or(0, |segment| segment.room)
}

/// The room in the segment before `index`. There is none beyond the square's left side.
#[inline]
pub fn room_before(profile: &[Segment], index: usize) -> i32 {
    room_at(profile, index.wrapping_sub(1))
}

/// Whether some run of columns has room for a piece.
#[inline]
pub fn has_room(profile: &[Segment], width: i32, height: i32) -> bool {
    let mut run_width = 0;
    for segment in profile {
        if segment.room < height {
            run_width = 0;
            continue;
        }
        run_width += segment.width;
        if run_width >= width {
            return true;
        }
    }
    false
}
