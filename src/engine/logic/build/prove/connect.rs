//! Keeps vertices in one piece while the solver searches, and gives it a cut as the reason.

use std::rc::Rc;

use batsat::{Lit, Theory, TheoryArg, lbool};

use super::sat::Meter;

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
/// Each assignment pays for a walk over this many vertices. Larger networks wait for several.
const VERTICES_PER_ASSIGNMENT: usize = 200;

#[derive(Default)]
pub struct Connections {
    meter: Meter,
    all: Vec<Connection>,
    /// For each literal, the connections that may have something to say once it is true.
    watchers: Vec<Vec<u32>>,
    awake: Vec<usize>,
    is_awake: Vec<bool>,
    /// How much of the solver's trail has been seen.
    seen: usize,
    credit: usize,
    /// Sets of true literals, and for each variable the one that forced it.
    reasons: Vec<Rc<[Lit]>>,
    reason_of: Vec<usize>,
    /// `seen`, and the number of reasons, at the start of each level.
    levels: Vec<(usize, usize)>,
}

impl Connections {
    pub fn new(meter: &Meter) -> Self {
        Self { meter: meter.clone(), ..Self::default() }
    }

    pub fn add(&mut self, connection: Connection) {
        let index = self.all.len();
        let closings = connection.vertices.iter().chain(&connection.edges).map(|lit| !*lit);
        let new_roots = connection.vertices.iter().filter(|_| connection.root.is_none());
        for lit in closings.chain(new_roots.copied()).chain([connection.guard]) {
            let variables = self.reason_of.len().max(lit.var().idx() as usize + 1);
            self.reason_of.resize(variables, 0);
            self.watchers.resize(2 * variables, Vec::new());
            let watchers = &mut self.watchers[lit.idx() as usize];
            if watchers.last() != Some(&(index as u32)) {
                watchers.push(index as u32);
            }
        }
        self.all.push(connection);
        self.awake.push(index);
        self.is_awake.push(true);
    }

    /// Rules out what cannot be reached, and says whether there was any.
    fn enforce(&mut self, index: usize, solver: &mut TheoryArg) -> bool {
        let connection = &self.all[index];
        if value(solver, connection.guard) != lbool::TRUE {
            return false;
        }
        self.meter.spend((1 + connection.vertices.len() / VERTICES_PER_STEP) as u64);
        let cuts = connection.cuts(solver);
        let has_cuts = !cuts.is_empty();
        for Cut { reason, beyond } in cuts {
            for vertex in beyond {
                if value(solver, vertex) == lbool::TRUE {
                    let clause: Vec<_> = reason.iter().chain([&vertex]).map(|lit| !*lit).collect();
                    solver.raise_conflict(&clause, false);
                    return true;
                }
                if value(solver, vertex) == lbool::UNDEF {
                    self.reason_of[vertex.var().idx() as usize] = self.reasons.len();
                    solver.propagate(!vertex);
                    self.reasons.push(reason.clone());
                }
            }
        }
        has_cuts
    }
}

impl Theory for Connections {
    fn partial_check(&mut self, solver: &mut TheoryArg) {
        if self.all.is_empty() {
            return;
        }
        let news = &solver.model()[self.seen..];
        self.seen += news.len();
        self.credit += news.len() * VERTICES_PER_ASSIGNMENT;
        for &index in news.iter().filter_map(|lit| self.watchers.get(lit.idx() as usize)).flatten()
        {
            if !std::mem::replace(&mut self.is_awake[index as usize], true) {
                self.awake.push(index as usize);
            }
        }
        while let Some(&index) = self.awake.last() {
            // The solver mishandles a conflict of its first level that is raised at a later one.
            if self.credit < self.all[index].vertices.len() && !self.levels.is_empty() {
                return;
            }
            self.awake.pop();
            self.is_awake[index] = false;
            if self.enforce(index, solver) {
                return;
            }
        }
        self.credit = 0;
    }

    fn final_check(&mut self, solver: &mut TheoryArg) {
        (0..self.all.len()).any(|index| self.enforce(index, solver));
    }

    fn create_level(&mut self) {
        self.levels.push((self.seen, self.reasons.len()));
    }

    fn pop_levels(&mut self, count: usize) {
        let kept = self.levels.len() - count;
        let (seen, reasons) = self.levels[kept];
        self.seen = seen;
        self.reasons.truncate(reasons);
        self.levels.truncate(kept);
    }

    fn n_levels(&self) -> usize {
        self.levels.len()
    }

    fn explain_propagation(&mut self, lit: Lit) -> &[Lit] {
        &self.reasons[self.reason_of[lit.var().idx() as usize]]
    }
}

/// While all of `reason` is true, all of `beyond` must be false.
struct Cut {
    reason: Rc<[Lit]>,
    beyond: Vec<Lit>,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Unseen,
    Reached,
    /// It is false, and next to one that is reached.
    Fence,
    Beyond,
}

impl Connection {
    /// If one of them is broken already, that one alone.
    fn cuts(&self, solver: &TheoryArg) -> Vec<Cut> {
        let is_true = |lit: &Lit| value(solver, *lit) == lbool::TRUE;
        let Some(root) = self.root.or_else(|| self.vertices.iter().position(is_true)) else {
            return Vec::new();
        };
        let mut sides = self.reach(root, solver);
        let mut cuts = Vec::new();
        for start in 0..sides.len() {
            if sides[start] == Side::Unseen && value(solver, self.vertices[start]) != lbool::FALSE {
                let mut cut = self.cut_off(start, root, &mut sides, solver);
                if let Some(stranded) = cut.beyond.iter().copied().find(is_true) {
                    cut.beyond = vec![stranded];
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
                if sides[next] == Side::Unseen && is_open(self.edges[edge]) {
                    sides[next] =
                        if is_open(self.vertices[next]) { Side::Reached } else { Side::Fence };
                    stack.extend((sides[next] == Side::Reached).then_some(next));
                }
            }
        }
        sides
    }

    /// Spreads from `start` as far as the fence, so that the reason has only what lies between.
    fn cut_off(&self, start: usize, root: usize, sides: &mut [Side], solver: &TheoryArg) -> Cut {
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
        Cut { reason: reason.into(), beyond }
    }
}

fn value(solver: &TheoryArg, lit: Lit) -> lbool {
    solver.value(lit.var()) ^ !lit.sign()
}
