//! Positions, each packed into a few words and numbered in the order of their coming.
//!
//! A place takes only the bits that its group's codes need. When a group outgrows those, every
//! position is packed again.

use super::datum::mix;
use super::index::Index;
use super::symbols::Symbols;
use super::{Datum, Program};

/// Where a place's code is.
#[derive(Clone, Copy, Default)]
struct Field {
    group: usize,
    word: usize,
    shift: u32,
    mask: u64,
}

impl Field {
    #[inline(always)]
    fn read(self, words: &[u64]) -> u64 {
        (words[self.word] >> self.shift) & self.mask
    }

    #[inline(always)]
    fn write(self, words: &mut [u64], code: u64) {
        words[self.word] = words[self.word] & !(self.mask << self.shift) | code << self.shift;
    }
}

pub struct Store {
    groups: Vec<Symbols>,
    fields: Vec<Field>,
    /// The words of one position.
    width: usize,
    words: Vec<u64>,
    index: Index,
    /// Whether some code no longer fits its field.
    is_cramped: bool,
}

#[inline(always)]
pub fn hash_of(words: &[u64]) -> u64 {
    mix(words.iter().fold(0, |hash, word| mix(hash, *word)), 0)
}

impl Store {
    pub fn new(program: &Program) -> Self {
        let fields = program.groups.iter().map(|&group| Field { group, ..Field::default() });
        let last_group = program.groups.iter().max().expect("the turn is a place");
        Self {
            groups: (0..=*last_group).map(|_| Symbols::default()).collect(),
            fields: fields.collect(),
            width: 1,
            words: Vec::new(),
            index: Index::default(),
            is_cramped: false,
        }
    }

    pub fn len(&self) -> usize {
        self.words.len() / self.width
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// With the room that it needs while it grows.
    pub fn bytes(&self) -> u64 {
        let symbols: u64 = self.groups.iter().map(Symbols::bytes).sum();
        16 * self.words.len() as u64 + self.index.bytes() + symbols
    }

    /// Call [`Self::make_room`] before the code is written.
    #[inline(always)]
    pub fn code(&mut self, place: usize, value: &Datum) -> u64 {
        let field = self.fields[place];
        let code = self.groups[field.group].code(value);
        self.is_cramped |= code > field.mask;
        code
    }

    #[inline(always)]
    pub fn make_room(&mut self) {
        if self.is_cramped {
            self.repack();
        }
    }

    #[cold]
    fn repack(&mut self) {
        let old_fields = self.fields.clone();
        let old_words = std::mem::take(&mut self.words);
        let old_width = self.width;
        self.lay_out();
        self.index = Index::default();
        self.is_cramped = false;
        let mut packed = vec![0; self.width];
        for old in old_words.chunks(old_width) {
            for (field, old_field) in self.fields.iter().zip(&old_fields) {
                field.write(&mut packed, old_field.read(old));
            }
            self.add(&packed, hash_of(&packed));
        }
    }

    fn lay_out(&mut self) {
        let mut word = 0;
        let mut used = 0;
        for field in &mut self.fields {
            let bits = self.groups[field.group].bits();
            if used + bits > u64::BITS {
                word += 1;
                used = 0;
            }
            *field = Field { word, shift: used % u64::BITS, mask: (1 << bits) - 1, ..*field };
            used += bits;
        }
        self.width = word + 1;
    }

    #[inline(always)]
    pub fn packed(&self, number: usize) -> &[u64] {
        &self.words[number * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn write(&self, packed: &mut [u64], place: usize, code: u64) {
        self.fields[place].write(packed, code);
    }

    /// Sets `position` to the one of this number. `codes` has those of what it holds already.
    pub fn unpack(&self, number: usize, position: &mut [Datum], codes: &mut [u64]) {
        let packed = self.packed(number);
        for ((field, held), held_code) in self.fields.iter().zip(position).zip(codes) {
            let code = field.read(packed);
            if code != *held_code {
                *held_code = code;
                held.clone_from(&self.groups[field.group].values[code as usize]);
            }
        }
    }

    pub fn pack(&mut self, position: &[Datum]) -> Vec<u64> {
        let codes: Vec<_> =
            position.iter().enumerate().map(|(place, value)| self.code(place, value)).collect();
        self.make_room();
        let mut packed = vec![0; self.width];
        for (place, code) in codes.into_iter().enumerate() {
            self.write(&mut packed, place, code);
        }
        packed
    }

    #[inline(always)]
    pub fn touch(&self, hash: u64) {
        self.index.touch(hash);
    }

    #[inline(always)]
    pub fn find(&self, packed: &[u64], hash: u64) -> Option<usize> {
        // A call to compare memory would take longer than these few words do.
        self.index.find(hash, |number| self.packed(number).iter().zip(packed).all(|(a, b)| a == b))
    }

    #[inline(always)]
    pub fn add(&mut self, packed: &[u64], hash: u64) -> usize {
        for word in packed {
            self.words.push(*word);
        }
        self.index.add(hash)
    }
}
