//! How much guessing an arrangement takes, for someone who always goes on at the tightest mark.
//!
//! This finds candidates for itself, since it runs on every move and the model is far slower to make.

use super::MAX_SIZE;
use super::planted::{Planted, shares_a_line};
use crate::base::grid::Point;
use crate::fixture::Size;
use crate::kinds::marked_squares::play::square::Square;

/// Doubt is in eighths of a bit.
const STEPS_PER_BIT: u32 = 8;

/// The marked crossings, as one word of bits for each grid line.
struct Marked([u32; MAX_SIZE as usize + 1]);

impl Marked {
    fn of(planted: &[Planted]) -> Self {
        let mut rows = [0; MAX_SIZE as usize + 1];
        for each in planted {
            rows[each.anchor.y as usize] |= 1 << each.anchor.x;
        }
        Self(rows)
    }

    fn has(&self, x: i32, y: i32) -> bool {
        self.0[y as usize] >> x & 1 == 1
    }
}

/// Keeps its lists from one measurement to the next, to save allocating them.
pub struct Doubt {
    size: Size,
    /// The candidates that are still open, each with its mark.
    choices: Vec<(usize, Square)>,
    /// How many each mark has.
    counts: Vec<u32>,
}

impl Doubt {
    pub fn on(size: Size) -> Self {
        Self { size, choices: Vec::new(), counts: Vec::new() }
    }

    /// The logarithm of the choices met on the way to the arrangement. At 0 every one is forced.
    pub fn of(&mut self, planted: &[Planted]) -> i32 {
        self.start(planted);
        let mut doubt = 0;
        while let Some(mark) = self.tightest() {
            doubt += u128::from(self.counts[mark]).pow(STEPS_PER_BIT).ilog2() as i32;
            self.place(mark, planted[mark].square);
        }
        doubt
    }

    /// Fills `rivals` with the wrong choices met on that way. Returns how many were met at the first guess.
    pub fn find_rivals(&mut self, planted: &[Planted], rivals: &mut Vec<Square>) -> usize {
        self.start(planted);
        rivals.clear();
        let mut at_first = 0;
        while let Some(mark) = self.tightest() {
            if self.counts[mark] > 1 {
                let own =
                    self.choices.iter().filter(|(own, _)| *own == mark).map(|(_, square)| *square);
                rivals.extend(own.filter(|square| *square != planted[mark].square));
                at_first = if at_first == 0 { rivals.len() } else { at_first };
            }
            self.place(mark, planted[mark].square);
        }
        at_first
    }

    fn start(&mut self, planted: &[Planted]) {
        let marked = Marked::of(planted);
        self.choices.clear();
        self.counts.clear();
        for each in planted {
            self.add_mark(each, &marked);
        }
    }

    fn add_mark(&mut self, planted: &Planted, marked: &Marked) {
        let mark = self.counts.len();
        let before = self.choices.len();
        let Point { x, y } = planted.anchor;
        for (right, down) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let room_across = if right > 0 { self.size.width - x } else { x };
            let room_down = if down > 0 { self.size.height - y } else { y };
            for side in planted.least_side()..=room_across.min(room_down) {
                let far_x = x + right * side;
                let far_y = y + down * side;
                if !(marked.has(far_x, y) || marked.has(x, far_y) || marked.has(far_x, far_y)) {
                    self.choices.push((mark, Square { x: x.min(far_x), y: y.min(far_y), side }));
                }
            }
        }
        self.counts.push((self.choices.len() - before) as u32);
    }

    fn tightest(&self) -> Option<usize> {
        let open = (0..self.counts.len()).filter(|mark| self.counts[*mark] > 0);
        open.min_by_key(|mark| self.counts[*mark])
    }

    fn place(&mut self, mark: usize, placed: Square) {
        self.choices.retain(|&(own, square)| {
            let stays = own != mark && !shares_a_line(square, placed);
            self.counts[own] -= u32::from(!stays);
            stays
        });
    }
}
