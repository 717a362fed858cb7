//! Which tests of a row are the same in every way to lay out its runs.

use super::Broken;
use super::span::Span;

/// A row with more states than this is only checked once it is full.
const MAX_STATES: usize = 1 << 20;

/// Settles the tests that the runs force. It also gives the steps that it took.
pub fn fit(lengths: &[usize], tests: &mut [Span]) -> (usize, Result<(), Broken>) {
    // The shortest row with these runs and a gap at each end. A real one repeats some gaps.
    let mut pattern = vec![false];
    for &length in lengths {
        if pattern.len().saturating_add(length) > tests.len() + 1 {
            return (lengths.len(), Err(Broken));
        }
        pattern.resize(pattern.len() + length, true);
        pattern.push(false);
    }
    // With a gap added at each end of the row, cell `at` is entry `at - lag` of the pattern.
    let cells = tests.len() + 2;
    let lags = cells + 1 - pattern.len();
    if cells * lags > MAX_STATES {
        let runs = tests.split(|test| *test != Span::TRUE).map(<[_]>::len);
        let fits = tests.contains(&Span::EITHER)
            || runs.filter(|run| *run > 0).eq(lengths.iter().copied());
        return (cells, if fits { Ok(()) } else { Err(Broken) });
    }
    let steps = cells + pattern.len() * lags;
    let is_reached = reach(&pattern, tests, lags);
    if !is_reached[cells * lags - 1] {
        return (steps, Err(Broken));
    }
    // Backwards, keeping the states from which the end is reached.
    let mut leads_on = vec![false; lags + 1];
    leads_on[lags - 1] = true;
    for at in (1..cells - 1).rev() {
        let mut seen = Span::EMPTY;
        for lag in (at + 1).saturating_sub(pattern.len())..lags.min(at + 1) {
            let is_filled = pattern[at - lag];
            leads_on[lag] =
                is_reached[at * lags + lag] && (leads_on[lag] || !is_filled && leads_on[lag + 1]);
            if leads_on[lag] {
                seen = seen.join(Span::at(is_filled.into()));
            }
        }
        if at + 1 < lags {
            leads_on[at + 1] = false;
        }
        tests[at - 1] = seen;
    }
    (steps, Ok(()))
}

/// For each cell and lag, whether the row can get there from its start.
fn reach(pattern: &[bool], tests: &[Span], lags: usize) -> Vec<bool> {
    let cells = tests.len() + 2;
    let mut is_reached = vec![false; cells * lags];
    is_reached[0] = true;
    for at in 1..cells {
        let test = if at <= tests.len() { tests[at - 1] } else { Span::FALSE };
        for lag in (at + 1).saturating_sub(pattern.len())..lags.min(at + 1) {
            let is_filled = pattern[at - lag];
            let before = (at - 1) * lags + lag;
            let repeats_gap = !is_filled && lag > 0 && is_reached[before - 1];
            is_reached[before + lags] =
                test.has(is_filled.into()) && (is_reached[before] || repeats_gap);
        }
    }
    is_reached
}
