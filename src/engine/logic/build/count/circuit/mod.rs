//! The general route: any term, as a circuit that works on spans of numbers.
//!
//! `bounds` works out each node's span from the values that the places have left. `narrow` goes
//! back down and strikes out values. `residue` writes down what is still to be decided.

mod bounds;
mod cases;
mod make;
mod narrow;
mod pairs;
mod patches;
mod pieces;
mod residue;
mod runs;

use super::bits::Span;
use crate::engine::logic::{Lines, Network};
use pairs::Pair;
use patches::Totals;
use pieces::Pieces;
pub use pieces::{flatten, unite};
use runs::Runs;

/// A node with more places than this ties none of them closely.
const MAX_TIE: usize = 10;

/// It knows its places only as numbered slots, so rules of the same form have equal circuits.
#[derive(Default, PartialEq, Eq, Hash)]
pub struct Circuit {
    /// Each uses only those before it, and the last is the root.
    nodes: Vec<Node>,
    /// How many values each slot has.
    pub sizes: Vec<usize>,
    /// About the steps that one pass takes.
    pub cost: usize,
    /// How many `Pieces` and `Totals` its sheet has.
    networks: usize,
    weightings: usize,
}

#[derive(PartialEq, Eq, Hash)]
struct Node {
    op: Op,
    parts: Vec<usize>,
}

/// Most are the [`Term`](crate::engine::logic::Term) of the same name. A `store` is an index in
/// the [`Sheet`].
#[derive(PartialEq, Eq, Hash)]
enum Op {
    Constant(i64),
    Leaf {
        slot: usize,
        table: Vec<i64>,
    },
    /// Whether two slots hold the same value.
    Same([usize; 2]),
    Pair(Box<Pair>),
    Sum {
        constant: i64,
        factors: Vec<i64>,
    },
    Product,
    Quotient(i64),
    Remainder(i64),
    Abs,
    Gcd,
    Mapped {
        first: i64,
        table: Vec<i64>,
        whole: Span,
    },
    Least,
    Greatest,
    If,
    Within(Span),
    Not,
    All,
    Any,
    Distinct,
    Runs(Box<Runs>),
    /// Its parts test the vertices if it has no `shape`, and else the edges.
    Whole {
        shape: Option<Lines>,
        network: Box<Network>,
        store: usize,
    },
    /// The pieces of a network, for its patches to share. Its parts test the edges.
    Joins {
        network: Box<Network>,
        store: usize,
    },
    /// The weight of each piece. Its parts are the vertices' weights, and then the `Joins`.
    Totals {
        pieces: usize,
        store: usize,
    },
    Patch {
        from: usize,
        pieces: usize,
        totals: usize,
    },
}

/// One search's workings for one circuit.
#[derive(Default)]
pub struct Sheet {
    /// The values that each slot has left.
    pub domains: Vec<u64>,
    /// Whether `spans` follow from `domains`.
    is_current: bool,
    spans: Vec<Span>,
    /// What each node has to be, as far as is known.
    needs: Vec<Span>,
    is_relevant: Vec<bool>,
    pieces: Vec<Pieces>,
    totals: Vec<Totals>,
}

impl Sheet {
    #[inline]
    pub fn set(&mut self, slot: usize, values: u64) {
        self.is_current &= self.domains[slot] == values;
        self.domains[slot] = values;
    }
}

impl Circuit {
    pub fn sheet(&self) -> Sheet {
        Sheet {
            domains: vec![0; self.sizes.len()],
            is_current: false,
            spans: vec![Span::FALSE; self.nodes.len()],
            needs: vec![Span::FALSE; self.nodes.len()],
            is_relevant: vec![false; self.nodes.len()],
            pieces: (0..self.networks).map(|_| Pieces::default()).collect(),
            totals: (0..self.weightings).map(|_| Totals::default()).collect(),
        }
    }

    /// The slots of a node that tests two of them.
    fn compared_slots(&self, node: usize) -> Option<[usize; 2]> {
        match &self.nodes[node].op {
            Op::Same(slots) => Some(*slots),
            Op::Pair(pair) => Some(pair.slots),
            _ => None,
        }
    }

    /// Whether it plainly cannot tell two values apart, in the slots that have `size` values.
    pub fn is_blind_to(&self, size: usize, [one, other]: [usize; 2]) -> bool {
        self.nodes.iter().all(|node| match &node.op {
            Op::Leaf { slot, table } => self.sizes[*slot] != size || table[one] == table[other],
            Op::Pair(_) => false,
            _ => true,
        })
    }

    /// Small sets of slots that it needs to know together.
    pub fn ties(&self) -> Vec<Vec<usize>> {
        let mut scopes: Vec<Option<Vec<usize>>> = Vec::new();
        let mut ties = Vec::new();
        for Node { op, parts } in &self.nodes {
            let union = |parts: &[usize]| {
                let mut slots = Vec::new();
                for part in parts {
                    slots.extend(scopes[*part].as_ref()?);
                }
                slots.sort_unstable();
                slots.dedup();
                Some(slots)
            };
            let scope = match op {
                Op::Leaf { slot, .. } => Some(vec![*slot]),
                Op::Same(slots) => Some(slots.to_vec()),
                Op::Pair(pair) => Some(pair.slots.to_vec()),
                _ => union(parts).filter(|slots| slots.len() <= MAX_TIE),
            };
            match op {
                Op::Whole { shape: None, network, .. } => {
                    let ends = network.edges.iter().map(|ends| ends.map(|end| parts[end]));
                    ties.extend(ends.filter_map(|ends| union(&ends)));
                }
                Op::Whole { network, .. } | Op::Joins { network, .. } => {
                    let mut stars = vec![Vec::new(); network.vertices];
                    for (ends, part) in network.edges.iter().zip(parts) {
                        ends.iter().for_each(|end| stars[*end].push(*part));
                    }
                    ties.extend(stars.iter().filter_map(|star| union(star)));
                }
                _ if scope.is_none() => {
                    ties.extend(parts.iter().filter_map(|part| scopes[*part].clone()));
                }
                _ => {}
            }
            scopes.push(scope);
        }
        ties.push((0..self.sizes.len()).collect());
        ties
    }
}
