//! The view `builder`: its own keys, and the data that its page carries.

use super::kind::Solution;
use super::read::Logic;
use crate::base::fault::Fault;
use crate::engine::build::Count;
use crate::engine::logic::reason::Notation;
use crate::fixture::Request;
use crate::fixture::views::Interactive;
use crate::kinds::logic::play::Widgets;
use crate::kinds::logic::play::builder::Task;
use crate::kinds::logic::play::puzzle::{Entry, Puzzle, Token};
use crate::play::board::{Glyph, Spot};
use crate::play::builder::Goal;
use crate::source::At;

/// A line with more values than this is chosen and then given one, as a cell is.
const MAX_BRUSHES: usize = 4;

pub fn interactive(
    logic: &Logic,
    solution: &Solution,
    goal: Option<Goal<Vec<Entry>>>,
    request: &mut Request,
) -> Result<Interactive, Vec<Fault>> {
    let puzzle = &logic.puzzle;
    let keys = &mut request.keys;
    if puzzle.places.len() == puzzle.model.givens.len() {
        let fault = keys.fault("this board has nothing left to fill in");
        return Err(fault.help("show it with `show = \"board\"`").into());
    }
    let check = keys.take::<At<String>>("check")?;
    let timing = check.map(|when| when.keyword("time to check", &["at once", "on request"]));
    let task = Task {
        puzzle: puzzle.clone(),
        rules: logic.rules_in_words(request.words),
        known: solution.solutions.listed.first().cloned().unwrap_or_default(),
        knows_all: matches!(solution.solutions.count, Count::Exactly(0 | 1)),
        best: solution.best,
        notation: notation(puzzle),
        checks_on_request: timing.transpose()? == Some(1),
        counts_blanks: keys.take("blanks")?.unwrap_or(logic.allows_blanks),
    };
    Ok(Interactive::new(Widgets::Builder { task, goal }, request.words))
}

/// Where values are written there are notes. Where they are painted, lines may be added one at a time.
pub fn notation(puzzle: &Puzzle) -> Notation {
    let faces = puzzle.faces(0);
    let is_count = |value: usize| match faces[value].glyph {
        Glyph::Cross => value == 0,
        Glyph::Lines(count) => count as usize == value,
        _ => false,
    };
    if !is_painted(puzzle) {
        Notation::Notes
    } else if faces.len() > 2 && (0..faces.len()).all(is_count) {
        Notation::Counts
    } else {
        Notation::Nothing
    }
}

/// Lines are, and so are two values of a board unless they are digits, letters or colours.
fn is_painted(puzzle: &Puzzle) -> bool {
    let first = puzzle.places[0];
    if puzzle.places.iter().any(|place| place.palette != first.palette) {
        return false;
    }
    let faces = puzzle.faces(0);
    let is_word = |token: &Token| matches!(token, Token::Word(word) if word.chars().count() > 1);
    let is_written = faces.iter().all(|face| matches!(face.glyph, Glyph::Text(_)));
    match (first.spot, faces.len()) {
        (Spot::Named(_), _) => false,
        (Spot::Cell(_), 2) => !is_written || puzzle.tokens(0).iter().all(is_word),
        (Spot::Node(_), 2) => !is_written,
        (spot, count) => spot.is_line() && (2..=MAX_BRUSHES).contains(&count),
    }
}
