//! Connected sets, loops, paths and patches. Clauses say what is local, and `connect` the rest.

use std::collections::VecDeque;

use batsat::Lit;
use rustc_hash::FxHashMap;

use super::circuit::Circuit;
use super::connect::{Adjacency, Connection};
use super::encoder::Encoder;
use super::listed::Lits;
use super::number::Number;
use super::sum::Sum;
use crate::engine::logic::build::Range;
use crate::engine::logic::{Lines, Model, Network, Term, TermId};

pub struct Networks {
    adjacencies: Vec<Adjacency>,
    /// For a network, a list of joins and a vertex: whether each vertex is in its patch.
    patches: FxHashMap<[usize; 3], Lits>,
    /// For a list of weights, how many patches add it up.
    uses: FxHashMap<usize, usize>,
}

impl Networks {
    pub fn new(model: &Model) -> Self {
        let mut uses = FxHashMap::default();
        for term in &model.terms {
            if let Term::Patch { weights, .. } = term {
                *uses.entry(*weights).or_default() += 1;
            }
        }
        Self {
            adjacencies: model.networks.iter().map(adjacency).collect(),
            patches: FxHashMap::default(),
            uses,
        }
    }
}

fn adjacency(network: &Network) -> Adjacency {
    let mut adjacency = vec![Vec::new(); network.vertices];
    for (edge, &[one, other]) in network.edges.iter().enumerate() {
        adjacency[one].push((edge, other));
        adjacency[other].push((edge, one));
    }
    adjacency.into()
}

impl Encoder<'_> {
    pub fn require_connected(&mut self, guard: Lit, network: usize, chosen: usize, truth: bool) {
        let connection = Connection {
            guard,
            adjacency: self.networks.adjacencies[network].clone(),
            vertices: self.literals_of(&self.model.lists[chosen]),
            edges: vec![self.circuit.sat.yes; self.model.networks[network].edges.len()],
            root: None,
        };
        if truth { self.circuit.sat.connect(connection) } else { self.circuit.split(&connection) }
    }

    pub fn require_lines(
        &mut self,
        guard: Lit,
        shape: Lines,
        network: usize,
        drawn: usize,
        truth: bool,
    ) {
        let edges = self.literals_of(&self.model.lists[drawn]);
        let adjacency = self.networks.adjacencies[network].clone();
        let circuit = &mut self.circuit;
        let meeting =
            |vertex: &Vec<(usize, usize)>| vertex.iter().map(|(edge, _)| edges[*edge]).collect();
        let meetings: Vec<Vec<_>> = adjacency.iter().map(meeting).collect();
        let vertices: Vec<_> =
            meetings.iter().map(|lits| circuit.any(lits.iter().copied())).collect();
        let mut conditions = Vec::new();
        if shape == Lines::Loop && truth {
            meetings.iter().for_each(|lits| circuit.require_none_or_two(guard, lits));
            circuit.require_any(guard, vertices.iter().copied());
        } else if shape != Lines::Connected {
            let loose_ends = if shape == Lines::Path { 2 } else { 0 };
            conditions = circuit.degree_conditions(&meetings, loose_ends);
            conditions.push(circuit.any(vertices.iter().copied()));
        }
        let mut connection = Connection { guard, adjacency, vertices, edges, root: None };
        if truth {
            circuit.sat.connect(connection);
        } else {
            connection.guard = circuit.sat.fresh();
            circuit.split(&connection);
            conditions.push(!connection.guard);
        }
        circuit.require_all(guard, &conditions, truth);
    }

    /// What each vertex adds to a `Patch`.
    pub fn patch_parts(&mut self, id: TermId) -> Vec<Number> {
        let Term::Patch { network, joined, from, weights: list } = self.model.terms[id] else {
            unreachable!("only a patch has such parts");
        };
        let mut weights: Vec<_> =
            self.numbers_of(&self.model.lists[list]).into_iter().enumerate().collect();
        self.circuit.sat.spend(weights.len());
        weights.retain(|(_, weight)| weight.range().size() > 0);
        // Sharing a patch is mutual, so the patches of a few weighted vertices serve all the others.
        let is_sparse = weights.len() < self.networks.uses[&list];
        let zero = Number::Listed(self.circuit.listed_constant(0));
        let mut parts = Vec::new();
        for (vertex, weight) in weights {
            let (source, target) = if is_sparse { (vertex, from) } else { (from, vertex) };
            let Some(members) = self.patch([network, joined, source], usize::MAX) else { break };
            parts.push(self.circuit.choose(members[target], &weight, &zero));
        }
        parts
    }

    /// While `guard` holds the term is at most `most`, so a patch in it that is counted stays near.
    pub fn limit_patches(&mut self, guard: Lit, id: TermId, most: i128) {
        let model = self.model;
        let (constant, parts) = match &model.terms[id] {
            Term::Sum { constant, parts } => (*constant, &parts[..]),
            _ => (0, &[(1, id)][..]),
        };
        let is_patch = |part: TermId| matches!(model.terms[part], Term::Patch { .. });
        let (patches, others): (Vec<_>, Vec<_>) =
            parts.iter().partition(|(_, part)| is_patch(*part));
        // It needs just one patch, added in, and each vertex to weigh something.
        let [(factor @ 1.., patch)] = patches[..] else { return };
        let Term::Patch { network, joined, from, weights } = model.terms[patch] else { return };
        let is_positive = |weight: &TermId| matches!(model.terms[*weight], Term::Constant(1..));
        if !model.lists[weights].iter().all(is_positive) {
            return;
        }
        let mut rest = Sum { constant: constant.into(), ..Sum::default() };
        for (factor, part) in others {
            rest.add(factor.into(), &self.number(part));
        }
        let heaviest = (most - rest.range().least) / i128::from(factor);
        let size = heaviest.clamp(1, i64::MAX.into()) as usize;
        let sure_size = if self.circuit.sat.must_hold(guard) { size } else { usize::MAX };
        let Some(members) = self.patch([network, joined, from], sure_size) else { return };
        let distances = distances(&self.networks.adjacencies[network], from);
        for (member, distance) in members.iter().zip(distances) {
            if distance >= size {
                self.circuit.sat.clause([!guard, !*member]);
            }
        }
    }

    /// Whether each vertex is in the patch, which never has more than `size`. `None` if there is no
    /// room.
    fn patch(&mut self, key: [usize; 3], size: usize) -> Option<Lits> {
        if let Some(members) = self.networks.patches.get(&key) {
            return Some(members.clone());
        }
        if self.circuit.sat.is_full() {
            return None;
        }
        let [network, joined, from] = key;
        let edges = self.literals_of(&self.model.lists[joined]);
        let adjacency = self.networks.adjacencies[network].clone();
        let circuit = &mut self.circuit;
        let member = |distance| match distance {
            0 => circuit.constant(true),
            _ if distance >= size => circuit.constant(false),
            _ => circuit.sat.fresh(),
        };
        let vertices: Vec<_> = distances(&adjacency, from).into_iter().map(member).collect();
        for (vertex, neighbours) in adjacency.iter().enumerate() {
            if !circuit.sat.may_hold(vertices[vertex]) {
                continue;
            }
            for &(edge, next) in neighbours {
                circuit.sat.clause([!vertices[vertex], !edges[edge], vertices[next]]);
            }
            if vertex != from {
                // A member has an open edge, and a neighbour that is a member.
                let own_edges = neighbours.iter().map(|(edge, _)| edges[*edge]);
                circuit.require_any(vertices[vertex], own_edges);
                let others = neighbours.iter().map(|(_, next)| vertices[*next]);
                circuit.require_any(vertices[vertex], others);
            }
        }
        circuit.sat.take_room(4 * vertices.len());
        let members = Lits::from(&vertices[..]);
        let guard = circuit.sat.yes;
        let connection = Connection { guard, adjacency, vertices, edges, root: Some(from) };
        circuit.sat.connect(connection.without(|vertex| vertex == !guard));
        self.networks.patches.insert(key, members.clone());
        Some(members)
    }
}

/// In edges. It is `usize::MAX` for a vertex that cannot be reached.
fn distances(adjacency: &Adjacency, from: usize) -> Vec<usize> {
    let mut distances = vec![usize::MAX; adjacency.len()];
    distances[from] = 0;
    let mut queue = VecDeque::from([from]);
    while let Some(vertex) = queue.pop_front() {
        for &(_, next) in &adjacency[vertex] {
            if distances[next] == usize::MAX {
                distances[next] = distances[vertex] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
}

impl Circuit {
    /// While the guard holds, the true vertices are not in one piece: some can be marked, with all
    /// that they reach, so that another is left.
    fn split(&mut self, Connection { guard, adjacency, vertices, edges, .. }: &Connection) {
        let marks = self.fresh(vertices.len());
        for (vertex, neighbours) in adjacency.iter().enumerate() {
            self.sat.clause([!marks[vertex], vertices[vertex]]);
            for &(edge, next) in neighbours {
                self.sat.clause([!marks[vertex], !edges[edge], !vertices[next], marks[next]]);
            }
        }
        let left: Vec<_> =
            vertices.iter().zip(&marks).map(|(vertex, mark)| self.all([*vertex, !*mark])).collect();
        self.require_any(*guard, marks);
        self.require_any(*guard, left);
    }

    /// These all hold exactly when no three edges meet, and this many vertices have just one.
    fn degree_conditions(&mut self, meetings: &[Vec<Lit>], loose_ends: i128) -> Vec<Lit> {
        let mut conditions = Vec::new();
        let mut ends = Vec::new();
        for lits in meetings {
            let degree = self.count(lits, 3);
            conditions.push(!self.at_least(&degree, 3));
            let is_end = self.within(&degree, Range { least: 1, most: 1 });
            ends.push(self.all(is_end));
        }
        let ends = self.count(&ends, loose_ends + 1);
        conditions.extend(self.within(&ends, Range { least: loose_ends, most: loose_ends }));
        conditions
    }

    fn require_none_or_two(&mut self, guard: Lit, lits: &[Lit]) {
        /// Up to this many, each three get a clause.
        const MAX_PLAIN: usize = 8;
        if lits.len() > MAX_PLAIN {
            let degree = self.count(lits, 3);
            let [one, two, three] = [1, 2, 3].map(|bound| self.at_least(&degree, bound));
            self.sat.clause([!guard, !one, two]);
            return self.sat.clause([!guard, !three]);
        }
        for first in 0..lits.len() {
            // If this one is true, so is another.
            let negated = lits.iter().enumerate().map(|(index, lit)| *lit ^ (index == first));
            self.require_any(guard, negated);
            for second in 0..first {
                for third in 0..second {
                    self.require_any(guard, [first, second, third].map(|index| !lits[index]));
                }
            }
        }
    }
}
