//! The `show` values of a packing embed.

mod chart;
mod claims;
mod loose;
mod paper;
mod table;

pub use loose::{loose_pieces, piece_to_pick};

use super::fixture::Puzzle;
use super::records::read_side;
use crate::base::fault::Fault;
use crate::fixture::{Interactive, Kind, Part, Request, Shown, View};
use crate::kinds::packing::play::Setup;
use crate::kinds::packing::play::decimal::{Decimal, MAX_UNITS};
use crate::kinds::packing::play::figure::Drawing;
use crate::kinds::packing::play::layout::Layout;
use crate::scene::build::{Card, Link};
use crate::scene::{Block, Counter};
use crate::source::{self, At, Scalar};

type Solved = crate::fixture::Solved<Puzzle>;

const FORMAL_RULES: [&str; 6] = [
    "packing.formal.square",
    "packing.formal.entries",
    "packing.formal.rotated",
    "packing.formal.turn",
    "packing.formal.numbers",
    "packing.formal.valid",
];
/// Of the sample answer under the rules.
const SAMPLE_ENTRIES: usize = 2;
/// In the name of a download, to tell apart layouts with one side.
const ID_DIGITS: usize = 6;

pub fn of(puzzle: &Puzzle) -> Vec<View<Puzzle>> {
    let mut record = View::new("record", claims::record);
    if puzzle.record.is_none() {
        record = record.withheld("this fixture has no `[record]` to compare with");
    }
    let mut history = View::new("history", claims::history);
    if puzzle.history.is_empty() {
        history = history.withheld("this fixture has no `[[history]]` to show");
    }
    vec![
        View::new("board", board).on_paper(task),
        View::new("rules", rules),
        View::new("layout", layout),
        View::new("bounds", claims::bounds),
        record,
        history,
        View::new("note", claims::note),
        View::new("editor", editor).on_paper(task),
        View::of_several("table", table::show),
        View::of_several("gallery", gallery),
    ]
}

fn board(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    Ok(vec![puzzle.figure(None, request.words).into()])
}

fn rules(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    let count = puzzle.pieces.list.len();
    let limit = request.words.number(MAX_UNITS);
    let rules = FORMAL_RULES.map(|key| say!(request.words, key, count = count, limit = limit));
    let mut start = puzzle.shelf.clone();
    start.placements.truncate(SAMPLE_ENTRIES);
    let mut sample = puzzle.write_answer(&start);
    if count > SAMPLE_ENTRIES {
        sample = sample.replace("}\n  ]", "},\n    …\n  ]");
    }
    Ok(vec![vec![Block::list(&rules), Block::code(&sample)].into()])
}

/// The layout that `key` names, if the embed has that key.
fn named_layout(
    Solved { puzzle, solution }: &Solved,
    key: &'static str,
    request: &mut Request,
) -> Result<Option<Layout>, Vec<Fault>> {
    const NAMES: [&str; 3] = ["best", "shelf", "loose"];
    let Some(name) = request.keys.take::<At<String>>(key)? else { return Ok(None) };
    Ok(Some(match NAMES[name.keyword("layout", &NAMES)?] {
        "best" => solution.best.clone(),
        "shelf" => puzzle.shelf.clone(),
        _ => puzzle.pieces.loose_layout(),
    }))
}

fn download(puzzle: &Puzzle, layout: &Layout, request: &mut Request) -> Link {
    let count = puzzle.pieces.list.len();
    let file = puzzle.write_answer(layout);
    let id = &source::short_digest([&file])[..ID_DIGITS];
    let url = format!("{}-{count}-side-{}-{id}.json", puzzle.family.name(), layout.side);
    request.downloads.insert(url.clone(), file);
    let text = say!(request.words, "packing.download", side = layout.side, count = count);
    Link { text, name: None, url, is_download: true }
}

fn layout(solved: &Solved, request: &mut Request) -> Shown {
    let puzzle = &solved.puzzle;
    let words = request.words;
    let named = named_layout(solved, "layout", request)?;
    let layout = named.as_ref().unwrap_or(&solved.solution.best);
    let counters = vec![
        Counter::new(say!(words, "packing.column.side"), layout.side),
        Counter::new(say!(words, "packing.fact.area"), words.number(puzzle.pieces.area())),
        Counter::new(say!(words, "packing.waste"), puzzle.waste(layout)),
    ];
    let blocks = vec![
        Block::Counters(counters),
        Block::note(words.get("packing.waste-note")),
        Block::link(&download(puzzle, layout, request)),
    ];
    Ok(vec![puzzle.figure(Some(layout), words).into(), blocks.into()])
}

/// The side to reach, if the embed sets one.
fn read_goal(best: Decimal, request: &mut Request) -> Result<Option<At<Decimal>>, Vec<Fault>> {
    let Some(goal) = request.keys.take::<Scalar>("goal")? else { return Ok(None) };
    let side = if goal.0.value.eq_ignore_ascii_case("best") { best } else { read_side(&goal)? };
    if side < best {
        let message = format!("no layout of side {side} is known: the best has side {best}");
        return Err(goal.0.fault(message).into());
    }
    Ok(Some(goal.0.with(side)))
}

fn task(Solved { puzzle, solution }: &Solved, request: &mut Request) -> Shown {
    let best = &solution.best;
    let goal = read_goal(best.side, request)?.map_or(best.side, |goal| goal.value);
    Ok(vec![paper::task(puzzle, best, goal, request.words)])
}

fn editor(solved: &Solved, request: &mut Request) -> Shown {
    let Solved { puzzle, solution } = solved;
    let opening = named_layout(solved, "start", request)?.unwrap_or_else(|| puzzle.shelf.clone());
    let goal = read_goal(solution.best.side, request)?;
    if let Some(goal) = &goal
        && goal.value >= opening.side
    {
        let side = opening.side;
        let message = format!("the editor starts at side {side}, which already meets this goal");
        return Err(goal.fault(message).help("add `start = \"loose\"`").into());
    }
    let goal = goal.map(|goal| goal.value);
    let best = solution.best.clone();
    let pieces = puzzle.pieces.clone();
    let setup = Setup { pieces, shelf: puzzle.shelf.clone(), best, opening, goal };
    let mut editor = Interactive::new(setup, request.words);
    if let Some(goal) = goal {
        editor.is_exercise = true;
        editor.meaning = goal.to_string();
    }
    Ok(vec![Part::Interactive(editor)])
}

fn gallery(_: &Solved, request: &mut Request) -> Shown {
    let words = request.words;
    let mut cards = Vec::new();
    for Solved { puzzle, solution } in request.all()? {
        let drawing = Drawing { is_small: true, ..Drawing::of(&puzzle.pieces, &solution.best) };
        let count = puzzle.pieces.list.len();
        let heading = say!(words, "packing.card", count = count, side = solution.best.side);
        cards.push(Card::plain(drawing.figure(words), heading));
    }
    Ok(vec![Block::cards(&cards).into()])
}
