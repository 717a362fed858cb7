//! The `show` values of an embed of moves.

mod map;
mod outcomes;
mod paper;
mod playing;

use super::read::Moves;
use super::solve::Solution;
use crate::base::words::Words;
use crate::engine::states::{Datum, Ending, Standing};
use crate::fixture::views::LabelledFact;
use crate::fixture::{Interactive, Part, Pick, Request, Shown, Spot as PickSpot, View};
use crate::kinds::moves::play::figure::Drawing;
use crate::kinds::moves::play::line::{Line, MAX_MOVES, Stage};
use crate::kinds::moves::play::{Widgets, tour};
use crate::play::board::Spot;
use crate::scene::figure::Figure;
use crate::scene::{Block, Row, Scene, Table};

type Solved = crate::fixture::Solved<Moves>;

const PUZZLE_FACTS: [LabelledFact; 3] = [
    ("positions", "moves.fact.positions"),
    ("shortest", "moves.fact.shortest"),
    ("shortest_ways", "moves.fact.ways"),
];
const GAME_FACTS: [LabelledFact; 3] = [
    ("positions", "moves.fact.positions"),
    ("winner", "moves.fact.winner"),
    ("winning_moves", "moves.fact.winning-moves"),
];

pub fn all(moves: &Moves) -> Vec<View<Moves>> {
    let mut outcomes = View::new("outcomes", outcomes::view);
    if !moves.program().is_game() {
        outcomes = outcomes.withheld("only a game has won and lost positions");
    }
    vec![
        View::new("board", board),
        View::new("rules", rules),
        View::new("builder", playing::builder).on_paper(paper::task),
        View::new("map", playing::with_map).on_paper(paper::map),
        View::new("solution", solution),
        outcomes,
        View::new("audit", audit),
    ]
}

/// The opening, or the position after some `moves` of the best line.
fn board(Solved { puzzle, solution }: &Solved, request: &mut Request) -> Shown {
    let line = solution.line.as_deref().unwrap_or(&[]);
    let count = request.number("moves", 0..=line.len())?.unwrap_or(0);
    Ok(vec![puzzle.draw(&puzzle.play_out(&line[..count]).position, request.words).into()])
}

fn rules(solved: &Solved, request: &mut Request) -> Shown {
    Ok(vec![Block::list(&solved.puzzle.rules_in_words(request.words)).into()])
}

fn solution(Solved { puzzle, solution }: &Solved, request: &mut Request) -> Shown {
    let words = request.words;
    let Some(line) = puzzle.best_line(solution) else {
        let message = format!("no solution of at most {MAX_MOVES} moves is known");
        return Err(request.fixtures.fault(message).into());
    };
    let (opening, closing) = captions(solution, &line, words);
    let labels: Vec<_> =
        (1..=line.moves()).map(|at| line.numbered_label(at, &puzzle.puzzle, words)).collect();
    let still = Scene::new(
        puzzle.draw(&line.last().position, words),
        vec![Block::note(&opening), Block::list(&labels)],
    );
    let label = say!(
        words,
        if solution.game.is_some() { "moves.show.best-play" } else { "moves.show.solution" }
    );
    if request.is_on_paper {
        return Ok(vec![Part::Fold(label, vec![Part::Scene(still)])]);
    }
    let tour =
        tour::Solution { puzzle: puzzle.puzzle.clone(), choices: line.choices(), opening, closing };
    let widget =
        Interactive { fallback: Some(still), ..Interactive::new(Widgets::Solution(tour), words) };
    Ok(vec![Part::Fold(label, vec![Part::Interactive(widget)])])
}

/// What is said before the best line, and after it.
fn captions(solution: &Solution, line: &Line, words: &Words) -> (String, String) {
    let (before, after) = match (&solution.puzzle, solution.game.as_ref().map(|game| game.standing))
    {
        (Some(puzzle), _) if puzzle.shortest.is_some() => {
            ("moves.show.shortest", "moves.show.reached")
        }
        (Some(_), _) => ("moves.show.some-way", "moves.show.reached"),
        (_, Some(Standing::Won(_))) => ("moves.show.first-wins", "moves.show.first-won"),
        (_, Some(Standing::Lost(_))) => ("moves.show.second-wins", "moves.show.second-won"),
        _ => ("moves.show.draws", "moves.game.drawn"),
    };
    (say!(words, before, count = line.moves()), say!(words, after))
}

fn audit(Solved { solution, .. }: &Solved, request: &mut Request) -> Shown {
    let words = request.words;
    let facts =
        request.fact_counters(if solution.game.is_some() { &GAME_FACTS } else { &PUZZLE_FACTS });
    let row =
        |(distance, count): &(u64, u64)| Row::plain([words.number(distance), words.number(count)]);
    let table = Table {
        caption: say!(words, "moves.show.layers"),
        head: vec![say!(words, "moves.show.distance"), say!(words, "moves.fact.positions")],
        rows: solution.layers.iter().map(row).collect(),
    };
    Ok(vec![Part::Fold(say!(words, "audit.reveal"), vec![vec![facts, Block::Table(table)].into()])])
}

pub fn picks(moves: &Moves, words: &Words) -> Vec<Pick> {
    let sorts: [(&str, super::IsOfSort); 4] = [
        ("cell", |spot| matches!(spot, Spot::Cell(_))),
        ("node", |spot| matches!(spot, Spot::Node(_))),
        ("link", |spot| matches!(spot, Spot::NodeLink(_))),
        ("place", |spot| matches!(spot, Spot::Named(_))),
    ];
    let look = &moves.puzzle.look;
    let spot = |(place, _): (usize, Spot)| PickSpot {
        text: look.sites[place].name.clone(),
        ..PickSpot::new(moves.parts.describe(place), 0, look.sites[place].area.surround(""))
    };
    let mut picks = Vec::new();
    for (thing, is_wanted) in sorts {
        let shown = moves.parts.places(is_wanted).filter(|(place, _)| look.is_shown(*place));
        let spots: Vec<_> = shown.map(spot).collect();
        if !spots.is_empty() {
            picks.push(Pick {
                thing,
                figures: vec![moves.draw(&moves.program().opening, words)],
                spots,
            });
        }
    }
    picks
}

impl Moves {
    pub(super) fn draw(&self, position: &[Datum], words: &Words) -> Figure {
        self.puzzle.draw(&Stage::at(position, &self.puzzle.look), &Drawing::default(), words)
    }

    /// `None` if none is known, or it is too long to play.
    fn best_line(&self, solution: &Solution) -> Option<Line> {
        let choices: Vec<_> = solution.line.as_ref()?.iter().map(|choice| *choice as i64).collect();
        let mut line = Line::new(&self.puzzle);
        line.follow(&choices, &self.puzzle).map(|()| line)
    }

    /// A move whose words vary is given by one example, unless it has a `summary`.
    fn rules_in_words(&self, words: &Words) -> Vec<String> {
        let mut lines = Vec::from_iter(self.about.clone());
        let [of_moves, of_rules] = &self.examples;
        for (each, examples) in self.moves.iter().zip(of_moves) {
            lines.extend(each.summary.clone().or_else(|| {
                let key =
                    if examples.len() > 1 { "moves.rules.example" } else { "moves.rules.move" };
                Some(say!(words, key, said = examples.first()?))
            }));
        }
        for (rule, examples) in self.rules.iter().zip(of_rules) {
            match &rule.summary {
                Some(summary) => lines.push(summary.clone()),
                None if rule.is_plain() => lines.push(rule.phrase().pieces.concat()),
                None => lines
                    .extend(examples.iter().map(|it| say!(words, "moves.rules.never", said = it))),
            }
        }
        if self.about.is_none() {
            lines.extend(self.program().stuck.map(|stuck| match stuck {
                Ending::Loses => say!(words, "moves.rules.stuck-loses"),
                Ending::Wins => say!(words, "moves.rules.stuck-wins"),
                Ending::Draws => say!(words, "moves.rules.stuck-draws"),
            }));
        }
        lines
    }
}
