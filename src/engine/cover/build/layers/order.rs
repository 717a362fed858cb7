//! Chooses the order in which the layers take the items.
//!
//! It measures how much each two items clash. Then it picks the last item first, always the one
//! that adds least to the clashes between those picked and the rest. Of nine orders tried on loose
//! boards, this one was the most steadily good.

use crate::engine::cover::{Cover, bits};

/// Shares are whole numbers, in this many parts of 1.
const WHOLE_SHARE: i64 = 1 << 24;

/// What speaks against picking an item next. The first field counts most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    /// Whether it clashes with none of those picked.
    is_detached: bool,
    /// What it would add to the clashes between those picked and the rest.
    added_clashes: i64,
}

/// The required items, from the first layer to the last.
pub fn of_items(cover: &Cover) -> Vec<usize> {
    let shares = clash_shares(cover);
    let mut rest: Vec<_> = (0..shares.len()).collect();
    let mut picked = Vec::new();
    while let Some(best) = (0..rest.len()).min_by_key(|&at| cost(&shares[rest[at]], &picked)) {
        picked.push(rest.remove(best));
    }
    picked.reverse();
    picked
}

/// The cost of picking an item that has these `shares` of clashes with each other item.
fn cost(shares: &[i64], picked: &[usize]) -> Cost {
    let with_all: i64 = shares.iter().sum();
    let with_picked: i64 = picked.iter().map(|&other| shares[other]).sum();
    let with_rest = with_all - with_picked;
    Cost { is_detached: with_picked == 0, added_clashes: with_rest - with_picked }
}

/// For each two different items, what share of the pairs of their options clash.
fn clash_shares(cover: &Cover) -> Vec<Vec<i64>> {
    let start = cover.start();
    let item_count = cover.needs.len();
    let choices: Vec<_> = (0..item_count).map(|item| cover.choices(&start, item)).collect();
    let mut shares = vec![vec![0; item_count]; item_count];
    for (item, own_choices) in choices.iter().enumerate() {
        for (other, other_choices) in choices.iter().enumerate() {
            let pairs = own_choices.len() * other_choices.len();
            if other != item && pairs > 0 {
                let clashes = count_clashes(cover, own_choices, other);
                shares[item][other] = WHOLE_SHARE * i64::from(clashes) / pairs as i64;
            }
        }
    }
    shares
}

/// How many pairs clash, of one of `options` and one option for `item`.
fn count_clashes(cover: &Cover, options: &[usize], item: usize) -> u32 {
    let others = cover.options_of.row(item);
    options.iter().map(|&option| bits::count_common(cover.clashes.row(option), others)).sum()
}
