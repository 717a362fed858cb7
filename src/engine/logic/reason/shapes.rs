//! What it takes for a network's chosen parts to be in one piece, a loop, a path or a patch.

use super::Broken;
use super::bounds::{Bounds, HUGE, Span};
use crate::engine::logic::{Lines, Network, Term, TermId};

/// A network, by its vertices.
pub struct Web {
    /// For each vertex, its neighbours, each with the edge that leads there.
    beside: Vec<Vec<(usize, usize)>>,
    edges: usize,
}

/// What a depth-first walk from a vertex that is needed found out about another vertex.
#[derive(Clone, Copy, Default)]
struct Visit {
    /// From 1. It is 0 for a vertex that was not reached.
    order: usize,
    /// The earliest vertex that it, or one below it, has another edge to.
    earliest: usize,
    /// The vertex and the edge that it was reached by.
    from: Option<(usize, usize)>,
    neighbours_tried: usize,
    /// Whether it, or one below it, is needed.
    leads_to_needed: bool,
}

impl Web {
    pub fn new(network: &Network) -> Self {
        let mut beside = vec![Vec::new(); network.vertices];
        for (edge, &[one, other]) in network.edges.iter().enumerate() {
            beside[one].push((other, edge));
            beside[other].push((one, edge));
        }
        Self { beside, edges: network.edges.len() }
    }

    fn steps(&self) -> usize {
        2 * (self.beside.len() + self.edges)
    }

    /// There is nothing to tell if no vertex is needed.
    fn walk(
        &self,
        is_needed: &[bool],
        can_go: &dyn Fn(usize, usize) -> bool,
    ) -> Result<Vec<Visit>, Broken> {
        let Some(mut at) = is_needed.iter().position(|is_needed| *is_needed) else {
            return Ok(Vec::new());
        };
        let mut visits = vec![Visit::default(); self.beside.len()];
        let mut order = 1;
        visits[at] = Visit { order, earliest: order, ..Visit::default() };
        loop {
            let visit = visits[at];
            if let Some(&(next, edge)) = self.beside[at].get(visit.neighbours_tried) {
                visits[at].neighbours_tried += 1;
                if visit.from == Some((next, edge)) || !can_go(next, edge) {
                    continue;
                }
                if visits[next].order == 0 {
                    order += 1;
                    let (from, leads_to_needed) = (Some((at, edge)), is_needed[next]);
                    visits[next] = Visit {
                        order,
                        earliest: order,
                        from,
                        neighbours_tried: 0,
                        leads_to_needed,
                    };
                    at = next;
                } else {
                    visits[at].earliest = visit.earliest.min(visits[next].order);
                }
            } else if let Some((above, _)) = visit.from {
                visits[above].earliest = visits[above].earliest.min(visit.earliest);
                visits[above].leads_to_needed |= visit.leads_to_needed;
                at = above;
            } else {
                let is_cut_off =
                    (0..visits.len()).any(|vertex| is_needed[vertex] && visits[vertex].order == 0);
                return if is_cut_off { Err(Broken) } else { Ok(visits) };
            }
        }
    }

    /// Settles the vertices that are cut off, and those that the only way goes through. It also
    /// gives the steps that it took.
    pub fn connect(&self, chosen: &mut [Span]) -> (usize, Result<(), Broken>) {
        let is_needed: Vec<_> = chosen.iter().map(|test| test.least > 0).collect();
        let visits = self.walk(&is_needed, &|vertex, _| chosen[vertex].most > 0);
        let outcome = visits.map(|visits| {
            for (vertex, visit) in visits.iter().enumerate() {
                match visit.from {
                    _ if visit.order == 0 => chosen[vertex] = Span::FALSE,
                    Some((above, _))
                        if visit.leads_to_needed && visit.earliest >= visits[above].order =>
                    {
                        chosen[above] = Span::TRUE;
                    }
                    _ => {}
                }
            }
        });
        (self.steps(), outcome)
    }

    /// Settles edges that the shape forces. It also gives the steps that it took.
    pub fn form(
        &self,
        shape: Lines,
        network: &Network,
        drawn: &mut [Span],
    ) -> (usize, Result<(), Broken>) {
        let before = drawn.to_vec();
        let mut outcome = Ok(());
        if shape != Lines::Connected {
            outcome = self.keep_simple(shape, network, &before, drawn);
        }
        // What can be seen at one vertex comes first, as it is the easier to follow.
        if outcome.is_err() || before != drawn {
            return (self.steps(), outcome);
        }
        (2 * self.steps(), self.join_up(shape, network, drawn))
    }

    /// No line branches, ends too soon or closes too soon.
    fn keep_simple(
        &self,
        shape: Lines,
        network: &Network,
        before: &[Span],
        drawn: &mut [Span],
    ) -> Result<(), Broken> {
        let mut degrees = vec![Span::FALSE; self.beside.len()];
        for (ends, test) in network.edges.iter().zip(before) {
            for &end in ends {
                degrees[end] =
                    Span::new(degrees[end].least + test.least, degrees[end].most + test.most);
            }
        }
        let dead_ends = degrees.iter().filter(|degree| **degree == Span::TRUE).count();
        let ends_allowed = if shape == Lines::Path { 2 } else { 0 };
        let is_blank = before.iter().all(|test| test.most == 0);
        if is_blank || dead_ends > ends_allowed || degrees.iter().any(|degree| degree.least > 2) {
            return Err(Broken);
        }
        let is_drawn: Vec<_> = before.iter().map(|test| test.least > 0).collect();
        let pieces = network.pieces(&is_drawn);
        let lines = (0..pieces.len())
            .filter(|&vertex| pieces[vertex] == vertex && degrees[vertex].least > 0)
            .count();
        let loose_ends = degrees.iter().filter(|degree| degree.least == 1).count();
        let may_close = shape == Lines::Loop && lines == 1;
        if loose_ends < 2 * lines && !may_close {
            return Err(Broken);
        }
        for (edge, &[one, other]) in network.edges.iter().enumerate() {
            if before[edge].is_fixed() {
                continue;
            }
            let is_at = |least, most| {
                let is_so = |end: usize| degrees[end].least == least && degrees[end].most <= most;
                is_so(one) || is_so(other)
            };
            let must_go_on = dead_ends == ends_allowed;
            if is_at(2, HUGE)
                || must_go_on && is_at(0, 1)
                || pieces[one] == pieces[other] && !may_close
            {
                drawn[edge] = Span::FALSE;
            } else if must_go_on && is_at(1, 2) {
                drawn[edge] = Span::TRUE;
            }
        }
        Ok(())
    }

    /// Settles the edges that are cut off, and those that are the only way between two parts.
    fn join_up(&self, shape: Lines, network: &Network, drawn: &mut [Span]) -> Result<(), Broken> {
        let is_touched =
            |beside: &Vec<(usize, usize)>| beside.iter().any(|(_, edge)| drawn[*edge].least > 0);
        let is_needed: Vec<_> = self.beside.iter().map(is_touched).collect();
        let visits = self.walk(&is_needed, &|_, edge| drawn[edge].most > 0)?;
        for (edge, ends) in network.edges.iter().enumerate() {
            if visits.get(ends[0]).is_some_and(|visit| visit.order == 0) {
                drawn[edge] = Span::FALSE;
            }
        }
        for visit in &visits {
            let Some((above, edge)) = visit.from else { continue };
            match (
                visit.earliest > visits[above].order,
                shape == Lines::Loop,
                visit.leads_to_needed,
            ) {
                // A loop that crossed here could never come back.
                (true, true, true) => return Err(Broken),
                (true, true, false) => drawn[edge] = Span::FALSE,
                (true, false, true) => drawn[edge] = Span::TRUE,
                _ => {}
            }
        }
        Ok(())
    }
}

pub(super) struct Patch {
    pub span: Span,
    /// The span of the sum over the vertices that are surely in it.
    sure: Span,
    /// The open tests that would join it to another vertex, each with that vertex's weight.
    exits: Vec<(TermId, TermId)>,
    only_gains: bool,
}

impl Bounds<'_> {
    pub(super) fn patch(&mut self, term: TermId) -> Patch {
        let model = self.model;
        let mut patch =
            Patch { span: Span::ANY, sure: Span::ANY, exits: Vec::new(), only_gains: false };
        let Term::Patch { network, joined, from, weights } = model.terms[term] else {
            return patch;
        };
        patch.only_gains = self.has_only_gains(weights);
        let (joined, weights) = (&model.lists[joined], &model.lists[weights]);
        // Each vertex's index among the members.
        let mut ranks = vec![usize::MAX; weights.len()];
        self.spend(8 + weights.len() / 16);
        ranks[from] = 0;
        let mut members = vec![from];
        let (mut least, mut most) = (0, 0);
        let (mut sure_count, mut open_count) = (0, 0);
        // Twice: along the joins that are sure, and then along all that may be.
        for is_sure in [true, false] {
            let mut next = 0;
            while let Some(&vertex) = members.get(next) {
                if is_sure || next >= sure_count {
                    let weight = self.span(weights[vertex]);
                    let weight = if is_sure { weight } else { weight.join(Span::FALSE) };
                    (least, most) =
                        (least + i128::from(weight.least), most + i128::from(weight.most));
                }
                if !is_sure && patch.only_gains && next.saturating_sub(sure_count) > self.horizon {
                    most = HUGE.into();
                    break;
                }
                for index in 0..self.webs[network].beside[vertex].len() {
                    let (neighbour, edge) = self.webs[network].beside[vertex][index];
                    let is_in = ranks[neighbour] != usize::MAX;
                    let is_exit = next < sure_count && ranks[neighbour] >= sure_count;
                    if is_in && !is_exit {
                        continue;
                    }
                    let truth = self.truth(joined[edge]);
                    if is_exit && truth.most > 0 {
                        patch.exits.push((joined[edge], weights[neighbour]));
                    }
                    if !is_in && (if is_sure { truth.least } else { truth.most }) > 0 {
                        ranks[neighbour] = members.len();
                        members.push(neighbour);
                    }
                }
                self.spend(1 + self.webs[network].beside[vertex].len());
                next += 1;
            }
            if is_sure {
                (patch.sure, sure_count, open_count) =
                    (Span::clamped(least, most), members.len(), self.open.len());
            }
        }
        // Only the places at its edge are worth trying.
        self.open.truncate(open_count);
        patch.span = Span::clamped(least, most);
        patch
    }

    /// A patch that is large enough is shut in, and one that is too small takes its only way out.
    pub(super) fn require_patch(&mut self, term: TermId, need: Span) -> Result<(), Broken> {
        let patch = self.patch(term);
        if let ([(exit, _)], true) = (&patch.exits[..], patch.sure.misses(need)) {
            self.require(*exit, Span::TRUE)?;
        }
        for &(exit, weight) in &patch.exits {
            if patch.only_gains && patch.sure.least + self.span(weight).least > need.most {
                self.require(exit, Span::FALSE)?;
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
