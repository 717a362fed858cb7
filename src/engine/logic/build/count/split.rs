//! Fills in what the rules force, and splits the open places into parts that no rule links.

use super::bits::{below, ones};
use super::board::Board;
use super::circuit::{flatten, unite};
use super::layout::{Bits, Field};
use super::problem::Problem;
use super::propagate::{Propagator, Settling};
use super::shapes::Shapes;

/// The most steps that go into what the rules force.
const MAX_STEPS: usize = 400_000_000;

/// How things stand before any choice.
pub enum Start {
    Broken,
    /// The smallest part comes first.
    Open {
        board: Vec<u64>,
        parts: Vec<Part>,
    },
}

#[derive(Default)]
pub struct Part {
    /// In the order of a sweep.
    pub fields: Vec<Field>,
    groups: Vec<usize>,
    rules: Vec<usize>,
}

impl Part {
    /// Closes all of a board but this part, and returns the literals that are left open.
    pub fn isolate(&self, problem: &Problem, state: &mut [u64]) -> Vec<u64> {
        let board = Board::new(problem, state);
        let literals = self.fields.iter().map(|field| field.bits(field.full));
        keep_only(board.open, literals);
        keep_only(board.groups, self.groups.iter().copied().map(Bits::single));
        keep_only(board.rules, self.rules.iter().copied().map(Bits::single));
        board.open.to_vec()
    }
}

fn keep_only(set: &mut [u64], kept: impl Iterator<Item = Bits>) {
    let whole = set.to_vec();
    set.fill(0);
    for Bits { word, mask } in kept {
        set[word] |= whole[word] & mask;
    }
}

/// `None` if it takes too many steps.
pub fn start(problem: &Problem, shapes: &Shapes, order: &[usize]) -> Option<Start> {
    if shapes.is_impossible {
        return Some(Start::Broken);
    }
    let mut state = vec![0; Board::words(problem)];
    let mut board = Board::new(problem, &mut state);
    for (index, word) in problem.layout.words.iter().enumerate() {
        board.alive[index] = word.full();
        board.open[index] = word.full();
    }
    for place in order {
        board.keep(problem.layout.fields[*place], shapes.domains[*place]);
    }
    fill(board.groups, problem.groups.len());
    fill(board.rules, problem.rules.len());
    let mut propagator = Propagator::new(problem, MAX_STEPS);
    propagator.waiting.fill(u64::MAX);
    match propagator.settle(&mut board, None) {
        Settling::Settled => {}
        Settling::Broken => return Some(Start::Broken),
        Settling::TooSlow => return None,
    }
    board.touched.fill(0);
    let parts = parts(problem, &board, order);
    Some(Start::Open { board: state, parts })
}

fn fill(set: &mut [u64], members: usize) {
    for (index, word) in set.iter_mut().enumerate() {
        *word = below((members - index * 64).min(64));
    }
}

fn parts(problem: &Problem, board: &Board, order: &[usize]) -> Vec<Part> {
    let fields = order.iter().map(|place| problem.layout.fields[*place]);
    let fields: Vec<_> = fields.filter(|field| field.read(board.open) != 0).collect();
    if fields.is_empty() {
        // It is still one part, which has a cost.
        return vec![Part::default()];
    }
    let graph = Graph::new(problem, board, &fields);
    let pieces = graph.pieces();
    let mut parts: Vec<_> = fields.iter().map(|_| Part::default()).collect();
    for (field, piece) in fields.iter().zip(&pieces) {
        parts[*piece].fields.push(*field);
    }
    for (rule, piece) in pieces[fields.len()..].iter().enumerate() {
        // A rule with no open place is a piece of its own, and in no part.
        if let Some(part) = parts.get_mut(*piece) {
            part.rules.push(rule);
        }
    }
    for (index, group) in problem.groups.iter().enumerate() {
        if let Some(vertex) = graph.open_vertices(&group.parts).next() {
            parts[pieces[vertex]].groups.push(index);
        }
    }
    parts.retain(|part| !part.fields.is_empty());
    parts.sort_by_key(|part| part.fields.len());
    parts
}

/// Its vertices are the open places, and then the rules.
struct Graph<'a> {
    problem: &'a Problem,
    board: &'a Board<'a>,
    fields: &'a [Field],
    /// For each literal of an open place.
    vertex_at: Vec<usize>,
}

impl<'a> Graph<'a> {
    fn new(problem: &'a Problem, board: &'a Board<'a>, fields: &'a [Field]) -> Self {
        let mut vertex_at = vec![0; board.open.len() * 64];
        for (vertex, field) in fields.iter().enumerate() {
            ones(field.full).for_each(|value| vertex_at[field.literal(value)] = vertex);
        }
        Self { problem, board, fields, vertex_at }
    }

    /// For each vertex, the least that it is linked to.
    fn pieces(&self) -> Vec<usize> {
        let mut leaders: Vec<_> = (0..self.fields.len() + self.problem.rules.len()).collect();
        for (vertex, field) in self.fields.iter().enumerate() {
            for value in ones(field.read(self.board.open)) {
                for other in self.open_vertices(self.problem.conflicts.get(field.literal(value))) {
                    unite(&mut leaders, [vertex, other]);
                }
            }
            for rules in self.problem.watchers.get(field.highest_literal()) {
                for rule in rules.within(self.board.rules).members() {
                    unite(&mut leaders, [vertex, self.fields.len() + rule]);
                }
            }
            // A cost links all the places.
            if self.problem.cost.is_some() {
                unite(&mut leaders, [vertex, 0]);
            }
        }
        flatten(&mut leaders);
        leaders
    }

    fn open_vertices(&self, literals: &[Bits]) -> impl Iterator<Item = usize> {
        let open = literals.iter().flat_map(|bits| bits.within(self.board.open).members());
        open.map(|literal| self.vertex_at[literal])
    }
}
