//! The view `builder`: its own keys, and the data that its page carries.

use crate::base::fault::Fault;
use crate::base::words::Words;
use crate::fixture::views::Interactive;
use crate::kinds::logic::play::Widgets;
use crate::kinds::logic::play::builder::Task;
use crate::kinds::logic::play::puzzle::{Entry, Puzzle};
use crate::play::builder::Goal;
use crate::source::{At, Table};

/// `known` are solutions that the build found. `best` is the objective's best value, and whether
/// that is proved.
pub fn interactive(
    puzzle: &Puzzle,
    known: &[Vec<Entry>],
    best: Option<(i64, bool)>,
    goal: Option<Goal<Vec<Entry>>>,
    keys: &mut Table,
    words: &Words,
) -> Result<Interactive, Vec<Fault>> {
    if puzzle.places.len() == puzzle.model.givens.len() {
        let fault = keys.fault("this board has nothing left to fill in");
        return Err(fault.help("show it with `show = \"board\"`").into());
    }
    let check = keys.take::<At<String>>("check")?;
    let timing = check.map(|when| when.keyword("time to check", &["at once", "on request"]));
    let task = Task {
        puzzle: puzzle.clone(),
        known: known.first().cloned().unwrap_or_default(),
        best,
        checks_on_request: timing.transpose()? == Some(1),
        counts_blanks: keys.take("blanks")?.unwrap_or(true),
    };
    Ok(Interactive::new(Widgets::Builder { task, goal }, words))
}
