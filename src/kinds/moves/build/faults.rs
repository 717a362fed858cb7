//! Words a failure of the machine for the author.

use super::compile::Origins;
use super::parts::Parts;
use super::read::Moves;
use crate::base::fault::Fault;
use crate::engine::states::failure::Failure;
use crate::engine::states::{Datum, Problem, Sort};
use crate::expr::build::problem;

/// A message names this many of the moves that lead to a mistake.
const MAX_MOVES_NAMED: usize = 12;

impl Moves {
    /// The mistake that shows in a position, if there is one.
    pub(super) fn fault_at(&self, position: &[Datum]) -> Option<Fault> {
        let program = self.program();
        let failure = program.is_goal(position).and_then(|_| program.offers(position)).err()?;
        Some(word(&failure, &self.origins, &self.parts))
    }

    /// The mistake that shows after these moves.
    pub(super) fn fault_after(&self, choices: &[usize]) -> Fault {
        let played = self.play_out(choices);
        let fault = self.fault_at(&played.position).expect("a search met a mistake there");
        let mut labels = played.labels;
        let count = labels.len();
        labels.drain(..count.saturating_sub(MAX_MOVES_NAMED));
        let before = if labels.len() < count { "…; " } else { "" };
        let position = self.position_in_short(&played.position);
        let way = format!("this happens after these moves: {before}{}", labels.join("; "));
        fault.more_help(&way).more_help(&format!("the position is then {position}"))
    }
}

pub fn word(failure: &Failure, origins: &Origins, parts: &Parts) -> Fault {
    let described = |datum: &Datum| match datum {
        Datum::Part(part) => format!("`{}`", parts.describe(*part)),
        _ => parts.value(datum).described(),
    };
    let fault = match &failure.problem {
        Problem::Foreseen(index) => return origins.faults[*index].clone(),
        Problem::Expected(sort, found) => {
            let fault =
                problem(format!("expected {}, but found {}", wanted(*sort), described(found)));
            Fault { help: advice(*sort, found).map(str::to_owned), ..fault }
        }
        Problem::NoOrder(one, other) => problem(format!(
            "there is no order between {} and {}",
            described(one),
            described(other)
        )),
        Problem::NoItem(index, length) => {
            let fault = problem(format!(
                "there is no item {} in this list of {length}",
                parts.quoted(index)
            ));
            fault.help("test its `len` first")
        }
        Problem::NoMember(name, owner) => {
            problem(format!("{} has no `{}`", described(owner), parts.value(name)))
        }
        Problem::EmptyList => problem("this list is empty"),
        Problem::Undefined(undefined) => (*undefined).into(),
        Problem::NoValue(part) => {
            problem(format!("{} holds no value: it is a wall or a point", parts.describe(*part)))
        }
        Problem::Conflict(place, one, other) => {
            let (place, one, other) =
                (parts.describe(*place), parts.quoted(one), parts.quoted(other));
            let fault = problem(format!("this move gives {place} two values, {one} and {other}"));
            fault.help("its assignments are all made at once. To keep two places apart, write `if a is not b`")
        }
        Problem::TooLarge => {
            problem("this makes too long a list, or takes too many steps, for one position")
        }
    };
    fault.at(&failure.term.map_or(0..0, |term| origins.spans[term].clone()))
}

fn wanted(sort: Sort) -> String {
    let words = match sort {
        Sort::ListOf(length) => return format!("a list of {length}"),
        Sort::Number => "a number",
        Sort::Whole => "a whole number",
        Sort::Natural => "a whole number that is not negative",
        Sort::Digit => "a digit from 0 to 9",
        Sort::Text => "text",
        Sort::List => "a list",
        Sort::Place => "a place",
        Sort::Line => "a link or a border",
        Sort::Holdable => "a number, text, true, false or a list of them",
        Sort::Cost => "a cost that is a whole number from 1 to 1,000,000,000",
    };
    words.to_owned()
}

fn advice(sort: Sort, found: &Datum) -> Option<&'static str> {
    Some(match (sort, found) {
        (Sort::Place, Datum::None | Datum::Flag(false)) => {
            "there may be no such place: test that with `is not none`"
        }
        (Sort::Place, _) => "to change an item of a list, give its place the whole new list",
        (Sort::Number | Sort::Whole, Datum::None) => {
            "a blank cell or node holds `none`, which is no number"
        }
        (Sort::List, Datum::Whole(_) | Datum::Text(_)) => {
            "to add one item to a list, put it in [brackets]"
        }
        _ => return None,
    })
}
