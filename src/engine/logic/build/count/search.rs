//! A depth-first count with a memo, which can stop and go on.
//!
//! With a cost, it counts only the cheapest solutions, and starts again from 0 when it finds a
//! cheaper one. Without one, every solution costs 0.

use super::Part;
use super::bits::{has_several, lowest, ones};
use super::board::Board;
use super::choose::Branch;
use super::layout::Bits;
use super::list::List;
use super::memo::{Answer, Key, Memo};
use super::path::Path;
use super::problem::Problem;
use super::propagate::{Propagator, Settling};
use super::shapes::FAR;

const SWEEP_MEMO_BYTES: usize = 80 << 20;
const LANE_MEMO_BYTES: usize = 4 << 20;
/// A search gives up if what follows from one choice takes longer to work out.
const MAX_NODE_STEPS: usize = 50_000_000;
/// Lanes share the tree down to where it is about this wide.
const SHARED_WIDTH: u32 = 256;
/// What a look in the memo takes, beside making the key.
const LOOKUP_STEPS: usize = 80;
/// The steps that may go into the memo at one depth before it has saved any.
const FIRST_CREDIT: i64 = 10_000;
const NO_SOLUTION: Total = Total { floor: i64::MAX, count: 0 };

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// It takes the places in a fixed order, and always uses the memo.
    Sweep,
    /// It branches where there is least choice, and uses the memo at the depths where that pays.
    /// It counts only its own share of the tree.
    Tightest { lane: usize, lanes: usize },
}

/// No solution below a node costs less than `floor`. They are counted only if that is the limit.
#[derive(Clone, Copy)]
struct Total {
    floor: i64,
    count: u128,
}

/// A node on the path.
struct Frame {
    /// Of the children that are finished.
    total: Total,
    /// Where its untried literals start in `choices`, and its solutions in the list.
    first_choice: usize,
    first_solution: usize,
    /// Its entry in the memo, the cost that its key leaves out, and the steps before it.
    entry: Option<usize>,
    paid: i64,
    steps: u64,
    /// No place before this one in the order is open.
    cursor: usize,
    /// The interchangeable values that no choice above has used.
    unused: u64,
    /// The literal that stands for those of all the unused values, and those values.
    twins: Option<(usize, u64)>,
    /// Of the child that is being counted: the values that it stands for, and its first solution.
    child: (u64, usize),
    /// How wide the tree is below it, if all lanes come here, and else 0.
    shared_width: u32,
}

pub struct Search<'a> {
    problem: &'a Problem,
    part: &'a Part,
    style: Style,
    propagator: Propagator<'a>,
    /// A board for each frame, and one more.
    path: Path,
    frames: Vec<Frame>,
    choices: Vec<usize>,
    memo: Memo,
    key: Key,
    /// For each depth, the steps that the memo has saved, less those that it has taken.
    credits: Vec<i64>,
    /// How many subtrees have been dealt to the lanes.
    dealt: usize,
    /// The least cost that is known, and how often that has fallen.
    pub limit: i64,
    era: u32,
    /// Once it is finished.
    pub result: Option<u128>,
    pub is_stuck: bool,
    pub list: List,
    pub steps: u64,
}

impl<'a> Search<'a> {
    pub fn new(
        problem: &'a Problem,
        part: &'a Part,
        start: &[u64],
        style: Style,
        wanted: usize,
    ) -> Self {
        let mut search = Self {
            problem,
            part,
            style,
            propagator: Propagator::new(problem, MAX_NODE_STEPS),
            path: Path::new(start),
            frames: Vec::new(),
            choices: Vec::new(),
            memo: Memo::new(if style == Style::Sweep { SWEEP_MEMO_BYTES } else { LANE_MEMO_BYTES }),
            key: Key::default(),
            credits: Vec::new(),
            dealt: 0,
            limit: if problem.cost.is_some() { FAR } else { 0 },
            era: 0,
            result: None,
            is_stuck: false,
            list: List::new(&problem.layout, wanted),
            steps: 0,
        };
        let is_shared = matches!(style, Style::Tightest { lanes: 2.., .. });
        let unused = problem.interchangeable.map_or(0, |alike| alike.values);
        search.enter(None, 0, unused, is_shared.into());
        search
    }

    /// Goes on for about this many steps.
    pub fn run(&mut self, steps: u64) {
        let end = self.steps + steps;
        while self.steps < end && !self.is_stuck {
            let Some(frame) = self.frames.last_mut() else { return };
            if self.choices.len() == frame.first_choice {
                self.leave();
                continue;
            }
            let literal = self.choices.pop().expect("the frame has one left");
            let (mut unused, mut shared_width) = (frame.unused, frame.shared_width);
            if has_several(unused) {
                let field = self.problem.layout.field_at(literal);
                unused &= !(1 << (literal - field.literal(0)));
                let twins = frame.twins.filter(|twins| twins.0 == literal);
                frame.child = (twins.map_or(0, |twins| twins.1), self.list.len());
            }
            if let (Style::Tightest { lane, lanes }, SHARED_WIDTH..) = (self.style, shared_width) {
                (self.dealt, shared_width) = (self.dealt + 1, 0);
                if self.dealt % lanes != lane {
                    continue;
                }
            }
            let cursor = frame.cursor;
            self.enter(Some(literal), cursor, unused, shared_width);
        }
    }

    pub fn can_go_on(&self) -> bool {
        self.result.is_none() && !self.is_stuck
    }

    /// How many solutions it has counted so far, of those that cost `limit`.
    pub fn found(&self) -> u128 {
        let so_far = |below: u128, frame: &Frame| {
            let copies = frame.child.0.count_ones().max(1);
            frame.total.count.saturating_add(below.saturating_mul(copies.into()))
        };
        self.result.unwrap_or_else(|| self.frames.iter().rev().fold(0, so_far))
    }

    /// Takes note of a solution that costs this much.
    pub fn lower_limit(&mut self, cost: i64) {
        if cost < self.limit {
            (self.limit, self.era) = (cost, self.era + 1);
            self.list.clear();
            self.result = self.result.map(|_| 0);
            for frame in &mut self.frames {
                (frame.total.count, frame.first_solution) = (0, 0);
            }
        }
    }

    /// Takes a literal on the last board. Then it either knows the total, or adds a frame.
    fn enter(&mut self, literal: Option<usize>, cursor: usize, unused: u64, shared_width: u32) {
        let (problem, depth) = (self.problem, self.frames.len());
        let words = Board::words(problem);
        let mut path = std::mem::take(&mut self.path);
        let mut board = Board::new(problem, path.board(depth));
        board.steps = 30 + words;
        if let Some(literal) = literal {
            board.strike(Bits { word: literal / 64, mask: problem.siblings[literal] });
        }
        let total = self.open(&mut board, cursor, unused, shared_width);
        self.steps += board.steps as u64;
        self.path = path;
        if let Some(total) = total {
            self.add_to_parent(total);
        }
    }

    fn open(
        &mut self,
        board: &mut Board,
        cursor: usize,
        unused: u64,
        shared_width: u32,
    ) -> Option<Total> {
        let has_cost = self.problem.cost.is_some();
        // A limit that strikes out values would spoil the floors in the memo.
        let limit = (has_cost && self.style != Style::Sweep).then_some(self.limit);
        match self.propagator.settle(board, limit) {
            Settling::Settled => {}
            Settling::Broken => return Some(NO_SOLUTION),
            Settling::TooSlow => {
                self.is_stuck = true;
                return None;
            }
        }
        let is_filled = board.open.iter().all(|open| *open == 0);
        let floor = self.propagator.least_cost(board);
        if floor > self.limit {
            return Some(Total { floor, count: 0 });
        }
        if is_filled {
            if shared_width > 0 && !matches!(self.style, Style::Tightest { lane: 0, .. }) {
                return Some(NO_SOLUTION);
            }
            self.lower_limit(floor);
            self.list.push(board.alive);
            return Some(Total { floor, count: 1 });
        }
        let (mut entry, mut paid) = (None, 0);
        if shared_width == 0 && limit.is_none() && self.is_memo_worth_it() {
            match self.recall(board) {
                Ok(total) => return Some(total),
                Err((index, cost)) => (entry, paid) = (Some(index), cost),
            }
        }
        let mut frame = Frame {
            total: NO_SOLUTION,
            first_choice: self.choices.len(),
            first_solution: self.list.len(),
            entry,
            paid,
            steps: self.steps,
            cursor,
            unused,
            twins: None,
            child: (0, 0),
            shared_width,
        };
        self.add_choices(board, &mut frame);
        frame.shared_width *= (self.choices.len() - frame.first_choice) as u32;
        self.frames.push(frame);
        None
    }

    fn is_memo_worth_it(&mut self) -> bool {
        let depth = self.frames.len();
        if self.credits.len() <= depth {
            self.credits.resize(depth + 1, FIRST_CREDIT);
        }
        // A little is always allowed, in case the memo comes to pay later.
        self.credits[depth] += 4;
        self.style == Style::Sweep || self.credits[depth] > 0
    }

    /// The total if the memo knows it, and else the entry for it and the cost that is paid.
    fn recall(&mut self, board: &mut Board) -> Result<Total, (usize, i64)> {
        if self.memo.is_full() {
            self.memo.clear();
            self.frames.iter_mut().for_each(|frame| frame.entry = None);
        }
        let steps_before = board.steps;
        let paid = self.propagator.describe(board, &mut self.key);
        let entry = self.memo.entry(&self.key);
        let Answer { count, floor, first, era, steps } = *self.memo.answer(entry);
        board.steps += LOOKUP_STEPS + self.key.len();
        self.credits[self.frames.len()] += i64::from(steps) - (board.steps - steps_before) as i64;
        let floor = if floor == i64::MAX { floor } else { floor.saturating_add(paid) };
        if floor > self.limit {
            Ok(Total { floor, count: 0 })
        } else if floor == self.limit && count > 0 && era == self.era {
            self.list.push_again(first as usize, count, board.alive, board.open);
            Ok(Total { floor, count })
        } else {
            Err((entry, paid))
        }
    }

    fn add_choices(&mut self, board: &mut Board, frame: &mut Frame) {
        let problem = self.problem;
        let alike = problem.interchangeable.filter(|_| has_several(frame.unused));
        let branch = if self.style == Style::Sweep {
            let ahead = &self.part.fields[frame.cursor..];
            frame.cursor += ahead.iter().take_while(|field| field.read(board.open) == 0).count();
            Branch::Place(self.part.fields[frame.cursor], None)
        } else {
            let size = alike.map(|alike| alike.size as u32);
            size.and_then(|size| problem.smallest_place(board, |word| word.width == size, size))
                .map(|field| Branch::Place(field, None))
                .unwrap_or_else(|| problem.tightest(board, self.propagator.smallest_group))
        };
        let mut favourite = None;
        match branch {
            Branch::Place(field, first) => {
                let mut values = board.values(field);
                let twins = values & frame.unused;
                if alike.is_none_or(|alike| field.full.count_ones() as usize != alike.size) {
                    frame.unused = 0;
                } else if has_several(twins) {
                    frame.twins = Some((field.literal(lowest(twins)), twins));
                    values &= !(twins & (twins - 1));
                }
                self.choices.extend(ones(values).map(|value| field.literal(value)));
                favourite = first;
            }
            Branch::Group(group) => {
                frame.unused = 0;
                self.choices.extend(problem.groups[group].literals(board.alive));
            }
        }
        let choices = &mut self.choices[frame.first_choice..];
        if favourite.is_some() || problem.cost.is_some() {
            choices.sort_by_key(|literal| (Some(*literal) != favourite, problem.price(*literal)));
        }
        choices.reverse();
    }

    fn leave(&mut self) {
        let frame = self.frames.pop().expect("there is one to leave");
        let Total { floor, count } = frame.total;
        if let Some(entry) = frame.entry {
            *self.memo.answer(entry) = Answer {
                count,
                floor: if floor == i64::MAX { floor } else { floor - frame.paid },
                first: frame.first_solution as u32,
                era: self.era,
                steps: (self.steps - frame.steps).min(u32::MAX.into()) as u32,
            };
        }
        self.add_to_parent(frame.total);
    }

    fn add_to_parent(&mut self, Total { floor, mut count }: Total) {
        let Some(frame) = self.frames.last_mut() else { return self.result = Some(count) };
        let (twins, first) = std::mem::take(&mut frame.child);
        if let (Some(alike), 1..) = (self.problem.interchangeable, twins) {
            count = count.saturating_mul(twins.count_ones().into());
            let (layout, own) = (&self.problem.layout, first..self.list.len());
            for twin in ones(twins).skip(1) {
                self.list.push_swapped(own.clone(), layout, alike.size, [lowest(twins), twin]);
            }
        }
        frame.total.floor = frame.total.floor.min(floor);
        frame.total.count = frame.total.count.saturating_add(count);
    }
}
