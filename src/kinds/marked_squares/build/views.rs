//! The `show` values of a marked-squares embed.

use super::fixture::Puzzle;
use super::kind::Arrangements;
use super::{examples, tables};
use crate::base::fault::Fault;
use crate::base::grid::Symmetry;
use crate::base::words::Words;
use crate::fixture::views::LabelledFact;
use crate::fixture::views::buildable::{self, Blank, Buildable, Wanted};
use crate::fixture::{Interactive, Kind, Part, Request, Shown, View, list_cover};
use crate::kinds::marked_squares::play::figure::Drawing;
use crate::kinds::marked_squares::play::model::Model;
use crate::kinds::marked_squares::play::square::Square;
use crate::kinds::marked_squares::play::{Widgets, worked};
use crate::play::builder::collection::{Goal, is_same_solution};
use crate::play::drawn::Drawn;
use crate::play::rules::Rules;
use crate::scene::build::Card;
use crate::scene::{Block, Scene};
use crate::source::At;

type Solved = crate::fixture::Solved<Puzzle>;

/// Large enough to draw on with a pencil.
const PAPER_ZOOM: i32 = 130;

pub fn all() -> Vec<View<Puzzle>> {
    let mut views = vec![
        View::new("board", board).on_paper(board_on_paper),
        View::new("rules", rules),
        View::new("verdicts", verdicts),
        View::new("candidates", candidates),
        View::new("trials", trials),
        View::new("explorer", explorer),
        View::new("worked", worked),
    ];
    views.extend(buildable::views());
    views.push(View::new("replay", buildable::replay));
    views
}

impl Puzzle {
    fn mark(&self, id: &At<String>) -> Result<usize, Fault> {
        id.keyword("mark", &self.board.marks.iter().map(|mark| &mark.id).collect::<Vec<_>>())
    }

    fn position(&self, name: &At<String>) -> Result<&Vec<Square>, Fault> {
        let names: Vec<_> = self.positions.keys().collect();
        Ok(&self.positions[names[name.keyword("position", &names)?]])
    }

    /// A position that solves the board.
    fn arrangement(&self, name: &At<String>, words: &Words) -> Result<&Vec<Square>, Fault> {
        let squares = self.position(name)?;
        let verdict = self.board.check(squares, words);
        if !verdict.is_solved() {
            let fault = name.fault(format!("`{}` is not a complete arrangement", name.value));
            return Err(fault.help(verdict.problems().join("\n")));
        }
        Ok(squares)
    }

    /// The marks whose squares are not the same in every arrangement.
    fn varying_marks(&self, listed: &[Vec<Square>]) -> Vec<usize> {
        let marks = 0..self.board.marks.len();
        marks.filter(|&mark| listed.iter().any(|other| other[mark] != listed[0][mark])).collect()
    }

    /// "B2: down and left, side 3." for each of these marks.
    fn describe(&self, marks: &[usize], arrangement: &[Square], words: &Words) -> String {
        let mut sentences = Vec::new();
        for &mark in marks {
            let square = self.board.describe(mark, arrangement[mark], words);
            let id = &self.board.marks[mark].id;
            let key = "marked-squares.gallery.difference";
            sentences.push(say!(words, key, mark = id, square = square));
        }
        sentences.join(" ")
    }
}

fn board(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    let squares = request.keys.take("position")?.map(|name| puzzle.position(&name)).transpose()?;
    let focus = request.keys.take("mark")?.map(|id| puzzle.mark(&id)).transpose()?;
    let drawing = Drawing::of(&puzzle.board, squares.map_or(&[], Vec::as_slice));
    // No clash is marked, so that a question can ask about the picture.
    Ok(vec![Drawing { focus, shows_clashes: false, ..drawing }.figure(request.words).into()])
}

fn board_on_paper(solved: &Solved, request: &mut Request) -> Shown {
    // With squares or a ring on it, a board is an illustration.
    if request.keys.has("position") || request.keys.has("mark") {
        board(solved, request)
    } else {
        buildable::task(solved, request)
    }
}

fn rules(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    Ok(vec![Block::cards(&examples::rule_cards(puzzle.least_sides, request.words)).into()])
}

fn verdicts(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    let words = request.words;
    let Some(names) = request.keys.take::<Vec<At<String>>>("positions")? else {
        return Ok(vec![Block::cards(&examples::case_cards(puzzle.least_sides, words)).into()]);
    };
    let mut cards = Vec::new();
    for name in &names {
        cards.push(examples::position_card(&puzzle.board, puzzle.position(name)?, words));
    }
    Ok(vec![Block::cards(&cards).into()])
}

fn candidates(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    Ok(vec![tables::candidates(&puzzle.board, request.words).into()])
}

fn trials(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    let mark = puzzle.mark(&request.keys.require("mark")?)?;
    let drawing = Drawing { focus: Some(mark), ..Drawing::of(&puzzle.board, &[]) };
    let table = tables::trials(&puzzle.board, mark, request.words);
    Ok(vec![Part::Scene(Scene::new(drawing.figure(request.words), vec![table]))])
}

fn explorer(Solved { puzzle, .. }: &Solved, request: &mut Request) -> Shown {
    let words = request.words;
    let table = tables::candidates(&puzzle.board, words);
    Ok(vec![Part::Interactive(Interactive {
        fallback: Some(Scene::new(puzzle.figure(None, words), vec![table])),
        ..Interactive::new(Widgets::Explorer(puzzle.board.clone()), words)
    })])
}

fn worked(Solved { puzzle, solution }: &Solved, request: &mut Request) -> Shown {
    let words = request.words;
    let squares = match (request.keys.take("position")?, solution.listed.first()) {
        (Some(name), _) => puzzle.arrangement(&name, words)?,
        (None, Some(first)) => first,
        (None, None) => {
            return Err(request.fixtures.fault("this board has no arrangement to show").into());
        }
    };
    let account = worked::account(&puzzle.board, squares, words);
    Ok(vec![Part::Interactive(Interactive {
        is_exercise: true,
        meaning: puzzle.write_answer(squares).replace(char::is_whitespace, ""),
        fallback: Some(Scene::new(puzzle.figure(Some(squares), words), account)),
        ..Interactive::new(Widgets::Worked(puzzle.board.clone(), squares.clone()), words)
    })])
}

impl Buildable for Puzzle {
    const AUDIT_FACTS: &'static [LabelledFact] = &[
        ("candidates", "marked-squares.fact.candidates"),
        ("combinations", "marked-squares.fact.combinations"),
        ("solutions", "marked-squares.fact.solutions"),
        ("unique", "marked-squares.fact.unique"),
        ("rarest", "marked-squares.fact.rarest"),
    ];

    fn solutions(arrangements: &Arrangements) -> &Arrangements {
        arrangements
    }

    fn builder(
        &self,
        _: &Arrangements,
        goal: Option<Goal<Vec<Square>>>,
        request: &mut Request,
    ) -> Result<Interactive, Vec<Fault>> {
        let words = request.words;
        Ok(Interactive::new(Widgets::Builder(self.board.clone(), goal), words))
    }

    fn replay(&self, words: &Words) -> Option<Interactive> {
        Some(Interactive::new(Widgets::Replay(self.board.clone()), words))
    }

    fn audit_table(&self, words: &Words) -> Block {
        tables::candidates(&self.board, words)
    }

    fn card(&self, listed: &[Vec<Square>], index: usize, words: &Words) -> Card {
        let squares = &listed[index];
        let varying = self.varying_marks(listed);
        let stressed: Vec<_> = varying.iter().map(|mark| squares[*mark]).collect();
        let drawing = Drawing::new(&self.board, Drawn::stressing(squares, &stressed));
        let figure = Drawing { shows_axes: false, ..drawing }.figure(words);
        let heading = say!(words, "marked-squares.gallery.heading", number = index + 1);
        Card { text: self.describe(&varying, squares, words), ..Card::plain(figure, heading) }
    }

    fn gallery_note(&self, listed: &[Vec<Square>], words: &Words) -> Option<String> {
        (listed.len() > 1).then(|| say!(words, "marked-squares.gallery.note"))
    }

    fn blank(&self, _: Wanted, request: &mut Request) -> Result<Blank, Vec<Fault>> {
        let sides = self.least_sides;
        Ok(Blank {
            ask: say!(
                request.words,
                "marked-squares.task",
                white = sides.white,
                black = sides.black
            ),
            figures: vec![self.figure(None, request.words).for_paper(PAPER_ZOOM)],
            cut_outs: Vec::new(),
        })
    }

    /// In black and white, squares that overlap are hard to tell apart.
    fn key_note(&self, squares: &Vec<Square>, words: &Words) -> Option<String> {
        let marks: Vec<_> = (0..self.board.marks.len()).collect();
        Some(self.describe(&marks, squares, words))
    }

    fn symmetries(&self) -> Vec<Symmetry> {
        self.board.symmetries()
    }

    fn is_copy(&self, one: &Vec<Square>, other: &Vec<Square>, symmetry: Symmetry) -> bool {
        let image: Vec<_> = one.iter().map(|square| square.image(symmetry)).collect();
        is_same_solution(&image, other)
    }

    fn list(&self, _: &Arrangements, max_listed: usize) -> Vec<Vec<Square>> {
        list_cover(&Model::new(self.board.clone()), max_listed)
    }
}
