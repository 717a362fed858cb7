//! The clause-learning solver, kept within a budget of steps and of memory.

use std::cell::Cell;
use std::rc::Rc;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::connect::Connection;
use super::limit::Limit;
use super::listed::Listed;
use super::theory::Rules;

/// About the most that variables and clauses may take, in bytes.
pub const MAX_ROOM: usize = 100 << 20;
const MAX_LEARNT_LITERALS: usize = 8 << 20;
/// The most steps that go into making clauses.
const MAX_ENCODING_STEPS: u64 = 10_000_000;
/// These three are in bytes.
const VARIABLE_SIZE: usize = 200;
const CLAUSE_SIZE: usize = 40;
const WATCH_SIZE: usize = 80;
const STEPS_PER_CONFLICT: u64 = 30;
/// The solver tells its propagations only between runs, so it runs this many conflicts at a time.
const FIRST_RUN: u64 = 200;
const LONGEST_RUN: u64 = 30_000;

/// The steps taken so far, which its clones share. A step is about one propagation.
#[derive(Clone, Default)]
pub struct Meter(Rc<Cell<u64>>);

impl Meter {
    pub fn spent(&self) -> u64 {
        self.0.get()
    }

    pub fn spend(&self, steps: u64) {
        self.0.set(self.0.get() + steps);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Possible,
    Impossible,
    Unknown,
}

pub struct Sat {
    solver: Solver<Watch>,
    rules: Rules,
    pub meter: Meter,
    /// The literal that is always true.
    pub yes: Lit,
    /// Whether the solver may guess the variables that are made now.
    pub may_guess: bool,
    /// The bytes that are taken, and that may be.
    size: usize,
    max_size: usize,
    encoding_steps: u64,
    counted_propagations: u64,
    buffer: Vec<Lit>,
}

impl Sat {
    pub fn new(meter: &Meter, max_size: usize) -> Self {
        let options =
            SolverOpts { min_learnts_lim: 4000, learntsize_factor: 0.02, ..SolverOpts::default() };
        let mut solver = Solver::new(options, Watch { meter: meter.clone(), ..Watch::default() });
        let yes = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![yes]);
        Self {
            solver,
            rules: Rules::new(meter),
            meter: meter.clone(),
            yes,
            may_guess: true,
            size: 0,
            max_size,
            encoding_steps: 0,
            counted_propagations: 0,
            buffer: Vec::new(),
        }
    }

    /// Counts memory that the encoding holds.
    pub fn take_room(&mut self, bytes: usize) {
        self.size = self.size.saturating_add(bytes);
    }

    /// Counts steps that go into making clauses.
    pub fn spend(&mut self, steps: usize) {
        self.meter.spend(steps as u64);
        self.encoding_steps += steps as u64;
    }

    pub fn return_room(&mut self, bytes: usize) {
        if !self.is_full() {
            self.size -= bytes;
        }
    }

    /// How many more short clauses would fit.
    pub fn room(&self) -> usize {
        self.max_size.saturating_sub(self.size) / (CLAUSE_SIZE + 12)
    }

    pub fn is_half_full(&self) -> bool {
        self.size > self.max_size / 2
    }

    /// Whether the clauses have taken too much memory or too many steps. From then on nothing is
    /// added, new literals mean nothing, and no search succeeds.
    pub fn is_full(&self) -> bool {
        self.size > self.max_size || self.encoding_steps > MAX_ENCODING_STEPS
    }

    pub fn fresh(&mut self) -> Lit {
        self.take_room(VARIABLE_SIZE);
        if self.is_full() {
            self.yes
        } else {
            Lit::new(self.solver.new_var(lbool::UNDEF, self.may_guess), true)
        }
    }

    /// The literal's value, if the clauses so far are known to force one.
    pub fn fixed(&self, lit: Lit) -> Option<bool> {
        let value = self.solver.value_lvl_0(lit);
        (value != lbool::UNDEF).then_some(value == lbool::TRUE)
    }

    pub fn may_hold(&self, lit: Lit) -> bool {
        self.fixed(lit) != Some(false)
    }

    pub fn must_hold(&self, lit: Lit) -> bool {
        self.fixed(lit) == Some(true)
    }

    /// Requires at least one of these.
    pub fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.spend(1);
        self.buffer.clear();
        for lit in lits {
            match self.fixed(lit) {
                Some(true) => return,
                Some(false) => {}
                None => self.buffer.push(lit),
            }
        }
        self.take_room(CLAUSE_SIZE + 4 * self.buffer.len());
        if !self.is_full() {
            self.solver.add_clause_reuse(&mut self.buffer);
        }
    }

    pub fn connect(&mut self, connection: Connection) {
        self.take_room(WATCH_SIZE * (connection.vertices.len() + connection.edges.len()));
        if !self.is_full() {
            self.rules.add_connection(connection);
        }
    }

    /// Its slack is its bound, as though nothing were known of its parts.
    pub fn limit(&mut self, mut limit: Limit) {
        let mut unknown = Vec::new();
        for (weight, lit) in limit.parts.iter().flat_map(Listed::steps) {
            match self.fixed(lit) {
                Some(true) => limit.slack -= weight,
                Some(false) => {}
                None => unknown.push((weight as i64, lit)),
            }
        }
        self.take_room(WATCH_SIZE * (unknown.len() + 2 * limit.parts.len()));
        self.spend(unknown.len());
        if !self.is_full() {
            self.rules.add_limit(limit, unknown);
        }
    }

    /// Draws the plain conclusions of the clauses so far, so that later ones can be smaller.
    pub fn propagate(&mut self) {
        self.solver.simplify();
    }

    /// Whether the clauses and the assumptions can all hold. It stops once the meter is at `limit`.
    pub fn solve(&mut self, assumptions: &[Lit], limit: u64) -> Verdict {
        let mut conflicts = FIRST_RUN;
        while self.solver.is_ok() {
            let start = self.meter.spent();
            if start >= limit || self.is_full() || self.solver.cb().is_full() {
                return Verdict::Unknown;
            }
            let watch = self.solver.cb_mut();
            watch.conflicts_left = conflicts;
            watch.limit = limit;
            let answer = self.solver.solve_limited_th(&mut self.rules, assumptions);
            let propagations = self.solver.num_propagations();
            self.meter.spend(1 + propagations - self.counted_propagations);
            self.counted_propagations = propagations;
            // The watch was told of the assumptions to blame as of a clause, but that is not kept.
            let blamed = self.solver.unsat_core().len();
            self.solver.cb_mut().forget(blamed);
            if answer != lbool::UNDEF {
                return if answer == lbool::TRUE { Verdict::Possible } else { Verdict::Impossible };
            }
            let steps_each = (self.meter.spent() - start).div_ceil(conflicts);
            let affordable = limit.saturating_sub(self.meter.spent()) / steps_each;
            conflicts = (2 * conflicts).min(LONGEST_RUN).min(affordable + 1);
        }
        Verdict::Impossible
    }

    /// In the last solution.
    pub fn holds(&self, lit: Lit) -> bool {
        self.solver.value_lit(lit) == lbool::TRUE
    }

    /// After `Impossible`, whether this assumption was among those to blame.
    pub fn blames(&self, assumption: Lit) -> bool {
        self.solver.is_ok() && self.solver.unsat_core_contains_lit(!assumption)
    }
}

/// Stops a run of the solver.
#[derive(Default)]
struct Watch {
    meter: Meter,
    limit: u64,
    conflicts_left: u64,
    learnt_literals: usize,
}

impl Watch {
    fn forget(&mut self, literals: usize) {
        self.learnt_literals = self.learnt_literals.saturating_sub(literals);
    }

    fn is_full(&self) -> bool {
        self.learnt_literals > MAX_LEARNT_LITERALS
    }
}

impl Callbacks for Watch {
    fn on_new_clause(&mut self, clause: &[Lit], _: ClauseKind) {
        self.meter.spend(STEPS_PER_CONFLICT + clause.len() as u64);
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
        self.learnt_literals += clause.len();
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.forget(clause.len());
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0 || self.meter.spent() >= self.limit || self.is_full()
    }
}
