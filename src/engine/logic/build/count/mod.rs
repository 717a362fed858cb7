//! Counts and lists the solutions of any model, or its best ones if it has an objective.
//!
//! 1. `plain` and `recognise` restate the constraints, and `problem` lays them out in machine words.
//! 2. What the rules force is filled in, and the open places fall into independent parts.
//! 3. `race` counts each part, and the counts are multiplied.

mod apart;
mod bits;
mod board;
mod choose;
mod circuit;
mod classes;
mod cost;
mod different;
mod groups;
mod implications;
mod layout;
mod list;
mod memo;
mod order;
mod path;
mod plain;
mod problem;
mod propagate;
mod race;
mod recognise;
mod rules;
mod search;
mod shapes;
mod split;
mod sums;
mod support;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;

use bits::lowest;
pub use classes::classes;
use list::List;
use plain::{BASE, Plain};
use problem::Problem;
pub use race::{Limits, Pause, Progress};
use shapes::Shapes;
use split::{Part, Start};

use crate::engine::build::Count;
use crate::engine::logic::{Filling, Model};

/// Past this many values of open places, a model is not counted.
const MAX_LITERALS: usize = 400_000;
/// What may go into turning rules on few places into tables.
const TABULATING_STEPS: usize = 200_000_000;
/// What a part gets however much the others have taken, so that it can find a solution.
const MIN_PART_STEPS: u64 = 200_000;
/// On a board of more words than this a step takes about twice as long, for want of cache.
const LARGE_BOARD: usize = 400;

pub struct Counter<'a> {
    model: &'a Model,
    problem: Problem,
    start: Start,
    readers: Vec<Reader>,
}

/// How to get a place's value from the set of a solution's literals.
enum Reader {
    Given(usize),
    Field(layout::Field),
    /// The higher digit, and the lower.
    Digits([layout::Field; 2]),
}

pub struct Counted {
    pub count: Count,
    /// The objective's value for those solutions. It is the best if the search is finished.
    pub value: Option<i64>,
    pub is_finished: bool,
    /// Whether a pause ended it.
    pub was_stopped: bool,
    list: List,
}

impl Counted {
    /// How many of the solutions are listed.
    pub fn listed(&self) -> usize {
        self.list.len()
    }
}

impl<'a> Counter<'a> {
    /// `None` if counting would take too much memory, or too long to begin.
    pub fn new(model: &'a Model) -> Option<Self> {
        Self::tabulating(model, TABULATING_STEPS)
    }

    fn tabulating(model: &'a Model, steps: usize) -> Option<Self> {
        let mut plain = Plain::new(model);
        let open = plain.sizes.iter().zip(&plain.given).filter(|(_, given)| given.is_none());
        let literals: usize = open.map(|(size, _)| size).sum();
        if literals > MAX_LITERALS {
            return None;
        }
        let shapes = Shapes::new(&mut plain, steps)?;
        let order = order::sweep_order(&plain, &shapes);
        let problem = Problem::new(&plain, &shapes, &order);
        let fields = &problem.layout.fields;
        let reader = |place: usize| match (plain.given[place], plain.high_digits.get(&place)) {
            (Some(value), _) => Reader::Given(value),
            (None, Some(high)) => Reader::Digits([fields[*high], fields[place]]),
            (None, None) => Reader::Field(fields[place]),
        };
        let readers = (0..model.sizes.len()).map(reader).collect();
        let start = split::start(&problem, &shapes, &order)?;
        Some(Self { model, problem, start, readers })
    }

    /// It lists `limits.wanted` solutions, or only `fewest` once it knows that there are more.
    pub fn count(&self, limits: Limits, fewest: usize, pause: Pause) -> Counted {
        let mut counted = Counted {
            count: Count::Exactly(0),
            value: None,
            is_finished: true,
            was_stopped: false,
            list: List::new(&self.problem.layout, limits.wanted),
        };
        let Start::Open { board, parts } = &self.start else { return counted };
        counted.count = Count::Exactly(1);
        counted.list.push(&board[..self.problem.layout.words.len()]);
        let budget = if board.len() > LARGE_BOARD { limits.steps / 2 } else { limits.steps };
        let mut wanted = limits.wanted;
        let mut spent = 0;
        for (index, part) in parts.iter().enumerate() {
            let earlier = counted.count.known();
            let left = budget.saturating_sub(spent).max(MIN_PART_STEPS);
            let own_limits = Limits {
                // Even a part that is too hard leaves enough to find solutions of the others.
                steps: if index + 1 == parts.len() { left } else { left / 4 * 3 },
                // Once the count has overflowed, it is enough that a part has a solution.
                enough: if earlier == u128::MAX { 1 } else { limits.enough },
                wanted,
            };
            let mut own_pause = |own: Progress| {
                pause(Progress {
                    steps: spent + own.steps,
                    found: earlier.saturating_mul(own.found),
                })
            };
            let mut state = board.clone();
            let open = part.isolate(&self.problem, &mut state);
            let finish = race::race(&self.problem, part, &state, own_limits, &mut own_pause);

            spent += finish.steps;
            counted.was_stopped = finish.was_stopped;
            counted.is_finished &= finish.is_done;
            counted.count = times(counted.count, finish.count);
            if counted.count.known() > wanted as u128 {
                wanted = fewest;
            }
            counted.list.multiply(&finish.lists, &open, wanted);
            if finish.was_stopped && index + 1 < parts.len() {
                // The other parts may have no solution.
                counted.count = Count::AtLeast(0);
                counted.list.clear();
            }
            if counted.count.known() == 0 {
                break;
            }
            counted.value = self.value_at(finish.cost);
        }
        counted
    }

    /// The objective's value, if there is one.
    fn value_at(&self, cost: i64) -> Option<i64> {
        self.model.objective.map(|objective| if objective.is_maximum { -cost } else { cost })
    }

    /// The value of each place in one of the listed solutions.
    pub fn values(&self, counted: &Counted, index: usize) -> impl Iterator<Item = usize> {
        let literals = counted.list.get(index);
        let read = |field: &layout::Field| lowest(field.read(literals));
        self.readers.iter().map(move |reader| match reader {
            Reader::Given(value) => *value,
            Reader::Field(field) => read(field),
            Reader::Digits([high, low]) => read(high) * BASE + read(low),
        })
    }

    /// The first of the listed solutions.
    pub fn fillings(&self, counted: &Counted, most: usize) -> Vec<Filling> {
        (0..counted.listed().min(most)).map(|index| self.values(counted, index).collect()).collect()
    }
}

fn times(one: Count, other: Count) -> Count {
    match one.known().checked_mul(other.known()) {
        Some(0) if other.is_exact() => Count::Exactly(0),
        Some(product) => Count::new(product, one.is_exact() && other.is_exact()),
        None => Count::AtLeast(u128::MAX),
    }
}
