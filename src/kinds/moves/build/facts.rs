//! The facts of a puzzle or a game, and an author's own.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::compile::{Compiler, Origins};
use super::faults;
use super::keys::Keys;
use super::read::Moves;
use super::solve::{GameResult, PuzzleResult, Solution};
use crate::base::fault::Fault;
use crate::engine::build::Count;
use crate::engine::states::{Datum, Machine, Position, Program, Standing, TermId};
use crate::expr::build::{Signature, Value, Word};
use crate::fixture::Facts;
use crate::fixture::authored::Written;
use crate::play::board::Spot;
use crate::source::At;

const PUZZLE_FACTS: [&str; 6] =
    ["positions", "exhaustive", "solvable", "shortest", "shortest_ways", "farthest"];
const GAME_FACTS: [&str; 6] =
    ["positions", "exhaustive", "winner", "winning_moves", "length", "grundy"];
/// The list of all positions.
const REACHED: &str = "reached";
const MAX_REACHED: u64 = 250_000;

const FIRST: Word = Word { name: "first", key: "moves.fact.first" };
const SECOND: Word = Word { name: "second", key: "moves.fact.second" };
const DRAW: Word = Word { name: "draw", key: "moves.fact.draw" };

/// One item of `reached`: a position, and what the search knows of it.
pub struct Reached {
    pub position: Position,
    pub traits: Vec<(&'static str, Datum)>,
}

#[derive(Serialize, Deserialize)]
pub enum OwnValue {
    Known(Datum),
    Unknown,
    /// The term at fault, and the message.
    Failed(Option<TermId>, String),
}

pub struct OwnFacts {
    /// Its first variables are the search's facts, and then `reached`.
    pub program: Program,
    origins: Origins,
    facts: Vec<OwnFact>,
    /// The items of `reached` need no other members than these.
    pub mentions: Vec<String>,
}

struct OwnFact {
    name: At<String>,
    term: TermId,
    /// The search's names that it reads.
    uses: Vec<String>,
}

fn names_of(program: &Program) -> [&'static str; 6] {
    if program.is_game() { GAME_FACTS } else { PUZZLE_FACTS }
}

fn whole(number: u64) -> Value {
    Count::Exactly(number.into()).into()
}

/// In the order of their names.
fn of_search(solution: &Solution) -> [Value; 6] {
    let [first, second, third, fourth] = match (&solution.puzzle, &solution.game) {
        (Some(puzzle), _) => of_puzzle(puzzle, solution),
        (_, Some(game)) => of_game(game, solution.is_whole),
        _ => unreachable!("a search that met a mistake has no facts"),
    };
    let positions = Count::new(solution.positions.into(), solution.is_whole);
    [positions.into(), solution.is_whole.into(), first, second, third, fourth]
}

fn of_puzzle(puzzle: &PuzzleResult, solution: &Solution) -> [Value; 4] {
    let farthest = Count::new(solution.farthest.into(), solution.is_whole).into();
    if puzzle.is_solvable == Some(false) {
        return [false.into(), Value::None, whole(0), farthest];
    }
    [
        puzzle.is_solvable.into(),
        puzzle.shortest.map(whole).into(),
        puzzle.ways.clone().into(),
        farthest,
    ]
}

fn of_game(game: &GameResult, is_whole: bool) -> [Value; 4] {
    let (winner, length) = match game.standing {
        Standing::Won(length) => (Value::Word(FIRST), whole(length.into())),
        Standing::Lost(length) => (Value::Word(SECOND), whole(length.into())),
        Standing::Drawn => (Value::Word(DRAW), Value::None),
        Standing::Open => (Value::Unknown, Value::Unknown),
    };
    let winning_moves = game.knows_openings.then(|| Value::count(game.winning.len())).into();
    if !is_whole {
        return [winner, winning_moves, Value::Unknown, Value::Unknown];
    }
    [winner, winning_moves, length, game.grundy.map_or(Value::None, |value| whole(value.into()))]
}

pub fn of(moves: &Moves, solution: &Solution) -> Facts {
    let mut facts = Facts::default();
    for (name, value) in names_of(moves.program()).into_iter().zip(of_search(solution)) {
        facts.add(name, value);
    }
    for (fact, value) in moves.own_facts.facts.iter().zip(&solution.own) {
        facts.replace(
            &fact.name.value,
            match value {
                OwnValue::Known(datum) => moves.parts.value(datum),
                _ => Value::Unknown,
            },
        );
    }
    facts
}

impl OwnFacts {
    pub fn compile(
        keys: &Keys,
        rules: &Program,
        mentions: &[String],
        mut compiler: Compiler,
    ) -> Result<Self, Fault> {
        for name in names_of(rules).into_iter().chain([REACHED]) {
            let variable = compiler.new_variable(&(0..0));
            compiler.extra_names.push((name.to_owned(), variable));
        }
        let first_player = super::compile::Partial::Known(Value::count(1));
        compiler.extra_names.push(("player".to_owned(), first_player));
        let mut facts = Vec::new();
        for (name, text) in &keys.facts.0 {
            Signature::read(&name.value).map_err(|fault| fault.at(&name.span))?;
            let written = Written::parse(text)?;
            let term = compiler.statement(|compiler| compiler.compile_term(&written))?;
            facts.push(OwnFact {
                name: name.clone(),
                term,
                uses: std::mem::take(&mut compiler.used_extras),
            });
        }
        let Compiler { terms, variables, origins, .. } = compiler;
        let (opening, groups, sides) = (Vec::new(), Vec::new(), Vec::new());
        let program = Program { terms, variables, opening, groups, sides, goal: None, stuck: None };
        let mentions = if facts.is_empty() { Vec::new() } else { mentions.to_vec() };
        Ok(Self { program, origins, facts, mentions })
    }

    pub fn terms(&self) -> Vec<TermId> {
        self.facts.iter().map(|fact| fact.term).collect()
    }

    /// One that reads something that is not exactly known is not known.
    pub fn evaluate(
        &self,
        moves: &Moves,
        solution: &Solution,
        reached: &mut dyn FnMut(usize) -> Reached,
    ) -> Vec<OwnValue> {
        let mut inputs = Vec::new();
        for (name, value) in names_of(moves.program()).into_iter().zip(of_search(solution)) {
            inputs.push((name, value.is_exact().then(|| moves.parts.datum(&value))));
        }
        let is_used = self.facts.iter().flat_map(|fact| &fact.uses).any(|name| name == REACHED);
        let can_list = is_used && solution.is_whole && solution.positions <= MAX_REACHED;
        let all = (0..solution.positions as usize).map(|number| self.item(moves, reached(number)));
        inputs.push((REACHED, can_list.then(|| Datum::list(all.collect()))));

        let evaluate = |fact: &OwnFact| {
            let mut machine = Machine::new(&self.program, &moves.program().opening);
            for (variable, (name, input)) in machine.variables.iter_mut().zip(&inputs) {
                match input {
                    Some(datum) => variable.clone_from(datum),
                    None if fact.uses.iter().any(|used| used == name) => return OwnValue::Unknown,
                    None => {}
                }
            }
            match machine.value(fact.term).and_then(|value| machine.settled(&value)) {
                Ok(value) => OwnValue::Known(value),
                Err(failure) => {
                    let message = faults::word(&failure, &self.origins, &moves.parts).message;
                    OwnValue::Failed(failure.term, message)
                }
            }
        };
        self.facts.iter().map(evaluate).collect()
    }

    /// A table of its places and its traits. A place hides a trait of its name.
    fn item(&self, moves: &Moves, Reached { position, traits }: Reached) -> Datum {
        let is_mentioned =
            |name: &str| self.mentions.binary_search_by(|word| word[..].cmp(name)).is_ok();
        let parts = &moves.parts;
        let mut entries = Vec::new();
        for (place, _) in parts.places(|spot| matches!(spot, Spot::Named(_) | Spot::Node(_))) {
            let name = parts.describe(place);
            if is_mentioned(&name) {
                entries.push((name, position[place].clone()));
            }
        }
        let lists: [(&str, super::IsOfSort); 4] = [
            ("places", |spot| matches!(spot, Spot::Named(_))),
            ("cells", |spot| matches!(spot, Spot::Cell(_))),
            ("nodes", |spot| matches!(spot, Spot::Node(_))),
            ("links", |spot| matches!(spot, Spot::CellLink(..) | Spot::NodeLink(_))),
        ];
        for (name, is_wanted) in lists.into_iter().filter(|(name, _)| is_mentioned(name)) {
            let held = parts.places(is_wanted).map(|(place, _)| position[place].clone());
            entries.push((name.to_owned(), Datum::list(held.collect())));
        }
        let player = ("player", Datum::count(Program::mover(&position) + 1));
        let traits = traits.into_iter().chain([player]).filter(|(name, _)| is_mentioned(name));
        entries.extend(traits.map(|(name, value)| (name.to_owned(), value)));
        Datum::Table(Arc::new(entries))
    }

    pub fn faults(&self, values: &[OwnValue]) -> Vec<Fault> {
        let fault = |(fact, value): (&OwnFact, &OwnValue)| match value {
            OwnValue::Failed(term, message) => {
                let span = term.map_or(&fact.name.span, |term| &self.origins.spans[term]);
                Some(Fault::new(span.clone(), message))
            }
            _ => None,
        };
        self.facts.iter().zip(values).filter_map(fault).collect()
    }
}
