//! Gates, whose literal is true exactly when their formula is, and sets with at most one true.

use batsat::Lit;
use rustc_hash::FxHashMap;

use super::listed::Lits;
use super::sat::{Meter, Sat, Verdict};

/// A set of up to this many literals excludes each pair. A larger one is split into groups.
const MAX_PAIRWISE: usize = 12;
const GROUP: usize = 5;
/// About the bytes that remembering a gate takes.
const GATE_SIZE: usize = 80;
/// About the bytes that each literal of a waiting set will take.
const CLAUSES_SIZE_EACH: usize = 150;

pub struct Circuit {
    pub sat: Sat,
    conjunctions: FxHashMap<Box<[Lit]>, Lit>,
    /// From the literals of a number in one code, to those in the other.
    pub orders: FxHashMap<Lits, Lits>,
    pub directs: FxHashMap<Lits, Lits>,
    /// For a guard, pairs of literals: while it holds, a first brings one of its seconds.
    pub partners: FxHashMap<Lit, Vec<[Lit; 2]>>,
    /// Guarded sets with at most one true. They wait, since most of a sudoku's are soon ruled out.
    exclusions: Vec<(Lit, Vec<Lit>)>,
}

impl Circuit {
    pub fn new(meter: &Meter, room: usize) -> Self {
        Self {
            sat: Sat::new(meter, room),
            conjunctions: FxHashMap::default(),
            orders: FxHashMap::default(),
            directs: FxHashMap::default(),
            partners: FxHashMap::default(),
            exclusions: Vec::new(),
        }
    }

    pub fn constant(&self, truth: bool) -> Lit {
        self.sat.yes.apply_sign(truth)
    }

    pub fn fresh(&mut self, count: usize) -> Vec<Lit> {
        (0..count).map(|_| self.sat.fresh()).collect()
    }

    /// Builds gates that the solver works out but never guesses. It gets lost among adders.
    pub fn without_guessing<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let may_guess = std::mem::replace(&mut self.sat.may_guess, false);
        let built = build(self);
        self.sat.may_guess = may_guess;
        built
    }

    pub fn all(&mut self, lits: impl IntoIterator<Item = Lit>) -> Lit {
        let mut lits: Vec<_> = lits.into_iter().filter(|lit| !self.sat.must_hold(*lit)).collect();
        lits.sort_unstable();
        lits.dedup();
        let has_opposites = lits.windows(2).any(|pair| pair[0] == !pair[1]);
        if has_opposites || lits.iter().any(|lit| !self.sat.may_hold(*lit)) {
            return self.constant(false);
        }
        if lits.len() < 2 || self.sat.is_full() {
            return lits.pop().unwrap_or(self.sat.yes);
        }
        if let Some(gate) = self.conjunctions.get(&lits[..]) {
            return *gate;
        }
        let gate = self.sat.fresh();
        self.define_any(!gate, &lits.iter().map(|lit| !*lit).collect::<Vec<_>>());
        self.sat.take_room(GATE_SIZE + 4 * lits.len());
        self.conjunctions.insert(lits.into(), gate);
        gate
    }

    pub fn any(&mut self, lits: impl IntoIterator<Item = Lit>) -> Lit {
        !self.all(lits.into_iter().map(|lit| !lit))
    }

    /// Makes `gate` true exactly when one of `lits` is.
    pub fn define_any(&mut self, gate: Lit, lits: &[Lit]) {
        self.require_any(gate, lits.iter().copied());
        for &lit in lits {
            self.sat.clause([!lit, gate]);
        }
    }

    pub fn require_any(&mut self, guard: Lit, lits: impl IntoIterator<Item = Lit>) {
        self.sat.clause([!guard].into_iter().chain(lits));
    }

    pub fn either(&mut self, test: Lit, then: Lit, otherwise: Lit) -> Lit {
        match [test, then, otherwise].map(|lit| self.sat.fixed(lit)) {
            [Some(true), ..] => then,
            [Some(false), ..] => otherwise,
            _ if then == otherwise => then,
            [_, Some(truth), _] => self.all([!test, otherwise ^ truth]) ^ truth,
            [.., Some(truth)] => self.all([test, then ^ truth]) ^ truth,
            _ => {
                let gate = self.sat.fresh();
                for flip in [false, true] {
                    self.sat.clause([!test, then ^ flip, !gate ^ flip]);
                    self.sat.clause([test, otherwise ^ flip, !gate ^ flip]);
                    self.sat.clause([then ^ flip, otherwise ^ flip, !gate ^ flip]);
                }
                gate
            }
        }
    }

    /// Whether at least two are true.
    pub fn several(&mut self, lits: &[Lit]) -> Lit {
        let mut earlier = self.constant(false);
        let mut seconds = Vec::new();
        for &lit in lits {
            seconds.push(self.all([earlier, lit]));
            earlier = self.any([earlier, lit]);
        }
        self.any(seconds)
    }

    pub fn exactly_one(&mut self, lits: &[Lit]) {
        self.sat.clause(lits.iter().copied());
        self.at_most_one(self.sat.yes, lits.to_vec());
    }

    pub fn at_most_one(&mut self, guard: Lit, lits: Vec<Lit>) {
        if !self.exclude_by_fixed(guard, &lits) {
            self.sat.take_room(CLAUSES_SIZE_EACH * lits.len());
            self.exclusions.push((guard, lits));
        }
    }

    /// Whether all that is required can hold, with these assumptions.
    pub fn solve(&mut self, assumptions: &[Lit], limit: u64) -> Verdict {
        self.flush();
        self.sat.solve(assumptions, limit)
    }

    /// Adds the clauses that were waiting.
    fn flush(&mut self) {
        for (guard, mut lits) in std::mem::take(&mut self.exclusions) {
            self.sat.propagate();
            self.sat.return_room(CLAUSES_SIZE_EACH * lits.len());
            if !self.exclude_by_fixed(guard, &lits) {
                lits.retain(|lit| self.sat.may_hold(*lit));
                self.exclude(guard, &lits);
            }
        }
    }

    /// If one is known to be true, rules out the others and says so.
    fn exclude_by_fixed(&mut self, guard: Lit, lits: &[Lit]) -> bool {
        let Some(chosen) = lits.iter().position(|lit| self.sat.must_hold(*lit)) else {
            return false;
        };
        for &other in lits[..chosen].iter().chain(&lits[chosen + 1..]) {
            self.sat.clause([!guard, !other]);
        }
        true
    }

    fn exclude(&mut self, guard: Lit, lits: &[Lit]) {
        if lits.len() > MAX_PAIRWISE {
            let mut leaders = Vec::new();
            for group in lits.chunks(GROUP) {
                self.exclude(guard, group);
                leaders.push(self.any(group.iter().copied()));
            }
            return self.exclude(guard, &leaders);
        }
        for (index, &lit) in lits.iter().enumerate() {
            for &other in &lits[..index] {
                self.sat.clause([!guard, !lit, !other]);
            }
        }
    }
}
