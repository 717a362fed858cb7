//! The sum over a patch: all that can be reached from one vertex of a network.

use super::bounds::{Bounds, HUGE, Span};
use super::{Broken, Tactic};
use crate::engine::logic::{Term, TermId};

pub(super) struct Patch {
    pub span: Span,
    /// The span of the sum over the vertices that are surely in it.
    sure: Span,
    exits: Vec<Exit>,
    only_gains: bool,
}

/// An open test that would join a patch to another vertex, and that vertex's weight.
struct Exit {
    test: TermId,
    weight: TermId,
}

/// A walk outward from a patch's first vertex.
struct Flood<'a> {
    network: usize,
    joined: &'a [TermId],
    weights: &'a [TermId],
    /// In the order reached.
    members: Vec<usize>,
    is_member: Vec<bool>,
}

impl Bounds<'_> {
    pub(super) fn patch(&mut self, term: TermId) -> Patch {
        let model = self.model;
        let Term::Patch { network, joined, from, weights } = model.terms[term] else {
            unreachable!("only a patch's term is sent here");
        };
        let only_gains = self.has_only_gains(weights);
        let mut flood = Flood {
            network,
            joined: &model.lists[joined],
            weights: &model.lists[weights],
            members: vec![from],
            is_member: vec![false; model.lists[weights].len()],
        };
        flood.is_member[from] = true;
        self.spend(8 + flood.weights.len() / 16);
        let sure = self.flood_surely(&mut flood);
        let exits = self.exits(&flood);
        let places_at_edge = self.open.len();
        let horizon = if only_gains { self.horizon } else { usize::MAX };
        let span = self.flood_further(&mut flood, sure, horizon);
        // Only those are worth trying.
        self.open.truncate(places_at_edge);
        Patch { span, sure, exits, only_gains }
    }

    /// Takes in the vertex's neighbours whose joins can be, or must be, as true as `enough` asks.
    fn spread(&mut self, flood: &mut Flood, vertex: usize, enough: fn(Span) -> bool) {
        let neighbours = self.webs[flood.network].beside[vertex].len();
        self.spend(1 + neighbours);
        for index in 0..neighbours {
            let (neighbour, edge) = self.webs[flood.network].beside[vertex][index];
            if !flood.is_member[neighbour] && enough(self.truth(flood.joined[edge])) {
                flood.is_member[neighbour] = true;
                flood.members.push(neighbour);
            }
        }
    }

    /// Goes along the joins that are sure, and gives the sum so far.
    fn flood_surely(&mut self, flood: &mut Flood) -> Span {
        let mut sum = Span::at(0);
        let mut next = 0;
        while let Some(&vertex) = flood.members.get(next) {
            sum = plus(sum, self.span(flood.weights[vertex]));
            self.spread(flood, vertex, |truth| truth == Span::TRUE);
            next += 1;
        }
        sum
    }

    /// Goes on along all that may be joins, for at most `horizon` more vertices.
    fn flood_further(&mut self, flood: &mut Flood, mut sum: Span, horizon: usize) -> Span {
        let sure_members = flood.members.len();
        let mut next = 0;
        while let Some(&vertex) = flood.members.get(next) {
            if next >= sure_members {
                if next - sure_members > horizon {
                    return Span::new(sum.least, HUGE);
                }
                sum = plus(sum, self.span(flood.weights[vertex]).join(Span::at(0)));
            }
            self.spread(flood, vertex, |truth| truth != Span::FALSE);
            next += 1;
        }
        sum
    }

    fn exits(&mut self, flood: &Flood) -> Vec<Exit> {
        let mut exits = Vec::new();
        for &vertex in &flood.members {
            for index in 0..self.webs[flood.network].beside[vertex].len() {
                let (neighbour, edge) = self.webs[flood.network].beside[vertex][index];
                let test = flood.joined[edge];
                if !flood.is_member[neighbour] && self.truth(test) != Span::FALSE {
                    exits.push(Exit { test, weight: flood.weights[neighbour] });
                }
            }
        }
        exits
    }

    /// A patch that is large enough is shut in, and one that is too small takes its only way out.
    pub(super) fn require_patch(&mut self, term: TermId, need: Span) -> Result<(), Broken> {
        let patch = self.patch(term);
        if patch.exits.len() == 1 && patch.sure.misses(need) {
            self.require_by(Some(Tactic::OnlyWayOut), patch.exits[0].test, Span::TRUE)?;
        }
        for exit in &patch.exits {
            if patch.only_gains && patch.sure.least + self.span(exit.weight).least > need.most {
                self.require_by(Some(Tactic::TooMuch), exit.test, Span::FALSE)?;
            }
        }
        Ok(())
    }

    fn has_only_gains(&mut self, weights: usize) -> bool {
        let model = self.model;
        *self.only_gains[weights].get_or_insert_with(|| {
            model.lists[weights].iter().all(|weight| match model.terms[*weight] {
                Term::Constant(value) => value >= 0,
                Term::Of { table, .. } => model.tables[table].iter().all(|entry| *entry >= 0),
                _ => false,
            })
        })
    }
}

/// No partial sum of a term is beyond [`Span::ANY`], so nothing true is lost by stopping there.
fn plus(one: Span, other: Span) -> Span {
    Span::new(one.least + other.least, one.most + other.most).meet(Span::ANY)
}
