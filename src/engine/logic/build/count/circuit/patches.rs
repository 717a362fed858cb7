//! The weights of the patches of a network whose edges are partly known.

use super::super::bits::Span;
use super::super::memo::Key;
use super::pieces::{Pieces, refill};
use crate::engine::logic::Network;

#[derive(Default)]
pub struct Totals {
    /// Each is at the vertex that names its piece.
    pieces: Vec<Total>,
    has_negative: bool,
    exits: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Total {
    /// What the piece's vertices weigh.
    own: Span,
    /// The sum of those weights that are known.
    known: i64,
    /// What any choice of the piece's vertices can weigh.
    some: Span,
    /// The same for all the vertices in reach, if this one names them.
    some_in_reach: Span,
    /// What the patch that the piece ends up in has to weigh.
    need: Span,
}

impl Totals {
    pub fn add_up(&mut self, pieces: &Pieces, weight: impl Fn(usize) -> Span) {
        let zero = Span::at(0);
        let need = Span::from(i64::MIN);
        let empty = Total { own: zero, known: 0, some: zero, some_in_reach: zero, need };
        refill(&mut self.pieces, pieces.piece.len(), empty);
        self.has_negative = false;
        for (vertex, (piece, reach)) in pieces.piece.iter().zip(&pieces.reach).enumerate() {
            let weight = weight(vertex);
            let total = &mut self.pieces[*piece];
            self.has_negative |= weight.least < 0;
            total.own = total.own.plus(weight);
            if weight.is_known() {
                total.known += weight.least;
            }
            total.some = total.some.plus(weight.hull(zero));
            let in_reach = &mut self.pieces[*reach].some_in_reach;
            *in_reach = in_reach.plus(weight.hull(zero));
        }
    }

    pub fn of_patch(&self, pieces: &Pieces, from: usize) -> Span {
        let Total { own, some, .. } = self.pieces[pieces.piece[from]];
        let in_reach = self.pieces[pieces.reach[from]].some_in_reach;
        own.plus(Span::new(in_reach.least - some.least, in_reach.most - some.most))
    }

    pub fn require(&mut self, pieces: &Pieces, from: usize, need: Span) {
        let total = &mut self.pieces[pieces.piece[from]];
        total.need = total.need.meet(need);
    }

    /// Keeps apart two pieces that cannot be one patch, and opens the last exit of a light one.
    pub fn narrow(
        &mut self,
        pieces: &Pieces,
        network: &Network,
        mut force: impl FnMut(usize, bool),
    ) {
        pieces.count_exits(network, &mut self.exits);
        let must_leave = |piece: usize| {
            let Total { own, need, .. } = self.pieces[piece];
            self.exits[piece] == 1 && own.meet(need).is_empty()
        };
        for &edge in &pieces.open_edges {
            let ends = network.edges[edge].map(|end| pieces.piece[end]);
            if ends[0] == ends[1] {
                continue;
            }
            let [one, other] = ends.map(|piece| &self.pieces[piece]);
            let least = if self.has_negative { i64::MIN } else { one.own.least + other.own.least };
            if one.need.meet(other.need).meet(Span::from(least)).is_empty() {
                force(edge, false);
            }
            if ends.into_iter().any(must_leave) {
                force(edge, true);
            }
        }
    }

    /// Writes the known weight of each piece that can still change.
    pub fn residue(&self, pieces: &mut Pieces, weight: impl Fn(usize) -> Span, key: &mut Key) {
        for vertex in 0..self.pieces.len() {
            if pieces.open_degree[vertex] > 0 || !weight(vertex).is_known() {
                key.count(pieces.label(vertex));
                key.number(self.pieces[pieces.piece[vertex]].known);
            } else {
                key.count(0);
            }
        }
    }
}
