//! A puzzle or a game as a task on a worksheet.

use super::{Solved, captions, map};
use crate::base::words::Words;
use crate::fixture::{Part, Request, Shown, Task};
use crate::kinds::moves::play::line::Line;
use crate::kinds::moves::play::look::Display;
use crate::scene::{Block, Scene};
use crate::source::At;

const PAPER_ZOOM: i32 = 100;
/// An answer key lists this many moves.
const MAX_LISTED: usize = 40;

pub fn task(solved: &Solved, request: &mut Request) -> Shown {
    let Solved { puzzle: moves, solution } = solved;
    let words = request.words;
    let asks_shortest = request
        .keys
        .take::<At<String>>("aim")?
        .is_some_and(|aim| aim.keyword("aim", &["shortest"]).is_ok());
    let key = match &solution.game {
        Some(_) if request.keys.take::<At<String>>("starts")?.is_some() => {
            "moves.paper.game-started"
        }
        Some(_) => "moves.paper.game",
        None if asks_shortest => "moves.paper.shortest",
        None => "moves.paper.puzzle",
    };
    let ask = format!("{}\n{}", moves.rules_in_words(words).join(" "), say!(words, key));
    let mut figures = vec![moves.draw(&moves.program().opening, words).for_paper(PAPER_ZOOM)];
    let mut blocks = Vec::new();
    if moves.puzzle.look.sites.iter().any(|site| matches!(site.display, Display::Light)) {
        blocks.push(Block::note(words.get("moves.paper.lights")));
    }
    // Nothing else says what the goal is.
    if let Some(line) =
        moves.best_line(solution).filter(|_| moves.about.is_none() && solution.game.is_none())
    {
        figures.push(moves.draw(&line.last().position, words).for_paper(PAPER_ZOOM));
        blocks.push(Block::note(words.get("moves.paper.goal")));
    }
    let answer = answer_key(solved, words).into();
    Ok(vec![Part::Task(Task {
        ask,
        blank: Scene { figures, blocks },
        needs_lines: true,
        cut_outs: Vec::new(),
        answer,
    })])
}

fn answer_key(Solved { puzzle: moves, solution }: &Solved, words: &Words) -> Vec<Block> {
    let Some(line) = moves.best_line(solution) else {
        let is_hopeless =
            solution.puzzle.as_ref().is_some_and(|puzzle| puzzle.is_solvable == Some(false));
        return vec![Block::note(words.get(if is_hopeless {
            "moves.hint.hopeless"
        } else {
            "moves.hint.unknown"
        }))];
    };
    let shown = 1..=line.moves().min(MAX_LISTED);
    let mut labels: Vec<_> =
        shown.map(|stage| line.numbered_label(stage, &moves.puzzle, words)).collect();
    if line.moves() > MAX_LISTED {
        labels.push("…".to_owned());
    }
    vec![Block::note(&captions(solution, &line, words).0), Block::note(&labels.join(" "))]
}

/// A map to play on asks for a way to be traced.
pub fn map(solved: &Solved, request: &mut Request) -> Shown {
    let words = request.words;
    let map = map::of(solved, request)?;
    let still = map::still(&map, solved, request)?.for_paper(PAPER_ZOOM);
    if !request.keys.take("play")?.unwrap_or(true) || solved.solution.game.is_some() {
        return Ok(vec![still.into()]);
    }
    let blank = map.draw(&Line::new(&solved.puzzle.puzzle), words).for_paper(PAPER_ZOOM);
    let (blank, answer) = (Scene::new(blank, Vec::new()), Scene::new(still, Vec::new()));
    let ask = say!(words, "moves.paper.map");
    Ok(vec![Part::Task(Task { ask, blank, needs_lines: false, cut_outs: Vec::new(), answer })])
}
