//! Sums that must all differ, where they can be too many numbers for each to have a literal.
//!
//! A place with two digits is such a sum, and so is the gap between two places.

use super::bits::{Span, those};
use super::board::Board;
use super::layout::Layout;
use super::memo::Key;
use super::plain::Plain;
use super::rules::Verdict;
use super::sums::Linear;
use crate::engine::logic::{Term, TermId};

/// The most numbers that the sums can be between them.
const MAX_NUMBERS: i64 = 1 << 14;

/// A constant plus a weight for each of some places, or the distance of that from 0.
pub struct Item {
    constant: i64,
    pub parts: Vec<(usize, Vec<i64>)>,
    is_distance: bool,
}

impl Item {
    /// `None` unless each term is one, and they lie close enough together.
    pub fn each_of(plain: &Plain, terms: &[TermId]) -> Option<Vec<Self>> {
        let items = terms.iter().map(|term| Self::new(plain, *term)).collect::<Option<Vec<_>>>()?;
        let whole = span_of_all(&items);
        (whole.most - whole.least < MAX_NUMBERS).then_some(items)
    }

    fn new(plain: &Plain, term: TermId) -> Option<Self> {
        let (sum, is_distance) = match plain.term(term) {
            Term::Abs(sum) => (*sum, true),
            _ => (term, false),
        };
        let weights = plain.weights([(1, sum)])?;
        let parts = weights.places.into_iter().collect();
        Some(Self { constant: weights.constant, parts, is_distance })
    }

    fn span(&self) -> Span {
        let parts = self.parts.iter().map(|(_, weights)| Span::spanning(weights.iter().copied()));
        let sum = parts.fold(Span::at(self.constant), Span::plus);
        if self.is_distance { Span::new(0, sum.size()) } else { sum }
    }
}

fn span_of_all(items: &[Item]) -> Span {
    items.iter().map(Item::span).fold(Span::EMPTY, Span::hull)
}

pub struct Different {
    members: Vec<Member>,
    whole: Span,
}

struct Member {
    constant: i64,
    sum: Linear,
    is_distance: bool,
}

impl Member {
    fn number(&self, sum: i64) -> i64 {
        if self.is_distance { (self.constant + sum).abs() } else { self.constant + sum }
    }
}

/// One search's workings.
#[derive(Default)]
pub struct Taken {
    /// A bit for each number that some member is known to be, from the least that any can be.
    numbers: Vec<u64>,
    /// Each member with one open place: its index, that place's position in it, and its known sum.
    nearly_known: Vec<(usize, usize, i64)>,
    /// The known sum of each member that is open.
    known_sums: Vec<i64>,
}

impl Different {
    pub fn new(items: &[Item], layout: &Layout) -> Self {
        let member = |item: &Item| Member {
            constant: item.constant,
            sum: Linear::new(&item.parts, layout),
            is_distance: item.is_distance,
        };
        Self { members: items.iter().map(member).collect(), whole: span_of_all(items) }
    }

    pub fn narrow(&self, taken: &mut Taken, board: &mut Board) -> Verdict {
        if !self.read(taken, board) {
            return Verdict::Broken;
        }
        for &(index, position, known) in &taken.nearly_known {
            let member = &self.members[index];
            let addend = &member.sum.parts[position];
            let values = board.values(addend.field);
            board.steps += 6 + 2 * values.count_ones() as usize;
            let is_free = |value: usize| {
                let (word, bit) = self.bit_of(member.number(known + addend.weights[value]));
                taken.numbers[word] & bit == 0
            };
            board.keep(addend.field, those(values, is_free));
        }
        if taken.known_sums.is_empty() { Verdict::Kept } else { Verdict::Open }
    }

    /// Writes all that the decided places still mean to it.
    pub fn residue(&self, taken: &mut Taken, board: &mut Board, key: &mut Key) {
        self.read(taken, board);
        key.words(&taken.numbers);
        taken.known_sums.iter().for_each(|known| key.number(*known));
    }

    /// Returns false if two members are known to be equal.
    fn read(&self, taken: &mut Taken, board: &mut Board) -> bool {
        taken.numbers.clear();
        taken.numbers.resize(self.bit_of(self.whole.most).0 + 1, 0);
        taken.nearly_known.clear();
        taken.known_sums.clear();
        board.steps += 10 + taken.numbers.len();
        for (index, member) in self.members.iter().enumerate() {
            let reading = member.sum.read(board);
            if reading.open_parts == 1 {
                taken.nearly_known.push((index, reading.last_open[0], reading.known));
            }
            if reading.open_parts > 0 {
                taken.known_sums.push(reading.known);
                continue;
            }
            let (word, bit) = self.bit_of(member.number(reading.known));
            if taken.numbers[word] & bit != 0 {
                return false;
            }
            taken.numbers[word] |= bit;
        }
        true
    }

    /// Its word in [`Taken::numbers`], and its bit there.
    #[inline]
    fn bit_of(&self, number: i64) -> (usize, u64) {
        let index = (number - self.whole.least) as usize;
        (index / 64, 1 << (index % 64))
    }
}
