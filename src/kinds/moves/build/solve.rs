//! Runs the search, and keeps what lessons need of it.

use serde::{Deserialize, Serialize};

use super::facts::{OwnValue, Reached};
use super::read::Moves;
use crate::engine::states::build::{GameSurvey, PuzzleSurvey, Stumble, moves_along};
use crate::engine::states::{Datum, Limits, Offer, Position, Standing};
use crate::expr::Number;
use crate::fixture::Effort;

/// An audit lists this many distances.
const MAX_LAYERS: usize = 100;

#[derive(Default, Serialize, Deserialize)]
pub struct Solution {
    /// Those that were met. They are all that there are, if it is whole.
    pub positions: u64,
    pub is_whole: bool,
    /// The first few distances whose positions are all known, each with their number.
    pub layers: Vec<(u64, u64)>,
    pub farthest: u64,
    /// The choices of a solution, or of best play.
    pub line: Option<Vec<usize>>,
    /// Best play may go on for ever.
    pub line_ends: bool,
    pub puzzle: Option<PuzzleResult>,
    pub game: Option<GameResult>,
    /// For each of the author's own facts.
    pub own: Vec<OwnValue>,
    /// The choices that lead to a position where the rules cannot be worked out.
    pub stumble: Option<Vec<usize>>,
}

#[derive(Serialize, Deserialize)]
pub struct PuzzleResult {
    pub is_solvable: Option<bool>,
    /// If it is proved.
    pub shortest: Option<u64>,
    pub ways: Option<Number>,
}

#[derive(Serialize, Deserialize)]
pub struct GameResult {
    pub standing: Standing,
    /// A choice for each different opening move that is known to win.
    pub winning: Vec<usize>,
    /// Whether every opening move is known to win, or known not to.
    pub knows_openings: bool,
    pub grundy: Option<u32>,
    pub fits_a_browser: bool,
}

impl Moves {
    pub(super) fn search(&self, effort: &Effort) -> Solution {
        let limits = Limits::of_effort(effort.factor);
        let progress = |share| (effort.progress)("exploring", share);
        let outcome = match self.program().is_game() {
            true => GameSurvey::run(self.program(), limits, &progress).map(|it| self.of_game(it)),
            false => {
                PuzzleSurvey::run(self.program(), limits, &progress).map(|it| self.of_puzzle(it))
            }
        };
        outcome.unwrap_or_else(|Stumble { way }| Solution {
            stumble: Some(self.choices(&way).expect("the mistake is only in the last position")),
            ..Solution::default()
        })
    }

    fn choices(&self, way: &[Position]) -> Option<Vec<usize>> {
        moves_along(self.program(), way).ok()
    }

    fn of_puzzle(&self, mut survey: PuzzleSurvey) -> Solution {
        let is_solvable = match survey.shortest().is_some() || survey.solution.is_some() {
            true => Some(true),
            false => (survey.is_whole || self.program().goal.is_none()).then_some(false),
        };
        let ways = survey.ways.take().map(|ways| num_bigint::BigInt::from(ways).into());
        let mut solution = Solution {
            positions: survey.paths.space.len() as u64,
            line: survey.solution.as_ref().and_then(|way| self.choices(way)),
            line_ends: true,
            puzzle: Some(PuzzleResult { is_solvable, shortest: survey.shortest(), ways }),
            ..Solution::of_layers(&survey.layers, survey.is_whole)
        };
        survey.goals.sort_unstable();
        solution.own = self.own_facts.evaluate(self, &solution, &mut |number| {
            let is_goal = survey.goals.binary_search(&(number as u32)).is_ok();
            let traits = vec![
                ("distance", Datum::Whole(survey.cost(number) as i64)),
                ("solved", Datum::Flag(is_goal)),
            ];
            Reached { position: survey.paths.space.visit(number).clone(), traits }
        });
        solution
    }

    fn of_game(&self, mut survey: GameSurvey) -> Solution {
        let is_whole = survey.tree.is_whole();
        let grundy = if is_whole { survey.grundy_values() } else { None };
        let repeat = survey.second_opening();
        let standing = survey.standings[0];
        let openings = self.opening_moves(&mut survey);
        let wins = |(_, standing): &&(usize, Standing)| matches!(standing, Standing::Won(_));
        let game = GameResult {
            standing,
            winning: openings.iter().filter(wins).map(|(choice, _)| *choice).collect(),
            knows_openings: openings.iter().all(|(_, standing)| *standing != Standing::Open),
            grundy: grundy.as_ref().map(|values| values[0]),
            fits_a_browser: survey.fits_a_browser,
        };
        let best_line = survey.best_line();
        let mut solution = Solution {
            positions: (survey.tree.space.len() - usize::from(repeat.is_some())) as u64,
            line: best_line.as_ref().and_then(|way| self.choices(way)),
            line_ends: best_line.iter().flatten().last().is_some_and(|last| self.is_finished(last)),
            game: Some(game),
            ..Solution::of_layers(&survey.layers(), is_whole)
        };
        solution.own = self.own_facts.evaluate(self, &solution, &mut |number| {
            // The opening's second number is left out, and the last position takes its place.
            let number = if repeat == Some(number) { survey.standings.len() - 1 } else { number };
            let mut traits = standing_traits(survey.standings[number]);
            traits.push(("distance", Datum::count(survey.depth(number))));
            traits.push((
                "grundy",
                grundy.as_ref().map_or(Datum::None, |it| Datum::Whole(it[number].into())),
            ));
            Reached { position: survey.tree.space.visit(number).clone(), traits }
        });
        solution
    }

    /// A choice for each different result, with how the first player then stands.
    fn opening_moves(&self, survey: &mut GameSurvey) -> Vec<(usize, Standing)> {
        let program = self.program();
        let offers = program.offers(&program.opening).expect("reading tried the opening");
        let mut seen = rustc_hash::FxHashSet::default();
        let mut moves = Vec::new();
        for (choice, offer) in offers.iter().filter(|offer| Offer::is_allowed(offer)).enumerate() {
            let number = survey.tree.space.find(&program.after(&program.opening, offer));
            if seen.insert(number) {
                moves.push((
                    choice,
                    number.map_or(Standing::Open, |it| survey.standings[it].before()),
                ));
            }
        }
        moves
    }
}

fn standing_traits(standing: Standing) -> Vec<(&'static str, Datum)> {
    let length = match standing {
        Standing::Won(length) | Standing::Lost(length) => Datum::Whole(length.into()),
        _ => Datum::None,
    };
    vec![
        ("won", Datum::Flag(matches!(standing, Standing::Won(_)))),
        ("lost", Datum::Flag(matches!(standing, Standing::Lost(_)))),
        ("drawn", Datum::Flag(standing == Standing::Drawn)),
        ("length", length),
    ]
}

impl Solution {
    fn of_layers(layers: &[(u64, u64)], is_whole: bool) -> Self {
        let whole_layers = layers.len() - usize::from(!is_whole);
        Self {
            is_whole,
            layers: layers[..whole_layers.min(MAX_LAYERS)].to_vec(),
            farthest: layers.last().map_or(0, |(distance, _)| *distance),
            ..Self::default()
        }
    }
}
