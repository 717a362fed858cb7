//! Strikes out all that the rules forbid, and describes the problem that is left.

use super::bits::{Span, lowest, ones};
use super::board::Board;
use super::choose::OpenGroup;
use super::circuit::Sheet;
use super::different::Taken;
use super::layout::Bits;
use super::memo::Key;
use super::problem::Problem;
use super::rules::{Rule, Verdict};
use super::table::Slices;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Settling {
    /// No rule has more to strike out.
    Settled,
    /// A rule breaks, or the cost must be over the limit.
    Broken,
    TooSlow,
}

pub struct Propagator<'a> {
    problem: &'a Problem,
    /// For one board.
    max_steps: usize,
    /// The rules to look at again.
    pub waiting: Vec<u64>,
    /// For each general rule.
    sheets: Vec<Option<Box<Sheet>>>,
    cost_sheet: Option<Box<Sheet>>,
    /// For each table, the values with which it was last left open. It has nothing to add to those.
    last_seen: Vec<u64>,
    /// Workings: of the cost's debt, of `Different` rules, and of tables' keys.
    claimed: Vec<u64>,
    taken: Taken,
    slices: Slices,
    /// The open group with the fewest literals.
    pub smallest_group: Option<OpenGroup>,
}

impl<'a> Propagator<'a> {
    pub fn new(problem: &'a Problem, max_steps: usize) -> Self {
        Self {
            problem,
            max_steps,
            waiting: vec![0; problem.rule_words()],
            sheets: (problem.first_general..problem.rules.len()).map(|_| None).collect(),
            cost_sheet: None,
            last_seen: vec![0; problem.first_general],
            claimed: Vec::new(),
            taken: Taken::default(),
            slices: Slices::default(),
            smallest_group: None,
        }
    }

    pub fn settle(&mut self, board: &mut Board, limit: Option<i64>) -> Settling {
        let settling = self.run(board, limit);
        // Clearing an empty slice is slow on some processors.
        if !self.waiting.is_empty() {
            self.waiting.fill(0);
        }
        settling
    }

    /// It does the cheapest work first: conflicts, simple rules, groups, circuits, and the cost.
    fn run(&mut self, board: &mut Board, limit: Option<i64>) -> Settling {
        let mut are_groups_seen = false;
        while board.steps < self.max_steps {
            if board.changed != 0 {
                are_groups_seen = false;
                if !self.follow_changes(board) {
                    return Settling::Broken;
                }
            }
            let holds = match self.first_waiting(board) {
                Some(rule) if rule < self.problem.first_general || are_groups_seen => {
                    self.look_at_rule(rule, board)
                }
                _ if !are_groups_seen => {
                    are_groups_seen = true;
                    self.look_at_groups(board)
                }
                _ => {
                    let holds = limit.is_none_or(|limit| self.limit_cost(limit, board));
                    if holds && board.changed == 0 {
                        return Settling::Settled;
                    }
                    holds
                }
            };
            if !holds {
                return Settling::Broken;
            }
        }
        Settling::TooSlow
    }

    #[inline]
    fn first_waiting(&self, board: &mut Board) -> Option<usize> {
        board.steps += 2 + self.waiting.len() / 2;
        let mut due = self.waiting.iter().zip(&*board.rules).map(|(waits, open)| waits & open);
        let word = due.position(|rules| rules != 0)?;
        Some(word * 64 + lowest(self.waiting[word] & board.rules[word]))
    }

    /// Has each place that is newly decided strike out its conflicts, and wakes the rules.
    fn follow_changes(&mut self, board: &mut Board) -> bool {
        let problem = self.problem;
        while board.changed != 0 {
            let mut index = lowest(board.changed);
            board.changed &= board.changed - 1;
            while let Some(word) = problem.layout.words.get(index) {
                let alive = board.alive[index];
                let was_open = board.open[index];
                if word.inhabited(alive) != word.highs {
                    return false;
                }
                let undecided = word.undecided(alive);
                board.open[index] = was_open & alive & undecided;
                board.steps += 5;
                for bit in ones(was_open & alive & !undecided & problem.striking[index]) {
                    self.strike_conflicts(index * 64 + bit, board);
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
        let mut smallest = OpenGroup { index: 0, size: u32::MAX };
        for index in 0..board.groups.len() {
            for bit in ones(board.groups[index]) {
                let group = &self.problem.groups[index * 64 + bit];
                let size = group.size(board.alive);
                board.steps += 3 + group.parts.len();
                if size > 1 {
                    if size < smallest.size {
                        smallest = OpenGroup { index: index * 64 + bit, size };
                    }
                    continue;
                }
                let Some(last) = group.literals(board.alive).next() else { return false };
                self.take(last, board);
                board.groups[index] &= !(1 << bit);
            }
        }
        self.smallest_group = (smallest.size != u32::MAX).then_some(smallest);
        true
    }

    /// Strikes out the literal's conflicts at once, so that the groups still to be seen know of it.
    #[inline]
    fn take(&self, literal: usize, board: &mut Board) {
        let Bits { word, mask } = Bits::single(literal);
        if board.open[word] & mask != 0 {
            board.open[word] &= !mask;
            board.strike(Bits { word, mask: self.problem.siblings[literal] });
            self.strike_conflicts(literal, board);
        }
    }

    #[inline]
    fn strike_conflicts(&self, literal: usize, board: &mut Board) {
        let conflicts = self.problem.conflicts.get(literal);
        conflicts.iter().for_each(|bits| board.strike(*bits));
        board.steps += 4 + conflicts.len();
    }

    fn look_at_rule(&mut self, index: usize, board: &mut Board) -> bool {
        let Bits { word, mask } = Bits::single(index);
        self.waiting[word] &= !mask;
        let verdict = match &self.problem.rules[index] {
            Rule::Tally(tally) => tally.narrow(board),
            Rule::Support(support) => support.narrow(board),
            Rule::Different(different) => different.narrow(&mut self.taken, board),
            Rule::Linear { sum, span, is_inside: true } => sum.keep_inside(*span, board),
            Rule::Linear { sum, span, .. } => sum.keep_outside(*span, board),
            Rule::Cage { sum, sets } => sum.keep_to_sets(sets, board),
            Rule::Table { fields, table } => {
                table.narrow(fields, &mut self.last_seen[index], board)
            }
            Rule::General { general, truth } => {
                let sheet =
                    general.load(&mut self.sheets[index - self.problem.first_general], board);
                general.narrow(sheet, Span::at((*truth).into()), board)
            }
        };
        if verdict == Verdict::Kept {
            board.rules[word] &= !mask;
        }
        verdict != Verdict::Broken
    }

    fn limit_cost(&mut self, limit: i64, board: &mut Board) -> bool {
        self.problem.cost.as_ref().is_none_or(|cost| cost.limit(limit, &mut self.cost_sheet, board))
    }

    /// The least that a solution from a settled board can cost.
    pub fn least_cost(&mut self, board: &mut Board) -> i64 {
        let Some(cost) = &self.problem.cost else { return 0 };
        let debt = cost.debt(&self.problem.rules, &mut self.claimed, board);
        cost.floor(&mut self.cost_sheet, board) + debt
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
        self.problem.cost.as_ref().map_or(0, |cost| cost.residue(&mut self.cost_sheet, board, key))
    }

    fn describe_rule(&mut self, index: usize, board: &mut Board, key: &mut Key) {
        match &self.problem.rules[index] {
            Rule::Tally(tally) => key.count(tally.bounds(board).least as u64),
            Rule::Support(_) => {}
            Rule::Different(different) => different.residue(&mut self.taken, board, key),
            Rule::Linear { sum, .. } | Rule::Cage { sum, .. } => key.number(sum.read(board).known),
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
