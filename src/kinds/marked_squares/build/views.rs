//! The `show` values of a marked-squares embed.

use super::examples;
use super::fixture::Puzzle;
use super::tables;
use crate::base::fault::Fault;
use crate::base::words::Words;
use crate::engine::build::Count;
use crate::fixture::{
    Interactive, Kind, Part, Pick, Request, Shown, Task, View, folded_audit, gallery,
};
use crate::kinds::marked_squares::play::Widgets;
use crate::kinds::marked_squares::play::board::{Board, Square};
use crate::kinds::marked_squares::play::figure::Drawing;
use crate::kinds::marked_squares::play::worked;
use crate::play::rules::{Rules, Verdict};
use crate::scene::{Block, Card, Scene, Tone};
use crate::source::At;

type Solved = crate::fixture::Solved<Puzzle>;

pub const ALL: &[View<Puzzle>] = &[
    View::new("board", board).on_paper(task),
    View::new("rules", rules),
    View::new("verdicts", verdicts),
    View::new("candidates", candidates),
    View::new("trials", trials),
    View::new("explorer", explorer),
    View::new("worked", worked),
    View::new("builder", builder).on_paper(task),
    View::new("audit", audit),
    View::new("replay", replay),
    View::new("gallery", arrangements),
];

impl Puzzle {
    fn mark(&self, id: &At<String>) -> Result<usize, Fault> {
        id.keyword("mark", &self.board.marks.iter().map(|mark| &mark.id).collect::<Vec<_>>())
    }

    fn position(&self, name: &At<String>) -> Result<&Vec<Square>, Fault> {
        let names: Vec<_> = self.positions.keys().collect();
        Ok(&self.positions[names[name.keyword("position", &names)?]])
    }
}

fn board(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    let squares = request.keys.take("position")?.map(|name| puzzle.position(&name)).transpose()?;
    let focus = request.keys.take("mark")?.map(|id| puzzle.mark(&id)).transpose()?;
    let drawing = Drawing::of(&puzzle.board, squares.map_or(&[], Vec::as_slice));
    // No clash is marked, so that a question can ask about the picture.
    Ok(vec![Drawing { focus, shows_clashes: false, ..drawing }.figure(request.words).into()])
}

fn rules(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    Ok(vec![vec![Block::Cards(examples::rule_cards(puzzle.least_sides, request.words))].into()])
}

fn verdicts(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    let card = |name: &At<String>| {
        Ok(examples::verdict_card(
            Drawing::of(&puzzle.board, puzzle.position(name)?),
            "",
            request.words,
        ))
    };
    let cards = match request.keys.take::<Vec<At<String>>>("positions")? {
        Some(names) => names.iter().map(card).collect::<Result<_, Fault>>()?,
        None => examples::verdict_cards(puzzle.least_sides, request.words),
    };
    Ok(vec![vec![Block::Cards(cards)].into()])
}

fn candidates(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    Ok(vec![vec![tables::candidates(&puzzle.board, request.words)].into()])
}

fn trials(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    let mark = puzzle.mark(&request.keys.require("mark")?)?;
    let figure =
        Drawing { focus: Some(mark), ..Drawing::of(&puzzle.board, &[]) }.figure(request.words);
    Ok(vec![Part::Scene(Scene::new(
        figure,
        vec![tables::trials(&puzzle.board, mark, request.words)],
    ))])
}

fn explorer(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    let (board, words) = (&puzzle.board, request.words);
    let fallback = Scene::new(board.figure(None, words), vec![tables::candidates(board, words)]);
    let play = Interactive::new(Widgets::Explorer(board.clone()), words);
    Ok(vec![Part::Interactive(Interactive { fallback: Some(fallback), ..play })])
}

fn worked(Solved { puzzle, solution }: &Solved, request: &mut Request) -> Shown {
    let (board, words) = (&puzzle.board, request.words);
    let squares = match request.keys.take::<At<String>>("position")? {
        None => solution
            .listed
            .first()
            .ok_or_else(|| request.fixtures.fault("this board has no arrangement to show"))?,
        Some(name) => {
            let squares = puzzle.position(&name)?;
            let verdict = board.check(squares);
            if verdict != Verdict::Solved {
                let fault = name.fault(format!("`{}` is not a complete arrangement", name.value));
                return Err(fault.help(verdict.problems(Board::KIND, words).join("\n")).into());
            }
            squares
        }
    };
    Ok(vec![Part::Interactive(Interactive {
        is_exercise: true,
        meaning: puzzle.write_answer(squares).replace(char::is_whitespace, ""),
        fallback: Some(Scene::new(
            board.figure(Some(squares), words),
            worked::account(board, squares, words),
        )),
        ..Interactive::new(Widgets::Worked(board.clone(), squares.clone()), words)
    })])
}

fn builder(Solved { puzzle, solution }: &Solved, request: &mut Request) -> Shown {
    let play = Interactive::new(Widgets::Builder(puzzle.board.clone()), request.words);
    // A board that cannot be solved must not hold a mission shut.
    Ok(vec![Part::Interactive(Interactive {
        is_exercise: solution.count.known() > 0,
        is_impossible: solution.count == Count::Exactly(0),
        ..play
    })])
}

fn replay(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    Ok(vec![Part::Interactive(Interactive::new(
        Widgets::Replay(puzzle.board.clone()),
        request.words,
    ))])
}

fn audit(solved: &Solved, request: &mut Request) -> Shown {
    let names = ["candidates", "combinations", "solutions", "unique", "rarest"];
    let table = tables::candidates(&solved.puzzle.board, request.words);
    folded_audit(&names, table, request, |request| replay(solved, request))
}

fn task(solved: &Solved, request: &mut Request) -> Shown {
    let (Solved { puzzle, solution }, words) = (solved, request.words);
    // With squares or a ring on it, a board is an illustration.
    if request.keys.has("position") || request.keys.has("mark") {
        return board(solved, request);
    }
    let ([white, black], blank) = (puzzle.least_sides, puzzle.board.figure(None, words));
    let picture = solution.listed.first().map(|squares| puzzle.board.figure(Some(squares), words));
    let mut answer = Task::solution(picture, solution.count, words);
    // In black and white, squares that overlap are hard to tell apart.
    let describe =
        |(mark, square): (usize, &Square)| puzzle.board.describe_with_id(mark, *square, words);
    let squares = solution.listed.iter().take(1).flat_map(|squares| squares.iter().enumerate());
    answer.blocks.push(Block::Note(squares.map(describe).collect::<Vec<_>>().join(" ")));
    Ok(vec![Part::Task(Task {
        ask: say!(words, "marked-squares.task", white = white, black = black),
        blank: Scene::new(blank.for_paper(130), Vec::new()),
        needs_lines: false,
        cut_outs: Vec::new(),
        answer,
    })])
}

fn arrangements(Solved { puzzle, solution }: &Solved, request: &mut Request) -> Shown {
    let (board, words, listed) = (&puzzle.board, request.words, &solution.listed);
    let varies = |mark: &usize| listed.iter().any(|squares| squares[*mark] != listed[0][*mark]);
    let varying: Vec<usize> = (0..board.marks.len()).filter(varies).collect();
    let card = |(index, squares): (usize, &Vec<Square>)| {
        let stressed: Vec<_> = varying.iter().map(|mark| squares[*mark]).collect();
        let describe = |&mark: &usize| board.describe_with_id(mark, squares[mark], words);
        let drawing =
            Drawing { stressed: &stressed, shows_axes: false, ..Drawing::of(board, squares) };
        Card {
            figures: vec![drawing.figure(words)],
            tone: Tone::Plain,
            heading: say!(words, "marked-squares.gallery.heading", number = index + 1),
            text: varying.iter().map(describe).collect::<Vec<_>>().join(" "),
        }
    };
    let note = (!varying.is_empty()).then(|| say!(words, "marked-squares.gallery.note"));
    gallery(listed.iter().enumerate().map(card), solution.count, note, request)
}

pub fn pick_mark(Solved { puzzle, .. }: &Solved, words: &Words) -> Pick {
    let figure = Drawing { on_tap: Some("pick"), ..Drawing::of(&puzzle.board, &[]) }.figure(words);
    Pick { figure, names: puzzle.board.marks.iter().map(|mark| mark.id.clone()).collect() }
}
