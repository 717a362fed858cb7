//! Beam search over skylines. Each level places one more piece in the narrowest valley of each
//! state, and keeps the most promising of the results.

use rayon::prelude::*;

use super::instance::{Instance, Spot};
use super::waste::{self, Segment, WasteBound};

/// A more ragged skyline is never worth keeping.
const MAX_SEGMENTS: usize = 14;
/// Scores are whole numbers in this many parts of 1.
const UNIT: f32 = 65536.0;

// What makes one state more promising than another. Lower scores are better. The weights were
// tuned together, for the fewest steps on a mix of dominoes, squares and random lists.

/// For wasting all of the slack.
const WASTE: f32 = 3.0;
const SEGMENT: f32 = 0.3;
const PRESSURE: f32 = 0.12;
const CRAMPED: f32 = 0.2;
/// Taken off for placing the largest piece, so that small ones are kept for the gaps.
const REWARD: f32 = 3.3;
/// The share of a reward that goes by the piece's size, and not by a root of it.
const STEEPNESS: f32 = 0.22;
/// The most that chance adds to a piece's reward.
const NOISE: f32 = 0.2;

#[derive(Clone, Copy)]
struct State {
    unused: u128,
    waste: i64,
    reward: i32,
    length: usize,
    skyline: [Segment; MAX_SEGMENTS],
}

/// A way to go on from a state. The order of the fields makes equal states neighbours.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Move {
    score: i32,
    /// Of the state that it leads to, or of that one's mirror image.
    hash: u64,
    parent: u32,
    /// Valleys that are given up first.
    given_up: u8,
    piece: u8,
    is_upright: bool,
}

struct Beam<'a> {
    instance: &'a Instance,
    width: usize,
    rewards: Vec<i32>,
}

fn mix(value: u64) -> u64 {
    let product = u128::from(value ^ 0x2d35_8dcc_aa6c_78a5) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// Each piece's place, if the beam finds a packing, and the steps that it took.
pub fn search(instance: &Instance, width: usize, seed: u64) -> (Option<Vec<Spot>>, u64) {
    let largest = instance.pieces.iter().map(|piece| piece.area()).max().unwrap_or(1);
    // Square roots round the same on every machine, which other powers do not.
    let rewards = instance.pieces.iter().map(|piece| {
        let size = (piece.area() as f32 / largest as f32).sqrt();
        let curve = STEEPNESS * size + (1.0 - STEEPNESS) * size.sqrt().sqrt();
        let chance = (mix(mix(seed) ^ piece.area() as u64) >> 48) as f32 / 65536.0;
        ((REWARD * curve + NOISE * chance) * UNIT) as i32
    });
    Beam { instance, width, rewards: rewards.collect() }.run()
}

impl Beam<'_> {
    fn run(&self) -> (Option<Vec<Spot>>, u64) {
        let (count, side) = (self.instance.pieces.len(), self.instance.side);
        let skyline = [Segment { width: side, room: side }; MAX_SEGMENTS];
        let start =
            State { unused: u128::MAX >> (128 - count), waste: 0, reward: 0, length: 1, skyline };
        let (mut states, mut history, mut steps) = (vec![start], Vec::new(), 0);
        while history.len() < count {
            // The best moves overall are among each share's best, however the states are shared.
            let share = states.len().div_ceil(rayon::current_num_threads()).max(128);
            let shares = states.par_chunks(share).enumerate();
            let shares: Vec<_> =
                shares.map(|(index, states)| self.best_moves(states, index * share)).collect();
            steps += shares.iter().map(|(_, steps)| steps).sum::<u64>();
            let mut moves: Vec<_> = shares.into_iter().flat_map(|(moves, _)| moves).collect();
            self.keep_best(&mut moves);
            if moves.is_empty() {
                return (None, steps);
            }
            let mut buffers = Default::default();
            states = moves
                .iter()
                .map(|step| self.apply(&states[step.parent as usize], step, &mut buffers).0)
                .collect();
            history.push(
                moves
                    .iter()
                    .map(|step| (step.parent, step.given_up, step.piece, step.is_upright))
                    .collect::<Vec<_>>(),
            );
        }
        let (mut path, mut at) = (Vec::new(), 0);
        for level in history.iter().rev() {
            let (parent, given_up, piece, is_upright) = level[at];
            path.push(Move { score: 0, hash: 0, parent, given_up, piece, is_upright });
            at = parent as usize;
        }
        let (mut spots, mut state) = (vec![Spot::default(); count], start);
        for step in path.iter().rev() {
            (state, spots[usize::from(step.piece)]) =
                self.apply(&state, step, &mut Default::default());
        }
        (Some(spots), steps)
    }

    fn keep_best(&self, moves: &mut Vec<Move>) {
        // A stable sort merges the runs that are already in order.
        moves.sort();
        moves.dedup_by_key(|step| step.hash);
        moves.truncate(self.width);
    }

    /// `first` is the index of the first of `states` in its level.
    fn best_moves(&self, states: &[State], first: usize) -> (Vec<Move>, u64) {
        let instance = self.instance;
        let (mut bound, mut skyline, mut child) =
            (WasteBound::new(instance), Vec::new(), Vec::new());
        let (mut moves, mut worst_kept, mut steps) = (Vec::new(), i32::MAX, 0);
        let per_waste = WASTE * UNIT / (instance.slack as f32 + instance.side as f32 / 8.0);
        let (per_segment, per_cramped) =
            ((SEGMENT * UNIT) as i32, CRAMPED * UNIT / instance.side as f32);
        for (index, state) in states.iter().enumerate() {
            bound.take_stock(state.unused);
            skyline.clear();
            skyline.extend_from_slice(&state.skyline[..state.length]);
            let (mut waste, mut given_up) = (state.waste, 0);
            while let Some(valley) = narrowest_valley(&skyline).filter(|_| waste <= instance.slack)
            {
                let Segment { width: gap, room } = skyline[valley];
                let base = (waste as f32 * per_waste) as i32 - state.reward;
                for piece in (0..instance.class(gap, room))
                    .rev()
                    .filter(|piece| state.unused >> piece & 1 == 1)
                {
                    let block = instance.pieces[piece];
                    if piece > 0
                        && state.unused >> (piece - 1) & 1 == 1
                        && instance.pieces[piece - 1] == block
                    {
                        continue;
                    }
                    for &is_upright in block.ways_up() {
                        let (width, height) = block.size(is_upright);
                        if width > gap || height > room {
                            continue;
                        }
                        steps += 1;
                        let shape = base - self.rewards[piece]
                            + per_segment * length_after(&skyline, valley, width, height) as i32;
                        if shape > worst_kept {
                            continue;
                        }
                        place(&skyline, valley, (width, height), &mut child);
                        let unused = state.unused & !(1 << piece);
                        let top = 128 - unused.leading_zeros() as usize;
                        let outlook = bound.outlook(&child, piece, top, i32::max);
                        let charges = outlook.lost as f32 * per_waste
                            + outlook.pressure * PRESSURE * UNIT
                            + outlook.cramped * per_cramped;
                        let score = shape.saturating_add(charges as i32);
                        if score <= worst_kept
                            && waste + outlook.lost <= instance.slack
                            && self.is_viable(&child, top)
                        {
                            let (hash, parent) = (hash(&child, unused), (first + index) as u32);
                            moves.push(Move {
                                score,
                                hash,
                                parent,
                                given_up,
                                piece: piece as u8,
                                is_upright,
                            });
                        }
                    }
                }
                waste += give_up(&mut skyline, valley, &mut child);
                given_up += 1;
            }
            if moves.len() >= self.width + self.width / 2 {
                self.keep_best(&mut moves);
                worst_kept = moves.get(self.width - 1).map_or(worst_kept, |last| last.score);
            }
        }
        (moves, steps)
    }

    /// Whether the largest piece left, which is just below `top`, still fits somewhere.
    fn is_viable(&self, skyline: &[Segment], top: usize) -> bool {
        let largest = top.checked_sub(1).map(|index| self.instance.pieces[index]);
        let fits = |block: super::Piece| {
            waste::has_room(skyline, block.long, block.short)
                || waste::has_room(skyline, block.short, block.long)
        };
        skyline.len() <= MAX_SEGMENTS && largest.is_none_or(fits)
    }

    fn apply(
        &self,
        state: &State,
        step: &Move,
        [skyline, child]: &mut [Vec<Segment>; 2],
    ) -> (State, Spot) {
        let (mut next, piece) = (*state, usize::from(step.piece));
        skyline.clear();
        skyline.extend_from_slice(&state.skyline[..state.length]);
        for _ in 0..step.given_up {
            next.waste += give_up(skyline, narrowest_valley(skyline).unwrap_or(0), child);
        }
        let valley = narrowest_valley(skyline).unwrap_or(0);
        let size = self.instance.pieces[piece].size(step.is_upright);
        place(skyline, valley, size, child);
        next.skyline[..child.len()].copy_from_slice(child);
        (next.length, next.unused, next.reward) =
            (child.len(), state.unused & !(1 << piece), state.reward + self.rewards[piece]);
        let left: i32 = skyline[..valley].iter().map(|segment| segment.width).sum();
        let (before, after) = walls(skyline, valley);
        let x = if before <= after { left } else { left + skyline[valley].width - size.0 };
        (
            next,
            Spot { x, y: self.instance.side - skyline[valley].room, is_upright: step.is_upright },
        )
    }
}

/// The room above the two walls of a valley. There is none above the square's own sides.
fn walls(skyline: &[Segment], valley: usize) -> (i32, i32) {
    let room = |at: usize| skyline.get(at).map_or(0, |wall| wall.room);
    (room(valley.wrapping_sub(1)), room(valley + 1))
}

fn narrowest_valley(skyline: &[Segment]) -> Option<usize> {
    let is_valley = |at: &usize| {
        let (before, after) = walls(skyline, *at);
        skyline[*at].room > before.max(after)
    };
    (0..skyline.len()).filter(is_valley).min_by_key(|at| skyline[*at].width)
}

/// Puts a piece against the valley's taller wall.
fn place(skyline: &[Segment], valley: usize, (width, height): (i32, i32), into: &mut Vec<Segment>) {
    let (Segment { width: gap, room }, (before, after)) = (skyline[valley], walls(skyline, valley));
    let parts = [(width, room - height), (gap - width, room)];
    into.clear();
    into.extend_from_slice(&skyline[..valley]);
    for (width, room) in if before <= after { parts } else { [parts[1], parts[0]] } {
        waste::extend(into, width, room);
    }
    if let Some(next) = skyline.get(valley + 1) {
        waste::extend(into, next.width, next.room);
        into.extend_from_slice(&skyline[valley + 2..]);
    }
}

/// The number of segments that `place` would leave.
fn length_after(skyline: &[Segment], valley: usize, width: i32, height: i32) -> usize {
    let (Segment { width: gap, room }, (before, after)) = (skyline[valley], walls(skyline, valley));
    let joins = |wall: i32, exists: bool| usize::from(exists && wall == room - height);
    let (left, right) = (joins(before, valley > 0), joins(after, valley + 1 < skyline.len()));
    match width == gap {
        true => skyline.len() - left - right,
        false => skyline.len() + 1 - if before <= after { left } else { right },
    }
}

/// Raises a valley to its lower wall, and returns the area that this wastes.
fn give_up(skyline: &mut Vec<Segment>, valley: usize, spare: &mut Vec<Segment>) -> i64 {
    let (Segment { width, room }, (before, after)) = (skyline[valley], walls(skyline, valley));
    let depth = room - before.max(after);
    place(skyline, valley, (width, depth), spare);
    std::mem::swap(skyline, spare);
    i64::from(width) * i64::from(depth)
}

/// The same for a skyline and its mirror image.
fn hash(skyline: &[Segment], unused: u128) -> u64 {
    let add = |hash: u64, segment: &Segment| {
        mix(hash ^ ((segment.width as u64) << 32 | segment.room as u64))
    };
    let start = mix(mix(unused as u64) ^ (unused >> 64) as u64);
    skyline.iter().fold(start, add).wrapping_add(skyline.iter().rev().fold(start, add))
}
