//! Pencil marks: the values that a place may have, and those that it may not.

use super::Drawing;
use crate::play::board::face::cross;
use crate::play::board::{Area, Face, Glyph, Hand};
use crate::scene::figure::Shape;

/// With no more values than this, each has a slot of its own.
const SLOTS: usize = 9;
const SLOTS_UNDER_LABEL: usize = 6;
/// What a cage's label takes from the top of a cell.
const LABEL_HEIGHT: i32 = 8;

#[derive(Clone, Copy)]
pub struct Mark {
    pub value: usize,
    pub is_struck: bool,
}

/// Each place's are in the order of their values.
pub fn by_place(drawing: &Drawing, places: usize) -> Vec<Vec<Mark>> {
    let mut marks = vec![Vec::<Mark>::new(); places];
    for (entries, is_struck) in [(&drawing.marks, false), (&drawing.struck, true)] {
        for entry in entries {
            let own = &mut marks[entry.place];
            let at = own.iter().filter(|mark| mark.value < entry.value).count();
            own.insert(at, Mark { value: entry.value, is_struck });
        }
    }
    marks
}

pub fn corner_of(area: &Area) -> Area {
    let ((x, y), (width, height)) = (area.centre(), area.room());
    let centre = (x + width / 3, y + height / 3);
    Area::Box { centre, width: width / 2, height: height / 2 }
}

pub fn draw(marks: &[Mark], faces: &[Face], area: &Area, has_label: bool, shapes: &mut Vec<Shape>) {
    if marks.is_empty() {
        return;
    }
    if matches!(area, Area::Line(_)) && faces.iter().all(|face| face.short.is_empty()) {
        for mark in marks {
            faces[mark.value].draw(area, Hand::Pencil, shapes);
        }
        return;
    }
    let has_own_slots = faces.len() <= if has_label { SLOTS_UNDER_LABEL } else { SLOTS };
    let slots = if has_own_slots { faces.len() } else { marks.len() };
    let (columns, rows) = match slots {
        0..=4 => (2, 2),
        5..=6 => (3, 2),
        _ => (3, 3),
    };
    let ((x, y), (width, height)) = (area.centre(), area.room());
    let lost = if has_label { LABEL_HEIGHT } else { 0 };
    let margin = 4 + lost / 2;
    let room = ((width - margin) / columns, (height - margin - lost) / rows);
    for (index, mark) in marks.iter().enumerate().take(SLOTS) {
        let slot = if has_own_slots { mark.value } else { index } as i32;
        let across = (2 * (slot % columns) + 1 - columns) * room.0 / 2;
        let down = (2 * (slot / columns) + 1 - rows) * room.1 / 2;
        let centre = (x + across, y + down + lost / 2);
        if index + 1 == SLOTS && marks.len() > SLOTS {
            shapes.push(Shape::text("value pencil", centre, room.1, "…"));
            continue;
        }
        let face = &faces[mark.value];
        face.draw_mark(centre, room, shapes);
        if mark.is_struck && face.glyph != Glyph::Cross {
            shapes.push(cross("struck", centre, room.1 * 2 / 5));
        }
    }
}
