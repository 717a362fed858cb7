//! The facts of a logic puzzle, the author's own among them.

use serde::{Deserialize, Serialize};

use super::audit::side_by_side;
use super::expand::exact;
use super::kind::{Solution, at_best, filling};
use super::read::Logic;
use crate::base::fault::Fault;
use crate::engine::build::Count;
use crate::engine::logic::Filling;
use crate::engine::logic::build::{Outcome, Search};
use crate::expr::build::{Value, equal};
use crate::fixture::{Facts, SolutionFact};

/// Whether one of the author's facts is the same in every solution.
#[derive(Serialize, Deserialize)]
pub enum Agreement {
    Same,
    /// This solution differs in it from the first.
    Differs(Filling),
    NotSettled,
}

impl Logic {
    pub(super) fn objective_value(&self, term: i64) -> Value {
        exact(term, self.puzzle.objective_divisor)
    }

    fn fact_in(&self, fact: &Value, filling: &[usize]) -> Value {
        self.algebra.read_back(fact, filling)
    }
}

pub fn agreements(logic: &Logic, outcome: &Outcome, effort: u64) -> Vec<Agreement> {
    logic.own_facts.iter().map(|(_, fact)| agreement(logic, fact, outcome, effort)).collect()
}

fn agreement(logic: &Logic, fact: &Value, outcome: &Outcome, effort: u64) -> Agreement {
    let is_best_settled = outcome.best.is_none_or(|(_, is_settled)| is_settled);
    let (Some(first), true) = (outcome.listed.first(), is_best_settled) else {
        return Agreement::NotSettled;
    };
    let value = logic.fact_in(fact, first);
    if let Some(other) =
        outcome.listed.iter().find(|one| equal(&logic.fact_in(fact, one), &value) != Some(true))
    {
        return Agreement::Differs(other.clone());
    }
    if outcome.count == Count::Exactly(outcome.listed.len() as u128) {
        return Agreement::Same;
    }
    let mut algebra = logic.algebra.clone();
    let Ok(differs) = algebra.equal(fact, &value).and_then(|is_same| algebra.terms.not(is_same))
    else {
        return Agreement::NotSettled;
    };
    algebra.terms.model.constraints.push(differs);
    match at_best(&algebra.terms.model.pruned(), outcome.best).find_one(effort) {
        Search::Found(other) => Agreement::Differs(other),
        Search::NoneExists => Agreement::Same,
        Search::OutOfBudget => Agreement::NotSettled,
    }
}

pub fn disagreements(logic: &Logic, solution: &Solution) -> Vec<Fault> {
    let mut faults = Vec::new();
    for ((name, fact), agreement) in logic.own_facts.iter().zip(&solution.agreements) {
        let (Agreement::Differs(other), Some(first)) =
            (agreement, solution.solutions.listed.first())
        else {
            continue;
        };
        let first = filling(first);
        let [one, another] = [&first, other].map(|filling| logic.fact_in(fact, filling));
        let message =
            format!("the fact `{}` is {one} in one solution, and {another} in another", name.value);
        faults.push(name.fault(message).help(side_by_side(logic, &first, other)));
    }
    faults
}

pub fn of(logic: &Logic, solution: &Solution) -> Facts {
    let solutions = &solution.solutions;
    let mut facts = Facts::default();
    solutions.state(&[SolutionFact::Solutions], &mut facts);
    if !logic.grid_symmetries().is_empty() {
        facts.add("distinct", solution.distinct.map(Count::Exactly));
    }
    let rest = [
        SolutionFact::Exhaustive,
        SolutionFact::Solvable,
        SolutionFact::Unique,
        SolutionFact::Grade,
    ];
    solutions.state(&rest, &mut facts);
    // With no solution there is no such value, which is not the same as not knowing it.
    let missing = if solutions.is_impossible() { Value::None } else { Value::Unknown };
    if let Some(objective) = logic.puzzle.model.objective {
        let best =
            solution.best.map(|(term, is_settled)| (logic.objective_value(term), is_settled));
        facts.add(
            "best",
            best.map_or(missing.clone(), |(value, is_settled)| match value.number() {
                Some(found) if !is_settled && objective.is_maximum => Value::AtLeast(found),
                Some(found) if !is_settled => Value::AtMost(found),
                _ => value,
            }),
        );
    }
    for ((name, fact), agreement) in logic.own_facts.iter().zip(&solution.agreements) {
        let value = match (agreement, solutions.listed.first()) {
            _ if fact.is_plain() => fact.clone(),
            (Agreement::Same, Some(first)) => logic.fact_in(fact, &filling(first)),
            _ => missing.clone(),
        };
        facts.replace(&name.value, value);
    }
    facts
}
