//! The `show` values of a cube-pile embed.

use super::game;
use crate::base::fault::Fault;
use crate::fixture::{Interactive, Part, Request, Shown, Task, View, headline_counters};
use crate::kinds::cube_pile::play::Widgets;
use crate::kinds::cube_pile::play::figure;
use crate::kinds::cube_pile::play::pile::Pile;
use crate::kinds::cube_pile::play::plan;
use crate::kinds::cube_pile::play::round;
use crate::scene::{Block, Card, Scene, Tone};
use crate::source::At;

pub type Solved = crate::fixture::Solved<Pile>;

pub const ALL: &[View<Pile>] = &[
    View::new("board", board).on_paper(tasks),
    View::new("picture", picture),
    View::new("columns", columns),
    View::new("layers", layers),
    View::new("explorer", explorer),
    View::new("look-alikes", look_alikes),
    View::new("audit", audit),
    View::of_several("game", game::show).on_paper(tasks),
];

/// Reads `scanner`. It may be turned off only if each pile's total is settled without it.
pub fn has_scanner(piles: &[&Solved], request: &mut Request) -> Result<bool, Vec<Fault>> {
    let Some(key) = request.keys.take::<At<bool>>("scanner")?.filter(|key| !key.value) else {
        return Ok(true);
    };
    let Some(Solved { puzzle, solution }) =
        piles.iter().find(|pile| !pile.solution.settles_total())
    else {
        return Ok(false);
    };
    let describe = |pile: &Pile| format!("{}, with {} cubes", pile.heights_text(), pile.total());
    let help = match solution.look_alikes(puzzle).find(|other| other.total() != puzzle.total()) {
        Some(other) => format!(
            "the pile {},\nlooks just like {}\nshow the scanner, or change the pile",
            describe(puzzle),
            describe(other)
        ),
        None => "the audit ran out of budget: raise `effort` in the fixture".to_owned(),
    };
    Err(key.fault("without the scanner, the total is not settled").help(help).into())
}

fn board(solved: &Solved, request: &mut Request) -> Shown {
    let Scene { figures, blocks } =
        round::to_count(&solved.puzzle, has_scanner(&[solved], request)?, request.words);
    let note = (!blocks.is_empty()).then(|| blocks.into());
    Ok([Part::Scene(Scene { figures, blocks: Vec::new() })].into_iter().chain(note).collect())
}

fn tasks(_: &Solved, request: &mut Request) -> Shown {
    let (mut piles, words) = (request.all::<Pile>()?, request.words);
    piles
        .truncate(request.keys.take::<i64>("rounds")?.map_or(usize::MAX, |rounds| rounds as usize));
    let has_scanner = has_scanner(&piles, request)?;
    let task = |Solved { puzzle, .. }: &Solved| {
        let mut answer = round::explanation(puzzle, words);
        answer.blocks.insert(
            0,
            Block::Callout(Tone::Plain, Task::answer_line(&puzzle.total().to_string(), words)),
        );
        Part::Task(Task {
            ask: say!(words, "cube-pile.how-many"),
            blank: round::to_count(puzzle, has_scanner, words),
            needs_lines: true,
            cut_outs: Vec::new(),
            answer,
        })
    };
    Ok(piles.into_iter().map(task).collect())
}

fn picture(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    if request.is_in_question {
        let fault = request
            .fixtures
            .fault("a picture alone does not settle a pile, so a question cannot use it");
        return Err(fault.help("leave out `show`, and write `scanner = false`").into());
    }
    Ok(vec![figure::described(puzzle, request.words).into()])
}

fn columns(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    let words = request.words;
    let heights = puzzle
        .heights
        .iter()
        .flatten()
        .filter(|height| **height > 0)
        .map(|height| *height as usize);
    let figures = vec![figure::described(puzzle, words), plan::heights(puzzle, words)];
    let sum = Block::Counters(vec![(say!(words, "cube-pile.by-columns"), round::sum(heights))]);
    Ok(vec![Part::Scene(Scene { figures, blocks: Vec::new() }), vec![sum].into()])
}

fn layers(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    let Scene { figures, blocks } = round::explanation(puzzle, request.words);
    Ok(vec![Part::Scene(Scene { figures, blocks: Vec::new() }), blocks.into()])
}

fn explorer(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    let play = Interactive::new(Widgets::Explorer(puzzle.clone()), request.words);
    Ok(vec![Part::Interactive(Interactive {
        is_exercise: true,
        fallback: Some(round::explanation(puzzle, request.words)),
        ..play
    })])
}

fn look_alikes(Solved { puzzle, solution }: &Solved, request: &mut Request) -> Shown {
    let words = request.words;
    let piles: Vec<_> = [puzzle].into_iter().chain(solution.look_alikes(puzzle)).collect();
    let card = |(index, pile): (usize, &&Pile)| Card {
        figures: vec![figure::described(pile, words), plan::heights(pile, words)],
        tone: Tone::Plain,
        heading: say!(
            words,
            if index == 0 { "cube-pile.this-pile" } else { "cube-pile.look-alike" },
            total = pile.total()
        ),
        text: String::new(),
    };
    let count = request.fixtures.value[0].facts.in_words("picture_matches", words);
    let note =
        Block::Note(say!(words, "cube-pile.matches", count = count, height = puzzle.tallest()));
    Ok(vec![vec![Block::Cards(piles.iter().enumerate().map(card).collect()), note].into()])
}

fn audit(_: &Solved, request: &mut Request) -> Shown {
    let names = [
        "total",
        "faces",
        "hidden",
        "height_choices",
        "picture_matches",
        "picture_least",
        "picture_most",
    ];
    let counters = headline_counters(request.fixtures.value[0], &names, request.words);
    Ok(vec![Part::Fold(say!(request.words, "audit.reveal"), vec![vec![counters].into()])])
}
