//! Small random models that use every kind of term, and their solutions by brute force.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::engine::logic::build::Objective;
use crate::engine::logic::{Filling, Lines, Model, Network, Term, TermId};

/// Keeps brute force quick.
const MAX_FILLINGS: usize = 1500;
const MAX_TERM_SIZE: i128 = 400;

/// A model with no objective. Most have some solutions, and some have none.
pub fn random_model(seed: u64) -> Model {
    Maker::new(seed).constrained().model
}

/// The same model, with an objective.
pub fn random_model_with_objective(seed: u64) -> Model {
    let mut maker = Maker::new(seed).constrained();
    let term = if maker.dice.bool() { maker.sum(0) } else { maker.number(2) };
    Model { objective: Some(Objective { term, is_maximum: maker.dice.bool() }), ..maker.model }
}

/// All the fillings that the model allows, whatever its objective, sorted.
pub fn brute_force(model: &Model) -> Vec<Filling> {
    let mut fillings = vec![Vec::new()];
    for &size in &model.sizes {
        let longer = |start: Filling| (0..size).map(move |value| [&start[..], &[value]].concat());
        fillings = fillings.into_iter().flat_map(longer).collect();
    }
    fillings.retain(|filling| model.allows(filling));
    fillings
}

struct Maker {
    dice: Rng,
    model: Model,
    /// Whether terms mostly read places as they are, as most real rules do.
    is_plain: bool,
}

impl Maker {
    fn new(seed: u64) -> Self {
        let mut dice = Rng::with_seed(seed);
        let choices: &[usize] = match dice.u8(0..12) {
            0..4 => &[2],
            4..6 => &[3],
            6 => &[4],
            7 => &[2, 3, 70],
            _ => &[1, 2, 2, 3, 4, 5],
        };
        let mut sizes = Vec::new();
        for _ in 0..dice.usize(3..14) {
            sizes.push(choices[dice.usize(..choices.len())]);
            if sizes.iter().product::<usize>() > MAX_FILLINGS {
                sizes.pop();
            }
        }
        Self { is_plain: dice.bool(), dice, model: Model { sizes, ..Model::default() } }
    }

    /// Most constraints are made to hold for one hidden filling.
    fn constrained(mut self) -> Self {
        let hidden: Filling = self.model.sizes.iter().map(|size| self.dice.usize(..size)).collect();
        for _ in 0..self.dice.usize(1..7) {
            let depth = self.dice.usize(1..4);
            let mut test = self.test(depth);
            for _ in 0..self.dice.usize(0..12) {
                if self.model.evaluate(&hidden)[test] == 0 {
                    test = self.test(depth);
                }
            }
            if self.model.evaluate(&hidden)[test] == 0 && self.dice.u8(0..4) > 0 {
                test = self.add(Term::Not(test));
            }
            self.model.constraints.push(test);
        }
        for (place, value) in hidden.into_iter().enumerate() {
            if self.dice.u8(0..14) == 0 {
                self.model.givens.push((place, value));
            }
        }
        self
    }

    fn test(&mut self, depth: usize) -> TermId {
        let Some(below) = depth.checked_sub(1) else { return self.test_of_place() };
        let term = match self.dice.u8(0..40) {
            0 => Term::Constant(self.dice.i64(0..=1)),
            1..3 => return self.test_of_place(),
            3..7 => {
                let term = self.number(depth);
                self.within(term)
            }
            7..12 => {
                let term = self.sum(below);
                self.within(term)
            }
            12..16 => {
                let parts = self.several(2..=5, |maker| (1, maker.test(below)));
                let term = self.add(Term::Sum { constant: 0, parts });
                Term::Within { term, least: if self.dice.bool() { 1 } else { i64::MIN }, most: 1 }
            }
            16..19 => {
                let parts = vec![(1, self.number(0)), (-1, self.number(0))];
                let term = self.add(Term::Sum { constant: 0, parts });
                Term::Not(self.add(Term::Within { term, least: 0, most: 0 }))
            }
            19..21 => Term::Not(self.test(below)),
            21..23 => Term::All(self.several(2..=3, |maker| maker.test(below))),
            23..27 => Term::Any(self.several(2..=4, |maker| maker.test(below))),
            27..30 => Term::Distinct(self.several(2..=4, |maker| maker.number(below))),
            30..33 => Term::Runs {
                tests: self.several(1..=7, |maker| maker.test(below / 2)),
                lengths: self.several(0..=2, |maker| maker.dice.usize(1..3)),
            },
            33..36 => {
                let (network, vertices, _) = self.network();
                Term::Connected { network, chosen: self.list(vertices, below, Self::test) }
            }
            _ => {
                let (network, _, edges) = self.network();
                let shape = [Lines::Connected, Lines::Loop, Lines::Path][self.dice.usize(..3)];
                Term::Lines { shape, network, drawn: self.list(edges, below, Self::test) }
            }
        };
        self.add(term)
    }

    fn number(&mut self, depth: usize) -> TermId {
        let Some(below) = depth.checked_sub(1) else { return self.number_of_place() };
        let term = match self.dice.u8(0..15) {
            0 => Term::Constant(self.dice.i64(-3..=3)),
            1 => return self.test(below),
            2 => return self.sum(below),
            3 => Term::Product(self.number(below), self.number(below)),
            4 => Term::Quotient(self.number(below), self.dice.i64(1..4)),
            5 => Term::Remainder(self.sum(below), self.dice.i64(1..5)),
            6 => Term::Abs(self.sum(below)),
            7 => Term::Gcd(self.number(below), self.number(below)),
            8 => {
                let term = self.number(below);
                let range = self.model.ranges()[term];
                let entries = (range.least..=range.most).map(|_| self.dice.i64(-3..=3)).collect();
                Term::Mapped { term, first: range.least as i64, table: self.table(entries) }
            }
            9 => Term::Least(self.several(2..=4, |maker| maker.number(below))),
            10 => Term::Greatest(self.several(2..=4, |maker| maker.number(below))),
            11 => Term::If {
                test: self.test(below),
                then: self.number(below),
                otherwise: self.number(below),
            },
            _ => self.patch(below),
        };
        let term = self.add(term);
        if self.model.ranges()[term].size() > MAX_TERM_SIZE { self.number(0) } else { term }
    }

    fn sum(&mut self, depth: usize) -> TermId {
        let parts = self.several(2..=6, |maker| {
            let factor = if maker.is_plain { 1 } else { [-3, -1, 1, 2][maker.dice.usize(..4)] };
            (factor, maker.number(depth / 2))
        });
        let constant = self.dice.i64(-2..=2);
        self.add(Term::Sum { constant, parts })
    }

    fn patch(&mut self, depth: usize) -> Term {
        let (network, vertices, edges) = self.network();
        let joined = self.list(edges, depth, Self::test);
        let weights = match self.dice.bool() {
            true => self.list(vertices, 0, Self::number),
            false => self.list(vertices, 0, |maker, _| {
                let weight = maker.dice.i64(0..=3).min(1);
                maker.add(Term::Constant(weight))
            }),
        };
        Term::Patch { network, joined, from: self.dice.usize(..vertices), weights }
    }

    /// A test that the term is near a value that it can have.
    fn within(&mut self, term: TermId) -> Term {
        let filling: Filling =
            self.model.sizes.iter().map(|size| self.dice.usize(..size)).collect();
        let value = self.model.evaluate(&filling)[term];
        let ends = [(value, value), (i64::MIN, value), (value, i64::MAX), (value - 1, value + 1)];
        let (least, most) = ends[self.dice.usize(..4)];
        Term::Within { term, least, most }
    }

    fn test_of_place(&mut self) -> TermId {
        let place = self.dice.usize(..self.model.sizes.len());
        let size = self.model.sizes[place];
        let entry = |value| if self.is_plain { value == size - 1 } else { self.dice.bool() };
        let entries = (0..size).map(entry).map(i64::from).collect();
        let table = self.table(entries);
        self.add(Term::Of { place, table })
    }

    fn number_of_place(&mut self) -> TermId {
        let place = self.dice.usize(..self.model.sizes.len());
        let entry = |value| if self.is_plain { value as i64 } else { self.dice.i64(-3..=4) };
        let entries = (0..self.model.sizes[place]).map(entry).collect();
        let table = self.table(entries);
        self.add(Term::Of { place, table })
    }

    /// Its index, and how many vertices and edges it has.
    fn network(&mut self) -> (usize, usize, usize) {
        let vertices = self.dice.usize(2..7);
        let edges = self.several(vertices - 1..=vertices + 2, |maker| {
            let one = maker.dice.usize(..vertices);
            [one, (one + maker.dice.usize(1..vertices)) % vertices]
        });
        let made = (self.model.networks.len(), vertices, edges.len());
        self.model.networks.push(Network { vertices, edges });
        made
    }

    fn list(&mut self, length: usize, depth: usize, make: fn(&mut Self, usize) -> TermId) -> usize {
        let list = self.several(length..=length, |maker| make(maker, depth / 2));
        intern(&mut self.model.lists, list)
    }

    fn several<T>(
        &mut self,
        lengths: RangeInclusive<usize>,
        mut make: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        (0..self.dice.usize(lengths)).map(|_| make(self)).collect()
    }

    fn table(&mut self, entries: Vec<i64>) -> usize {
        intern(&mut self.model.tables, entries)
    }

    fn add(&mut self, term: Term) -> TermId {
        intern(&mut self.model.terms, term)
    }
}

fn intern<T: PartialEq>(items: &mut Vec<T>, item: T) -> usize {
    items.iter().position(|known| *known == item).unwrap_or_else(|| {
        items.push(item);
        items.len() - 1
    })
}
