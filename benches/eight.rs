//! A breadth-first search written for the eight puzzle alone, as a peer. It prints its count.

use std::collections::VecDeque;

const FACTORIALS: [usize; 9] = [40320, 5040, 720, 120, 24, 6, 2, 1, 1];

/// A position's number among all orders of its tiles.
fn rank(tiles: &[u8; 9]) -> usize {
    let mut used: u32 = 0;
    let mut rank = 0;
    for (tile, factorial) in tiles.iter().zip(FACTORIALS) {
        let smaller_used = (used & ((1 << tile) - 1)).count_ones();
        rank += (usize::from(*tile) - smaller_used as usize) * factorial;
        used |= 1 << tile;
    }
    rank
}

fn main() {
    let opening = [8, 6, 7, 2, 5, 4, 3, 0, 1];
    let mut is_seen = vec![false; 9 * FACTORIALS[0]];
    is_seen[rank(&opening)] = true;
    let mut queue = VecDeque::from([(opening, 7_usize)]);
    let mut count = 0;
    while let Some((tiles, gap)) = queue.pop_front() {
        count += 1;
        let beside = [
            gap.checked_sub(3),
            (gap < 6).then_some(gap + 3),
            (gap % 3 > 0).then(|| gap - 1),
            (gap % 3 < 2).then_some(gap + 1),
        ];
        for from in beside.into_iter().flatten() {
            let mut next = tiles;
            next.swap(gap, from);
            if !std::mem::replace(&mut is_seen[rank(&next)], true) {
                queue.push_back((next, from));
            }
        }
    }
    println!("{count}");
}
