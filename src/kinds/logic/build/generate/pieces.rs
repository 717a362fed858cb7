//! Cuts a grid's cells into connected pieces at random, and changes such a cutting in one spot.

use super::sheet::centre_of;
use crate::base::fault::Fault;
use crate::base::grid::Point;
use crate::engine::build::Dice;
use crate::engine::logic::Network;
use crate::engine::logic::reason::build::{Location, nearest};

/// How often each piece is joined to a neighbour and cut again, to lose the shape that it began with.
const RECUTS: usize = 6;
/// The cells nearest to a change, of which one may move to another piece.
const NEAR_CELLS: usize = 6;

/// Each is a list of indexes of cells.
pub type Pieces = Vec<Vec<usize>>;
pub type Fits<'a> = dyn FnMut(&[usize]) -> Result<bool, Fault> + 'a;

pub struct Cutter<'a> {
    cells: &'a [Point],
    beside: Vec<Vec<usize>>,
    fits: &'a mut Fits<'a>,
    dice: &'a mut Dice,
}

impl<'a> Cutter<'a> {
    /// The cells are in reading order.
    pub fn new(cells: &'a [Point], fits: &'a mut Fits<'a>, dice: &'a mut Dice) -> Self {
        let index = |point: Point| cells.binary_search(&point).ok();
        let beside =
            cells.iter().map(|cell| cell.neighbours().into_iter().filter_map(index).collect());
        Self { cells, beside: beside.collect(), fits, dice }
    }

    pub fn fitting(&mut self, pieces: &Pieces) -> Result<Pieces, Fault> {
        let mut kept = Vec::new();
        for piece in pieces {
            if (self.fits)(piece)? {
                kept.push(piece.clone());
            }
        }
        Ok(kept)
    }

    /// Cuts up the cells that are in none of the pieces.
    pub fn cut_rest(&mut self, mut pieces: Pieces, sizes: &[usize]) -> Result<Pieces, Fault> {
        let mut is_free = vec![true; self.cells.len()];
        for &cell in pieces.iter().flatten() {
            is_free[cell] = false;
        }
        let order = self.dice.shuffled(0..self.cells.len());
        loop {
            // Starting in a nook leaves few cells stranded.
            let room = |cell: &usize| self.beside[*cell].iter().filter(|it| is_free[**it]).count();
            let free = order.iter().copied().filter(|cell| is_free[*cell]);
            let Some(start) = free.min_by_key(|cell| room(cell).min(2)) else {
                return Ok(pieces);
            };
            let size = self.dice.pick(sizes);
            let piece = self.grow(start, size, &mut is_free)?;
            let is_stranded =
                piece.len() < size && (piece.len() == 1 || !sizes.contains(&piece.len()));
            if !(is_stranded && self.hand_over(&piece, &mut pieces, sizes)?) {
                pieces.push(piece);
            }
        }
    }

    fn grow(
        &mut self,
        start: usize,
        size: usize,
        is_free: &mut [bool],
    ) -> Result<Vec<usize>, Fault> {
        let mut piece = vec![start];
        let mut edge = self.beside[start].clone();
        is_free[start] = false;
        while piece.len() < size && !edge.is_empty() {
            let cell = edge.swap_remove(self.dice.below(edge.len()));
            if is_free[cell] && (self.fits)(&[&piece[..], &[cell]].concat())? {
                piece.push(cell);
                is_free[cell] = false;
                edge.extend(&self.beside[cell]);
            }
        }
        Ok(piece)
    }

    /// Adds a piece that is too small to a neighbour, if one can take it.
    fn hand_over(
        &mut self,
        small: &[usize],
        pieces: &mut Pieces,
        sizes: &[usize],
    ) -> Result<bool, Fault> {
        for other in self.neighbours(small, pieces) {
            let both = [&pieces[other], small].concat();
            if sizes.contains(&both.len()) && (self.fits)(&both)? {
                pieces[other] = both;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The other pieces that touch these cells, in a random order.
    fn neighbours(&mut self, cells: &[usize], pieces: &Pieces) -> Vec<usize> {
        let around: Vec<_> = cells.iter().flat_map(|cell| &self.beside[*cell]).collect();
        let touches = |index: &usize| {
            let piece = &pieces[*index];
            !piece.contains(&cells[0]) && piece.iter().any(|cell| around.contains(&cell))
        };
        self.dice.shuffled((0..pieces.len()).filter(touches))
    }

    fn nearest(&mut self, focus: Location) -> Vec<usize> {
        let centres: Vec<_> = self.cells.iter().copied().map(centre_of).collect();
        nearest(&centres, focus, self.dice)
    }

    /// Leaves out the piece at the focus, and one or two of its neighbours.
    pub fn without_some(&mut self, pieces: &Pieces, focus: Location) -> Pieces {
        let own = owner(self.nearest(focus)[0], pieces);
        let mut gone = self.neighbours(&pieces[own], pieces);
        gone.truncate(1 + self.dice.below(2));
        gone.push(own);
        let kept = (0..pieces.len()).filter(|index| !gone.contains(index));
        kept.map(|index| pieces[index].clone()).collect()
    }

    pub fn reshape(&mut self, pieces: &mut Pieces) -> Result<(), Fault> {
        for _ in 0..RECUTS {
            for piece in self.dice.shuffled(0..pieces.len()) {
                self.recut(piece, pieces)?;
            }
        }
        Ok(())
    }

    /// Moves a cell near the focus to another piece, or else cuts two pieces there afresh.
    pub fn reshape_at(&mut self, pieces: &mut Pieces, focus: Location) -> Result<(), Fault> {
        let nearest = self.nearest(focus);
        if self.dice.below(3) > 0 {
            for &cell in nearest.iter().take(NEAR_CELLS) {
                if self.move_cell(cell, pieces)? {
                    return Ok(());
                }
            }
        }
        self.recut(owner(nearest[0], pieces), pieces)
    }

    fn move_cell(&mut self, cell: usize, pieces: &mut Pieces) -> Result<bool, Fault> {
        let from = owner(cell, pieces);
        let Some(to) = self.neighbours(&[cell], pieces).pop() else { return Ok(false) };
        let rest: Vec<_> = pieces[from].iter().copied().filter(|other| *other != cell).collect();
        let grown = [&pieces[to][..], &[cell]].concat();
        let is_whole = self.random_tree(&rest).edges.len() + 1 == rest.len();
        if !(is_whole && (self.fits)(&rest)? && (self.fits)(&grown)?) {
            return Ok(false);
        }
        pieces[from] = rest;
        pieces[to] = grown;
        Ok(true)
    }

    /// Joins a piece to a neighbour, and parts them at some edge of a tree through both.
    fn recut(&mut self, own: usize, pieces: &mut Pieces) -> Result<(), Fault> {
        let Some(other) = self.neighbours(&pieces[own], pieces).pop() else { return Ok(()) };
        let both = [&pieces[own][..], &pieces[other]].concat();
        let tree = self.random_tree(&both);
        for gap in self.dice.shuffled(0..tree.edges.len()) {
            let is_open: Vec<_> = (0..tree.edges.len()).map(|edge| edge != gap).collect();
            let mut halves = [Vec::new(), Vec::new()];
            for (cell, leader) in both.iter().zip(tree.pieces(&is_open)) {
                halves[leader.min(1)].push(*cell);
            }
            if (self.fits)(&halves[0])? && (self.fits)(&halves[1])? {
                [pieces[own], pieces[other]] = halves;
                break;
            }
        }
        Ok(())
    }

    /// Through the cells that the first can reach. Its vertices are indexes in `cells`.
    fn random_tree(&mut self, cells: &[usize]) -> Network {
        let mut tree = Network { vertices: cells.len(), edges: Vec::new() };
        let mut is_reached = vec![false; cells.len()];
        let mut ways = if cells.is_empty() { Vec::new() } else { vec![[0, 0]] };
        while !ways.is_empty() {
            let [from, to] = ways.swap_remove(self.dice.below(ways.len()));
            if std::mem::replace(&mut is_reached[to], true) {
                continue;
            }
            if from != to {
                tree.edges.push([from, to]);
            }
            for next in &self.beside[cells[to]] {
                ways.extend(cells.iter().position(|cell| cell == next).map(|next| [to, next]));
            }
        }
        tree
    }
}

fn owner(cell: usize, pieces: &Pieces) -> usize {
    pieces.iter().position(|piece| piece.contains(&cell)).expect("every cell is in a piece")
}

/// A to Z, a to z, and then two or more of those.
pub fn label(index: usize) -> String {
    const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    let last = char::from(LETTERS[index % LETTERS.len()]);
    match index / LETTERS.len() {
        0 => last.to_string(),
        rest => format!("{}{last}", label(rest - 1)),
    }
}
