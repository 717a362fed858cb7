//! Counts and lists the solutions of any model, or its best ones if it has an objective.
//!
//! 1. `plain` and `shapes` restate the constraints, and `problem` lays them out in machine words.
//! 2. What the rules force is filled in, and the open places fall into independent parts.
//! 3. `race` counts each part, and the counts are multiplied.

mod apart;
mod bits;
mod board;
mod choose;
mod circuit;
mod classes;
mod cost;
mod groups;
mod implications;
mod layout;
mod list;
mod memo;
mod order;
mod plain;
mod problem;
mod propagate;
mod race;
mod rules;
mod search;
mod shapes;
mod split;
mod sums;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;

use bits::lowest;
pub use classes::classes;
use list::List;
use plain::{BASE, Plain};
use problem::Problem;
pub use race::Limits;
use shapes::Shapes;
use split::Part;

use crate::engine::build::Count;
use crate::engine::logic::{Filling, Model};

/// Past this many values of open places, a model is not counted.
const MAX_LITERALS: usize = 400_000;
/// What may go into turning rules on few places into tables.
const TABULATING_STEPS: usize = 200_000_000;
/// What a part gets however much the others have taken, so that it can find a solution.
const MIN_PART_STEPS: u64 = 200_000;

pub struct Counter<'a> {
    model: &'a Model,
    problem: Problem,
    /// The board before any choice, and its parts. `None` if a rule breaks there.
    start: Option<(Vec<u64>, Vec<Part>)>,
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
    /// Whether some part was left before the budget ran out.
    pub lost_patience: bool,
    list: List,
}

impl Counted {
    /// How many of the solutions are listed.
    pub fn listed(&self) -> usize {
        self.list.len()
    }
}

impl<'a> Counter<'a> {
    /// `None` if counting would take too much memory.
    pub fn new(model: &'a Model) -> Option<Self> {
        Self::tabulating(model, TABULATING_STEPS)
    }

    fn tabulating(model: &'a Model, steps: usize) -> Option<Self> {
        let mut plain = Plain::new(model);
        let open = plain.sizes.iter().zip(&plain.given).filter(|(_, given)| given.is_none());
        if open.map(|(size, _)| size).sum::<usize>() > MAX_LITERALS {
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
        Some(Self { model, start: split::start(&problem, &shapes, &order), problem, readers })
    }

    /// It lists `limits.wanted` solutions, or only `fewest` once it knows that there are more.
    pub fn count(&self, mut limits: Limits, fewest: usize) -> Counted {
        let list = List::new(&self.problem.layout, limits.wanted);
        let mut counted = Counted {
            count: Count::Exactly(0),
            value: None,
            is_finished: true,
            lost_patience: false,
            list,
        };
        let Some((start, parts)) = &self.start else { return counted };
        counted.count = Count::Exactly(1);
        counted.list.push(&start[..self.problem.layout.words.len()]);
        for (index, part) in parts.iter().enumerate() {
            let mut state = start.clone();
            let open = part.isolate(&self.problem, &mut state);
            // Even a part that is too hard leaves enough to find solutions of the others.
            let steps = if index + 1 == parts.len() { limits.steps } else { limits.steps / 4 * 3 };
            // Once the count has overflowed, it is enough that a part has a solution.
            let enough = if counted.count.known() == u128::MAX { 1 } else { limits.enough };
            let finish =
                race::race(&self.problem, part, &state, Limits { steps, enough, ..limits });
            limits.steps = limits.steps.saturating_sub(finish.steps).max(MIN_PART_STEPS);
            counted.lost_patience |= finish.lost_patience;
            counted.is_finished &= finish.is_done;
            counted.count = times(counted.count, finish.count);
            if counted.count.known() > limits.wanted as u128 {
                limits.wanted = fewest;
            }
            counted.list = counted.list.times(&finish.lists, &open, limits.wanted);
            if counted.count.known() == 0 {
                break;
            }
            let sign = |is_maximum| if is_maximum { -1 } else { 1 };
            counted.value = self.model.objective.map(|goal| sign(goal.is_maximum) * finish.cost);
        }
        counted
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
