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
/// What a node takes, beside copying its board.
const NODE_STEPS: usize = 30;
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

/// What a node takes over from its parent.
#[derive(Clone, Copy)]
struct Inherited {
    /// No place before this one in the order is open.
    cursor: usize,
    /// The interchangeable values that no choice above has used.
    unused: u64,
    /// How wide the tree is here, if all lanes come here, and else 0.
    shared_width: u32,
}

/// A node's entry in the memo.
#[derive(Clone, Copy)]
struct Slot {
    entry: usize,
    /// The cost that its key leaves out.
    paid: i64,
}

enum Recall {
    Known(Total),
    Unknown(Slot),
}

/// One literal that is counted for several interchangeable values.
#[derive(Clone, Copy)]
struct Twins {
    literal: usize,
    values: u64,
}

/// A node on the path.
struct Frame {
    /// Of the children that are finished.
    total: Total,
    /// Where its untried literals start in `choices`, and its solutions in the list.
    first_choice: usize,
    first_solution: usize,
    slot: Option<Slot>,
    steps_before: u64,
    for_children: Inherited,
    twins: Option<Twins>,
    /// The values that the present child stands for, if it has twins, and else 0.
    child_values: u64,
    child_first_solution: usize,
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
        let root = Inherited {
            cursor: 0,
            unused: problem.interchangeable.map_or(0, |alike| alike.values),
            shared_width: if matches!(style, Style::Tightest { lanes: 2.., .. }) { 1 } else { 0 },
        };
        search.enter(None, root);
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
            let mut inherited = frame.for_children;
            if has_several(inherited.unused) {
                inherited.unused &= !(1 << self.problem.layout.value_at(literal));
                let twins = frame.twins.filter(|twins| twins.literal == literal);
                frame.child_values = twins.map_or(0, |twins| twins.values);
                frame.child_first_solution = self.list.len();
            }
            if let Style::Tightest { lane, lanes } = self.style
                && inherited.shared_width >= SHARED_WIDTH
            {
                inherited.shared_width = 0;
                self.dealt += 1;
                if self.dealt % lanes != lane {
                    continue;
                }
            }
            self.enter(Some(literal), inherited);
        }
    }

    pub fn can_go_on(&self) -> bool {
        self.result.is_none() && !self.is_stuck
    }

    /// How many solutions it has counted so far, of those that cost `limit`.
    pub fn found(&self) -> u128 {
        let so_far = |below: u128, frame: &Frame| {
            let copies = frame.child_values.count_ones().max(1);
            frame.total.count.saturating_add(below.saturating_mul(copies.into()))
        };
        self.result.unwrap_or_else(|| self.frames.iter().rev().fold(0, so_far))
    }

    /// Takes note of a solution that costs this much.
    pub fn lower_limit(&mut self, cost: i64) {
        if cost < self.limit {
            self.limit = cost;
            self.era += 1;
            self.list.clear();
            if let Some(count) = &mut self.result {
                *count = 0;
            }
            for frame in &mut self.frames {
                frame.total.count = 0;
                frame.first_solution = 0;
            }
        }
    }

    /// Takes a literal on the last board. Then it either knows the total, or adds a frame.
    fn enter(&mut self, literal: Option<usize>, inherited: Inherited) {
        let problem = self.problem;
        let mut path = std::mem::take(&mut self.path);
        let mut board = Board::new(problem, path.board(self.frames.len()));
        board.steps = NODE_STEPS + Board::words(problem);
        if let Some(literal) = literal {
            board.strike(Bits { word: literal / 64, mask: problem.siblings[literal] });
        }
        let total = self.open(&mut board, inherited);
        self.steps += board.steps as u64;
        self.path = path;
        if let Some(total) = total {
            self.add_to_parent(total);
        }
    }

    /// `None` if it has added a frame, or is stuck.
    fn open(&mut self, board: &mut Board, inherited: Inherited) -> Option<Total> {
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
        let is_shared = inherited.shared_width > 0;
        if is_filled {
            // The first lane counts the solutions that all of them come to.
            if is_shared && !matches!(self.style, Style::Tightest { lane: 0, .. }) {
                return Some(NO_SOLUTION);
            }
            self.lower_limit(floor);
            self.list.push(board.alive);
            return Some(Total { floor, count: 1 });
        }
        let mut slot = None;
        if !is_shared && limit.is_none() && self.is_memo_worth_it() {
            match self.recall(board) {
                Recall::Known(total) => return Some(total),
                Recall::Unknown(own) => slot = Some(own),
            }
        }
        let mut frame = Frame {
            total: NO_SOLUTION,
            first_choice: self.choices.len(),
            first_solution: self.list.len(),
            slot,
            steps_before: self.steps,
            for_children: inherited,
            twins: None,
            child_values: 0,
            child_first_solution: 0,
        };
        self.add_choices(board, &mut frame);
        frame.for_children.shared_width *= (self.choices.len() - frame.first_choice) as u32;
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

    fn recall(&mut self, board: &mut Board) -> Recall {
        if self.memo.is_full() {
            self.memo.clear();
            self.frames.iter_mut().for_each(|frame| frame.slot = None);
        }
        let steps_before = board.steps;
        let paid = self.propagator.describe(board, &mut self.key);
        let entry = self.memo.entry(&self.key);
        let Answer { count, floor, first, era, steps } = *self.memo.answer(entry);
        board.steps += LOOKUP_STEPS + self.key.len();
        self.credits[self.frames.len()] += i64::from(steps) - (board.steps - steps_before) as i64;
        let floor = if floor == i64::MAX { floor } else { floor.saturating_add(paid) };
        if floor > self.limit {
            Recall::Known(Total { floor, count: 0 })
        } else if floor == self.limit && count > 0 && era == self.era {
            self.list.push_again(first as usize, count, board.alive, board.open);
            Recall::Known(Total { floor, count })
        } else {
            Recall::Unknown(Slot { entry, paid })
        }
    }

    fn branch(&self, board: &mut Board, inherited: &mut Inherited) -> Branch {
        let problem = self.problem;
        if self.style == Style::Sweep {
            while self.part.fields[inherited.cursor].read(board.open) == 0 {
                inherited.cursor += 1;
            }
            return Branch::Place(self.part.fields[inherited.cursor], None);
        }
        // Interchangeable values save most if their places come first.
        if let Some(alike) = problem.interchangeable
            && has_several(inherited.unused)
            && let size = alike.size as u32
            && let Some(field) = problem.smallest_place(board, |word| word.width == size, size)
        {
            return Branch::Place(field, None);
        }
        problem.tightest(board, self.propagator.smallest_group)
    }

    fn add_choices(&mut self, board: &mut Board, frame: &mut Frame) {
        let problem = self.problem;
        let mut favourite = None;
        match self.branch(board, &mut frame.for_children) {
            Branch::Place(field, first) => {
                let mut values = board.values(field);
                let twins = values & frame.for_children.unused;
                if problem.interchangeable.is_none_or(|alike| field.size() != alike.size) {
                    frame.for_children.unused = 0;
                } else if has_several(twins) {
                    let first = lowest(twins);
                    frame.twins = Some(Twins { literal: field.literal(first), values: twins });
                    values = values & !twins | 1 << first;
                }
                self.choices.extend(ones(values).map(|value| field.literal(value)));
                favourite = first;
            }
            Branch::Group(group) => {
                frame.for_children.unused = 0;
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
        if let Some(Slot { entry, paid }) = frame.slot {
            *self.memo.answer(entry) = Answer {
                count,
                floor: if floor == i64::MAX { floor } else { floor - paid },
                first: frame.first_solution as u32,
                era: self.era,
                steps: (self.steps - frame.steps_before).min(u32::MAX.into()) as u32,
            };
        }
        self.add_to_parent(frame.total);
    }

    fn add_to_parent(&mut self, Total { floor, mut count }: Total) {
        let Some(frame) = self.frames.last_mut() else {
            self.result = Some(count);
            return;
        };
        let twins = std::mem::take(&mut frame.child_values);
        if let Some(alike) = self.problem.interchangeable
            && twins != 0
        {
            count = count.saturating_mul(twins.count_ones().into());
            let layout = &self.problem.layout;
            let own = frame.child_first_solution..self.list.len();
            for twin in ones(twins).skip(1) {
                self.list.push_swapped(own.clone(), layout, alike.size, [lowest(twins), twin]);
            }
        }
        frame.total.floor = frame.total.floor.min(floor);
        frame.total.count = frame.total.count.saturating_add(count);
    }
}
