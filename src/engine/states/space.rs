//! The positions that a search has met, and the moves that lead on from each.

use std::mem;
use std::sync::Arc;

use super::offers::Change;
use super::store::{Store, hash_of};
use super::{Datum, Ending, Machine, Outcome, Position, Program};

/// Finding a position among the others takes about as long as this many steps.
const STEPS_PER_LOOKUP: u64 = 8;
const NO_CODE: u64 = u64::MAX;

/// How far a search may go.
#[derive(Clone, Copy)]
pub struct Limits {
    pub steps: u64,
    pub bytes: u64,
}

impl Limits {
    /// For a hint or a computer's move. An old tablet has room for this, and takes a few seconds.
    pub const BROWSER: Self = Self { steps: 150_000_000, bytes: 64 << 20 };
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub to: u32,
    pub cost: u64,
}

pub struct Space {
    pub program: Arc<Program>,
    store: Store,
    /// The position that was last visited: its number, what it holds, and the codes of that.
    visited: Option<usize>,
    position: Position,
    codes: Vec<u64>,
    /// Those of the position that was last expanded. Two may lead to the same place.
    pub edges: Vec<Edge>,
    pub steps: u64,
    /// Those that were put in, and so have not been tested against the rules.
    untested: usize,
    draft: Draft,
}

/// The successors of one position, before they are looked up. It is kept only for its memory.
#[derive(Default)]
struct Draft {
    changes: Vec<Change>,
    codes: Vec<u64>,
    /// For each move: where its changes end, and its cost.
    moves: Vec<(usize, u64)>,
    packed: Vec<u64>,
}

impl Space {
    pub fn new(program: Arc<Program>) -> Self {
        Self {
            store: Store::new(&program),
            visited: None,
            position: program.opening.clone(),
            codes: vec![NO_CODE; program.opening.len()],
            edges: Vec::new(),
            steps: 0,
            untested: 0,
            draft: Draft::default(),
            program,
        }
    }

    pub fn len(&self) -> usize {
        self.store.len()
    }

    /// `more_bytes` is the memory that the search has taken beside this.
    pub fn is_within(&self, limits: Limits, more_bytes: u64) -> bool {
        self.steps < limits.steps && self.store.bytes() + more_bytes < limits.bytes
    }

    pub fn find(&mut self, position: &[Datum]) -> Option<usize> {
        let packed = self.store.pack(position);
        self.store.find(&packed, hash_of(&packed))
    }

    /// The number of a position, which is added if it is new.
    pub fn insert(&mut self, position: &[Datum]) -> usize {
        self.find(position).unwrap_or_else(|| {
            let packed = self.store.pack(position);
            self.untested = self.len() + 1;
            self.store.add(&packed, hash_of(&packed))
        })
    }

    pub fn visit(&mut self, number: usize) -> &Position {
        if self.visited != Some(number) {
            self.visited = Some(number);
            self.steps += self.codes.len() as u64 / 4;
            self.store.unpack(number, &mut self.position, &mut self.codes);
        }
        &self.position
    }

    pub fn is_goal(&mut self, number: usize) -> Outcome<bool> {
        let Some(goal) = self.program.goal else { return Ok(false) };
        self.visit(number);
        let mut machine = Machine::new(&self.program, &self.position);
        let holds = machine.test(goal);
        self.steps += machine.steps;
        holds
    }

    /// Sets `edges` to a position's allowed moves. In a game it says how that is over, if it is.
    pub fn expand(&mut self, number: usize) -> Outcome<Option<Ending>> {
        self.visit(number);
        self.edges.clear();
        let mut draft = mem::take(&mut self.draft);
        if let Some(ending) = self.list_moves(&mut draft)? {
            self.draft = draft;
            return Ok(Some(ending));
        }
        self.pack_successors(number, &mut draft);
        let mut first = 0;
        let successors = draft.packed.chunks(self.store.width());
        for (packed, &(end, cost)) in successors.zip(&draft.moves) {
            if let Some(to) = self.admit(packed, &mut draft.changes[first..end])? {
                self.edges.push(Edge { to: to as u32, cost });
            }
            first = end;
        }
        self.draft = draft;
        Ok(self.program.stuck.filter(|_| self.edges.is_empty()))
    }

    fn list_moves(&mut self, draft: &mut Draft) -> Outcome<Option<Ending>> {
        let program = &*self.program;
        let mut machine = Machine::new(program, &self.position);
        draft.changes.clear();
        draft.moves.clear();
        let ending = if program.is_game() { machine.ending(program)? } else { None };
        if ending.is_none() {
            for rule in &program.side(Program::mover(&self.position)).moves {
                machine.each(&rule.clauses, &mut |machine| {
                    if rule.when.map_or(Ok(true), |when| machine.test(when))? {
                        let cost = machine.apply(rule, &mut draft.changes)?;
                        draft.changes.extend(program.pass(machine.position));
                        draft.moves.push((draft.changes.len(), cost));
                    }
                    Ok(true)
                })?;
            }
        }
        self.steps += machine.steps;
        Ok(ending)
    }

    fn pack_successors(&mut self, number: usize, draft: &mut Draft) {
        draft.codes.clear();
        for (place, value) in &draft.changes {
            draft.codes.push(self.store.code(*place, value));
        }
        self.store.make_room();
        draft.packed.clear();
        let mut first = 0;
        for &(end, _) in &draft.moves {
            let start = draft.packed.len();
            for word in self.store.packed(number) {
                draft.packed.push(*word);
            }
            let packed = &mut draft.packed[start..];
            for change in first..end {
                self.store.write(packed, draft.changes[change].0, draft.codes[change]);
            }
            self.store.touch(hash_of(packed));
            first = end;
        }
        self.steps += (draft.packed.len() + draft.codes.len()) as u64;
    }

    /// The number of a successor, unless it breaks a rule.
    #[inline(always)]
    fn admit(&mut self, packed: &[u64], changes: &mut [Change]) -> Outcome<Option<usize>> {
        self.steps += STEPS_PER_LOOKUP;
        let hash = hash_of(packed);
        let known = self.store.find(packed, hash);
        if known.is_some_and(|number| number >= self.untested) {
            return Ok(known);
        }
        if !self.keeps_rules(changes)? {
            return Ok(None);
        }
        Ok(Some(known.unwrap_or_else(|| self.store.add(packed, hash))))
    }

    fn keeps_rules(&mut self, changes: &mut [Change]) -> Outcome<bool> {
        let rules = &self.program.side(Program::mover(&self.position)).rules;
        if rules.is_empty() {
            return Ok(true);
        }
        exchange(&mut self.position, changes);
        let mut machine = Machine::new(&self.program, &self.position);
        let holds = machine.keeps(rules, &mut |_, _| {});
        self.steps += machine.steps;
        exchange(&mut self.position, changes);
        holds
    }
}

/// Makes the changes. A second call takes them back.
fn exchange(position: &mut [Datum], changes: &mut [Change]) {
    for (place, value) in changes {
        mem::swap(&mut position[*place], value);
    }
}
