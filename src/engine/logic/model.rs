//! Places, and constraints on their values.

use serde::{Deserialize, Serialize};

/// An index in [`Model::terms`].
pub type TermId = usize;

/// For each place, the index of its value.
pub type Filling = Vec<usize>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Model {
    /// How many values each place has. None has fewer than one.
    pub sizes: Vec<usize>,
    /// The places whose value is given, each with that value.
    pub givens: Vec<(usize, usize)>,
    /// Each uses only those before it. Givens are not folded in, so a term holds for any givens.
    pub terms: Vec<Term>,
    /// These three hold what several terms may share.
    pub tables: Vec<Vec<i64>>,
    pub lists: Vec<Vec<TermId>>,
    pub networks: Vec<Network>,
    /// Tests that must all be true: one for each binding of each rule. One may be a constant.
    pub constraints: Vec<TermId>,
    pub objective: Option<Objective>,
}

/// A whole number that depends on the filling. It has a value for every filling, and neither it nor
/// any partial sum of it is beyond 2^61 in size. A *test* is a term whose value is 0 or 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Term {
    Constant(i64),
    /// The entry of a table for the place's value. Whatever depends on one place alone is one.
    Of {
        place: usize,
        table: usize,
    },
    /// Each part is a factor and a term.
    Sum {
        constant: i64,
        parts: Vec<(i64, TermId)>,
    },
    Product(TermId, TermId),
    /// It rounds down. The divisor is positive.
    Quotient(TermId, i64),
    /// From 0 up to the divisor, which is positive.
    Remainder(TermId, i64),
    Abs(TermId),
    /// It is never negative, and is 0 for two zeros.
    Gcd(TermId, TermId),
    /// The entry of a table whose first is for `first`. The table covers all that the term can be.
    Mapped {
        term: TermId,
        first: i64,
        table: usize,
    },
    /// These two have at least two terms.
    Least(Vec<TermId>),
    Greatest(Vec<TermId>),
    If {
        test: TermId,
        then: TermId,
        otherwise: TermId,
    },
    /// The sum of the `weights` of the vertices that can be reached from `from`, itself included.
    /// `joined` lists a test for each edge, and `weights` a term for each vertex.
    Patch {
        network: usize,
        joined: usize,
        from: usize,
        weights: usize,
    },

    // The rest are tests.
    /// Both ends are included. One that is of no use is `i64::MIN` or `i64::MAX`.
    Within {
        term: TermId,
        least: i64,
        most: i64,
    },
    /// These three take tests.
    Not(TermId),
    All(Vec<TermId>),
    Any(Vec<TermId>),
    Distinct(Vec<TermId>),
    /// Whether the unbroken runs of true tests have these lengths, which are positive.
    Runs {
        tests: Vec<TermId>,
        lengths: Vec<usize>,
    },
    /// Whether the chosen vertices are in one piece, or there are none. `chosen` lists a test for
    /// each vertex.
    Connected {
        network: usize,
        chosen: usize,
    },
    /// `drawn` lists a test for each edge.
    Lines {
        shape: Lines,
        network: usize,
        drawn: usize,
    },
}

/// What the drawn edges of a network must form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Lines {
    /// One piece, or there are none.
    Connected,
    /// Exactly one closed loop that never meets itself.
    Loop,
    /// Exactly one open path of at least one edge, that never meets itself.
    Path,
}

/// Two edges may join the same vertices, but none joins a vertex to itself.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Network {
    pub vertices: usize,
    pub edges: Vec<[usize; 2]>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Objective {
    pub term: TermId,
    pub is_maximum: bool,
}

impl Model {
    /// The terms that this one uses directly.
    pub fn parts_of(&self, term: &Term) -> Vec<TermId> {
        match term {
            Term::Constant(_) | Term::Of { .. } => Vec::new(),
            Term::Sum { parts, .. } => parts.iter().map(|(_, part)| *part).collect(),
            Term::Product(one, other) | Term::Gcd(one, other) => vec![*one, *other],
            Term::Quotient(part, _)
            | Term::Remainder(part, _)
            | Term::Abs(part)
            | Term::Not(part)
            | Term::Mapped { term: part, .. }
            | Term::Within { term: part, .. } => vec![*part],
            Term::Least(parts)
            | Term::Greatest(parts)
            | Term::All(parts)
            | Term::Any(parts)
            | Term::Distinct(parts)
            | Term::Runs { tests: parts, .. } => parts.clone(),
            Term::If { test, then, otherwise } => vec![*test, *then, *otherwise],
            Term::Patch { joined, weights, .. } => {
                [&self.lists[*joined][..], &self.lists[*weights]].concat()
            }
            Term::Connected { chosen: list, .. } | Term::Lines { drawn: list, .. } => {
                self.lists[*list].clone()
            }
        }
    }
}
