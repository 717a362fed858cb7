//! Counts one part with both styles of search, since either may be far the better.
//!
//! They run in rounds of fixed numbers of steps, so threads change nothing but the time. The style
//! that has counted more solutions gets most of the next round.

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
    /// It stops after these steps if it has not found two solutions, or one if there is a cost.
    pub patience: u64,
    /// It stops when it has found this many.
    pub enough: u128,
    /// How many to list.
    pub wanted: usize,
}

impl Limits {
    pub fn to_find_one(steps: u64) -> Self {
        Self { steps, patience: steps, enough: 1, wanted: 1 }
    }
}

pub struct Finish {
    /// A count that overflows is not exact, even if it is done.
    pub count: Count,
    pub is_done: bool,
    pub lost_patience: bool,
    /// Of those solutions.
    pub cost: i64,
    pub lists: Vec<List>,
    pub steps: u64,
}

pub fn race(problem: &Problem, part: &Part, start: &[u64], limits: Limits) -> Finish {
    let search = |style| Search::new(problem, part, start, style, limits.wanted);
    let mut solo = search(Style::Tightest { lane: 0, lanes: 1 });
    solo.run(SOLO_STEPS.min(limits.steps));
    if solo.result.is_some() || (solo.found() >= limits.enough && problem.cost.is_none()) {
        return finish(solo.steps, vec![solo]);
    }
    let mut searches = vec![search(Style::Sweep)];
    if problem.cost.is_some() {
        // Lanes with different limits would not agree on the tree that they share.
        searches.push(solo);
    } else {
        searches.extend((0..LANES).map(|lane| search(Style::Tightest { lane, lanes: LANES })));
    }
    loop {
        let steps: u64 = searches.iter().map(|search| search.steps).sum();
        let (sweep, lanes) = searches.split_at(1);
        let counts = [found(sweep), found(lanes)];
        let most = counts[0].max(counts[1]);
        let has_hope = most >= if problem.cost.is_some() { 1 } else { 2 };
        let is_over = is_done(sweep)
            || is_done(lanes)
            || steps >= limits.steps
            || (most >= limits.enough && problem.cost.is_none())
            || searches.iter().all(|search| search.is_stuck || search.result.is_some());
        if is_over || (!has_hope && steps >= limits.patience) {
            let keeps_sweep = is_done(sweep) || (!is_done(lanes) && counts[0] > counts[1]);
            let lanes = searches.split_off(1);
            let finish = finish(steps, if keeps_sweep { searches } else { lanes });
            return Finish { lost_patience: !is_over, ..finish };
        }
        let round = (steps / 32).max(MIN_ROUND_STEPS);
        let [for_sweep, for_lanes] = match problem.cost {
            Some(_) => [round / 2; 2],
            None => shares(counts).map(|sixteenths| round * sixteenths / 16),
        };
        let running = lanes.iter().filter(|lane| lane.result.is_none()).count() as u64;
        searches.par_iter_mut().enumerate().with_max_len(1).for_each(|(index, search)| {
            search.run(if index == 0 { for_sweep } else { for_lanes / running });
        });
        let limit = searches.iter().map(|search| search.limit).fold(i64::MAX, i64::min);
        searches.iter_mut().for_each(|search| search.lower_limit(limit));
    }
}

/// Of a round, in sixteenths, for the sweep and for the lanes.
fn shares([sweep, lanes]: [u128; 2]) -> [u64; 2] {
    let for_sweep = match sweep {
        _ if sweep / 4 > lanes => 15,
        _ if sweep > lanes => 12,
        _ if sweep >= lanes / 8 => 4,
        _ => 2,
    };
    [for_sweep, 16 - for_sweep]
}

fn found(team: &[Search]) -> u128 {
    team.iter().map(Search::found).fold(0, u128::saturating_add)
}

fn is_done(team: &[Search]) -> bool {
    team.iter().all(|search| search.result.is_some())
}

fn finish(steps: u64, team: Vec<Search>) -> Finish {
    let found = found(&team);
    Finish {
        count: Count::new(found, is_done(&team) && found < u128::MAX),
        is_done: is_done(&team),
        lost_patience: false,
        cost: team[0].limit,
        lists: team.into_iter().map(|search| search.list).collect(),
        steps,
    }
}
