//! Gives each value of each place a bit, called a literal. A place's bits are a field of one word,
//! and the fields of a word have one width, so that a few operations test them all.

use super::bits::{below, ones};
use super::shapes::Choice;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Field {
    pub word: u32,
    pub shift: u32,
    /// All of its values.
    pub full: u64,
}

impl Field {
    #[inline]
    pub fn read(self, words: &[u64]) -> u64 {
        words[self.word as usize] >> self.shift & self.full
    }

    pub fn literal(self, value: usize) -> usize {
        self.word as usize * 64 + self.shift as usize + value
    }

    /// How many values it has.
    pub fn size(self) -> usize {
        self.full.count_ones() as usize
    }

    pub fn highest_literal(self) -> usize {
        self.literal(self.size() - 1)
    }

    pub fn bits(self, values: u64) -> Bits {
        Bits { word: self.word as usize, mask: values << self.shift }
    }
}

/// Some bits of one word of a long set.
#[derive(Clone, Copy)]
pub struct Bits {
    pub word: usize,
    pub mask: u64,
}

impl Bits {
    pub fn single(index: usize) -> Self {
        Self { word: index / 64, mask: 1 << (index % 64) }
    }

    pub fn members(self) -> impl Iterator<Item = usize> {
        ones(self.mask).map(move |bit| self.word * 64 + bit)
    }

    /// Those that are also in a whole set.
    pub fn within(self, set: &[u64]) -> Self {
        Self { mask: self.mask & set[self.word], ..self }
    }

    /// Whether a merged set has this member.
    pub fn holds(set: &[Self], member: usize) -> bool {
        let Self { word, mask } = Self::single(member);
        set.binary_search_by_key(&word, |bits| bits.word).is_ok_and(|at| set[at].mask & mask != 0)
    }

    /// Leaves one item for each word.
    pub fn merge(set: &mut Vec<Self>) {
        set.sort_unstable_by_key(|bits| bits.word);
        set.dedup_by(|later, earlier| {
            let is_same_word = later.word == earlier.word;
            if is_same_word {
                earlier.mask |= later.mask;
            }
            is_same_word
        });
    }
}

/// The fields of one word.
#[derive(Clone, Copy)]
pub struct Word {
    pub width: u32,
    /// The lowest bit of each field, and the highest.
    lows: u64,
    pub highs: u64,
}

impl Word {
    /// The highest bit of each field that has any of these bits.
    #[inline]
    pub fn inhabited(self, bits: u64) -> u64 {
        let lower = self.highs - self.lows;
        (((bits & lower) + lower) | bits) & self.highs
    }

    /// All the bits of the fields whose highest bits are given.
    #[inline]
    pub fn spread(self, highs: u64) -> u64 {
        (highs << 1).wrapping_sub(highs >> (self.width - 1))
    }

    /// All the bits of the fields that have several of these bits. Each field must have one.
    #[inline]
    pub fn undecided(self, bits: u64) -> u64 {
        self.spread(self.inhabited(bits & (bits - self.lows)))
    }

    pub fn full(self) -> u64 {
        self.spread(self.highs)
    }
}

pub struct Layout {
    /// For each place. One that was not laid out has no bits.
    pub fields: Vec<Field>,
    pub words: Vec<Word>,
}

impl Layout {
    /// Places of one size keep their order.
    pub fn new(sizes: &[usize], order: &[usize]) -> Self {
        let mut layout = Self { fields: vec![Field::default(); sizes.len()], words: Vec::new() };
        let mut order = order.to_vec();
        order.sort_by_key(|place| sizes[*place]);
        for alike in order.chunk_by(|one, other| sizes[*one] == sizes[*other]) {
            let width = sizes[alike[0]];
            for places in alike.chunks(64 / width) {
                let word = layout.words.len() as u32;
                let mut lows = 0;
                for (index, place) in places.iter().enumerate() {
                    let shift = (index * width) as u32;
                    layout.fields[*place] = Field { word, shift, full: below(width) };
                    lows |= 1 << shift;
                }
                layout.words.push(Word { width: width as u32, lows, highs: lows << (width - 1) });
            }
        }
        layout
    }

    /// How many literals the words have room for.
    pub fn literals(&self) -> usize {
        self.words.len() * 64
    }

    pub fn fields_of(&self, places: &[usize]) -> Vec<Field> {
        places.iter().map(|place| self.fields[*place]).collect()
    }

    /// As a merged set.
    pub fn literals_of(&self, choices: &[Choice]) -> Vec<Bits> {
        let mut literals =
            choices.iter().map(|(place, values)| self.fields[*place].bits(*values)).collect();
        Bits::merge(&mut literals);
        literals
    }

    /// Which value of its place a literal is.
    pub fn value_at(&self, literal: usize) -> usize {
        literal % 64 % self.words[literal / 64].width as usize
    }

    /// The field that has this literal.
    pub fn field_at(&self, literal: usize) -> Field {
        let word = literal / 64;
        let bit = literal as u32 % 64;
        let width = self.words[word].width;
        Field { word: word as u32, shift: bit - bit % width, full: below(width as usize) }
    }
}

/// Many sparse sets, stored end to end.
pub struct Sets {
    starts: Vec<u32>,
    items: Vec<Bits>,
}

impl Sets {
    pub fn new(sets: Vec<Vec<Bits>>) -> Self {
        let mut all = Self { starts: vec![0], items: Vec::new() };
        for mut set in sets {
            Bits::merge(&mut set);
            all.items.extend(set.iter().filter(|bits| bits.mask != 0));
            all.starts.push(all.items.len() as u32);
        }
        all
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[Bits] {
        &self.items[self.starts[index] as usize..self.starts[index + 1] as usize]
    }
}
