//! Exhaustive search, after Huang and Korf: choose every piece's x so that no column is overfull,
//! largest piece first, and only then look for the y values.

use super::instance::{Instance, Spot};
use super::waste::{self, Segment, WasteBound};
use crate::engine::build::Meter;
use crate::engine::build::run_in_order;

/// The first pieces' places make one task each.
const TASK_DEPTH: usize = 2;

pub enum Outcome {
    Fits(Vec<Spot>),
    /// No axis-aligned packing exists.
    Refuted,
    OutOfBudget,
}

/// Also returns the steps that it took.
pub fn search(instance: &Instance, budget: u64, progress: &(dyn Fn(f64) + Sync)) -> (Outcome, u64) {
    let count = instance.pieces.len();
    let mut tasks = vec![Vec::new()];
    for piece in (0..count).rev().take(TASK_DEPTH) {
        let longer = |start: &Vec<Spot>| {
            spots(instance, piece).map(|spot| [&start[..], &[spot]].concat()).collect::<Vec<_>>()
        };
        tasks = tasks.iter().flat_map(longer).collect();
    }
    let run = |task: usize, meter: &mut Meter| {
        let mut proof = Proof {
            instance,
            bound: WasteBound::new(instance),
            given: &tasks[task],
            spots: vec![Spot::default(); count],
            profiles: vec![Vec::new(); count + 1],
        };
        proof.bound.take_stock(u128::MAX);
        proof.profiles[count].push(Segment { width: instance.side, room: instance.side });
        proof.choose_x(count, meter).then_some(proof.spots)
    };
    let completed = run_in_order(tasks.len(), budget, progress, Option::is_some, run);
    let (mut results, steps) = (completed.results, completed.steps);
    let is_whole = results.len() == tasks.len();
    match results.pop().flatten() {
        Some(spots) => (Outcome::Fits(spots), steps),
        None if is_whole => (Outcome::Refuted, steps),
        None => (Outcome::OutOfBudget, budget),
    }
}

/// By the square's symmetry, the largest piece may stand upright in the left half.
fn spots(instance: &Instance, piece: usize) -> impl Iterator<Item = Spot> {
    let (block, is_first) = (instance.pieces[piece], piece + 1 == instance.pieces.len());
    let ways = block.ways_up();
    ways[if is_first { ways.len() - 1 } else { 0 }..].iter().flat_map(move |&is_upright| {
        let last = (instance.side - block.size(is_upright).0) / if is_first { 2 } else { 1 };
        (0..=last).map(move |x| Spot { x, y: 0, is_upright })
    })
}

struct Proof<'a> {
    instance: &'a Instance,
    bound: WasteBound<'a>,
    given: &'a [Spot],
    spots: Vec<Spot>,
    /// For each number of pieces left, the room in the columns.
    profiles: Vec<Vec<Segment>>,
}

impl Proof<'_> {
    /// Places the `left` smallest pieces, and says whether that led to a packing.
    fn choose_x(&mut self, left: usize, meter: &mut Meter) -> bool {
        let Some(piece) = left.checked_sub(1) else { return self.choose_all_y(meter) };
        let (pieces, block) = (&self.instance.pieces, self.instance.pieces[piece]);
        let given = self.given.get(pieces.len() - left).map(|spot| (spot.is_upright, spot.x));
        // Equal pieces go in order, apart from the first, which symmetry has already confined.
        let twin =
            self.spots.get(left).filter(|_| left + 1 < pieces.len() && pieces[left] == block);
        let least = twin.map(|spot| (spot.is_upright, spot.x));
        for &is_upright in block.ways_up() {
            let (width, height) = block.size(is_upright);
            let (mut start, mut end) = (0, 0);
            for index in 0..self.profiles[left].len() {
                let segment = self.profiles[left][index];
                let first = start.max(end - width + 1);
                end += segment.width;
                if segment.room < height {
                    start = end;
                    continue;
                }
                // Each x here has the piece's last column in this segment.
                for x in first..=end - width {
                    if given.is_some_and(|given| given != (is_upright, x))
                        || Some((is_upright, x)) < least
                    {
                        continue;
                    }
                    self.spots[piece] = Spot { x, y: 0, is_upright };
                    if !meter.spend(1) {
                        return false;
                    } else if self.is_promising(piece, x, (width, height))
                        && self.choose_x(piece, meter)
                    {
                        return true;
                    }
                }
            }
        }
        false
    }

    /// Takes the piece's columns out of the profile, and looks at what is left.
    fn is_promising(&mut self, piece: usize, x: i32, (width, height): (i32, i32)) -> bool {
        let (after, before) = self.profiles.split_at_mut(piece + 1);
        let (after, mut start) = (&mut after[piece], 0);
        after.clear();
        for &Segment { width: own, room } in &before[0] {
            let (from, to) = ((x - start).clamp(0, own), (x + width - start).clamp(0, own));
            for (width, room) in [(from, room), (to - from, room - height), (own - to, room)] {
                waste::extend(after, width, room);
            }
            start += own;
        }
        self.bound.outlook(after, piece, piece, |left, right| left + right).lost
            <= self.instance.slack
    }

    fn choose_all_y(&mut self, meter: &mut Meter) -> bool {
        let spare = self.profiles[0]
            .iter()
            .flat_map(|run| std::iter::repeat_n(run.room, run.width as usize));
        let columns = spare.map(|spare| Column { height: 0, spare }).collect();
        self.choose_y(columns, u128::MAX >> (128 - self.spots.len()), meter)
    }

    /// The lowest, leftmost open cell is either some piece's corner, or stays empty.
    fn choose_y(&mut self, mut columns: Vec<Column>, unplaced: u128, meter: &mut Meter) -> bool {
        while unplaced != 0 && meter.spend(1 + columns.len() / 32) {
            let x = (0..columns.len()).min_by_key(|x| columns[*x].height).unwrap_or(0);
            let y = columns[x].height;
            for piece in (0..self.spots.len()).rev().filter(|piece| unplaced >> piece & 1 == 1) {
                let (width, height) =
                    self.instance.pieces[piece].size(self.spots[piece].is_upright);
                let under = x..x + width as usize;
                if self.spots[piece].x as usize == x
                    && columns[under.clone()].iter().all(|column| column.height == y)
                {
                    let mut raised = columns.clone();
                    raised[under].iter_mut().for_each(|column| column.height += height);
                    self.spots[piece].y = y;
                    if self.choose_y(raised, unplaced & !(1 << piece), meter) {
                        return true;
                    }
                }
            }
            if columns[x].spare == 0 {
                return false;
            }
            columns[x] = Column { height: y + 1, spare: columns[x].spare - 1 };
        }
        unplaced == 0
    }
}

#[derive(Clone, Copy)]
struct Column {
    height: i32,
    /// Cells that may still stay empty in it.
    spare: i32,
}
