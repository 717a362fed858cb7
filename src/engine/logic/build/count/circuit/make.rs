//! Copies a term and all that it uses into a circuit.

use rustc_hash::FxHashMap;

use super::super::bits::Span;
use super::super::plain::{Plain, Weights};
use super::{Circuit, Node, Op, Pair, Runs};
use crate::engine::logic::{Term, TermId};

impl Circuit {
    /// With the place of each slot.
    pub fn new(plain: &Plain, root: TermId) -> (Self, Vec<usize>) {
        let mut maker = Maker {
            plain,
            circuit: Self::default(),
            places: Vec::new(),
            slots: FxHashMap::default(),
            nodes: FxHashMap::default(),
            joins: FxHashMap::default(),
            totals: FxHashMap::default(),
        };
        let mut waiting = vec![(root, false)];
        while let Some((id, has_parts)) = waiting.pop() {
            if maker.nodes.contains_key(&id) {
                continue;
            }
            if has_parts {
                let node = maker.copy(plain.term(id));
                maker.nodes.insert(id, node);
            } else if let Some(node) = maker.comparison(plain.term(id), id == root) {
                maker.nodes.insert(id, node);
            } else {
                waiting.push((id, true));
                let parts = maker.uncopied_parts(plain.term(id));
                waiting.extend(parts.into_iter().rev().map(|part| (part, false)));
            }
        }
        plain.spend(20 * maker.circuit.cost);
        (maker.circuit, maker.places)
    }
}

struct Maker<'a> {
    plain: &'a Plain<'a>,
    circuit: Circuit,
    places: Vec<usize>,
    slots: FxHashMap<usize, usize>,
    nodes: FxHashMap<TermId, usize>,
    /// These two hold a node and its store: by network and joins, and by those and weights.
    joins: FxHashMap<[usize; 2], (usize, usize)>,
    totals: FxHashMap<[usize; 3], (usize, usize)>,
}

impl Maker<'_> {
    fn uncopied_parts(&self, term: &Term) -> Vec<TermId> {
        match *term {
            Term::Patch { network, joined, weights, .. }
                if self.totals.contains_key(&[network, joined, weights]) =>
            {
                Vec::new()
            }
            _ => self.plain.model.parts_of(term),
        }
    }

    /// A node for a test that compares two places, or one with a given. One at the root is left to
    /// become a table.
    fn comparison(&mut self, test: &Term, is_root: bool) -> Option<usize> {
        if let Some(places) = self.compared_places(test) {
            let slots = places.map(|place| self.slot(place));
            return Some(self.push(Op::Same(slots), Vec::new()));
        }
        if is_root {
            return None;
        }
        let &Term::Within { term, least, most } = test else { return None };
        let (sum, is_abs) = match self.plain.term(term) {
            Term::Abs(sum) => (*sum, true),
            _ => (term, false),
        };
        let Weights { constant, places } = self.plain.weights([(1, sum)])?;
        let fits = |sum: i64| (least..=most).contains(&if is_abs { sum.abs() } else { sum });
        let places = Vec::from_iter(places);
        if let [(place, weights)] = &places[..] {
            let table = weights.iter().map(|weight| fits(constant + weight).into()).collect();
            let slot = self.slot(*place);
            return Some(self.push(Op::Leaf { slot, table }, Vec::new()));
        }
        let [(one, ones), (other, others)] = places.try_into().ok()?;
        let passes = |value: usize, partner: usize| fits(constant + ones[value] + others[partner]);
        let slots = [self.slot(one), self.slot(other)];
        self.plain.spend(4 * ones.len() * others.len());
        let pair = Pair::new(slots, [ones.len(), others.len()], passes);
        Some(self.push(Op::Pair(Box::new(pair)), Vec::new()))
    }

    /// The two open places of a test that they hold the same value.
    fn compared_places(&self, test: &Term) -> Option<[usize; 2]> {
        let plain = self.plain;
        let &Term::Within { term, least: 0, most: 0 } = test else { return None };
        let Term::Sum { constant: 0, parts } = plain.term(term) else { return None };
        let &[(factor @ (1 | -1), one), (opposite, other)] = &parts[..] else { return None };
        let &Term::Of { place: one, table } = plain.term(one) else { return None };
        let &Term::Of { place: other, table: second } = plain.term(other) else { return None };
        let entries = plain.table(table);
        plain.spend(entries.len() * entries.len() / 8);
        let is_same = opposite == -factor
            && [one, other].iter().all(|place| plain.given[*place].is_none())
            && (one != other && plain.sizes[one] == plain.sizes[other])
            && entries == plain.table(second)
            && (1..entries.len()).all(|end| !entries[..end].contains(&entries[end]));
        is_same.then_some([one, other])
    }

    fn copy(&mut self, term: &Term) -> usize {
        let plain = self.plain;
        let network = |network: &usize| Box::new(plain.model.networks[*network].clone());
        let op = match term {
            Term::Constant(value) => Op::Constant(*value),
            Term::Of { place, table } => match plain.given[*place] {
                Some(value) => Op::Constant(plain.table(*table)[value]),
                None => Op::Leaf { slot: self.slot(*place), table: plain.table(*table).to_vec() },
            },
            Term::Sum { constant, parts } => {
                Op::Sum { constant: *constant, factors: parts.iter().map(|part| part.0).collect() }
            }
            Term::Product(..) => Op::Product,
            Term::Quotient(_, divisor) => Op::Quotient(*divisor),
            Term::Remainder(_, divisor) => Op::Remainder(*divisor),
            Term::Abs(_) => Op::Abs,
            Term::Gcd(..) => Op::Gcd,
            Term::Mapped { first, table, .. } => {
                let table = plain.table(*table).to_vec();
                self.circuit.cost += table.len() / 8;
                Op::Mapped { first: *first, whole: Span::spanning(table.iter().copied()), table }
            }
            Term::Least(_) => Op::Least,
            Term::Greatest(_) => Op::Greatest,
            Term::If { .. } => Op::If,
            Term::Within { least, most, .. } => Op::Within(Span::new(*least, *most)),
            Term::Not(_) => Op::Not,
            Term::All(_) => Op::All,
            Term::Any(_) => Op::Any,
            Term::Distinct(_) => Op::Distinct,
            Term::Runs { lengths, .. } => Op::Runs(Box::new(Runs::new(lengths))),
            Term::Connected { network: index, .. } => {
                Op::Whole { shape: None, network: network(index), store: self.store() }
            }
            Term::Lines { shape, network: index, .. } => {
                Op::Whole { shape: Some(*shape), network: network(index), store: self.store() }
            }
            &Term::Patch { network, joined, from, weights } => {
                let (joins, pieces) = self.joins(network, joined);
                let (node, totals) = self.totals([network, joined, weights], joins, pieces);
                return self.push(Op::Patch { from, pieces, totals }, vec![node]);
            }
        };
        self.push(op, self.copies(&plain.model.parts_of(term)))
    }

    fn joins(&mut self, network: usize, joined: usize) -> (usize, usize) {
        if let Some(made) = self.joins.get(&[network, joined]) {
            return *made;
        }
        let model = self.plain.model;
        let store = self.store();
        let op = Op::Joins { network: Box::new(model.networks[network].clone()), store };
        let made = (self.push(op, self.copies(&model.lists[joined])), store);
        self.joins.insert([network, joined], made);
        made
    }

    fn totals(&mut self, key: [usize; 3], joins: usize, pieces: usize) -> (usize, usize) {
        if let Some(made) = self.totals.get(&key) {
            return *made;
        }
        let mut parts = self.copies(&self.plain.model.lists[key[2]]);
        parts.push(joins);
        let store = self.circuit.weightings;
        self.circuit.weightings += 1;
        let made = (self.push(Op::Totals { pieces, store }, parts), store);
        self.totals.insert(key, made);
        made
    }

    fn copies(&self, terms: &[TermId]) -> Vec<usize> {
        terms.iter().map(|term| self.nodes[term]).collect()
    }

    fn store(&mut self) -> usize {
        self.circuit.networks += 1;
        self.circuit.networks - 1
    }

    fn slot(&mut self, place: usize) -> usize {
        *self.slots.entry(place).or_insert_with(|| {
            self.places.push(place);
            self.circuit.sizes.push(self.plain.sizes[place]);
            self.places.len() - 1
        })
    }

    fn push(&mut self, op: Op, parts: Vec<usize>) -> usize {
        let own_cost = match &op {
            Op::Leaf { table, .. } => table.len() / 2,
            Op::Whole { network, .. } | Op::Joins { network, .. } => {
                3 * (network.vertices + network.edges.len())
            }
            Op::Pair(pair) => self.circuit.sizes[pair.slots[0]],
            Op::Distinct => parts.len() * parts.len() / 4,
            Op::Totals { .. } | Op::Runs(_) => 4 * parts.len(),
            _ => 0,
        };
        self.circuit.cost += 3 + parts.len() + own_cost;
        self.circuit.nodes.push(Node { op, parts });
        self.circuit.nodes.len() - 1
    }
}
