//! The views `builder` and `map`: their own keys, and whether a learner can finish them.

use std::sync::Arc;

use super::{Solved, map};
use crate::base::fault::Fault;
use crate::engine::states::{Offer, Program, Space, Standing};
use crate::fixture::views::Obstacle;
use crate::fixture::{Interactive, Part, Request, Shown};
use crate::kinds::moves::build::solve::GameResult;
use crate::kinds::moves::play::Widgets;
use crate::kinds::moves::play::line::MAX_MOVES;
use crate::kinds::moves::play::map::Map;
use crate::kinds::moves::play::opponent::{Opponent, Skill};
use crate::kinds::moves::play::player::rivalry::{Aim, Contest, Start};
use crate::kinds::moves::play::player::{Mode, Quest, Task};
use crate::scene::Scene;
use crate::source::At;

/// Each with the share of positions in which it slips, in hundredths.
const LEVELS: [(&str, u64); 3] = [("perfect", 0), ("medium", 20), ("easy", 50)];
const STARTS: [(&str, Start); 3] =
    [("choose", Start::Chosen), ("learner", Start::Learner), ("computer", Start::Computer)];
const AIMS: [(&str, Aim); 3] = [("win", Aim::Win), ("draw", Aim::Draw), ("play", Aim::Play)];

const CANNOT_WIN: Obstacle = Obstacle {
    message: "the learner cannot win this game, and so can never finish it",
    help: "change `starts` or `level`, or ask for less with `aim = \"draw\"` or `aim = \"play\"`",
};

pub fn builder(solved: &Solved, request: &mut Request) -> Shown {
    Ok(vec![Part::Interactive(interactive(solved, None, request)?)])
}

/// With `play = false` it is a still picture, with the best line on it unless `path = false`.
pub fn with_map(solved: &Solved, request: &mut Request) -> Shown {
    let map = map::of(solved, request)?;
    if request.keys.take("play")?.unwrap_or(true) {
        return Ok(vec![Part::Interactive(interactive(solved, Some(map), request)?)]);
    }
    Ok(vec![map::still(&map, solved, request)?.into()])
}

/// Takes one of several words from the embed. The first is the default.
fn choice<T: Copy>(
    key: &'static str,
    choices: &[(&str, T)],
    request: &mut Request,
) -> Result<Option<T>, Vec<Fault>> {
    let Some(given) = request.keys.take::<At<String>>(key)? else { return Ok(None) };
    let names: Vec<_> = choices.iter().map(|(name, _)| name).collect();
    Ok(Some(choices[given.keyword(&format!("`{key}`"), &names)?].1))
}

fn interactive(
    solved: &Solved,
    map: Option<Map>,
    request: &mut Request,
) -> Result<Interactive, Vec<Fault>> {
    let Solved { puzzle: moves, solution } = solved;
    let words = request.words;
    if moves.is_finished(&moves.program().opening) {
        let fault = request.fixtures.fault("this is over before the first move");
        return Err(fault.help("show it with `show = \"board\"`").into());
    }
    let setting = match &solution.game {
        Some(game) => read_contest(moves.program(), game, request)?,
        None => read_quest(solved, request)?,
    };
    let has_goal = moves.program().goal.is_some();
    let shows_goal = request.keys.take("goal")?.unwrap_or(moves.about.is_none()) && has_goal;
    let goal =
        moves.best_line(solution).filter(|_| shows_goal).map(|line| line.last().position.clone());
    let about = match (&moves.about, &goal) {
        (Some(about), _) => about.clone(),
        (None, Some(_)) => say!(words, "moves.play.reach-goal"),
        (None, None) => say!(words, "moves.play.see-rules"),
    };
    let fallback = Scene::new(
        moves.draw(&moves.program().opening, words),
        vec![crate::scene::Block::note(&about)],
    );
    let rules = moves.rules_in_words(words);
    let task = Task { puzzle: moves.puzzle.clone(), about, rules, goal, map, mode: setting.mode };
    Ok(Interactive {
        is_exercise: setting.is_exercise,
        obstacle: setting.obstacle,
        meaning: setting.meaning,
        fallback: Some(fallback),
        ..Interactive::new(Widgets::Player(task), words)
    })
}

struct Setting {
    mode: Mode,
    /// A board that is not known to be possible must not hold a mission shut.
    is_exercise: bool,
    obstacle: Option<Obstacle>,
    /// What counts as finishing it.
    meaning: String,
}

fn read_quest(
    Solved { puzzle: moves, solution }: &Solved,
    request: &mut Request,
) -> Result<Setting, Vec<Fault>> {
    let result = solution.puzzle.as_ref().expect("it is no game");
    let asks_shortest =
        choice("aim", &[("any", false), ("shortest", true)], request)?.unwrap_or(false);
    if asks_shortest && result.shortest.is_none() && result.is_solvable != Some(false) {
        let fault =
            request.fixtures.fault("no solution of this puzzle is proved to be the shortest");
        return Err(fault.help("raise `effort` in the fixture").into());
    }
    let known = moves.best_line(solution).map(|line| line.choices());
    if result.is_solvable == Some(true) && known.is_none() {
        let message = format!("solving this takes more than the limit of {MAX_MOVES} moves");
        return Err(request.fixtures.fault(message).into());
    }
    let is_hopeless = result.is_solvable == Some(false) && moves.program().goal.is_some();
    Ok(Setting {
        is_exercise: known.is_some(),
        obstacle: is_hopeless.then_some(Obstacle::NO_SOLUTION),
        meaning: if asks_shortest { "shortest" } else { "" }.to_owned(),
        mode: Mode::Puzzle(Quest {
            known: known.unwrap_or(Vec::new()),
            shortest: result.shortest,
            asks_shortest,
            hopeless: is_hopeless.then_some(solution.positions),
        }),
    })
}

fn read_contest(
    program: &Arc<Program>,
    game: &GameResult,
    request: &mut Request,
) -> Result<Setting, Vec<Fault>> {
    let fits_a_browser = game.fits_a_browser;
    if !choice("opponent", &[("computer", true), ("person", false)], request)?.unwrap_or(true) {
        let contest =
            Contest { computer: None, start: Start::Learner, aim: Aim::Play, fits_a_browser };
        return Ok(Setting {
            mode: Mode::Game(contest),
            is_exercise: true,
            obstacle: None,
            meaning: "person".to_owned(),
        });
    }
    let slips = choice("level", &LEVELS, request)?.unwrap_or(0);
    let skill =
        Skill { slips, seed: request.number("seed", 0..=u64::from(u32::MAX))?.unwrap_or(0) };
    let start = choice("starts", &STARTS, request)?.unwrap_or(Start::Chosen);
    let aim = choice("aim", &AIMS, request)?.unwrap_or(Aim::Win);
    if !fits_a_browser && slips == 0 {
        let warning =
            request.fixtures.fault("this game is too large for the computer to play it perfectly");
        let help =
            "it will look as far ahead as it can. If that is enough, set `level = \"medium\"`";
        request.warnings.push(warning.help(help));
    }
    let sides: &[usize] = match start {
        Start::Chosen => &[0, 1],
        Start::Learner => &[0],
        Start::Computer => &[1],
    };
    let can_finish = match (aim, game.standing) {
        (Aim::Play, _) => Some(true),
        (_, Standing::Open) => None,
        _ if sides.iter().any(|side| is_enough(game.standing, *side == 0, aim)) => Some(true),
        _ if !fits_a_browser => None,
        _ => Some(sides.iter().any(|side| meets_a_slip(program, skill, *side, aim))),
    };
    let name = |table: &[(&'static str, Start)]| {
        table.iter().find(|(_, it)| *it == start).map(|(name, _)| *name)
    };
    Ok(Setting {
        mode: Mode::Game(Contest { computer: Some(skill), start, aim, fits_a_browser }),
        is_exercise: can_finish == Some(true),
        obstacle: (can_finish == Some(false)).then_some(CANNOT_WIN),
        meaning: format!(
            "{} {} {slips}",
            AIMS[aim as usize].0,
            name(&STARTS).expect("it is listed")
        ),
    })
}

/// Whether best play from a position meets the learner's aim.
fn is_enough(standing: Standing, is_learners_turn: bool, aim: Aim) -> bool {
    match standing {
        Standing::Won(_) => is_learners_turn,
        Standing::Lost(_) => !is_learners_turn,
        Standing::Drawn => aim == Aim::Draw,
        Standing::Open => false,
    }
}

/// Whether the learner, on this `side`, can lead the computer to a position where it slips enough.
fn meets_a_slip(program: &Arc<Program>, skill: Skill, side: usize, aim: Aim) -> bool {
    if skill.slips == 0 {
        return false;
    }
    let mut opponent = Opponent::new(Arc::clone(program), true);
    while !opponent.study(&program.opening) {}
    let mut reached = Space::new(Arc::clone(program));
    reached.insert(&program.opening);
    let mut next = 0;
    while next < reached.len() {
        let position = reached.visit(next).clone();
        next += 1;
        let is_learners_turn = Program::mover(&position) == side;
        if is_enough(opponent.standing(&position), is_learners_turn, aim) {
            return true;
        }
        let mut offers = program.offers(&position).expect("the search went through every position");
        offers.retain(Offer::is_allowed);
        if !is_learners_turn && !offers.is_empty() {
            let choice = skill.choose(&opponent.prospects(&position, &offers), &position);
            offers = vec![offers.swap_remove(choice)];
        }
        for offer in &offers {
            reached.insert(&program.after(&position, offer));
        }
    }
    false
}
