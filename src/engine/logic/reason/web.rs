//! What it takes for a network's chosen parts to be in one piece, a loop or a path.

use super::pattern::Tests;
use super::span::Span;
use super::{Broken, Tactic};
use crate::engine::logic::{Lines, Network};

/// A network, by its vertices.
pub struct Web {
    /// For each vertex, its neighbours, each with the edge that leads there.
    pub beside: Vec<Vec<(usize, usize)>>,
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

/// The edges at a vertex.
#[derive(Clone, Copy, Default)]
struct Degree {
    drawn: usize,
    /// These include those that are drawn.
    possible: usize,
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

    /// There is nothing to tell if no vertex is needed. `can_go` takes a vertex and the edge to it.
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
                    visits[next] = Visit {
                        order,
                        earliest: order,
                        from: Some((at, edge)),
                        neighbours_tried: 0,
                        leads_to_needed: is_needed[next],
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
    pub fn connect(&self, chosen: &mut Tests) -> (usize, Result<(), Broken>) {
        let is_needed: Vec<_> = (0..self.beside.len()).map(|at| chosen.is_true(at)).collect();
        let Ok(visits) = self.walk(&is_needed, &|vertex, _| chosen.may_be_true(vertex)) else {
            return (self.steps(), Err(Broken));
        };
        for (vertex, visit) in visits.iter().enumerate() {
            if visit.order == 0 {
                chosen.force(vertex, Span::FALSE, Some(Tactic::CutOff));
            } else if let Some((above, _)) = visit.from
                && visit.leads_to_needed
                && visit.earliest >= visits[above].order
            {
                chosen.force(above, Span::TRUE, Some(Tactic::OnlyLink));
            }
        }
        (self.steps(), Ok(()))
    }

    /// Settles edges that the shape forces. It also gives the steps that it took.
    pub fn form(
        &self,
        shape: Lines,
        network: &Network,
        drawn: &mut Tests,
    ) -> (usize, Result<(), Broken>) {
        // What can be seen at one vertex comes first, as it is the easier to follow.
        if shape != Lines::Connected {
            let outcome = keep_simple(shape, network, drawn);
            if outcome.is_err() || !drawn.forced.is_empty() {
                return (self.steps(), outcome);
            }
        }
        (2 * self.steps(), self.join_up(shape, network, drawn))
    }

    /// Settles the edges that are cut off, and those that are the only way between two parts.
    fn join_up(&self, shape: Lines, network: &Network, drawn: &mut Tests) -> Result<(), Broken> {
        let is_touched =
            |beside: &Vec<(usize, usize)>| beside.iter().any(|(_, edge)| drawn.is_true(*edge));
        let is_needed: Vec<_> = self.beside.iter().map(is_touched).collect();
        let visits = self.walk(&is_needed, &|_, edge| drawn.may_be_true(edge))?;
        for (edge, ends) in network.edges.iter().enumerate() {
            if visits.get(ends[0]).is_some_and(|visit| visit.order == 0) {
                drawn.force(edge, Span::FALSE, Some(Tactic::CutOff));
            }
        }
        for visit in &visits {
            let Some((above, edge)) = visit.from else { continue };
            let is_only_way = visit.earliest > visits[above].order;
            match shape {
                _ if !is_only_way => {}
                // A loop that crossed here could never come back.
                Lines::Loop if visit.leads_to_needed => return Err(Broken),
                Lines::Loop => drawn.force(edge, Span::FALSE, Some(Tactic::DeadEnd)),
                _ if visit.leads_to_needed => drawn.force(edge, Span::TRUE, Some(Tactic::OnlyLink)),
                _ => {}
            }
        }
        Ok(())
    }
}

/// No line branches, ends too soon or closes too soon.
fn keep_simple(shape: Lines, network: &Network, drawn: &mut Tests) -> Result<(), Broken> {
    let degrees = degrees(network, drawn);
    let is_drawn: Vec<_> = (0..network.edges.len()).map(|edge| drawn.is_true(edge)).collect();
    let pieces = network.pieces(&is_drawn);
    let mut lines = 0;
    let mut loose_ends = 0;
    let mut dead_ends = 0;
    for (vertex, degree) in degrees.iter().enumerate() {
        match degree {
            Degree { drawn: 0, .. } => continue,
            Degree { drawn: 1, possible: 1 } => dead_ends += 1,
            Degree { drawn: 1, .. } => loose_ends += 1,
            Degree { drawn: 2, .. } => {}
            _ => return Err(Broken),
        }
        if pieces[vertex] == vertex {
            lines += 1;
        }
    }
    let ends_allowed = if shape == Lines::Path { 2 } else { 0 };
    let may_close = shape == Lines::Loop && lines == 1;
    let has_closed = loose_ends + dead_ends < 2 * lines;
    let is_blank = degrees.iter().all(|degree| degree.possible == 0);
    if is_blank || dead_ends > ends_allowed || has_closed && !may_close {
        return Err(Broken);
    }
    let must_go_on = dead_ends == ends_allowed;
    for (edge, &[one, other]) in network.edges.iter().enumerate() {
        let either_end = |test: fn(Degree) -> bool| test(degrees[one]) || test(degrees[other]);
        let (truth, tactic) = if drawn.truths[edge].is_fixed() {
            continue;
        } else if either_end(|end| end.drawn == 2) {
            (Span::FALSE, Tactic::Branches)
        } else if must_go_on && either_end(|end| end.possible == 1) {
            (Span::FALSE, Tactic::DeadEnd)
        } else if pieces[one] == pieces[other] && !may_close {
            (Span::FALSE, Tactic::ClosesEarly)
        } else if must_go_on && either_end(|end| end.drawn == 1 && end.possible == 2) {
            (Span::TRUE, Tactic::GoesOn)
        } else {
            continue;
        };
        drawn.force(edge, truth, Some(tactic));
    }
    Ok(())
}

fn degrees(network: &Network, drawn: &Tests) -> Vec<Degree> {
    let mut degrees = vec![Degree::default(); network.vertices];
    for (ends, truth) in network.edges.iter().zip(&drawn.truths) {
        for &end in ends {
            degrees[end].drawn += truth.least as usize;
            degrees[end].possible += truth.most as usize;
        }
    }
    degrees
}
