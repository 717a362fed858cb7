//! Looks for a colouring that proves that a board has no tiling, whatever its pieces.
//!
//! It tries stripes, diagonals and blocks. For some of a pattern's colours, it finds how many such
//! cells each piece can cover, and then whether any choice of pieces covers just as many as there are.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::obstacle::can_cover;
use crate::base::grid::Point;
use crate::kinds::tiling::play::board::{Board, Tile};
use crate::kinds::tiling::play::shape::Shape;

/// The theme has as many hues.
const MAX_COLOURS: usize = 12;
/// With more, the colours are only tried one at a time.
const MAX_COMBINED_COLOURS: usize = 9;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Pattern {
    /// The colour of (x, y) is `across` times x and `down` times y, modulo `colours`.
    Lines { colours: i32, across: i32, down: i32 },
    /// A square of so many cells each way, all different, again and again.
    Repeated { side: i32 },
    /// A chessboard whose squares are so many cells each way.
    Blocks { side: i32 },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Colouring {
    pub pattern: Pattern,
    /// The colours that the argument counts.
    pub chosen: Vec<usize>,
    /// By piece: how many cells of those colours it can cover.
    pub covers: Vec<Vec<usize>>,
}

/// The cells of each colour.
type Counts = [u16; MAX_COLOURS];

impl Pattern {
    pub fn colours(self) -> usize {
        match self {
            Self::Lines { colours, .. } => colours as usize,
            Self::Repeated { side } => (side * side) as usize,
            Self::Blocks { .. } => 2,
        }
    }

    pub fn colour_of(self, Point { x, y }: Point) -> usize {
        let colour = match self {
            Self::Lines { colours, across, down } => (across * x + down * y) % colours,
            Self::Repeated { side } => x % side + side * (y % side),
            Self::Blocks { side } => (x / side + y / side) % 2,
        };
        colour as usize
    }

    pub fn counts(self, shape: &Shape) -> Counts {
        let mut counts = Counts::default();
        shape.cells().iter().for_each(|cell| counts[self.colour_of(*cell)] += 1);
        counts
    }

    /// The fewest colours first.
    fn all() -> Vec<Self> {
        let mut patterns = Vec::new();
        for colours in 2..=MAX_COLOURS as i32 {
            patterns.extend((1..=colours).map(|down| Self::Lines { colours, across: 1, down }));
            patterns.push(Self::Lines { colours, across: 0, down: 1 });
        }
        patterns.extend([2, 3].map(|side| Self::Repeated { side }));
        patterns.extend([2, 3, 4].map(|side| Self::Blocks { side }));
        patterns.sort_by_key(|pattern| pattern.colours());
        patterns
    }

    /// The sets of its colours to try, the smallest first. A set proves the same as its complement.
    fn choices(self) -> Vec<Vec<usize>> {
        let colours = self.colours();
        let most = if colours <= MAX_COMBINED_COLOURS { colours / 2 } else { 1 };
        let masks = (1..1u32 << colours).filter(|mask| mask.count_ones() as usize <= most);
        let mut choices: Vec<Vec<_>> =
            masks.map(|mask| (0..colours).filter(|it| mask >> it & 1 == 1).collect()).collect();
        choices.sort_by_key(Vec::len);
        choices
    }
}

pub fn among(counts: &Counts, chosen: &[usize]) -> usize {
    chosen.iter().map(|colour| usize::from(counts[*colour])).sum()
}

pub fn find(board: &Board, placements: &[Tile]) -> Option<Colouring> {
    let open = board.open_cells(&[]);
    for pattern in Pattern::all() {
        let mut counts_by_piece = vec![BTreeSet::new(); board.pieces.len()];
        for tile in placements {
            counts_by_piece[tile.piece].insert(pattern.counts(&tile.shape));
        }
        // Then the reason is a piece that fits nowhere, and no colouring.
        if board
            .stock()
            .any(|piece| counts_by_piece[piece].is_empty() && board.pieces[piece].count.is_some())
        {
            return None;
        }
        let on_board = pattern.counts(&open);
        for chosen in pattern.choices() {
            let covered = |all: &BTreeSet<Counts>| {
                Vec::from_iter(BTreeSet::from_iter(all.iter().map(|it| among(it, &chosen))))
            };
            let covers: Vec<_> = counts_by_piece.iter().map(covered).collect();
            if !can_cover(board, &covers, open.size()).bit(among(&on_board, &chosen) as u64) {
                return Some(Colouring { pattern, chosen, covers });
            }
        }
    }
    None
}
