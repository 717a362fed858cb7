//! Strikes out all that the rules forbid, and describes the problem that is left.

use super::bits::{Span, lowest, ones};
use super::board::Board;
use super::circuit::Sheet;
use super::layout::Bits;
use super::memo::Key;
use super::problem::Problem;
use super::rules::{Rule, Verdict};
use super::table::Slices;

pub struct Propagator<'a> {
    problem: &'a Problem,
    /// The rules to look at again.
    pub waiting: Vec<u64>,
    /// For each general rule, and last for the cost.
    sheets: Vec<Option<Box<Sheet>>>,
    slices: Slices,
    /// The open group with the fewest literals, after how many it has.
    pub smallest_group: Option<(u32, usize)>,
}

impl<'a> Propagator<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            waiting: vec![0; problem.set_lengths().2],
            sheets: (problem.first_general..=problem.rules.len()).map(|_| None).collect(),
            slices: Slices::default(),
            smallest_group: None,
        }
    }

    /// Returns false if a rule breaks, or if the cost must be over a `limit`.
    pub fn settle(&mut self, board: &mut Board, limit: Option<i64>) -> bool {
        let holds = self.run(board, limit);
        self.waiting.fill(0);
        holds
    }

    fn run(&mut self, board: &mut Board, limit: Option<i64>) -> bool {
        let mut are_groups_seen = false;
        loop {
            if board.changed != 0 {
                are_groups_seen = false;
                if !self.follow_changes(board) {
                    return false;
                }
            }
            board.steps += 2 + self.waiting.len() / 2;
            let mut waiting =
                self.waiting.iter().zip(&*board.rules).map(|(one, other)| one & other);
            let word = waiting.position(|word| word != 0);
            let rule = word.map(|word| word * 64 + lowest(self.waiting[word] & board.rules[word]));
            let holds = match rule {
                Some(rule) if rule < self.problem.first_general || are_groups_seen => {
                    self.look_at_rule(rule, board)
                }
                _ if !are_groups_seen => {
                    are_groups_seen = true;
                    self.look_at_groups(board)
                }
                _ => {
                    let holds = limit.is_none_or(|limit| self.limit_cost(limit, board));
                    if board.changed == 0 {
                        return holds;
                    }
                    holds
                }
            };
            if !holds {
                return false;
            }
        }
    }

    /// Has each place that is newly decided strike out its conflicts, and wakes the rules.
    fn follow_changes(&mut self, board: &mut Board) -> bool {
        let problem = self.problem;
        while board.changed != 0 {
            let mut index = lowest(board.changed);
            board.changed &= board.changed - 1;
            while let Some(word) = problem.layout.words.get(index) {
                let (alive, was_open) = (board.alive[index], board.open[index]);
                if word.inhabited(alive) != word.highs {
                    return false;
                }
                let undecided = word.undecided(alive);
                board.open[index] = was_open & alive & undecided;
                board.steps += 5;
                for bit in ones(was_open & alive & !undecided & problem.striking[index]) {
                    let conflicts = problem.conflicts.get(index * 64 + bit);
                    conflicts.iter().for_each(|bits| board.strike(*bits));
                    board.steps += 4 + conflicts.len();
                }
                for bit in ones(word.inhabited(was_open & !alive) & problem.watched[index]) {
                    for &Bits { word, mask } in problem.watchers.get(index * 64 + bit) {
                        self.waiting[word] |= mask;
                        board.touched[word] |= mask;
                        board.steps += 3;
                    }
                }
                index += 64;
            }
        }
        true
    }

    fn look_at_groups(&mut self, board: &mut Board) -> bool {
        let mut smallest = (u32::MAX, 0);
        for index in 0..board.groups.len() {
            for bit in ones(board.groups[index]) {
                let group = self.problem.groups.get(index * 64 + bit);
                let alive = |bits: &Bits| board.alive[bits.word] & bits.mask;
                let size: u32 = group.iter().map(|bits| alive(bits).count_ones()).sum();
                board.steps += 3 + 2 * group.len();
                if size > 1 {
                    smallest = if size < smallest.0 { (size, index * 64 + bit) } else { smallest };
                    continue;
                }
                let Some(bits) = group.iter().find(|bits| alive(bits) != 0) else { return false };
                let mask = self.problem.siblings[bits.word * 64 + lowest(alive(bits))];
                board.strike(Bits { word: bits.word, mask });
                board.groups[index] &= !(1 << bit);
            }
        }
        self.smallest_group = (smallest.0 != u32::MAX).then_some(smallest);
        true
    }

    fn look_at_rule(&mut self, index: usize, board: &mut Board) -> bool {
        let Bits { word, mask } = Bits::single(index);
        self.waiting[word] &= !mask;
        let verdict = match &self.problem.rules[index] {
            Rule::Tally(tally) => tally.narrow(board),
            Rule::Linear { sum, span, is_inside: true } => sum.keep_inside(*span, board),
            Rule::Linear { sum, span, .. } => sum.keep_outside(*span, board),
            Rule::Table { fields, table } => table.narrow(fields, board),
            Rule::General { general, truth } => {
                let sheet =
                    general.load(&mut self.sheets[index - self.problem.first_general], board);
                general.narrow(sheet, Span::at((*truth).into()), board)
            }
        };
        board.rules[word] &= !if verdict == Verdict::Kept { mask } else { 0 };
        verdict != Verdict::Broken
    }

    fn cost_sheet(&mut self) -> &mut Option<Box<Sheet>> {
        self.sheets.last_mut().expect("the cost has one")
    }

    fn limit_cost(&mut self, limit: i64, board: &mut Board) -> bool {
        Verdict::Broken
            != match &self.problem.cost {
                Some((Rule::Linear { sum, .. }, constant)) => {
                    sum.keep_inside(Span::up_to(limit - constant), board)
                }
                Some((Rule::General { general, .. }, _)) => general.narrow(
                    general.load(self.cost_sheet(), board),
                    Span::up_to(limit),
                    board,
                ),
                _ => Verdict::Kept,
            }
    }

    /// The least that a solution from here can cost.
    pub fn least_cost(&mut self, board: &mut Board) -> i64 {
        match &self.problem.cost {
            Some((Rule::Linear { sum, .. }, constant)) => constant + sum.read(board).span.least,
            Some((Rule::General { general, .. }, _)) => {
                general.circuit.bounds(general.load(self.cost_sheet(), board)).least
            }
            _ => 0,
        }
    }

    /// Two settled boards with the same key have the same ways to fill their open places. Those
    /// have the same costs, but for what this returns: the cost that is paid already.
    pub fn describe(&mut self, board: &mut Board, key: &mut Key) -> i64 {
        key.clear();
        key.words(board.open);
        key.words(board.groups);
        key.words(board.rules);
        for word in 0..board.rules.len() {
            for bit in ones(board.rules[word] & board.touched[word]) {
                self.describe_rule(word * 64 + bit, board, key);
            }
        }
        match &self.problem.cost {
            Some((Rule::Linear { sum, .. }, _)) => sum.read(board).known,
            Some((Rule::General { general, .. }, _)) => {
                general.circuit.residue(general.load(self.cost_sheet(), board), key)
            }
            _ => 0,
        }
    }

    fn describe_rule(&mut self, index: usize, board: &mut Board, key: &mut Key) {
        match &self.problem.rules[index] {
            Rule::Tally(tally) => key.count(tally.bounds(board).least as u64),
            Rule::Linear { sum, .. } => key.number(sum.read(board).known),
            Rule::Table { fields, table } => {
                board.steps += 10 + 2 * fields.len();
                key.count(self.slices.number(table, fields, board));
            }
            Rule::General { general, .. } => {
                let sheet =
                    general.load(&mut self.sheets[index - self.problem.first_general], board);
                let offset = general.circuit.residue(sheet, key);
                key.number(offset);
            }
        }
    }
}
