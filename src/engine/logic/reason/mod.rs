//! Reasons about a position as a person would, so that each conclusion can name its rules.
//!
//! - `options` keeps the values that each place may still have, and what ruled out the others.
//! - `bounds` works out how small and how large a term can be, and `narrow` goes the other way, from
//!   what a rule needs down to its places. `distinct`, `pattern` and `patch` do both for their own terms.
//! - `rules` has the reasoner. `study` applies one rule, and `follow` many in turn.
//! - `seek` and `suppose` find an `argument` for the next step on a learner's `sheet`. `notes` cuts a
//!   long one short, and `step` describes it.
//! - `breach`, `advice` and `retreat` answer the questions that a page asks.
//!
//! All of it is sound, and none of it is complete: when the steps run out, it concludes less.

mod advice;
mod apart;
mod argument;
mod bounds;
mod breach;
#[cfg(feature = "site")]
pub mod build;
mod distinct;
mod follow;
mod narrow;
mod notes;
mod options;
mod patch;
mod pattern;
mod retreat;
mod rules;
mod runs;
mod search;
mod seek;
mod sheet;
mod span;
mod step;
mod study;
mod suppose;
mod web;

pub use advice::{Advice, Goal, Known, Outlook};
pub use retreat::Doubt;
use rules::{Reasoner, Strength};
pub use sheet::{Notation, Sheet};
pub use step::{Reason, Step, Tactic};

/// For each place, the index of its value if it has one. Givens are included.
pub type Position = [Option<usize>];

/// A rule cannot hold.
#[derive(Debug)]
pub(super) struct Broken;

/// Drops as many items as it can while the rest are still enough, the last ones first. It stops
/// when `is_enough` can no longer tell.
fn shrink(items: &mut Vec<usize>, is_enough: &mut dyn FnMut(&[usize]) -> Option<bool>) {
    /// A list as short as this is tried one item at a time.
    const FEW: usize = 8;
    let mut chunk = items.len();
    loop {
        chunk = if items.len() <= FEW { 1 } else { chunk.min(items.len()).div_ceil(3) };
        let mut end = items.len();
        while end > 0 {
            let start = end.saturating_sub(chunk);
            let mut rest = items[..start].to_vec();
            rest.extend_from_slice(&items[end..]);
            match is_enough(&rest) {
                Some(true) => *items = rest,
                Some(false) => {}
                None => return,
            }
            end = start;
        }
        if chunk == 1 {
            return;
        }
    }
}

/// Keeps the first of each item. All are below the bound.
fn drop_repeats(items: &mut Vec<usize>, bound: usize) {
    let mut is_seen = vec![false; bound];
    items.retain(|item| !std::mem::replace(&mut is_seen[*item], true));
}
