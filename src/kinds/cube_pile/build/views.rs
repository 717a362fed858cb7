//! The `show` values of a cube-pile embed.

use super::game;
use crate::base::fault::Fault;
use crate::base::words::Words;
use crate::fixture::views::LabelledFact;
use crate::fixture::{Interactive, Part, Request, Shown, Task, View};
use crate::kinds::cube_pile::play::pile::Pile;
use crate::kinds::cube_pile::play::{Hidden, Widgets, figure, plan, round};
use crate::scene::build::Card;
use crate::scene::figure::{Figure, Shape};
use crate::scene::{Block, Counter, Scene, Tone};
use crate::source::At;

pub type Solved = crate::fixture::Solved<Pile>;

const HEIGHT_TEXT_SIZE: i32 = 13;
const AUDIT_FACTS: &[LabelledFact] = &[
    ("total", "cube-pile.fact.total"),
    ("faces", "cube-pile.fact.faces"),
    ("hidden", "cube-pile.fact.hidden"),
    ("height_choices", "cube-pile.fact.height-choices"),
    ("picture_matches", "cube-pile.fact.picture-matches"),
    ("picture_least", "cube-pile.fact.picture-least"),
    ("picture_most", "cube-pile.fact.picture-most"),
];

pub fn all() -> Vec<View<Pile>> {
    vec![
        View::new("board", board).on_paper(tasks),
        View::new("picture", picture),
        View::new("columns", columns),
        View::new("layers", layers),
        View::new("explorer", explorer),
        View::new("look-alikes", look_alikes),
        View::new("audit", audit),
        View::of_several("game", game::show).on_paper(tasks),
    ]
}

/// Reads `scanner`. It may be turned off only if each pile's total is settled without it.
pub fn has_scanner(piles: &[&Solved], request: &mut Request) -> Result<bool, Vec<Fault>> {
    let key = match request.keys.take::<At<bool>>("scanner")? {
        Some(key) if !key.value => key,
        _ => return Ok(true),
    };
    match piles.iter().find(|pile| !pile.solution.settles_total()) {
        None => Ok(false),
        Some(unsettled) => {
            let fault = key.fault("without the scanner, the total is not settled");
            Err(fault.help(why_unsettled(unsettled)).into())
        }
    }
}

fn why_unsettled(Solved { puzzle, solution }: &Solved) -> String {
    let mut look_alikes = solution.look_alikes(puzzle);
    let Some(other) = look_alikes.find(|other| other.total() != puzzle.total()) else {
        return "the audit ran out of budget: raise `effort` in the fixture".to_owned();
    };
    let own = describe(puzzle);
    let other = describe(other);
    format!("the pile {own},\nlooks just like {other}\nshow the scanner, or change the pile")
}

/// With its heights as a fixture would write them.
fn describe(pile: &Pile) -> String {
    format!("{:?}, with {} cubes", pile.heights, pile.total())
}

/// The figures in a row of their own, and any blocks under them.
fn stacked(Scene { figures, blocks }: Scene) -> Vec<Part> {
    let mut parts = vec![Part::figures(figures)];
    if !blocks.is_empty() {
        parts.push(blocks.into());
    }
    parts
}

fn board(solved: &Solved, request: &mut Request) -> Shown {
    let has_scanner = has_scanner(&[solved], request)?;
    Ok(stacked(round::to_count(&solved.puzzle, has_scanner, request.words)))
}

fn tasks(_: &Solved, request: &mut Request) -> Shown {
    let mut piles = request.all::<Pile>()?;
    if let Some(rounds) = request.keys.take::<i64>("rounds")? {
        piles.truncate(rounds as usize);
    }
    let has_scanner = has_scanner(&piles, request)?;
    Ok(piles.iter().map(|pile| task(&pile.puzzle, has_scanner, request.words)).collect())
}

fn task(pile: &Pile, has_scanner: bool, words: &Words) -> Part {
    let mut answer = round::explanation(pile, words);
    let total = Task::answer_line(&pile.total().to_string(), words);
    answer.blocks.insert(0, Block::Callout(Tone::Plain, total));
    Part::Task(Task {
        ask: say!(words, "cube-pile.how-many"),
        blank: round::to_count(pile, has_scanner, words),
        needs_lines: true,
        cut_outs: Vec::new(),
        answer,
    })
}

fn picture(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    if request.is_in_question {
        let message = "a picture alone does not settle a pile, so a question cannot use it";
        let help = "leave out `show`, and write `scanner = false`";
        return Err(request.fixtures.fault(message).help(help).into());
    }
    Ok(vec![figure::described(puzzle, request.words).into()])
}

/// The pile, and beside it a plan with each column's height.
fn with_heights(pile: &Pile, words: &Words) -> Vec<Figure> {
    let rows = plan::rows_in_words(pile, words, &|x, y| pile.height(x, y).to_string());
    let mut heights = plan::grid(pile, 0, words.get("cube-pile.heights"), &rows, Hidden::Unmarked);
    for [x, y, height] in pile.columns() {
        heights.add(Shape::text("dark", plan::middle(x, y), HEIGHT_TEXT_SIZE, height));
    }
    vec![figure::described(pile, words), heights.role("plan numbered")]
}

fn columns(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    let heights = puzzle.heights.iter().flatten().filter(|height| **height > 0);
    let sum = round::sum(heights.map(|height| *height as usize));
    let counter = Counter::new(say!(request.words, "cube-pile.by-columns"), sum);
    let figures = with_heights(puzzle, request.words);
    Ok(stacked(Scene { figures, blocks: vec![Block::Counters(vec![counter])] }))
}

fn layers(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    Ok(stacked(round::explanation(puzzle, request.words)))
}

fn explorer(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    Ok(vec![Part::Interactive(Interactive {
        is_exercise: true,
        fallback: Some(round::explanation(puzzle, request.words)),
        ..Interactive::new(Widgets::Explorer(puzzle.clone()), request.words)
    })])
}

fn card(pile: &Pile, heading: &str, words: &Words) -> Card {
    let heading = say!(words, heading, total = pile.total());
    Card { figures: with_heights(pile, words), tone: Tone::Plain, heading, text: String::new() }
}

fn look_alikes(Solved { puzzle, solution }: &Solved, request: &mut Request) -> Shown {
    let words = request.words;
    let mut cards = vec![card(puzzle, "cube-pile.this-pile", words)];
    for other in solution.look_alikes(puzzle) {
        cards.push(card(other, "cube-pile.look-alike", words));
    }
    let count = request.fact("picture_matches");
    let note = say!(words, "cube-pile.matches", count = count, height = puzzle.tallest());
    Ok(vec![vec![Block::cards(&cards), Block::note(&note)].into()])
}

fn audit(_: &Solved, request: &mut Request) -> Shown {
    let counters = request.fact_counters(AUDIT_FACTS);
    Ok(vec![Part::Fold(say!(request.words, "audit.reveal"), vec![counters.into()])])
}
