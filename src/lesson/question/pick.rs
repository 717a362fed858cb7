//! A question that is answered by picking on a figure: its answers' spelling, and its task on paper.

use super::answer::Value;
use crate::base::grid::Point;
use crate::base::words::Words;
use crate::fixture::{Pick, Task};
use crate::play::question::choices::Choice;
use crate::scene::{Block, Html, Tone};

/// `(2, 1)` for `2,1` and the like. Any other value stays as it is.
pub fn respelt(value: &Value) -> Value {
    match read_cell(&value.to_string()) {
        Some(cell) => value.respelt(&cell.to_string()),
        None => value.clone(),
    }
}

fn read_cell(text: &str) -> Option<Point> {
    let bracketed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let (x, y) = bracketed.unwrap_or(text).split_once(',')?;
    Some(Point::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
}

/// The learner marks the figure. The key has the right spots marked, and names them.
pub fn task(
    pick: &Pick,
    options: &[Choice],
    several: bool,
    explanation: &Html,
    words: &Words,
) -> Task {
    let pairs = pick.spots.iter().zip(options);
    let right: Vec<_> = pairs.filter(|(_, option)| option.right).map(|(spot, _)| spot).collect();
    let texts: Vec<_> = right.iter().map(|spot| spot.text.clone()).collect();
    let mut names = words.list(&texts);
    if !several && right.len() > 1 {
        names = say!(words, "pick.any-of", names = names);
    }
    let mut answer = pick.marking(&right);
    let line = Task::answer_line(&names, words).then(explanation);
    answer.blocks.push(Block::Callout(Tone::Plain, line));
    Task {
        ask: say!(words, if several { "pick.circle-all" } else { "pick.circle-one" }),
        blank: pick.marking(&[]),
        needs_lines: false,
        cut_outs: Vec::new(),
        answer,
    }
}
