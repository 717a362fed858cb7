//! The pieces of a network whose edges are partly known: for connectivity, loops and paths.

use super::super::bits::Span;
use super::super::memo::Key;
use crate::engine::logic::{Lines, Network};

#[derive(Default)]
pub struct Pieces {
    /// For each vertex, the least that it surely reaches. That one names the piece.
    pub piece: Vec<usize>,
    /// For each vertex, the least that it may reach.
    pub reach: Vec<usize>,
    pub open_edges: Vec<usize>,
    /// These two count the edges at each vertex that are surely drawn, and those that are open.
    degree: Vec<u32>,
    pub open_degree: Vec<u32>,
    /// Whether each vertex is surely chosen, or surely has a line.
    is_used: Vec<bool>,
    has_cycle: bool,
    used_pieces: usize,
    /// The vertices that have one line, and can get no other.
    loose_ends: usize,
    /// Where the used vertices are, if there are any.
    home: Option<usize>,
    /// Pieces are numbered as a key meets them, so that it says nothing of their past.
    labels: Vec<u32>,
    last_label: u32,
    exits: Vec<u32>,
}

impl Pieces {
    pub fn join(&mut self, network: &Network, edge: impl Fn(usize) -> Span) {
        self.piece.clear();
        self.piece.extend(0..network.vertices);
        refill(&mut self.degree, network.vertices, 0);
        refill(&mut self.open_degree, network.vertices, 0);
        self.open_edges.clear();
        self.has_cycle = false;
        for (index, &ends) in network.edges.iter().enumerate() {
            let truth = edge(index);
            if truth.least == 1 {
                self.has_cycle |= !unite(&mut self.piece, ends);
                ends.iter().for_each(|end| self.degree[*end] += 1);
            } else if truth.most == 1 {
                self.open_edges.push(index);
                ends.iter().for_each(|end| self.open_degree[*end] += 1);
            }
        }
        flatten(&mut self.piece);
        self.reach.clone_from(&self.piece);
        for index in &self.open_edges {
            unite(&mut self.reach, network.edges[*index]);
        }
        flatten(&mut self.reach);
    }

    /// `test` is of a vertex if there is no `shape`, and else of an edge.
    pub fn judge(
        &mut self,
        shape: Option<Lines>,
        network: &Network,
        test: impl Fn(usize) -> Span,
    ) -> Span {
        self.is_used.clear();
        let is_known = if shape.is_some() {
            self.join(network, test);
            self.is_used.extend(self.degree.iter().map(|degree| *degree > 0));
            self.open_edges.is_empty()
        } else {
            self.join(network, |edge| {
                let [one, other] = network.edges[edge].map(&test);
                Span::new(one.least & other.least, one.most & other.most)
            });
            self.is_used.extend((0..network.vertices).map(|vertex| test(vertex).least == 1));
            (0..network.vertices).all(|vertex| test(vertex).is_known())
        };
        self.home = self.is_used.iter().position(|is_used| *is_used).map(|used| self.reach[used]);
        let home = self.home.unwrap_or(0);
        let mut pieces = 0;
        let mut ends = 0;
        let mut is_split = false;
        let mut has_fork = false;
        for vertex in (0..network.vertices).filter(|vertex| self.is_used[*vertex]) {
            is_split |= self.reach[vertex] != home;
            has_fork |= self.degree[vertex] > 2;
            if self.piece[vertex] == vertex {
                pieces += 1;
            }
            if self.degree[vertex] == 1 && self.open_degree[vertex] == 0 {
                ends += 1;
            }
        }
        self.used_pieces = pieces;
        self.loose_ends = ends;
        let has_shape = match shape {
            None | Some(Lines::Connected) => true,
            Some(_) if has_fork || (is_known && pieces == 0) => false,
            Some(Lines::Loop) => ends == 0 && !(self.has_cycle && pieces > 1),
            Some(Lines::Path) => ends <= 2 && !self.has_cycle,
        };
        Span::truth(is_known, has_shape && !is_split)
    }

    /// Forces what the test needs in order to pass.
    pub fn narrow(
        &mut self,
        shape: Option<Lines>,
        network: &Network,
        mut force: impl FnMut(usize, bool),
    ) {
        let Some(home) = self.home else { return };
        if shape.is_none() {
            let astray = (0..network.vertices).filter(|vertex| self.reach[*vertex] != home);
            astray.for_each(|vertex| force(vertex, false));
        }
        let mut exits = std::mem::take(&mut self.exits);
        self.count_exits(network, &mut exits);
        let is_in_parts = self.used_pieces > 1;
        let is_last_exit = |end: &usize| self.is_used[*end] && exits[self.piece[*end]] == 1;
        let goes_on = |end: &usize| self.degree[*end] == 1 && self.open_degree[*end] == 1;
        for &edge in &self.open_edges {
            let ends = network.edges[edge];
            let closes = self.piece[ends[0]] == self.piece[ends[1]];
            let is_needed = is_in_parts && !closes && ends.iter().any(is_last_exit);
            let Some(shape) = shape else {
                if is_needed {
                    ends.iter().for_each(|end| force(*end, true));
                }
                continue;
            };
            let is_barred = match shape {
                Lines::Connected => false,
                Lines::Loop => self.has_cycle || (closes && is_in_parts),
                Lines::Path => closes,
            };
            if is_barred || self.reach[ends[0]] != home {
                force(edge, false);
            } else if is_needed
                || (shape == Lines::Path && self.loose_ends == 2 && ends.iter().any(goes_on))
            {
                force(edge, true);
            }
        }
        self.exits = exits;
    }

    /// For each piece, the open edges that leave it.
    pub fn count_exits(&self, network: &Network, exits: &mut Vec<u32>) {
        refill(exits, network.vertices, 0);
        for edge in &self.open_edges {
            let [one, other] = network.edges[*edge].map(|end| self.piece[end]);
            if one != other {
                exits[one] += 1;
                exits[other] += 1;
            }
        }
    }

    pub fn forget_labels(&mut self) {
        refill(&mut self.labels, self.piece.len(), 0);
        self.last_label = 0;
    }

    /// Of the vertex's piece. It is never 0.
    pub fn label(&mut self, vertex: usize) -> u64 {
        let label = &mut self.labels[self.piece[vertex]];
        if *label == 0 {
            self.last_label += 1;
            *label = self.last_label;
        }
        (*label).into()
    }

    /// Writes which of the vertices that have open edges are in the same piece.
    pub fn write_frontier(&mut self, key: &mut Key) {
        for vertex in 0..self.piece.len() {
            if self.open_degree[vertex] > 0 {
                key.count(self.label(vertex));
            }
        }
    }

    pub fn residue(&mut self, shape: Option<Lines>, key: &mut Key) {
        let is_line = matches!(shape, Some(Lines::Loop | Lines::Path));
        for vertex in 0..self.piece.len() {
            if self.is_used[vertex] & (self.open_degree[vertex] > 0) {
                let degree = if is_line { self.degree[vertex] } else { 0 };
                key.count(self.label(vertex) * 3 + u64::from(degree));
                key.count(vertex as u64);
            }
        }
        key.count(0);
        key.count(self.used_pieces as u64);
        key.count(if is_line { self.loose_ends as u64 } else { 0 });
    }
}

pub fn refill<T: Clone>(items: &mut Vec<T>, length: usize, item: T) {
    items.clear();
    items.resize(length, item);
}

/// Says whether the ends were apart. A vertex's leader is never above it.
#[inline]
pub fn unite(leaders: &mut [usize], ends: [usize; 2]) -> bool {
    let [one, other] = ends.map(|mut vertex| {
        while leaders[vertex] != vertex {
            leaders[vertex] = leaders[leaders[vertex]];
            vertex = leaders[vertex];
        }
        vertex
    });
    leaders[one.max(other)] = one.min(other);
    one != other
}

/// Makes each vertex's leader the least of its piece.
pub fn flatten(leaders: &mut [usize]) {
    for vertex in 0..leaders.len() {
        leaders[vertex] = leaders[leaders[vertex]];
    }
}
