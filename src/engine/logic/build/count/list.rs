//! The first solutions that a search comes to, each as the set of its literals.

use std::ops::Range;

use super::layout::Layout;

const MAX_WORDS: usize = 1 << 20;

pub struct List {
    words: Vec<u64>,
    /// The words of one solution.
    width: usize,
    length: usize,
    room: usize,
}

impl List {
    /// It has less room than is wanted if the solutions are very long.
    pub fn new(layout: &Layout, wanted: usize) -> Self {
        let width = layout.words.len();
        Self { words: Vec::new(), width, length: 0, room: wanted.min(MAX_WORDS / width.max(1)) }
    }

    pub fn len(&self) -> usize {
        self.length
    }

    pub fn get(&self, index: usize) -> &[u64] {
        &self.words[index * self.width..][..self.width]
    }

    pub fn clear(&mut self) {
        self.words.clear();
        self.length = 0;
    }

    pub fn push(&mut self, solution: &[u64]) {
        if self.length < self.room {
            self.words.extend(solution);
            self.length += 1;
        }
    }

    /// Adds earlier solutions again, with the places that are not `open` as they are in `alive`.
    pub fn push_again(&mut self, first: usize, count: u128, alive: &[u64], open: &[u64]) {
        let count = count.min((self.room - self.length) as u128) as usize;
        self.push_changed(first..first + count, |word, old| {
            alive[word] & !open[word] | old & open[word]
        });
    }

    /// Adds earlier solutions again, with two values exchanged in the places that have `size`.
    pub fn push_swapped(
        &mut self,
        old: Range<usize>,
        layout: &Layout,
        size: usize,
        pair: [usize; 2],
    ) {
        self.push_changed(old, |index, old| {
            let word = layout.words[index];
            if word.width as usize != size {
                return old;
            }
            let [one, other] = pair;
            let differs = (old >> one ^ old >> other) & word.highs >> (size - 1);
            old ^ (differs << one | differs << other)
        });
    }

    fn push_changed(&mut self, old: Range<usize>, change: impl Fn(usize, u64) -> u64) {
        for index in old.take(self.room - self.length) {
            for word in 0..self.width {
                self.words.push(change(word, self.words[index * self.width + word]));
            }
            self.length += 1;
        }
    }

    /// Joins each of these to each solution of another part, whose literals are those in `open`.
    pub fn multiply(&mut self, others: &[List], open: &[u64], wanted: usize) {
        self.room = self.room.min(wanted);
        let others = others.iter().flat_map(|list| (0..list.len()).map(|index| list.get(index)));
        let others: Vec<_> = others.collect();
        let own_length = self.length;
        self.length = self.room.min(own_length * others.len());
        self.words.truncate(self.length * self.width);
        for index in own_length..self.length {
            let start = index % own_length * self.width;
            self.words.extend_from_within(start..start + self.width);
        }
        for (word, open) in open.iter().enumerate().filter(|(_, open)| **open != 0) {
            for index in 0..self.length {
                let own = &mut self.words[index * self.width + word];
                *own = *own & !open | others[index / own_length][word] & open;
            }
        }
    }
}
