//! Keeps vertices in one piece while the solver searches, and gives it a cut as the reason.

use std::rc::Rc;

use batsat::{Lit, TheoryArg, lbool};

use super::sat::Meter;
use super::theory::{Inference, value};

/// For each vertex, its edges and their other ends.
pub type Adjacency = Rc<[Vec<(usize, usize)>]>;

/// While `guard` holds, the true vertices reach each other through true vertices and edges.
pub struct Connection {
    pub guard: Lit,
    pub adjacency: Adjacency,
    pub vertices: Vec<Lit>,
    pub edges: Vec<Lit>,
    /// A vertex that is always true, if there is one.
    pub root: Option<usize>,
}

/// A walk looks at about this many vertices in the time of a step.
const VERTICES_PER_STEP: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Unseen,
    Reached,
    /// It is false, and next to one that is reached.
    Fence,
    Beyond,
}

impl Connection {
    /// The same, less some vertices that are always false.
    pub fn without(self, is_absent: impl Fn(Lit) -> bool) -> Self {
        let kept: Vec<_> =
            (0..self.vertices.len()).filter(|old| !is_absent(self.vertices[*old])).collect();
        let renumber = |old: usize| kept.binary_search(&old).ok();
        let mut adjacency = vec![Vec::new(); kept.len()];
        let mut edges = Vec::new();
        for (one, &old) in kept.iter().enumerate() {
            for &(edge, next) in self.adjacency[old].iter().filter(|(_, next)| *next > old) {
                let Some(other) = renumber(next) else { continue };
                adjacency[one].push((edges.len(), other));
                adjacency[other].push((edges.len(), one));
                edges.push(self.edges[edge]);
            }
        }
        let vertices = kept.iter().map(|old| self.vertices[*old]).collect();
        Self {
            adjacency: adjacency.into(),
            vertices,
            edges,
            root: self.root.and_then(renumber),
            ..self
        }
    }

    /// The literals that may give it something to say once they are true.
    pub fn triggers(&self) -> impl Iterator<Item = Lit> {
        let closings = self.vertices.iter().chain(&self.edges).map(|lit| !*lit);
        let new_roots = if self.root.is_none() { &self.vertices[..] } else { &[] };
        closings.chain(new_roots.iter().copied()).chain([self.guard])
    }

    /// Rules out what cannot be reached. If some of that is true already, it tells only of that.
    pub fn infer(&self, solver: &TheoryArg, meter: &Meter) -> Vec<Inference> {
        if value(solver, self.guard) != lbool::TRUE {
            return Vec::new();
        }
        meter.spend((1 + self.vertices.len() / VERTICES_PER_STEP) as u64);
        let is_true = |lit: &Lit| value(solver, *lit) == lbool::TRUE;
        let Some(root) = self.root.or_else(|| self.vertices.iter().position(is_true)) else {
            return Vec::new();
        };
        let mut sides = self.reach(root, solver);
        let mut cuts = Vec::new();
        for start in 0..sides.len() {
            if sides[start] == Side::Unseen && value(solver, self.vertices[start]) != lbool::FALSE {
                let mut cut = self.cut_off(start, root, &mut sides, solver);
                if let Some(stranded) = cut.ruled_out.iter().copied().find(is_true) {
                    cut.ruled_out = vec![stranded];
                    return vec![cut];
                }
                cuts.push(cut);
            }
        }
        cuts
    }

    fn reach(&self, root: usize, solver: &TheoryArg) -> Vec<Side> {
        let is_open = |lit: Lit| value(solver, lit) != lbool::FALSE;
        let mut sides = vec![Side::Unseen; self.vertices.len()];
        let mut stack = Vec::with_capacity(sides.len());
        sides[root] = Side::Reached;
        stack.push(root);
        while let Some(vertex) = stack.pop() {
            for &(edge, next) in &self.adjacency[vertex] {
                if sides[next] != Side::Unseen || !is_open(self.edges[edge]) {
                    continue;
                }
                if is_open(self.vertices[next]) {
                    sides[next] = Side::Reached;
                    stack.push(next);
                } else {
                    sides[next] = Side::Fence;
                }
            }
        }
        sides
    }

    /// Spreads from `start` as far as the fence, so that the reason has only what lies between.
    fn cut_off(
        &self,
        start: usize,
        root: usize,
        sides: &mut [Side],
        solver: &TheoryArg,
    ) -> Inference {
        let mut reason = vec![self.guard, self.vertices[root]];
        let mut beyond = Vec::new();
        let mut stack = vec![start];
        sides[start] = Side::Beyond;
        while let Some(vertex) = stack.pop() {
            if value(solver, self.vertices[vertex]) != lbool::FALSE {
                beyond.push(self.vertices[vertex]);
            }
            for &(edge, next) in &self.adjacency[vertex] {
                match sides[next] {
                    Side::Reached => reason.push(!self.edges[edge]),
                    Side::Fence => reason.push(!self.vertices[next]),
                    Side::Unseen => {
                        sides[next] = Side::Beyond;
                        stack.push(next);
                    }
                    Side::Beyond => {}
                }
            }
        }
        reason.sort_unstable();
        reason.dedup();
        Inference { reason: reason.into(), ruled_out: beyond }
    }
}
