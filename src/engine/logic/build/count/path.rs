//! The boards on a search's path. The deepest are kept whole, and the others as differences.

/// What the whole boards may take.
const MAX_WHOLE_WORDS: usize = 1 << 17;

#[derive(Default)]
pub struct Path {
    /// The words of one board.
    width: usize,
    /// A ring of whole boards. Their number is a power of two.
    whole: Vec<u64>,
    ring_length: usize,
    /// For each depth that is not whole, from 0: its words that differ from those of the next.
    folded: Vec<Vec<(usize, u64)>>,
}

impl Path {
    pub fn new(start: &[u64]) -> Self {
        let fitting = MAX_WHOLE_WORDS / start.len().max(1);
        Self::with_ring(start, fitting.max(2).next_power_of_two())
    }

    fn with_ring(start: &[u64], ring_length: usize) -> Self {
        Self { width: start.len(), whole: start.to_vec(), ring_length, folded: Vec::new() }
    }

    /// The board at this depth, which above 0 starts as a copy of its parent. Deeper ones are lost.
    #[inline]
    pub fn board(&mut self, depth: usize) -> &mut [u64] {
        if depth > 0 {
            while self.folded.len() >= depth {
                self.unfold();
            }
            if depth - self.folded.len() == self.ring_length {
                self.fold();
            }
            self.copy(depth - 1, depth);
        }
        let start = self.start(depth);
        &mut self.whole[start..][..self.width]
    }

    #[inline]
    fn start(&self, depth: usize) -> usize {
        (depth & (self.ring_length - 1)) * self.width
    }

    #[inline]
    fn copy(&mut self, from: usize, to: usize) {
        let [from, to] = [from, to].map(|depth| self.start(depth));
        if self.whole.len() == to {
            self.whole.resize(to + self.width, 0);
        }
        self.whole.copy_within(from..from + self.width, to);
    }

    /// Makes room in the ring, where its shallowest board was.
    #[cold]
    fn fold(&mut self) {
        let depth = self.folded.len();
        let own = &self.whole[self.start(depth)..][..self.width];
        let next = &self.whole[self.start(depth + 1)..];
        let words = own.iter().copied().enumerate();
        let mut differences: Vec<_> = words.filter(|(index, word)| next[*index] != *word).collect();
        differences.shrink_to_fit();
        self.folded.push(differences);
    }

    #[cold]
    fn unfold(&mut self) {
        let differences = self.folded.pop().expect("some board is folded");
        let depth = self.folded.len();
        self.copy(depth + 1, depth);
        let start = self.start(depth);
        for (index, word) in differences {
            self.whole[start + index] = word;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Path;

    #[test]
    fn a_short_ring_gives_the_boards_of_a_plain_stack() {
        let mut dice = fastrand::Rng::with_seed(1);
        for ring_length in [2, 4, 8] {
            let mut stack = vec![vec![7; 5]];
            let mut path = Path::with_ring(&stack[0], ring_length);
            for _ in 0..2000 {
                if dice.u8(..8) == 0 {
                    stack.truncate(dice.usize(1..=stack.len()));
                }
                let board = path.board(stack.len());
                assert_eq!(board, stack.last().unwrap());
                board[dice.usize(..5)] = dice.u64(..);
                stack.push(board.to_vec());
            }
        }
    }
}
