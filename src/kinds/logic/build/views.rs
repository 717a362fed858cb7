//! The `show` values of a logic embed.

use super::kind::{Solution, at_best, entries};
use super::read::Logic;
use super::{builder, deduction, walkthrough};
use crate::base::fault::Fault;
use crate::base::grid::Symmetry;
use crate::base::words::Words;
use crate::engine::build::Count;
use crate::engine::logic::build::Task;
use crate::expr::build::Value;
use crate::fixture::views::LabelledFact;
use crate::fixture::views::buildable::{self, Blank, Buildable, Wanted};
use crate::fixture::{
    Interactive, Kind, Part, Pick, Request, Shown, Solutions, Spot as PickSpot, View,
};
use crate::kinds::logic::play::figure::Drawing;
use crate::kinds::logic::play::puzzle::{Entry, Token};
use crate::play::board::{Board, Spot};
use crate::play::builder::Goal;
use crate::scene::build::Card;
use crate::scene::{Block, Row, Scene, Table};

type Solved = crate::fixture::Solved<Logic>;

const PAPER_ZOOM: i32 = 120;

pub fn all(logic: &Logic) -> Vec<View<Logic>> {
    let mut board = View::new("board", board);
    let mut playing = Vec::from(buildable::views());
    playing.push(View::new("candidates", deduction::candidates));
    playing.push(View::new("walkthrough", walkthrough::view));
    if logic.puzzle.places.is_empty() {
        let why = "this board is a diagram: it has no rules, and nothing to fill in";
        playing = playing.into_iter().map(|view| view.withheld(why)).collect();
    } else {
        board = board.on_paper(buildable::task);
    }
    let mut views = vec![
        board,
        View::new("rules", rules),
        View::new("solution", solution),
        View::new("clash", clash),
    ];
    views.extend(playing);
    views
}

fn board(solved: &Solved, request: &mut Request) -> Shown {
    Ok(vec![solved.puzzle.figure(None, request.words).into()])
}

fn rules(solved: &Solved, request: &mut Request) -> Shown {
    Ok(vec![Block::list(&solved.puzzle.rules_in_words(request.words)).into()])
}

/// The first solution, folded away.
fn solution(Solved { puzzle, solution }: &Solved, request: &mut Request) -> Shown {
    let Some(first) = solution.solutions.listed.first() else {
        return Err(request.fixtures.fault("no solution of this puzzle is known").into());
    };
    let figure = puzzle.figure(Some(first), request.words);
    Ok(vec![Part::Fold(say!(request.words, "logic.reveal-solution"), vec![figure.into()])])
}

fn clash(Solved { puzzle, solution }: &Solved, request: &mut Request) -> Shown {
    let Some(scene) = puzzle.reason(solution, request.words) else {
        let fault = request
            .fixtures
            .fault("no clash is known: this puzzle is not proved to have no solution");
        return Err(fault.into());
    };
    Ok(vec![Part::Fold(say!(request.words, "logic.reveal-clash"), vec![Part::Scene(scene)])])
}

pub fn picks(logic: &Logic, words: &Words) -> Vec<Pick> {
    let puzzle = &logic.puzzle;
    let mut spots = logic.layout.spots(crate::fixture::board::Fill::Sites);
    let thing = match spots[0] {
        Spot::Cell(_) => "cell",
        Spot::Node(_) => "node",
        _ => "unknown",
    };
    let spot = |spot: Spot| PickSpot {
        text: puzzle.spot_name(spot, words),
        ..PickSpot::new(logic.layout.describe(spot), 0, puzzle.outline(spot, ""))
    };
    vec![Pick {
        thing,
        figures: vec![logic.figure(None, words)],
        spots: spots.drain(..).map(spot).collect(),
    }]
}

impl Logic {
    /// A rule whose words only repeat what is drawn is given by one example.
    pub(super) fn rules_in_words(&self, words: &Words) -> Vec<String> {
        let mut lines = Vec::from_iter(self.about.clone());
        for rule in self.rules.iter().filter(|rule| rule.bindings > 0) {
            if let Some(summary) = &rule.summary {
                lines.push(summary.clone());
                continue;
            }
            let mut sayings =
                rule.sayings.iter().map(|saying| self.puzzle.sayings[*saying].clone());
            match rule.sayings.len() {
                2.. if rule.repeats_the_board => {
                    lines.extend(
                        sayings.next().map(|example| say!(words, "logic.example", rule = example)),
                    );
                }
                _ => lines.extend(sayings),
            }
        }
        if let Some(objective) = self.puzzle.model.objective {
            lines.push(say!(
                words,
                if objective.is_maximum { "logic.play.aim-high" } else { "logic.play.aim-low" }
            ));
        }
        lines
    }

    /// Whether `about` has already told how to fill a place whose values have these names.
    fn says_its_values(&self, place: usize, names: &[String]) -> bool {
        let Some(about) = &self.about else { return false };
        let said: Vec<_> = about.split(|letter: char| !letter.is_alphanumeric()).collect();
        let mut ends = names.first().into_iter().chain(names.last());
        self.puzzle.places[place].spot.is_line() || ends.all(|end| said.contains(&end.as_str()))
    }

    /// The names of these places. A whole group of unknowns goes by its heading.
    fn owners(&self, places: &[usize], words: &Words) -> Vec<String> {
        let name = |place: &usize| {
            let group = match &self.puzzle.board {
                Board::Named(unknowns) => unknowns[*place].group.clone(),
                _ => None,
            };
            group.unwrap_or_else(|| self.puzzle.spot_name(self.puzzle.places[*place].spot, words))
        };
        let mut names: Vec<_> = places.iter().map(name).collect();
        names.dedup();
        names
    }

    /// On screen the values are buttons. Paper has to list them, unless they are true and false.
    fn values_in_words(&self, words: &Words) -> Vec<String> {
        let puzzle = &self.puzzle;
        let mut lines = Vec::new();
        for (palette, tokens) in puzzle.palettes.iter().enumerate() {
            if tokens.iter().all(|token| matches!(token, Token::Truth(_))) {
                continue;
            }
            let places: Vec<_> = (0..puzzle.places.len())
                .filter(|place| puzzle.places[*place].palette == palette)
                .collect();
            let names: Vec<_> =
                (0..tokens.len()).map(|value| puzzle.value_name(places[0], value, words)).collect();
            if self.says_its_values(places[0], &names) {
                continue;
            }
            let values = match &names[..] {
                [first, _, .., last] if counts_up(&self.algebra.domains[places[0]]) => {
                    say!(words, "logic.range", first = first, last = last)
                }
                _ => names.join(words.get("list.comma")),
            };
            let owners = self.owners(&places, words);
            lines.push(match puzzle.palettes.len() {
                1 => say!(words, "logic.fill-with", values = values),
                _ => {
                    say!(words, "logic.choices-for", places = words.list(&owners), values = values)
                }
            });
        }
        lines
    }
}

fn counts_up(values: &[Value]) -> bool {
    let whole = |value: &Value| value.number()?.to_i64();
    values
        .windows(2)
        .all(|pair| whole(&pair[0]).is_some_and(|first| first.checked_add(1) == whole(&pair[1])))
}

impl Buildable for Logic {
    const AUDIT_FACTS: &'static [LabelledFact] =
        &[("solutions", "logic.fact.solutions"), ("grade", "logic.fact.grade")];

    fn solutions(solution: &Solution) -> &Solutions<Vec<Entry>> {
        &solution.solutions
    }

    fn builder(
        &self,
        solution: &Solution,
        goal: Option<Goal<Vec<Entry>>>,
        request: &mut Request,
    ) -> Result<Interactive, Vec<Fault>> {
        builder::interactive(self, solution, goal, request)
    }

    fn audit_table(&self, words: &Words) -> Block {
        let row = |rule: &super::rules::Stated| {
            let first = rule.sayings.first()?;
            Some(Row::plain([self.puzzle.sayings[*first].clone(), words.number(rule.bindings)]))
        };
        Block::Table(Table {
            caption: say!(words, "logic.audit.caption"),
            head: vec![say!(words, "logic.audit.rule"), say!(words, "logic.audit.times")],
            rows: self.rules.iter().filter_map(row).collect(),
        })
    }

    fn reason(&self, solution: &Solution, words: &Words) -> Option<Scene> {
        let clash = solution.clash.as_ref()?;
        let puzzle = &self.puzzle;
        let mut drawing = Drawing::default();
        let mut lines = Vec::new();
        for caption in clash.constraints.iter().map(|index| &puzzle.captions[*index]) {
            drawing.lit.extend(&caption.about);
            if !lines.contains(&puzzle.sayings[caption.saying]) {
                lines.push(puzzle.sayings[caption.saying].clone());
            }
        }
        for &(place, value) in
            puzzle.model.givens.iter().filter(|(place, _)| clash.givens.contains(place))
        {
            let spot = puzzle.places[place].spot;
            drawing.at_fault.push(spot);
            let value = puzzle.value_name(place, value, words);
            lines.push(say!(
                words,
                "logic.clash-given",
                place = puzzle.spot_name(spot, words),
                value = value
            ));
        }
        Some(Scene::new(
            puzzle.draw(&drawing, words),
            vec![Block::note(words.get("logic.clash")), Block::list(&lines)],
        ))
    }

    fn card(&self, listed: &[Vec<Entry>], index: usize, words: &Words) -> Card {
        let drawing =
            Drawing { entries: listed[index].clone(), is_small: true, ..Drawing::default() };
        Card::plain(
            self.puzzle.draw(&drawing, words),
            say!(words, "logic.solution-number", number = index + 1),
        )
    }

    fn blank(&self, _: Wanted, request: &mut Request) -> Result<Blank, Vec<Fault>> {
        let board = self.figure(None, request.words);
        let zoom = board.paper_zoom(PAPER_ZOOM, 0);
        let sentences = [self.values_in_words(request.words), self.rules_in_words(request.words)];
        // A table's clues are the puzzle itself, so each gets a line.
        let separator = if matches!(self.puzzle.board, Board::Named(_)) { "\n" } else { " " };
        Ok(Blank {
            ask: sentences.concat().join(separator),
            figures: vec![board.zoomed(zoom)],
            cut_outs: Vec::new(),
        })
    }

    fn symmetries(&self) -> Vec<Symmetry> {
        self.grid_symmetries()
    }

    fn is_copy(&self, one: &Vec<Entry>, other: &Vec<Entry>, symmetry: Symmetry) -> bool {
        self.images(symmetry)
            .into_iter()
            .zip(one)
            .all(|(image, entry)| other[image].value == entry.value)
    }

    fn distinct(solution: &Solution) -> Option<Count> {
        solution.distinct.map(Count::Exactly)
    }

    fn list(&self, solution: &Solution, max_listed: usize) -> Vec<Vec<Entry>> {
        let model = at_best(&self.puzzle.model, solution.best);
        model
            .solve(&Task { effort: 1, max_listed, symmetries: &[] })
            .listed
            .iter()
            .map(|one| entries(one))
            .collect()
    }
}
