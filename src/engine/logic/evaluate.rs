//! Works out every term for a whole filling, in the plainest way. This is what judges an answer.

use super::{Lines, Model, Network, Term, TermId};

impl Model {
    /// The value of each term.
    pub fn evaluate(&self, filling: &[usize]) -> Vec<i64> {
        let mut known = Known { model: self, filling, values: Vec::new(), last_patches: None };
        for term in &self.terms {
            let value = known.value_of(term);
            known.values.push(value);
        }
        known.values
    }

    /// Whether the filling keeps the givens and every constraint.
    pub fn allows(&self, filling: &[usize]) -> bool {
        let values = self.evaluate(filling);
        self.givens.iter().all(|&(place, value)| filling[place] == value)
            && self.constraints.iter().all(|&test| values[test] != 0)
    }
}

struct Known<'a> {
    model: &'a Model,
    filling: &'a [usize],
    /// Of the terms so far.
    values: Vec<i64>,
    /// A network and its joins, and the piece of each vertex under them. Most patches share one.
    last_patches: Option<([usize; 2], Vec<usize>)>,
}

impl Known<'_> {
    fn value_of(&mut self, term: &Term) -> i64 {
        let model = self.model;
        let value = |term: &TermId| self.values[*term];
        match term {
            Term::Constant(constant) => *constant,
            Term::Of { place, table } => model.tables[*table][self.filling[*place]],
            Term::Sum { constant, parts } => {
                constant + parts.iter().map(|(factor, part)| factor * value(part)).sum::<i64>()
            }
            Term::Product(one, other) => value(one) * value(other),
            Term::Quotient(part, divisor) => value(part).div_euclid(*divisor),
            Term::Remainder(part, divisor) => value(part).rem_euclid(*divisor),
            Term::Abs(part) => value(part).abs(),
            Term::Gcd(one, other) => gcd(value(one), value(other)),
            Term::Mapped { term, first, table } => {
                model.tables[*table][(value(term) - first) as usize]
            }
            Term::Least(parts) => parts.iter().map(value).fold(i64::MAX, i64::min),
            Term::Greatest(parts) => parts.iter().map(value).fold(i64::MIN, i64::max),
            Term::If { test, then, otherwise } => {
                value(if value(test) != 0 { then } else { otherwise })
            }
            Term::Patch { network, joined, from, weights } => {
                self.patch_sum(*network, *joined, *from, *weights)
            }
            _ => self.passes(term).into(),
        }
    }

    fn passes(&self, test: &Term) -> bool {
        let model = self.model;
        let is_true = |test: &TermId| self.values[*test] != 0;
        match test {
            Term::Within { term, least, most } => (*least..=*most).contains(&self.values[*term]),
            Term::Not(test) => !is_true(test),
            Term::All(tests) => tests.iter().all(is_true),
            Term::Any(tests) => tests.iter().any(is_true),
            Term::Distinct(parts) => (1..parts.len()).all(|end| {
                parts[..end].iter().all(|earlier| self.values[*earlier] != self.values[parts[end]])
            }),
            Term::Runs { tests, lengths } => {
                let runs = tests.split(|test| !is_true(test)).map(<[_]>::len);
                runs.filter(|length| *length > 0).eq(lengths.iter().copied())
            }
            Term::Connected { network, chosen } => {
                model.networks[*network].connects(&self.truths(*chosen))
            }
            Term::Lines { shape, network, drawn } => {
                model.networks[*network].forms(*shape, &self.truths(*drawn))
            }
            _ => unreachable!("`value_of` has worked out the terms that are no tests"),
        }
    }

    fn truths(&self, list: usize) -> Vec<bool> {
        self.model.lists[list].iter().map(|test| self.values[*test] != 0).collect()
    }

    fn patch_sum(&mut self, network: usize, joined: usize, from: usize, weights: usize) -> i64 {
        let pieces = match self.last_patches.take() {
            Some((key, pieces)) if key == [network, joined] => pieces,
            _ => self.model.networks[network].pieces(&self.truths(joined)),
        };
        let weighted = self.model.lists[weights].iter().zip(&pieces);
        let in_patch = weighted.filter(|(_, piece)| **piece == pieces[from]);
        let sum = in_patch.map(|(weight, _)| self.values[*weight]).sum();
        self.last_patches = Some(([network, joined], pieces));
        sum
    }
}

pub fn gcd(one: i64, other: i64) -> i64 {
    if other == 0 { one.abs() } else { gcd(other, one % other) }
}

impl Network {
    /// For each vertex, the least one that it can reach along the open edges.
    pub fn pieces(&self, is_open: &[bool]) -> Vec<usize> {
        let mut leaders: Vec<_> = (0..self.vertices).collect();
        for (ends, _) in self.edges.iter().zip(is_open).filter(|(_, is_open)| **is_open) {
            let [one, other] = ends.map(|end| leader(&mut leaders, end));
            leaders[one.max(other)] = one.min(other);
        }
        (0..self.vertices).map(|vertex| leader(&mut leaders, vertex)).collect()
    }

    fn connects(&self, is_chosen: &[bool]) -> bool {
        let is_open = self.edges.iter().map(|ends| ends.iter().all(|end| is_chosen[*end]));
        are_in_one_piece(&self.pieces(&is_open.collect::<Vec<_>>()), is_chosen)
    }

    fn forms(&self, shape: Lines, is_drawn: &[bool]) -> bool {
        let mut degrees = vec![0; self.vertices];
        for (ends, _) in self.edges.iter().zip(is_drawn).filter(|(_, is_drawn)| **is_drawn) {
            degrees[ends[0]] += 1;
            degrees[ends[1]] += 1;
        }
        let is_touched: Vec<_> = degrees.iter().map(|degree| *degree > 0).collect();
        let loose_ends = degrees.iter().filter(|degree| **degree == 1).count();
        let is_simple = is_touched.contains(&true) && degrees.iter().all(|degree| *degree <= 2);
        let has_shape = match shape {
            Lines::Connected => true,
            Lines::Loop => is_simple && loose_ends == 0,
            Lines::Path => is_simple && loose_ends == 2,
        };
        has_shape && are_in_one_piece(&self.pieces(is_drawn), &is_touched)
    }
}

fn leader(leaders: &mut [usize], mut vertex: usize) -> usize {
    while leaders[vertex] != vertex {
        leaders[vertex] = leaders[leaders[vertex]];
        vertex = leaders[vertex];
    }
    vertex
}

fn are_in_one_piece(pieces: &[usize], is_chosen: &[bool]) -> bool {
    let mut chosen = pieces.iter().zip(is_chosen).filter(|(_, is_chosen)| **is_chosen);
    let first = chosen.next().map(|(piece, _)| piece);
    chosen.all(|(piece, _)| Some(piece) == first)
}
