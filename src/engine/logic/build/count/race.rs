//! Counts one part with both styles of search, since either may be far the better.
//!
//! They run in rounds of fixed numbers of steps, so threads change nothing but the time. The style
//! that has counted more solutions gets most of the next round.

use std::ops::ControlFlow;

use rayon::prelude::*;

use super::Part;
use super::list::List;
use super::problem::Problem;
use super::search::{Search, Style};
use crate::engine::build::Count;

/// Most parts are done in these steps, and need no race.
const SOLO_STEPS: u64 = 150_000;
const MIN_ROUND_STEPS: u64 = 400_000;
/// How many searches share the tree in the style that branches freely.
const LANES: usize = 4;

#[derive(Clone, Copy)]
pub struct Limits {
    pub steps: u64,
    /// Without a cost, it stops when it has found this many.
    pub enough: u128,
    /// How many to list.
    pub wanted: usize,
}

/// How far a count has come.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub steps: u64,
    pub found: u128,
}

/// It is called between rounds, and may stop the count.
pub type Pause<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

pub struct Finish {
    /// A count that overflows is not exact, even if it is done.
    pub count: Count,
    pub is_done: bool,
    /// Whether a pause ended it.
    pub was_stopped: bool,
    /// Of those solutions.
    pub cost: i64,
    pub lists: Vec<List>,
    pub steps: u64,
}

pub fn race(problem: &Problem, part: &Part, start: &[u64], limits: Limits, pause: Pause) -> Finish {
    let has_cost = problem.cost.is_some();
    let is_enough = |found: u128| !has_cost && found >= limits.enough;
    let search = |style| Search::new(problem, part, start, style, limits.wanted);

    let mut solo = search(Style::Tightest { lane: 0, lanes: 1 });
    solo.run(SOLO_STEPS.min(limits.steps));
    if solo.result.is_some() || solo.is_stuck || is_enough(solo.found()) {
        return Finish::new(solo.steps, Team(vec![solo]));
    }
    let lanes = if has_cost {
        // Lanes with different limits would not agree on the tree that they share.
        vec![solo]
    } else {
        (0..LANES).map(|lane| search(Style::Tightest { lane, lanes: LANES })).collect()
    };
    let mut race = Race { sweep: Team(vec![search(Style::Sweep)]), lanes: Team(lanes), has_cost };
    loop {
        let progress = race.progress();
        if race.is_over() || progress.steps >= limits.steps || is_enough(progress.found) {
            return Finish::new(progress.steps, race.winner());
        }
        if pause(progress).is_break() {
            return Finish { was_stopped: true, ..Finish::new(progress.steps, race.winner()) };
        }
        race.run_round((progress.steps / 32).max(MIN_ROUND_STEPS));
    }
}

/// Searches that count the whole tree between them.
struct Team<'a>(Vec<Search<'a>>);

impl<'a> Team<'a> {
    fn found(&self) -> u128 {
        self.0.iter().map(Search::found).fold(0, u128::saturating_add)
    }

    fn is_done(&self) -> bool {
        self.0.iter().all(|search| search.result.is_some())
    }

    /// Each search that can go on, with an equal share of these steps.
    fn share_out(&mut self, steps: u64) -> Vec<(&mut Search<'a>, u64)> {
        let running: Vec<_> = self.0.iter_mut().filter(|search| search.can_go_on()).collect();
        let each = steps / running.len().max(1) as u64;
        running.into_iter().map(|search| (search, each)).collect()
    }
}

struct Race<'a> {
    sweep: Team<'a>,
    lanes: Team<'a>,
    has_cost: bool,
}

impl<'a> Race<'a> {
    fn searches(&self) -> impl Iterator<Item = &Search<'a>> {
        self.sweep.0.iter().chain(&self.lanes.0)
    }

    fn progress(&self) -> Progress {
        Progress {
            steps: self.searches().map(|search| search.steps).sum(),
            found: self.sweep.found().max(self.lanes.found()),
        }
    }

    fn is_over(&self) -> bool {
        self.sweep.is_done() || self.lanes.is_done() || !self.searches().any(Search::can_go_on)
    }

    fn winner(self) -> Team<'a> {
        let sweep_leads = !self.lanes.is_done() && self.sweep.found() > self.lanes.found();
        if self.sweep.is_done() || sweep_leads { self.sweep } else { self.lanes }
    }

    fn run_round(&mut self, steps: u64) {
        let for_sweep = steps * self.sixteenths_for_sweep() / 16;
        let mut turns = self.sweep.share_out(for_sweep);
        turns.extend(self.lanes.share_out(steps - for_sweep));
        turns.into_par_iter().with_max_len(1).for_each(|(search, steps)| search.run(steps));

        let limit = self.searches().map(|search| search.limit).fold(i64::MAX, i64::min);
        for search in self.sweep.0.iter_mut().chain(&mut self.lanes.0) {
            search.lower_limit(limit);
        }
    }

    fn sixteenths_for_sweep(&self) -> u64 {
        let lanes = self.lanes.found();
        match self.sweep.found() {
            _ if self.has_cost => 8,
            sweep if sweep / 4 > lanes => 15,
            sweep if sweep > lanes => 12,
            sweep if sweep >= lanes / 8 => 4,
            _ => 2,
        }
    }
}

impl Finish {
    fn new(steps: u64, team: Team) -> Self {
        let found = team.found();
        Self {
            count: Count::new(found, team.is_done() && found < u128::MAX),
            is_done: team.is_done(),
            was_stopped: false,
            cost: team.0[0].limit,
            lists: team.0.into_iter().map(|search| search.list).collect(),
            steps,
        }
    }
}
