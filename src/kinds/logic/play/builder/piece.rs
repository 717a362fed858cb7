//! What a learner puts in a place: a value, a pencil mark, or a mark that is crossed out.

use crate::kinds::logic::play::puzzle::Entry;
use crate::play::widget::index_below;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Piece {
    pub entry: Entry,
    pub pen: Pen,
}

/// Saved positions hold these numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pen {
    Ink = 0,
    Pencil = 1,
    Strike = 2,
}

impl Piece {
    pub fn written(entry: Entry) -> Self {
        Self { entry, pen: Pen::Ink }
    }

    pub fn numbers(self) -> Vec<i64> {
        vec![self.entry.place as i64, self.entry.value as i64, self.pen as i64]
    }

    /// `sizes` has the number of values of each place.
    pub fn read(numbers: &[i64], sizes: &[usize]) -> Option<Self> {
        let &[place, value, pen] = numbers else { return None };
        let place = index_below(place, sizes.len())?;
        let entry = Entry { place, value: index_below(value, sizes[place])? };
        Some(Self { entry, pen: [Pen::Ink, Pen::Pencil, Pen::Strike][index_below(pen, 3)?] })
    }

    /// A place has one value, and under it at most one mark for each of its values.
    pub fn replaces(&self, old: &Self) -> bool {
        match (self.pen, old.pen) {
            (Pen::Ink, Pen::Ink) => self.entry.place == old.entry.place,
            (Pen::Ink, _) | (_, Pen::Ink) => false,
            _ => self.entry == old.entry,
        }
    }

    /// A mark takes away the value that would hide it.
    pub fn put_among(self, pieces: &mut Vec<Self>) {
        if self.pen != Pen::Ink || !pieces.contains(&self) {
            pieces.retain(|old| !self.replaces(old) && !Self::written(self.entry).replaces(old));
            pieces.push(self);
        }
    }

    pub fn is_on_show(self, pieces: &[Self]) -> bool {
        pieces.contains(&self)
            && (self.pen == Pen::Ink || value_at(pieces, self.entry.place).is_none())
    }

    pub fn take_from(self, pieces: &mut Vec<Self>) {
        pieces.retain(|old| *old != self);
    }
}

pub fn entries(pieces: &[Piece], pen: Pen) -> Vec<Entry> {
    pieces.iter().filter(|piece| piece.pen == pen).map(|piece| piece.entry).collect()
}

pub fn value_at(pieces: &[Piece], place: usize) -> Option<usize> {
    let found = pieces.iter().find(|piece| piece.pen == Pen::Ink && piece.entry.place == place);
    found.map(|piece| piece.entry.value)
}

/// Takes away its value, or else its marks.
pub fn erase(pieces: &mut Vec<Piece>, place: usize) {
    match value_at(pieces, place) {
        Some(value) => Piece::written(Entry { place, value }).take_from(pieces),
        None => pieces.retain(|piece| piece.entry.place != place),
    }
}
