//! The view `outcomes`: a game's positions, each won, lost or drawn for the player whose turn it is.

use super::Solved;
use crate::base::words::Words;
use crate::engine::states::build::GameSurvey;
use crate::engine::states::{Limits, Offer, Position, Program, Standing, TURN};
use crate::fixture::{Part, Request, Shown};
use crate::kinds::moves::build::read::Moves;
use crate::kinds::moves::play::opponent::Skill;
use crate::scene::build::Card;
use crate::scene::{Block, Row, Table, Tone};

const MAX_ROWS: usize = 200;
const USUAL_ROWS: usize = 60;
const USUAL_CARDS: usize = 12;
const CARD_ZOOM: i32 = 80;

struct Outcome {
    position: Position,
    standing: Standing,
    grundy: Option<u32>,
    /// In words. It is empty unless the position is won, and the game is not over.
    winning_move: String,
}

pub fn view(Solved { puzzle: moves, solution }: &Solved, request: &mut Request) -> Shown {
    let words = request.words;
    if !solution.game.as_ref().is_some_and(|game| game.fits_a_browser) {
        return Err(request.fixtures.fault("this game has too many positions for a table").into());
    }
    let is_table = moves.parts.layout.is_none();
    let limit = request.number("limit", 1..=MAX_ROWS)?.unwrap_or(if is_table {
        USUAL_ROWS
    } else {
        USUAL_CARDS
    });
    let only_lost = request.keys.take("lost")?.unwrap_or(false);
    let wants_grundy = request.keys.take("grundy")?.unwrap_or(false);
    let mut survey = GameSurvey::run(moves.program(), Limits::BROWSER, &|_| {})
        .ok()
        .expect("it was solved before");
    let grundy = if wants_grundy { survey.grundy_values() } else { None };
    if wants_grundy && grundy.is_none() {
        let fault = request.fixtures.fault("this game has no Grundy values");
        return Err(fault
            .help("both players need the same moves, and the last to move must win")
            .into());
    }

    let mut numbers = different_positions(moves, &mut survey);
    numbers.retain(|number| !only_lost || matches!(survey.standings[*number], Standing::Lost(_)));
    if is_table {
        let key = |number: &usize| {
            survey.tree.space.visit(*number)[1..].iter().map(|it| it.whole()).collect::<Vec<_>>()
        };
        numbers.sort_by_cached_key(key);
    }
    let outcome = |number: &usize| outcome(moves, &mut survey, *number, grundy.as_deref(), words);
    let outcomes: Vec<_> = numbers.iter().take(limit).map(outcome).collect();
    let mut blocks = vec![if is_table {
        table(moves, &outcomes, words)
    } else {
        cards(moves, &outcomes, words)
    }];
    if numbers.len() > limit {
        blocks.push(Block::note(&say!(
            words,
            "moves.outcomes.some",
            shown = limit,
            count = words.number(numbers.len())
        )));
    }
    Ok(vec![Part::Fold(say!(words, "moves.outcomes.reveal"), vec![blocks.into()])])
}

/// Where both players have the same moves, whose turn it is makes no difference.
fn different_positions(moves: &Moves, survey: &mut GameSurvey) -> Vec<usize> {
    let mut seen = rustc_hash::FxHashSet::default();
    let first_place = if moves.program().sides.len() == 1 { TURN + 1 } else { TURN };
    (0..survey.standings.len())
        .filter(|number| seen.insert(survey.tree.space.visit(*number)[first_place..].to_vec()))
        .collect()
}

fn outcome(
    moves: &Moves,
    survey: &mut GameSurvey,
    number: usize,
    grundy: Option<&[u32]>,
    words: &Words,
) -> Outcome {
    let program = moves.program();
    let position = survey.tree.space.visit(number).clone();
    let standing = survey.standings[number];
    let mut winning_move = String::new();
    if let Standing::Won(1..) = standing {
        let mut offers = program.offers(&position).expect("the search went through every position");
        offers.retain(Offer::is_allowed);
        let mut prospect = |offer| {
            let next =
                survey.tree.space.find(&program.after(&position, offer)).expect("it was reached");
            survey.standings[next].before()
        };
        let prospects: Vec<_> = offers.iter().map(&mut prospect).collect();
        let best = &offers[Skill::PERFECT.choose(&prospects, &position)];
        winning_move = moves.puzzle.label(best, &offers, &position, words);
    }
    Outcome { position, standing, grundy: grundy.map(|values| values[number]), winning_move }
}

impl Outcome {
    fn verdict(&self, words: &Words) -> (Tone, String) {
        let (tone, key) = match self.standing {
            Standing::Won(_) => (Tone::Good, "moves.outcomes.won"),
            Standing::Lost(_) => (Tone::Bad, "moves.outcomes.lost"),
            _ => (Tone::Plain, "moves.outcomes.drawn"),
        };
        (tone, say!(words, key))
    }
}

fn table(moves: &Moves, outcomes: &[Outcome], words: &Words) -> Block {
    let puzzle = &moves.puzzle;
    let places: Vec<_> =
        (0..puzzle.look.sites.len()).filter(|place| puzzle.look.is_shown(*place)).collect();
    let has_sides = moves.program().sides.len() > 1;
    let mut head: Vec<_> =
        places.iter().map(|place| puzzle.look.sites[*place].name.clone()).collect();
    head.extend(has_sides.then(|| say!(words, "moves.outcomes.player")));
    head.push(say!(words, "moves.outcomes.result"));
    head.extend(
        outcomes.iter().any(|it| it.grundy.is_some()).then(|| say!(words, "moves.outcomes.grundy")),
    );
    let has_wins = outcomes.iter().any(|outcome| !outcome.winning_move.is_empty());
    head.extend(has_wins.then(|| say!(words, "moves.outcomes.how")));
    let row = |outcome: &Outcome| {
        let (tone, verdict) = outcome.verdict(words);
        let mut cells: Vec<_> = places
            .iter()
            .map(|place| puzzle.value_name(&outcome.position[*place], words))
            .collect();
        cells.extend(has_sides.then(|| words.number(Program::mover(&outcome.position) + 1)));
        cells.push(verdict);
        cells.extend(outcome.grundy.map(|value| words.number(value)));
        cells.extend(has_wins.then(|| outcome.winning_move.clone()));
        Row { tone, ..Row::plain(cells) }
    };
    Block::Table(Table {
        caption: say!(words, "moves.outcomes.caption"),
        head,
        rows: outcomes.iter().map(row).collect(),
    })
}

fn cards(moves: &Moves, outcomes: &[Outcome], words: &Words) -> Block {
    let card = |outcome: &Outcome| {
        let (tone, verdict) = outcome.verdict(words);
        let heading = match outcome.grundy {
            Some(value) => {
                say!(words, "moves.outcomes.with-grundy", result = verdict, value = value)
            }
            None if moves.program().sides.len() == 1 => verdict,
            None => say!(
                words,
                "moves.outcomes.for-player",
                result = verdict,
                player = Program::mover(&outcome.position) + 1
            ),
        };
        let figures = vec![moves.draw(&outcome.position, words).zoomed(CARD_ZOOM)];
        Card { figures, tone, heading, text: outcome.winning_move.clone() }
    };
    Block::cards(&outcomes.iter().map(card).collect::<Vec<_>>())
}
