//! Models of well-known puzzles, for tests.

use crate::engine::logic::{Lines, Model, Network, Term, TermId};

/// A model with a term for each place's value. The term has the place's index.
pub fn places(count: usize, size: usize) -> Model {
    Model {
        sizes: vec![size; count],
        terms: (0..count).map(|place| Term::Of { place, table: 0 }).collect(),
        tables: vec![(0..size as i64).collect()],
        ..Model::default()
    }
}

impl Model {
    pub fn with(&mut self, term: Term) -> TermId {
        self.terms.push(term);
        self.terms.len() - 1
    }

    pub fn total(&mut self, terms: impl IntoIterator<Item = TermId>) -> TermId {
        self.with(Term::Sum { constant: 0, parts: terms.into_iter().map(|it| (1, it)).collect() })
    }

    pub fn require_total(
        &mut self,
        terms: impl IntoIterator<Item = TermId>,
        least: i64,
        most: i64,
    ) {
        let term = self.total(terms);
        self.require(Term::Within { term, least, most });
    }

    /// The test that a place has this value.
    pub fn holds(&mut self, place: usize, value: usize) -> TermId {
        self.tables.push((0..self.sizes[place]).map(|own| (own == value).into()).collect());
        self.with(Term::Of { place, table: self.tables.len() - 1 })
    }

    /// The test that the second is one more than the first.
    pub fn steps_up(&mut self, [from, to]: [TermId; 2]) -> TermId {
        let term = self.with(Term::Sum { constant: 0, parts: vec![(1, to), (-1, from)] });
        self.with(Term::Within { term, least: 1, most: 1 })
    }

    pub fn equality(&mut self, [one, other]: [TermId; 2]) -> TermId {
        let term = self.with(Term::Sum { constant: 0, parts: vec![(1, one), (-1, other)] });
        self.with(Term::Within { term, least: 0, most: 0 })
    }
}

pub fn grid(width: usize, height: usize) -> Network {
    let cells = 0..width * height;
    let across = cells.clone().filter(|cell| cell % width > 0).map(|cell| [cell - 1, cell]);
    let down = cells.skip(width).map(|cell| [cell - width, cell]);
    Network { vertices: width * height, edges: across.chain(down).collect() }
}

pub fn queens(side: usize) -> Model {
    let mut model = places(side * side, 2);
    let line = |is_on: &dyn Fn(usize, usize) -> bool| {
        (0..side * side).filter(|cell| is_on(cell % side, cell / side)).collect::<Vec<_>>()
    };
    for index in 0..2 * side - 1 {
        model.require_total(line(&|x, y| x + y == index), 0, 1);
        model.require_total(line(&|x, y| x + side - 1 - y == index), 0, 1);
    }
    for index in 0..side {
        model.require_total(line(&|x, _| x == index), 1, 1);
        model.require_total(line(&|_, y| y == index), 1, 1);
    }
    model
}

pub fn apart(side: usize) -> Model {
    let mut model = places(side * side, 2);
    grid(side, side).edges.into_iter().for_each(|ends| model.require_total(ends, 0, 1));
    model
}

pub fn latin_squares(side: usize) -> Model {
    let mut model = places(side * side, side);
    for index in 0..side {
        model.require(Term::Distinct((index * side..).take(side).collect()));
        model.require(Term::Distinct((index..side * side).step_by(side).collect()));
    }
    model
}

pub fn colourings(network: Network, colours: usize) -> Model {
    let mut model = places(network.vertices, colours);
    for ends in network.edges {
        let is_same = model.equality(ends);
        model.require(Term::Not(is_same));
    }
    model
}

pub fn lines(shape: Lines, network: Network) -> Model {
    let mut model = places(network.edges.len(), 2);
    model.lists.push((0..network.edges.len()).collect());
    model.networks.push(network);
    model.require(Term::Lines { shape, network: 0, drawn: 0 });
    model
}

pub fn shadings(network: Network) -> Model {
    let mut model = places(network.vertices, 2);
    model.lists.push((0..network.vertices).collect());
    model.networks.push(network);
    model.require(Term::Connected { network: 0, chosen: 0 });
    model
}

/// Each patch of one colour has from `least` to `most` cells.
pub fn patches(network: Network, colours: usize, least: i64, most: i64) -> Model {
    let mut model = places(network.vertices, colours);
    let one = model.with(Term::Constant(1));
    let joined = network.edges.iter().map(|ends| model.equality(*ends)).collect();
    model.lists = vec![joined, vec![one; network.vertices]];
    for from in 0..network.vertices {
        let term = model.with(Term::Patch { network: 0, joined: 0, from, weights: 1 });
        model.require(Term::Within { term, least, most });
    }
    model.networks.push(network);
    model
}

/// Three ways to say that each number is next to the one after it.
#[derive(Clone, Copy)]
pub enum Wording {
    SomeNeighbourIsNext,
    NoStrangerIsNext,
    SomePairHoldsBoth,
}

/// The vertices are numbered along a path through them all.
pub fn tours(network: &Network, wording: Wording) -> Model {
    let size = network.vertices;
    let mut model = places(size, size);
    model.require(Term::Distinct((0..size).collect()));
    let moves: Vec<_> = network.edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]).collect();
    for index in 0..size {
        let mut options = Vec::new();
        match wording {
            Wording::SomeNeighbourIsNext => {
                options.push(model.holds(index, size - 1));
                let own_moves = moves.iter().filter(|[from, _]| *from == index);
                options.extend(own_moves.map(|ends| model.steps_up(*ends)));
            }
            Wording::NoStrangerIsNext => {
                for other in (0..size).filter(|other| !moves.contains(&[index, *other])) {
                    let is_next = model.steps_up([index, other]);
                    model.require(Term::Not(is_next));
                }
                continue;
            }
            Wording::SomePairHoldsBoth if index + 1 == size => continue,
            Wording::SomePairHoldsBoth => {
                for &[from, to] in &moves {
                    let both = vec![model.holds(from, index), model.holds(to, index + 1)];
                    options.push(model.with(Term::All(both)));
                }
            }
        }
        model.require(Term::Any(options));
    }
    model
}

pub fn knights_moves(side: usize) -> Network {
    let pairs = (0..side * side).flat_map(|one| (0..one).map(move |other| [one, other]));
    let is_move = |&[one, other]: &[usize; 2]| {
        (one % side).abs_diff(other % side) * (one / side).abs_diff(other / side) == 2
    };
    Network { vertices: side * side, edges: pairs.filter(is_move).collect() }
}
