//! Rules that are checked while the solver searches, since their clauses would be too many.

use std::rc::Rc;

use batsat::{Lit, Theory, TheoryArg, lbool};

use super::connect::Connection;
use super::limit::Limit;
use super::sat::Meter;

/// Each assignment pays for a walk over this many vertices, and a network waits until its walk is
/// paid for. Most walks find nothing, so to walk more often costs more than it saves.
const VERTICES_PER_ASSIGNMENT: usize = 4;

/// While all of `reason` is true, all of `ruled_out` must be false.
pub struct Inference {
    pub reason: Rc<[Lit]>,
    pub ruled_out: Vec<Lit>,
}

pub fn value(solver: &TheoryArg, lit: Lit) -> lbool {
    solver.value(lit.var()) ^ !lit.sign()
}

enum Rule {
    Connection(Connection),
    Limit(Limit),
}

/// A rule to wake when a literal becomes true, and what that takes from its slack if it is a limit.
#[derive(Clone, Copy)]
struct Watcher {
    rule: usize,
    weight: i64,
}

/// How far things had gone at the start of one of the solver's levels.
#[derive(Clone, Copy)]
struct Level {
    seen: usize,
    reasons: usize,
    charged: usize,
}

#[derive(Default)]
pub struct Rules {
    meter: Meter,
    rules: Vec<Rule>,
    /// For each literal.
    watchers: Vec<Vec<Watcher>>,
    awake: Vec<usize>,
    is_awake: Vec<bool>,
    /// How much of the solver's trail has been seen.
    seen: usize,
    /// How many vertices the assignments since the last walks have paid for.
    credit: usize,
    /// What has been taken from the slack of limits.
    charged: Vec<Watcher>,
    /// Sets of true literals, and for each variable the one that forced it.
    reasons: Vec<Rc<[Lit]>>,
    reason_of: Vec<usize>,
    levels: Vec<Level>,
}

impl Rules {
    pub fn new(meter: &Meter) -> Self {
        Self { meter: meter.clone(), ..Self::default() }
    }

    pub fn add_connection(&mut self, connection: Connection) {
        connection.triggers().for_each(|lit| self.watch(lit, 0));
        self.add(Rule::Connection(connection));
    }

    /// `steps` are those of its steps that are not yet known, each with its weight.
    pub fn add_limit(&mut self, limit: Limit, steps: Vec<(i64, Lit)>) {
        self.watch(limit.guard, 0);
        steps.into_iter().for_each(|(weight, lit)| self.watch(lit, weight));
        self.add(Rule::Limit(limit));
    }

    /// For the rule that is about to be added.
    fn watch(&mut self, lit: Lit, weight: i64) {
        let variables = self.reason_of.len().max(lit.var().idx() as usize + 1);
        self.reason_of.resize(variables, 0);
        self.watchers.resize(2 * variables, Vec::new());
        let watchers = &mut self.watchers[lit.idx() as usize];
        match watchers.last_mut() {
            Some(last) if last.rule == self.rules.len() => last.weight += weight,
            _ => watchers.push(Watcher { rule: self.rules.len(), weight }),
        }
    }

    fn add(&mut self, rule: Rule) {
        self.awake.push(self.rules.len());
        self.is_awake.push(true);
        self.rules.push(rule);
    }

    fn wake(&mut self, news: &[Lit]) {
        self.seen += news.len();
        self.credit += news.len() * VERTICES_PER_ASSIGNMENT;
        let mut woken = 0;
        for &watcher in
            news.iter().filter_map(|lit| self.watchers.get(lit.idx() as usize)).flatten()
        {
            woken += 1;
            if let Rule::Limit(limit) = &mut self.rules[watcher.rule] {
                limit.slack -= i128::from(watcher.weight);
                self.charged.push(watcher);
            }
            if !self.is_awake[watcher.rule] {
                self.is_awake[watcher.rule] = true;
                self.awake.push(watcher.rule);
            }
        }
        self.meter.spend(woken / 8);
    }

    /// Tells the solver what follows from the rule, and says whether anything did.
    fn enforce(&mut self, rule: usize, solver: &mut TheoryArg) -> bool {
        let inferences = match &self.rules[rule] {
            Rule::Connection(connection) => connection.infer(solver, &self.meter),
            Rule::Limit(limit) => limit.infer(solver, &self.meter).into_iter().collect(),
        };
        let has_news = !inferences.is_empty();
        for Inference { reason, ruled_out } in inferences {
            for lit in ruled_out {
                if value(solver, lit) == lbool::TRUE {
                    let clause: Vec<_> = reason.iter().chain([&lit]).map(|lit| !*lit).collect();
                    solver.raise_conflict(&clause, false);
                    return true;
                }
                if value(solver, lit) == lbool::UNDEF {
                    self.reason_of[lit.var().idx() as usize] = self.reasons.len();
                    self.reasons.push(reason.clone());
                    solver.propagate(!lit);
                }
            }
        }
        has_news
    }
}

impl Theory for Rules {
    fn partial_check(&mut self, solver: &mut TheoryArg) {
        if self.rules.is_empty() {
            return;
        }
        self.wake(&solver.model()[self.seen..]);
        let mut has_walked = false;
        for index in (0..self.awake.len()).rev() {
            if let Rule::Connection(connection) = &self.rules[self.awake[index]] {
                // None waits at level 0: the solver mishandles its conflicts if they come late.
                if self.credit < connection.vertices.len() && !self.levels.is_empty() {
                    continue;
                }
                has_walked = true;
            }
            let rule = self.awake.swap_remove(index);
            self.is_awake[rule] = false;
            if self.enforce(rule, solver) {
                return;
            }
        }
        if has_walked {
            self.credit = 0;
        }
    }

    fn final_check(&mut self, solver: &mut TheoryArg) {
        for rule in 0..self.rules.len() {
            if self.enforce(rule, solver) {
                return;
            }
        }
    }

    fn create_level(&mut self) {
        self.levels.push(Level {
            seen: self.seen,
            reasons: self.reasons.len(),
            charged: self.charged.len(),
        });
    }

    fn pop_levels(&mut self, count: usize) {
        let kept = self.levels.len() - count;
        let level = self.levels[kept];
        self.levels.truncate(kept);
        self.seen = level.seen;
        self.reasons.truncate(level.reasons);
        for Watcher { rule, weight } in self.charged.drain(level.charged..) {
            if let Rule::Limit(limit) = &mut self.rules[rule] {
                limit.slack += i128::from(weight);
            }
        }
    }

    fn n_levels(&self) -> usize {
        self.levels.len()
    }

    fn explain_propagation(&mut self, lit: Lit) -> &[Lit] {
        &self.reasons[self.reason_of[lit.var().idx() as usize]]
    }
}
