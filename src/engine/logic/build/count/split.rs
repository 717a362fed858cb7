//! Fills in what the rules force, and splits the open places into parts that no rule links.

use super::bits::{below, ones};
use super::board::Board;
use super::layout::{Bits, Field};
use super::problem::Problem;
use super::propagate::Propagator;
use super::shapes::Shapes;
use crate::engine::logic::Network;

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
        let singles = |indexes: &[usize]| indexes.iter().copied().map(Bits::single).collect();
        let literals: Vec<_> = self.fields.iter().map(|field| field.bits(field.full)).collect();
        let sets = [&mut *board.open, board.groups, board.rules];
        for (set, kept) in
            sets.into_iter().zip([literals, singles(&self.groups), singles(&self.rules)])
        {
            let whole = set.to_vec();
            set.fill(0);
            kept.iter().for_each(|bits| set[bits.word] |= whole[bits.word] & bits.mask);
        }
        board.open.to_vec()
    }
}

/// The first board and its parts, the smallest first. `None` if a rule breaks.
pub fn start(problem: &Problem, shapes: &Shapes, order: &[usize]) -> Option<(Vec<u64>, Vec<Part>)> {
    let mut state = vec![0; Board::words(problem)];
    let mut board = Board::new(problem, &mut state);
    for (index, word) in problem.layout.words.iter().enumerate() {
        (board.alive[index], board.open[index]) = (word.full(), word.full());
    }
    for place in order {
        board.keep(problem.layout.fields[*place], shapes.domains[*place]);
    }
    fill(board.groups, problem.groups.len());
    fill(board.rules, problem.rules.len());
    let mut propagator = Propagator::new(problem);
    propagator.waiting.fill(u64::MAX);
    if shapes.is_impossible || !propagator.settle(&mut board, None) {
        return None;
    }
    board.touched.fill(0);
    let parts = parts(problem, &board, order);
    Some((state, parts))
}

fn fill(set: &mut [u64], members: usize) {
    for (index, word) in set.iter_mut().enumerate() {
        *word = below((members - index * 64).min(64));
    }
}

fn parts(problem: &Problem, board: &Board, order: &[usize]) -> Vec<Part> {
    // The vertices are the places, the rules, and last the cost, which links them all.
    let fields = order.iter().map(|place| problem.layout.fields[*place]);
    let fields: Vec<_> = fields.filter(|field| field.read(board.open) != 0).collect();
    let mut vertex_at = vec![0; board.open.len() * 64];
    for (vertex, field) in fields.iter().enumerate() {
        ones(field.full).for_each(|value| vertex_at[field.literal(value)] = vertex);
    }
    let open_vertices = |set: &[Bits]| {
        let literals = set.iter().flat_map(|&Bits { word, mask }| {
            ones(board.open[word] & mask).map(move |bit| word * 64 + bit)
        });
        literals.map(|literal| vertex_at[literal]).collect::<Vec<_>>()
    };
    let cost = fields.len() + problem.rules.len();
    let mut edges = Vec::new();
    for (vertex, field) in fields.iter().enumerate() {
        let literals = ones(field.read(board.open)).map(|value| field.literal(value));
        let mut others: Vec<_> =
            literals.flat_map(|it| open_vertices(problem.conflicts.get(it))).collect();
        for &Bits { word, mask } in problem.watchers.get(field.literal(field.full.ilog2() as usize))
        {
            others.extend(ones(board.rules[word] & mask).map(|bit| fields.len() + word * 64 + bit));
        }
        others.extend(problem.cost.is_some().then_some(cost));
        others.sort_unstable();
        others.dedup();
        edges.extend(
            others.into_iter().filter(|other| *other > vertex).map(|other| [vertex, other]),
        );
    }
    let is_open = vec![true; edges.len()];
    let pieces = Network { vertices: cost + 1, edges }.pieces(&is_open);
    let mut parts: Vec<_> = (0..fields.len().max(1)).map(|_| Part::default()).collect();
    for (vertex, field) in fields.iter().enumerate() {
        parts[pieces[vertex]].fields.push(*field);
    }
    for (rule, piece) in
        pieces[fields.len()..cost].iter().enumerate().filter(|it| *it.1 < fields.len())
    {
        parts[*piece].rules.push(rule);
    }
    for group in 0..problem.groups.len() {
        if let Some(vertex) = open_vertices(&problem.groups[group].parts).first() {
            parts[pieces[*vertex]].groups.push(group);
        }
    }
    // A board with nothing open is one part, which has a cost.
    parts.retain(|part| !part.fields.is_empty() || fields.is_empty());
    parts.sort_by_key(|part| part.fields.len());
    parts
}
